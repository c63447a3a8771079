"""From the characters on a PDF's page to its lines and tables, in reading order."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from pdfplumber.page import Page
from pdfplumber.table import Table

from sentfuse._documents.readers import outline
from sentfuse._documents.readers.pdf_drawings import MOST_DRAWINGS, Character, baseline, shown_characters

_BOLD = re.compile(r"bold|black|demi|medi(?!um)|cmbx|sfbx", re.IGNORECASE)
_FIXED_WIDTH = re.compile(r"mono|courier|consol|menlo|cmtt|sftt|nimbusmon", re.IGNORECASE)
_SPELLED_OUT = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "‐": "-"})
_LEADER = re.compile(r"(?<=[^. ]) ?(?:\. ?){6,}+(?=\S)")
_MARKER = re.compile(r"\W|\(?(?:\d{1,3}(?:\.\d+)*|[a-z])[.)]?|\[\d+\]")
# Distances are in units of the font's size.
_WORD_GAP = 0.15
_COLUMN_GAP = 1.4
_WORDS_IN_A_LINE_OF_PROSE = 4


Box = tuple[float, ...]


@dataclass(slots=True, eq=False, kw_only=True)
class Line:
    """Text on one baseline. It has several cells if it is a row of a table."""

    cells: list[str]
    left: float
    right: float
    baseline: float
    """Its distance from the top of the page."""
    size: float
    is_bold: bool = False
    is_fixed_width: bool = False
    is_ruled: bool = False
    """It is a row of a table that has rules, and its cells may hold line ends."""

    @property
    def text(self) -> str:
        return " ".join(self.cells)


def rows_of(page: Page) -> list[list[Line]]:
    """The page's baselines in the order in which they were drawn, each cut at its wide gaps."""
    chars = shown_characters(page)
    tables: dict[Box, Table] = {
        table.bbox: table for table in _tables(page) if len(table.rows) > 1 and len(table.columns) > 1
    }
    rows: list[list[Line]] = []
    seen = set()
    for table, run in groupby(chars, key=lambda char: _table_of(char, tables)):
        if table is None:
            rows += _rows(list(run))
        elif table not in seen:
            seen.add(table)
            rows += ([line] for line in _ruled_rows(table, chars))
    return rows


def in_reading_order(rows: Sequence[list[Line]]) -> Iterator[Line]:
    """Text side by side is read a column at a time if it is prose, and otherwise as a table's rows."""
    for block in _side_by_side(rows):
        pieces = [line for row in block for line in row]
        words = sorted(len(line.text.split()) for line in pieces)
        runs_on = sum(line.text[:1].islower() for line in pieces)
        if len(block[0]) == 1:
            yield from pieces
        elif words[len(words) // 2] >= _WORDS_IN_A_LINE_OF_PROSE and 4 * runs_on >= len(pieces) > 3:
            edges = [line.left - 2 * line.size for line in max(block, key=len)]
            yield from sorted(pieces, key=lambda line: sum(edge <= line.left for edge in edges))
        else:
            is_table = sum(len(row) > 1 for row in block) > 1
            for first, *others in block:
                cells = [line.text for line in (first, *others)]
                if others:
                    first.cells, first.right = cells if is_table else [" ".join(cells)], others[-1].right
                yield first


def _side_by_side(rows: Sequence[list[Line]]) -> Iterator[list[list[Line]]]:
    """Runs of rows that have several pieces. A row with only one column's line does not end a run."""
    block: list[list[Line]] = []
    for row in rows:
        if block and len(block[0]) > 1 and 0 < row[0].baseline - block[-1][0].baseline < 3 * row[0].size:
            gutter = block[0][1].left
            if len(row) > 1 or not row[0].left + 2 * row[0].size < gutter < row[0].right:
                block.append(row)
                continue
        if block:
            yield block
        block = [row]
    if block:
        yield block


def _tables(page: Page) -> list[Table]:
    # The search is quadratic in the rules, of which a chart can have thousands.
    return page.find_tables() if 4 < len(page.edges) <= MOST_DRAWINGS else []


def _table_of(char: Character, tables: dict[Box, Table]) -> Table | None:
    for box, table in tables.items():
        if _holds(box, char) and any(_holds(cell, char) for cell in table.cells):
            return table
    return None


def _holds(box: Box, char: Character) -> bool:
    left, top, right, bottom = box
    return bool(
        left <= (char["x0"] + char["x1"]) / 2 < right and top <= (char["top"] + char["bottom"]) / 2 < bottom
    )


def _ruled_rows(table: Table, chars: list[Character]) -> Iterator[Line]:
    for row in table.rows:
        row_box = row.bbox
        inside = [char for char in chars if _holds(row_box, char)]
        cells = [_rows([char for char in inside if box and _holds(box, char)]) for box in row.cells]
        if lines := [line for cell in cells for pieces in cell for line in pieces]:
            yield Line(
                cells=[
                    "\n".join(" ".join(line.text for line in pieces) for pieces in cell) for cell in cells
                ],
                left=row_box[0],
                right=row_box[2],
                baseline=row_box[3],
                size=lines[0].size,
                is_bold=all(line.is_bold for line in lines),
                is_ruled=True,
            )


def _rows(chars: list[Character]) -> list[list[Line]]:
    rows: list[list[list[Character]]] = []
    last: Character | None = None
    for char in chars:
        if char["text"].isspace() or not char["text"]:
            if last:
                last["space_follows"] = True
            continue
        size = max(char["size"], last["size"]) if last else 0
        if not last or abs(baseline(char) - baseline(last)) > 0.7 * size or char["x1"] < last["x0"] - size:
            rows.append([[char]])
        elif char["text"] == last["text"] and abs(char["x0"] - last["x0"]) < 0.1 * char["width"]:
            continue  # Printed twice, to look bold.
        elif char["x0"] - last["x1"] > _COLUMN_GAP * size and not _is_marker(rows[-1]):
            rows[-1].append([char])
        else:
            rows[-1][-1].append(char)
        last = char
    return [_unstretched([_line(piece) for piece in row]) for row in rows]


def _is_marker(row: list[list[Character]]) -> bool:
    """Whether the row so far is a bullet or a number with its stop, which a tab parts from its text."""
    text = "".join(char["text"] for char in row[0][:12])
    return len(row) == 1 and not text.isalnum() and bool(_MARKER.fullmatch(text))


def _unstretched(row: list[Line]) -> list[Line]:
    """A justified line in a narrow column can have wide gaps too, but they are all alike."""
    gaps = [right.left - left.right for left, right in pairwise(row)]
    is_even = len(gaps) > 1 and max(gaps) - min(gaps) < 0.2 and not any(" " in line.text for line in row)
    if is_even and sum(line.text[0].islower() for line in row) > 1:
        row[0].cells, row[0].right = [" ".join(line.text for line in row)], row[-1].right
        return row[:1]
    return row


def _line(chars: list[Character]) -> Line:
    size = Counter(round(char["size"], 1) for char in chars).most_common(1)[0][0]
    level = baseline(next(char for char in chars if round(char["size"], 1) == size))

    def shift(char: Character) -> int:
        offset = level - baseline(char)
        return 0 if char["size"] > 0.9 * size or abs(offset) < 0.1 * size else 1 if offset > 0 else -1

    for char, following in pairwise(chars):
        char["space_follows"] = char.get("space_follows") or following["x0"] - char["x1"] > _WORD_GAP * size
    text = ""
    for direction, run in groupby(chars, key=shift):
        stretch = "".join(char["text"] + " " * char.get("space_follows", False) for char in run)
        text += (str, outline.raised, outline.lowered)[direction](stretch)
    text = re.sub(r"\(cid:\d+\)", "\ufffd", text)
    return Line(
        cells=[cell.strip() for cell in _LEADER.split(text.translate(_SPELLED_OUT), maxsplit=1)],
        left=chars[0]["x0"],
        right=chars[-1]["x1"],
        baseline=level,
        size=size,
        is_bold=all(_BOLD.search(str(char["fontname"])) for char in chars),
        is_fixed_width=all(_FIXED_WIDTH.search(str(char["fontname"])) for char in chars),
    )
