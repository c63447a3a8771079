"""The structure of a text: its headings, paragraphs, list items, table rows and code."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby, pairwise

from sentfuse._documents.inline_marks import FRONT_MATTER, without_marks
from sentfuse._documents.lines import Offsets, blanked, breaks_off, is_finished, paragraphs


class Kind(StrEnum):
    SENTENCE = "sentence"
    HEADING = "heading"
    LIST_ITEM = "list_item"
    STEP = "step"
    """An item of a numbered list."""
    TABLE_ROW = "table_row"
    CODE = "code"


@dataclass(slots=True, kw_only=True)
class Block:
    """`start` is past any bullet, number or other marker, and `opening` is before it."""

    kind: Kind
    opening: int
    start: int
    end: int
    level: int = 0
    """Above 0 for a block that later ones stand under: a heading, or a table's header."""
    whole: Offsets | None = None
    """The table of a row, or the numbered list of a step."""


_FENCED = re.compile(
    r"^[ \t]*(?P<fence>`{3,}+|~{3,}+(?=\w))[^`\n]*\n(?:.*\n)*?(?:[ \t]*(?P=fence)[`~]*[ \t\r]*$|.*\Z)",
    re.MULTILINE,
)
_INDENTED = re.compile(r"(?<=:)\r?\n\r?\n(?P<code>(?:(?: {4}|\t).*(?:\n|\Z))+)")
_LINE = re.compile(r"^[ \t]*+(\S(?:.*\S)?)", re.MULTILINE)
_HOLDS_A_SENTENCE = re.compile(r"(?:\S+ ){3,}[a-z\d]{3,}\. \S")
_HASHES = re.compile(r"(#{1,6})\s+(?=\S)")
_UNDERLINE = re.compile(r"={3,}|-{3,}|~{3,}")
_HEADER_RULE = re.compile(r"[|: ]*+-[-|: ]*")
_NUMBER = re.compile(r"\(?(\d+)[.)]")
_LONGEST_HEADING, _LONGEST_LEAD_IN = 12, 4
# Marked headings have the levels from 1 to 6.
_GUESSED_TITLE, _GUESSED_HEADING, _TABLE_HEADER = 7, 8, 9


def blocks_of(text: str) -> tuple[str, list[Block]]:
    """The text with spaces for what is not read, and its blocks in order."""
    if front := FRONT_MATTER.match(text):
        text = "\n" * front.end() + text[front.end() :]
    code = list(_code(text))
    prose = without_marks(_replaced(text, code))
    marked = list(_marked_lines(prose))
    prose = blanked(prose)
    running = list(_running_text(_replaced(prose, marked)))
    blocks = sorted([*code, *marked, *running], key=lambda block: block.start)
    blocks = [block for block in blocks if block.start < block.end]
    if not any(block.kind is Kind.HEADING for block in marked):
        _guess_headings(prose, blocks)
    _find_steps(prose, blocks)
    return _replaced(prose, code, text), blocks


def _replaced(text: str, blocks: list[Block], source: str | None = None) -> str:
    """The text with the source's characters in these blocks, or else with empty lines."""
    pieces, position = [], 0
    for block in blocks:
        filling = source[block.opening : block.end] if source else "\n" * (block.end - block.opening)
        pieces += [text[position : block.opening], filling]
        position = block.end
    return "".join([*pieces, text[position:]])


def _code(text: str) -> Iterator[Block]:
    position = 0
    for fenced in [*_FENCED.finditer(text), None]:
        for match in _INDENTED.finditer(text, position, fenced.start() if fenced else len(text)):
            lines = match["code"].rstrip()
            if not is_finished(lines) and not re.match(r"\s*(?:[-*•]|\d+[.)]) ", lines):
                start = match.start("code")
                yield Block(kind=Kind.CODE, opening=start, start=start, end=start + len(lines))
        if fenced:
            start, position = fenced.start("fence"), fenced.start() + len(fenced[0].rstrip())
            yield Block(kind=Kind.CODE, opening=start, start=start, end=position)


def _marked_lines(text: str) -> Iterator[Block]:
    """Tables and marked headings. A line that only draws a rule gives an empty block."""
    stretches: list[list[re.Match[str]]] = []
    for line in _LINE.finditer(text):
        if not stretches or text.count("\n", stretches[-1][-1].end(), line.start()) > 1:
            stretches.append([])
        stretches[-1].append(line)
    for stretch in stretches:
        for divider, run in groupby(
            stretch, key=lambda line: "|" if "|" in line[1] else "\t" * ("\t" in line[1])
        ):
            lines = list(run)
            yield from _rows(lines) if divider and _is_table(lines, divider) else _headings(lines)


def _is_table(lines: list[re.Match[str]], divider: str) -> bool:
    if all(line[1][0] == line[1][-1] == "|" for line in lines) or any(map(_is_header_rule, lines[1:2])):
        return True
    # Some writers put a tab after a list's bullets.
    is_list = divider == "\t" and all(re.match(r"(?:\W|\(?\w{1,2}[.)])\t", line[1]) for line in lines)
    return len(lines) > 1 and len({line[1].count(divider) for line in lines}) == 1 and not is_list


def _is_header_rule(line: re.Match[str]) -> bool:
    return "--" in line[1] and bool(_HEADER_RULE.fullmatch(line[1]))


def _rows(lines: list[re.Match[str]]) -> Iterator[Block]:
    whole = lines[0].start(1), lines[-1].end(1)
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        opening, end = line.span(1)
        level = _TABLE_HEADER if following and _is_header_rule(following) else 0
        start = end if _is_header_rule(line) else opening
        yield Block(kind=Kind.TABLE_ROW, opening=opening, start=start, end=end, level=level, whole=whole)


def _headings(lines: list[re.Match[str]]) -> Iterator[Block]:
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        opening, end = line.span(1)
        if hashes := _HASHES.match(line[1]):
            end = opening + len(line[1].rstrip("#").rstrip()) if line[1].rstrip("#")[-1] == " " else end
            yield Block(
                kind=Kind.HEADING,
                opening=opening,
                start=opening + hashes.end(),
                end=end,
                level=len(hashes[1]),
            )
        elif _UNDERLINE.fullmatch(line[1]):
            yield Block(kind=Kind.SENTENCE, opening=opening, start=end, end=end)
        elif following and _UNDERLINE.fullmatch(following[1]) and _could_be_heading(line[1]):
            level = "=-~".index(following[1][0]) + 1
            yield Block(kind=Kind.HEADING, opening=opening, start=opening, end=end, level=level)


def _running_text(text: str) -> Iterator[Block]:
    for opening, start, end in paragraphs(text):
        yield Block(
            kind=Kind.LIST_ITEM if opening < start else Kind.SENTENCE, opening=opening, start=start, end=end
        )


def _could_be_heading(line: str) -> bool:
    longest = _LONGEST_LEAD_IN if line.endswith(":") else _LONGEST_HEADING
    is_phrase = not is_finished(line) and not breaks_off(line) and "\n" not in line
    return is_phrase and len(line.split()) <= longest and any(map(str.isalnum, line))


def _guess_headings(text: str, blocks: list[Block]) -> None:
    """A short line without a stop is a heading if it follows a gap, and sentences or a list follow it."""
    heads_next = False
    for block, following in reversed(list(pairwise(blocks))):
        line = text[block.start : block.end]
        before = text[max(block.opening - 20, 0) : block.opening]
        after_gap = block is blocks[0] or before[len(before.rstrip()) :].count("\n") > 1
        is_numbered = bool(_NUMBER.match(text, block.opening, block.start))
        is_candidate = block.kind is Kind.SENTENCE or (is_numbered and following.kind is Kind.SENTENCE)
        has_body = following.kind is not Kind.SENTENCE or _has_a_stop(text[following.start : following.end])
        is_title = heads_next and following.level == _GUESSED_HEADING
        heads_next = (
            (is_candidate and after_gap and has_body and _could_be_heading(line) and not line[0].islower())
            and (is_title or not heads_next)
            and not re.search(r": .*\d|\|", line)
            and not _HOLDS_A_SENTENCE.match(line)
        )
        if heads_next:
            block.kind, block.level = Kind.HEADING, _GUESSED_TITLE if is_title else _GUESSED_HEADING


def _has_a_stop(paragraph: str) -> bool:
    return is_finished(paragraph) or ". " in paragraph or paragraph.endswith(":")


def _find_steps(text: str, blocks: list[Block]) -> None:
    """Items whose numbers run on are one list, whatever stands between them."""
    lists: list[list[Block]] = []
    awaiting: dict[int, list[list[Block]]] = {}
    for block in blocks:
        if block.kind is Kind.LIST_ITEM and (numbered := _NUMBER.match(text, block.opening, block.start)):
            number = int(numbered[1])
            # Markdown lets every step be numbered 1.
            repeats = awaiting.get(2) and number == 1 and block.opening - awaiting[2][-1][-1].end < 3
            waiting = awaiting.get(2 if repeats else number)
            steps = waiting.pop() if waiting else []
            if not steps:
                lists.append(steps)
            steps.append(block)
            awaiting.setdefault(number + 1, []).append(steps)
    for steps in (steps for steps in lists if len(steps) > 1):
        for step in steps:
            step.kind, step.whole = Kind.STEP, (steps[0].opening, steps[-1].end)
