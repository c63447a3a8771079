"""From rows of cells to records: finding the header and naming the cells."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from sentfuse._formats.record import BadRecord, Record

ROWS_SEARCHED_FOR_HEADER = 50


class Row(NamedTuple):
    line: int
    cells: list[str]


class Header(NamedTuple):
    """`known` counts the cells that name a column which the reader looks for."""

    row: Row
    known: int


def filled(cells: Sequence[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def find_header(rows: Sequence[Row], is_known: Callable[[str], bool]) -> Header | None:
    """The row with the most known names, or else the first that is as wide as most: titles are narrower."""
    rows = [row for row in rows if filled(row.cells)]
    if not rows:
        return None
    candidates = [Header(row, sum(map(is_known, row.cells))) for row in rows]
    best = max(candidates, key=lambda header: (header.known, filled(header.row.cells) > 1))
    # One known name below a row that is as wide may be only a value.
    above = [filled(row.cells) for row in rows if row.line < best.row.line]
    if best.known > 1 or (best.known and max(above, default=0) < max(2, filled(best.row.cells))):
        return best
    widths = Counter(filled(row.cells) for row in rows)
    usual = max(widths, key=lambda width: (width > 1, widths[width], width))
    return next(header for header in candidates if filled(header.row.cells) >= usual)


def named_rows(header: Row, rows: Iterable[Row | BadRecord], unit: str) -> Iterator[Record | BadRecord]:
    """The rows below the header, except empty ones and repeats of the header. `unit` is "line" or "row"."""
    names = _column_names(header.cells)
    unnamed = [name for name, cell in zip(names, header.cells, strict=True) if not cell.strip()]
    for row in rows:
        if isinstance(row, BadRecord):
            yield row
            continue
        line, cells = row
        if cells == header.cells or not any(map(str.strip, cells)):
            continue
        fields = dict(zip(names, cells + [""] * (len(names) - len(cells)), strict=False))
        for name in unnamed:
            if not fields[name].strip():
                del fields[name]
        record = Record(line, f"{unit} {line}", fields, f"{unit} {header.line}")
        if len(cells) > len(names) and filled(cells[len(names) :]):
            cause = (
                f"the row has {len(cells)} cells but the header has {len(names)}. "
                "Put quotes around text that holds the separator"
            )
            yield record.rejected(cause, record.get("id", "").strip() or None)
        else:
            yield record


def _column_names(cells: Sequence[str]) -> list[str]:
    copies: dict[str, int] = {}
    for position, cell in enumerate(cells, 1):
        name = base = " ".join(cell.split()) or f"column {position}"
        while name in copies:
            copies[base] += 1
            name = f"{base} ({copies[base]})"
        copies[name] = 1
    return list(copies)
