"""The parts that every format has, and how they are written in a document's text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from sentfuse._documents.blocks import Kind

_RAISED = str.maketrans("0123456789+-−()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾ⁿ")
_LOWERED = str.maketrans("0123456789+-−()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₍₎")
_FIGURES = re.compile(r"[\d+\-−() ]+|n")
_READS_THE_SAME_UNRAISED = re.compile(r"st|nd|rd|th|TM|\W*", re.IGNORECASE)
_MOST_PARAGRAPHS_IN_A_CELL = 2
_LONGEST_LONE_CELL = 100


@dataclass(frozen=True, slots=True)
class Part:
    kind: Kind
    text: str


Cell = Sequence[Part]


def written(parts: Iterable[Part]) -> str:
    """Parts have a blank line between them, except within a list."""
    pieces: list[str] = []
    before = None
    for part in parts:
        pieces += ["\n" if before is part.kind is Kind.LIST_ITEM else "\n\n", part.text]
        before = part.kind
    return "".join(pieces[1:])


def paragraph(text: str) -> Iterator[Part]:
    """Line ends stay, because the splitter tells wrapped prose from one review a line."""
    for stretch in re.split(r"\n{2,}", "\n".join(map(_one_line, text.split("\n")))):
        if stretch := stretch.strip():
            yield Part(Kind.SENTENCE, stretch)


def heading(text: str, level: int) -> Iterator[Part]:
    if text := _one_line(text):
        yield Part(Kind.HEADING, f"{'#' * min(level, 6)} {text}")


def list_item(text: str, number: int | None = None, depth: int = 0) -> Iterator[Part]:
    if text := _one_line(text):
        yield Part(Kind.LIST_ITEM, f"{'  ' * depth}{'-' if number is None else f'{number}.'} {text}")


def code(text: str, language: str = "") -> Iterator[Part]:
    if text := text.strip("\n").rstrip():
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`{3,}", text))])
        yield Part(Kind.CODE, f"{fence}{language}\n{text}\n{fence}")


def table(rows: Sequence[Sequence[Cell]], *, has_header: bool) -> Iterator[Part]:
    """A table that only lays out the page gives its cells' parts. An inner table follows the outer one."""
    rows = [row for row in rows if any(row)]
    if _only_lays_out(rows):
        yield from (part for row in rows for cell in row for part in cell)
        return
    lines = [f"| {' | '.join(map(_cell_text, row))} |" for row in rows]
    if has_header and len(rows) > 1:
        lines.insert(1, "|---" * len(rows[0]) + "|")
    yield Part(Kind.TABLE_ROW, "\n".join(lines))
    yield from (part for row in rows for cell in row for part in cell if not _fits_a_row(part))


def raised(text: str) -> str:
    """A superscript, which must not run into the number before it."""
    if _FIGURES.fullmatch(text):
        return text.translate(_RAISED)
    return text if _READS_THE_SAME_UNRAISED.fullmatch(text.strip()) else f"^{text}"


def lowered(text: str) -> str:
    return text.translate(_LOWERED)


def _only_lays_out(rows: Sequence[Sequence[Cell]]) -> bool:
    cells = [cell for row in rows for cell in row]
    if all(sum(map(bool, row)) < 2 for row in rows):
        return True
    if len(rows) == 1 and any(len(_cell_text(cell)) > _LONGEST_LONE_CELL for cell in cells):
        return True
    return any(
        sum(part.kind is Kind.SENTENCE for part in cell) > _MOST_PARAGRAPHS_IN_A_CELL
        or (len(cell) > 1 and any(part.kind is Kind.HEADING for part in cell))
        for cell in cells
    )


def _fits_a_row(part: Part) -> bool:
    return part.kind not in (Kind.TABLE_ROW, Kind.CODE)


def _cell_text(cell: Cell) -> str:
    texts = (p.text.lstrip("#") if p.kind is Kind.HEADING else p.text for p in cell if _fits_a_row(p))
    return _one_line(" ".join(texts))


def _one_line(text: str) -> str:
    return " ".join(text.replace("\xad", "").split())
