"""The sentences of a document that a digest may use."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sentfuse._digest.referents import Lean, connective_length, lean_of
from sentfuse._digest.run_ons import split_run_on
from sentfuse._documents.boilerplate import is_fragment
from sentfuse._documents.lines import Offsets, blanked, is_finished
from sentfuse._documents.splitting import content_paragraphs, is_punctuated
from sentfuse._text.normalise import plain
from sentfuse._text.similarity import plain_words, term, vector

_LONGEST_QUOTATION = 400
_MOST_SENTENCES_QUOTED = 6
_STRAY_MARKS = re.compile(r"[\s,;:.)\]|*•]*(?<!\.(?=\d))")


@dataclass(slots=True, eq=False, kw_only=True)
class Passage:
    """A sentence, or a quotation of several. `text` is characters `start` to `end` of its document."""

    document: int
    start: int
    end: int
    text: str
    words: list[str]
    terms: dict[str, float]
    position: int
    """How many whole sentences come before it."""
    is_fragment: bool
    lean: Lean
    previous: Passage | None
    opens_paragraph: bool
    is_from_run_on: bool

    @property
    def length(self) -> int:
        return len(self.text.split())

    @property
    def numbers(self) -> set[str]:
        return {name for name in self.terms if name[0].isdigit()}

    def is_heading_within(self, other: Passage) -> bool:
        """Whether this is a heading that has no word but those of the other."""
        if not self.is_fragment or is_finished(self.text):
            return False
        return {term(word)[0] for word in self.words} <= {term(word)[0] for word in other.words}


def passages_of(text: str, document: int, *, keep_connectives: bool) -> list[Passage]:
    text = blanked(text)
    paragraphs = list(content_paragraphs(text))
    punctuated = is_punctuated(text, [sentence for paragraph in paragraphs for sentence in paragraph])
    passages: list[Passage] = []
    position = 0
    uncased = not any(text[start].isupper() for paragraph in paragraphs for start, _ in paragraph)
    for paragraph in paragraphs:
        pieces = [
            (*piece, quoted, piece != unit)
            for unit, quoted in _with_quotations_whole(text, paragraph)
            for piece in split_run_on(text, *unit)
        ]
        for number, (start, end, quoted, from_run_on) in enumerate(pieces):
            start += _match_length(_STRAY_MARKS, text[start:end])
            starts_midway = not passages and text[start : start + 3].islower() and not uncased
            if not keep_connectives:
                start += connective_length(text[start:end])
            sentence = text[start:end]
            words = plain_words(sentence)
            if not words:
                continue
            fragment = quoted or starts_midway or is_fragment(sentence, punctuated)
            passages.append(
                Passage(
                    document=document,
                    start=start,
                    end=end,
                    text=sentence,
                    words=words,
                    terms=vector(words),
                    position=position,
                    is_fragment=fragment,
                    lean=lean_of(" ".join(sentence.split())),
                    previous=passages[-1] if passages else None,
                    opens_paragraph=number == 0,
                    is_from_run_on=from_run_on,
                )
            )
            position += not fragment
    return passages


def _match_length(pattern: re.Pattern[str], text: str) -> int:
    match = pattern.match(text)
    return match.end() if match else 0


def _with_quotations_whole(text: str, sentences: list[Offsets]) -> Iterator[tuple[Offsets, bool]]:
    """Each unit, and whether it is part of a quotation too long to keep whole.

    Alone, such a part would read as the writer's own claim.
    """
    held: list[Offsets] = []
    is_open = False
    for sentence in sentences:
        held.append(sentence)
        is_open = _is_open_after(text[slice(*sentence)], is_open)
        if is_open and sentence != sentences[-1]:
            continue
        if len(held) == 1 or held[-1][1] - held[0][0] <= _LONGEST_QUOTATION:
            yield (held[0][0], held[-1][1]), False
        else:
            # A mark that is never closed may be a slip, and must not cost a long paragraph.
            yield from ((part, not is_open or len(held) <= _MOST_SENTENCES_QUOTED) for part in held)
        held = []


def _is_open_after(sentence: str, was_open: bool) -> bool:
    """The last mark decides: one that opens has a space before it and none after."""
    text = plain(sentence)
    last = text.rfind('"')
    if last < 0:
        return was_open
    after = text[last + 1 : last + 2].strip(" .,")
    return bool(after) and (last == 0 or text[last - 1] in " (—–:")
