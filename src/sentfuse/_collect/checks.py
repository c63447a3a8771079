"""Warnings about an answer: the wrong task, a copied input, and missing or added content.

The inputs' content is parted into what they all have and what each has alone. A union takes from every
input's own part, and an intersection from none. An answer's length plays no role.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from sentfuse._collect.content import Bag, Content, Term, read_content
from sentfuse._results.fusion import Mode, Note
from sentfuse._text.normalise import plain

WRONG_TASK, COPIED_INPUT = "wrong_task", "copied_input"
MISSING_CONTENT, ADDED_CONTENT = "missing_content", "added_content"

_UNION_ABOVE = 0.52
_INTERSECTION_BELOW = 0.48
_REWORDING_WEIGHT = 0.25
_SPECIFIC_WEIGHT = 2.0
# A phrase is worth a warning if it has a name, a number or two other words.
_PHRASE_WEIGHT = 2.0
_QUOTED_PHRASES = 3
_EXTRA_CLAUSES = frozenset(["acl", "advcl", "appos", "conj", "relcl"])
_ARTICLES = frozenset(["a", "an", "the"])

Weights = dict[Term, float]


@dataclass(frozen=True, slots=True)
class _Input:
    content: Content
    shared: Weights
    own: Weights


def check_answer(sentences: Sequence[str], mode: Mode, text: str) -> list[Note]:
    """Warnings, in words meant for the answer's writer. With a single input, only copying is checked."""
    copied = _copying(sentences, text)
    if len(sentences) < 2:
        return [copied] if copied else []
    inputs = _part_inputs(tuple(sentences))
    [answer] = read_content([text])
    notes = [
        None
        if any(_bare(text) == _bare(sentence) for sentence in sentences)
        else _wrong_task(inputs, mode, answer),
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
def _part_inputs(sentences: tuple[str, ...]) -> list[_Input]:
    contents = read_content(sentences)
    inputs = []
    for content in contents:
        others = [other for other in contents if other is not content]
        shared = _weigh(term for term in content.terms if all(other.has(term) for other in others))
        own = _weigh(term for term in content.terms if term not in shared)
        reworded = set(own).intersection(*(_reworded(content, other) for other in others))
        inputs.append(_Input(content, shared, own | dict.fromkeys(reworded, _REWORDING_WEIGHT)))
    return inputs


def _weigh(terms: Iterable[Term]) -> Weights:
    return {term: _SPECIFIC_WEIGHT if term.is_specific else 1.0 for term in terms}


def _reworded(content: Content, other: Content) -> set[Term]:
    """The terms in whose place `other` has a word of its own: "fire gutted it", "fire destroyed it"."""
    places: defaultdict[tuple[str, str], list[Term]] = defaultdict(list)
    for rival in other.terms:
        if rival.word.dep not in _EXTRA_CLAUSES and not content.has(rival):
            places[other.role(rival)] += other.neighbours[rival]
    anchors = {role: Bag(neighbours) for role, neighbours in places.items()}
    return {
        term
        for term in content.terms
        if not term.is_specific and term.word.dep not in _EXTRA_CLAUSES
        if (bag := anchors.get(content.role(term))) and any(map(bag.meets, content.neighbours[term]))
    }


def _share_present(weights: Weights, answer: Content) -> float:
    total = sum(weights.values())
    return sum(weight for term, weight in weights.items() if answer.has(term)) / total if total else 0.0


def _own_content_taken(inputs: Sequence[_Input], answer: Content) -> float | None:
    """Near 1 for a union and near 0 for an intersection. None if the inputs say the same."""
    # The root keeps a long input from drowning a short one, and a stray word from counting as much.
    sizes = [sum(item.own.values()) ** 0.5 for item in inputs]
    if max(sizes) < 1:
        return None
    shares = [_share_present(item.own, answer) for item in inputs]
    return sum(size * share for size, share in zip(sizes, shares, strict=True)) / sum(sizes)


def _wrong_task(inputs: Sequence[_Input], mode: Mode, answer: Content) -> Note | None:
    taken = _own_content_taken(inputs, answer)
    if taken is None:
        return None
    if mode == "intersection" and taken > _UNION_ABOVE:
        return Note(
            WRONG_TASK,
            "This looks like a union, which keeps everything. "
            "This task asks only for what the sentences have in common.",
        )
    on_topic = any(_share_present(item.shared, answer) for item in inputs)
    if mode == "union" and taken < _INTERSECTION_BELOW and on_topic:
        return Note(
            WRONG_TASK,
            "This looks like an intersection, which keeps only what the sentences have in common. "
            "This task asks for everything in them.",
        )
    return None


def _missing(inputs: Sequence[_Input], mode: Mode, answer: Content) -> Note | None:
    phrases: list[str] = []
    for position, item in enumerate(inputs):
        wanted = item.shared if position == 0 else {}
        if mode == "union":
            wanted = wanted | item.own
        absent = {term: weight for term, weight in wanted.items() if not answer.has(term)}
        phrases += _phrases(item.content, absent, answer)
    where = "the sentences say" if mode == "union" else "the sentences share"
    return _note(MISSING_CONTENT, f"Something that {where} seems to be missing", phrases)


def _added(inputs: Sequence[_Input], mode: Mode, answer: Content) -> Note | None:
    contents = [item.content for item in inputs]
    invented = _weigh(term for term in answer.terms if not any(content.has(term) for content in contents))
    if phrases := list(_phrases(answer, invented, *contents)):
        return _note(ADDED_CONTENT, "None of the sentences seems to say this", phrases)
    if mode == "union":
        return None
    for item in inputs:
        taken = {term: weight for term, weight in item.own.items() if answer.has(term)}
        phrases += _phrases(item.content, taken)
    return _note(ADDED_CONTENT, "Not every sentence seems to say this", phrases)


def _phrases(content: Content, weights: Weights, *compared: Content) -> Iterator[str]:
    """The text of each weighty run of these terms. What `compared` only rewords weighs little."""
    rewordings = set[Term]().union(*(_reworded(content, other) for other in compared))
    for run in _runs(content, weights):
        reworded = rewordings.intersection(run)
        weight = sum(_REWORDING_WEIGHT if term in reworded else weights[term] for term in run)
        # One reworded term makes it likelier that the words beside it are too.
        if weight >= _PHRASE_WEIGHT + bool(reworded) or any(term.is_specific for term in run):
            yield content.sentence.text[run[0].word.start : run[-1].word.end]


def _runs(content: Content, chosen: Collection[Term]) -> list[list[Term]]:
    runs: list[list[Term]] = [[]]
    for term in content.terms:
        if term in chosen:
            runs[-1].append(term)
        elif runs[-1]:
            runs.append([])
    return [run for run in runs if run]


def _note(code: str, lead: str, phrases: Sequence[str]) -> Note | None:
    quoted = [f"“{phrase}”" for phrase in dict.fromkeys(phrases)][:_QUOTED_PHRASES]
    return Note(code, f"{lead}: {', '.join(quoted)}.") if quoted else None
