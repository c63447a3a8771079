"""From a document's text to its passages."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sentfuse._documents.boilerplate import is_fragment
from sentfuse._documents.lines import Offsets, blanked
from sentfuse._documents.run_ons import split_run_on
from sentfuse._documents.splitting import content_paragraphs, is_punctuated
from sentfuse._text.normalise import holds_words, plain

_LONGEST_QUOTATION = 400
_MOST_SENTENCES_QUOTED = 6
_STRAY_MARKS = re.compile(r"[\s,;:.)\]|*•]*(?<!\.(?=\d))")


@dataclass(slots=True, eq=False, kw_only=True)
class Passage:
    """A sentence, or a quotation of several. `text` is characters `start` to `end` of its document."""

    start: int
    end: int
    text: str
    opens_paragraph: bool
    is_from_run_on: bool
    is_fragment: bool
    """It cannot stand alone as a claim: it is a heading, a label, or part of a quotation or a sentence."""


def passages_of(text: str) -> list[Passage]:
    """The passages in reading order, without datelines, captions and boilerplate."""
    text = blanked(text)
    paragraphs = list(content_paragraphs(text))
    punctuated = is_punctuated(text, [sentence for paragraph in paragraphs for sentence in paragraph])
    passages: list[Passage] = []
    uncased = not any(text[start].isupper() for paragraph in paragraphs for start, _ in paragraph)
    for paragraph in paragraphs:
        pieces = [
            (*piece, quoted, piece != unit)
            for unit, quoted in _with_quotations_whole(text, paragraph)
            for piece in split_run_on(text, *unit)
        ]
        for number, (start, end, quoted, from_run_on) in enumerate(pieces):
            start += _match_length(_STRAY_MARKS, text[start:end])
            is_cut = quoted or (not passages and text[start : start + 3].islower() and not uncased)
            if holds_words(text[start:end]):
                passages.append(
                    Passage(
                        start=start,
                        end=end,
                        text=text[start:end],
                        opens_paragraph=number == 0,
                        is_from_run_on=from_run_on,
                        is_fragment=is_cut or is_fragment(text[start:end], punctuated),
                    )
                )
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
