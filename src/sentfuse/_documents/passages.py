"""From a document's text to its passages."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sentfuse._documents.blocks import Block, Kind, blocks_of
from sentfuse._documents.boilerplate import is_fragment
from sentfuse._documents.lines import Offsets
from sentfuse._documents.run_ons import split_run_on
from sentfuse._documents.splitting import PROSE, content_blocks, is_punctuated, split_blocks
from sentfuse._text.normalise import holds_words, plain

_LONGEST_STEP = 400
_LONGEST_QUOTATION = 400
_MOST_SENTENCES_QUOTED = 6
_STRAY_MARKS = re.compile(r"[\s,;:.)\]|*•]*(?<!\.(?=[\da-z/]|NET))")


@dataclass(slots=True, eq=False, kw_only=True)
class Passage:
    """A sentence or a quotation of several, a heading, a step, a table's row or a block of code."""

    kind: Kind
    start: int
    end: int
    text: str
    """Characters `start` to `end` of its document, with spaces in place of marks that are not read."""
    headings: tuple[Passage, ...]
    """What it stands under, outermost first. For a row, the last is its table's header, if there is one."""
    marker: Offsets | None
    """The number of a step, which comes before `start`."""
    whole: Offsets | None
    """The table of a row, or the numbered list of a step."""
    opens_paragraph: bool
    is_from_run_on: bool
    is_fragment: bool
    """It cannot stand alone as a claim: a heading, a label, code, or part of a quotation or a sentence."""


def passages_of(text: str, *, everything: bool = False) -> list[Passage]:
    """The passages in reading order. Only `everything` includes datelines, captions and boilerplate."""
    text, blocks = blocks_of(text)
    content = list((split_blocks if everything else content_blocks)(text, blocks))
    sentences = [sentence for block, found in content if block.kind is Kind.SENTENCE for sentence in found]
    punctuated = is_punctuated(text, sentences)
    uncased = not any(text[start].isupper() for _, found in content for start, _ in found)
    passages: list[Passage] = []
    above: list[tuple[Block, Passage]] = []
    for block, found in content:
        while above and not _stands_under(block, above[-1][0]):
            above.pop()
        headings = tuple(passage for _, passage in above)
        marker = block.opening, block.opening + len(text[block.opening : block.start].rstrip())
        for number, (start, end, quoted, from_run_on) in enumerate(_pieces(text, block, found)):
            is_sentence = block.kind is Kind.SENTENCE
            starts_midway = is_sentence and not passages and text[start : start + 3].islower() and not uncased
            if block.kind in PROSE:
                fragment = quoted or starts_midway or is_fragment(text[start:end], punctuated and is_sentence)
            else:
                fragment = block.level > 0 or block.kind is Kind.CODE
            passages.append(
                Passage(
                    kind=block.kind,
                    start=start,
                    end=end,
                    text=text[start:end],
                    headings=headings,
                    marker=marker if block.kind is Kind.STEP and number == 0 else None,
                    whole=block.whole,
                    opens_paragraph=number == 0,
                    is_from_run_on=from_run_on,
                    is_fragment=fragment,
                )
            )
            if block.level:
                above.append((block, passages[-1]))
    return passages


def _stands_under(block: Block, heading: Block) -> bool:
    return block.whole == heading.whole if heading.whole else not 0 < block.level <= heading.level


def _pieces(text: str, block: Block, sentences: list[Offsets]) -> Iterator[tuple[int, int, bool, bool]]:
    """Each passage's offsets, whether it is part of a long quotation, and whether it is from a run-on."""
    start, end = sentences[0][0], sentences[-1][1]
    if block.kind not in PROSE or (block.kind is Kind.STEP and end - start <= _LONGEST_STEP):
        yield start, end, False, False
        return
    for unit, quoted in _with_quotations_whole(text, sentences):
        for start, end in split_run_on(text, *unit):
            if holds_words(text[start:end]):
                yield start + _match_length(_STRAY_MARKS, text[start:end]), end, quoted, (start, end) != unit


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
