"""Warnings about an answer: another subject, the wrong task, a copied input, and missing or added content.

The comparer parts the inputs' content into what they all say and what only some do. A union takes from
every input's own part, and an intersection from none. An answer's length plays no role.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from sentfuse._collect.content import Content, Coverage, coverage, read_content
from sentfuse._compare.reading import Floats
from sentfuse._results.fusion import Mode, Note
from sentfuse._text.normalise import plain

OFF_TOPIC, WRONG_TASK, COPIED_INPUT = "off_topic", "wrong_task", "copied_input"
MISSING_CONTENT, ADDED_CONTENT = "missing_content", "added_content"

_OFF_TOPIC_UP_TO = 0.25
_UNION_ABOVE = 0.62
_INTERSECTION_BELOW = 0.48
# A warning costs an honest worker time, so it needs more than even odds.
_SURELY = 0.9
_MOST_OTHERS = 3
_QUOTED_PHRASES = 3
_ARTICLES = frozenset(["a", "an", "the"])


@dataclass(frozen=True, slots=True)
class _Input:
    content: Content
    own: Floats
    """For each word, the probability that some other input does not say it."""
    answer: Coverage

    def taken(self, part: Floats) -> float:
        """The share of this part of the content that the answer says."""
        weights = self.content.weights * part
        return float(weights @ (1 - self.answer.absent) / (weights.sum() or 1))


def check_answer(sentences: Sequence[str], mode: Mode, text: str) -> list[Note]:
    """Warnings, in words meant for the answer's writer. With a single input, only copying is checked."""
    copied = _copying(sentences, text)
    if len(sentences) < 2:
        return [copied] if copied else []
    [answer] = read_content([text])
    inputs = [
        _Input(content, own, coverage(answer, content)) for content, own in _part_inputs(tuple(sentences))
    ]
    is_one_input = any(_bare(text) == _bare(sentence) for sentence in sentences)
    notes = [
        None if is_one_input else _off_topic(inputs, answer) or _wrong_task(inputs, mode),
        copied,
        _missing(inputs, mode, answer),
        _added(inputs, mode, answer),
    ]
    return [note for note in notes if note]


def _copying(sentences: Sequence[str], text: str) -> Note | None:
    written = _bare(text)
    for number, sentence in enumerate(sentences, 1):
        if written == _bare(sentence):
            return Note(COPIED_INPUT, f"This is a copy of sentence {number}.")
    parts = [_bare(sentence) for sentence in sentences]
    if len(parts) > 1 and written in (
        glue.join(order) for glue in ("", "and") for order in (parts, parts[::-1])
    ):
        return Note(COPIED_INPUT, "This is one sentence copied after the other. Merge them into one.")
    return None


def _bare(text: str) -> str:
    """What is left without case, spacing, punctuation and articles."""
    return "".join(word for word in re.findall(r"\w+", plain(text).casefold()) if word not in _ARTICLES)


@lru_cache(maxsize=256)
def _part_inputs(sentences: tuple[str, ...]) -> list[tuple[Content, Floats]]:
    """In a large group each input is read against only a few others, so that the cost grows in step."""
    contents = read_content(sentences)
    parted = []
    for at, content in enumerate(contents):
        others = [*contents[at + 1 :], *contents[:at]][:_MOST_OTHERS]
        parted.append((content, np.max([coverage(other, content).absent for other in others], axis=0)))
    return parted


def _off_topic(inputs: Sequence[_Input], answer: Content) -> Note | None:
    # Links decide, because a nonsense word says nothing and so does not look new to the comparer.
    linked = np.max([item.answer.linked for item in inputs], axis=0) >= 0.5
    if answer.weights[linked].sum() > _OFF_TOPIC_UP_TO * answer.weights.sum():
        return None
    return Note(OFF_TOPIC, "This does not seem to be about these sentences.")


def _own_content_taken(inputs: Sequence[_Input]) -> float | None:
    """Near 1 for a union and near 0 for an intersection. None if the inputs say the same."""
    # The root keeps a long input from drowning a short one, and a stray word from counting as much.
    sizes = [float(item.content.weights @ item.own) ** 0.5 for item in inputs]
    if max(sizes) < 1:
        return None
    return float(np.average([item.taken(item.own) for item in inputs], weights=sizes))


def _wrong_task(inputs: Sequence[_Input], mode: Mode) -> Note | None:
    taken = _own_content_taken(inputs)
    if taken is None:
        return None
    if mode == "intersection" and taken > _UNION_ABOVE:
        return Note(
            WRONG_TASK,
            "This looks like a union, which keeps everything. "
            "This task asks only for what the sentences have in common.",
        )
    has_shared = any(item.taken(1 - item.own) > 1 - _SURELY for item in inputs)
    if mode == "union" and taken < _INTERSECTION_BELOW and has_shared:
        return Note(
            WRONG_TASK,
            "This looks like an intersection, which keeps only what the sentences have in common. "
            "This task asks for everything in them.",
        )
    return None


def _missing(inputs: Sequence[_Input], mode: Mode, answer: Content) -> Note | None:
    if mode == "union":
        phrases = [
            phrase for item in inputs for phrase in item.content.phrases(item.answer.absent >= _SURELY)
        ]
    else:
        phrases = inputs[0].content.phrases((1 - inputs[0].own) * inputs[0].answer.absent >= _SURELY)
    where = "the sentences say" if mode == "union" else "the sentences share"
    return _note(MISSING_CONTENT, f"Something that {where} seems to be missing", _not_in([answer], phrases))


def _not_in(texts: Sequence[Content], phrases: Sequence[str]) -> list[str]:
    """A worker who wrote "up to two" has not said "two", but would be baffled to hear that it is missing."""
    return [phrase for phrase in phrases if not any(text.spells(phrase) for text in texts)]


def _added(inputs: Sequence[_Input], mode: Mode, answer: Content) -> Note | None:
    invented = answer.phrases(np.min([item.answer.lacked for item in inputs], axis=0) >= _SURELY)
    if phrases := _not_in([item.content for item in inputs], invented):
        return _note(ADDED_CONTENT, "None of the sentences seems to say this", phrases)
    if mode == "union":
        return None
    for item in inputs:
        phrases += item.content.phrases(item.own * (1 - item.answer.absent) >= _SURELY)
    return _note(ADDED_CONTENT, "Not every sentence seems to say this", phrases)


def _note(code: str, lead: str, phrases: Sequence[str]) -> Note | None:
    quoted = [f"“{phrase}”" for phrase in dict.fromkeys(phrases)][:_QUOTED_PHRASES]
    return Note(code, f"{lead}: {', '.join(quoted)}.") if quoted else None
