"""Streaming the records of one sheet of an xlsx workbook."""

import datetime
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from typing import Any

from sentfuse._formats.files import Source
from sentfuse._formats.limits import MAX_UNPACKED_BYTES, check_whole_file
from sentfuse._formats.record import BadRecord, Record, column_key
from sentfuse._formats.tables import ROWS_SEARCHED_FOR_HEADER, Header, Row, find_header, named_rows
from sentfuse._results.errors import InputError, LimitError, SentfuseError

_MERGE = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})["']""")
_BLOCK = 1 << 20
_OVERLAP = 100

Merges = dict[int, set[tuple[int, int]]]
"""For each row, the column index and last row of the cells that are merged down from it."""


def read_workbook(
    source: Source, is_known: Callable[[str], bool], sheet: str | None
) -> Iterator[Record | BadRecord]:
    with _damage_reported(source.name), closing(_open(source)) as book:
        chosen = _choose_sheet(book.worksheets, is_known, sheet, source.name)
        if chosen is None:
            return
        page, header = chosen
        width = len(header.row.cells)
        for row in _with_merged_cells(_rows(page), _merged_down(page), header.row.line):
            if row.line > header.row.line:
                # Cells cannot shift in a workbook, so one beyond the header is only an unnamed column.
                names = Row(header.row.line, header.row.cells + [""] * (len(row.cells) - width))
                yield from named_rows(names, [row], "row")


@contextmanager
def _damage_reported(name: str) -> Iterator[None]:
    try:
        yield
    except (SentfuseError, MemoryError):
        raise
    except Exception as error:  # zip, XML and openpyxl's own errors share no base class
        raise InputError(f"{name}: this is not an xlsx workbook, or it is damaged ({error})") from error


def _open(source: Source) -> Any:
    import openpyxl

    check_whole_file(source.rewound().seek(0, 2), source.name)
    with zipfile.ZipFile(source.rewound()) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            limit = f"{MAX_UNPACKED_BYTES // 10**6:,} MB"
            raise LimitError(f"{source.name}: unzipped, the workbook is past the limit of {limit}. Use CSV")
    # Its warnings are about styles and other things that are not data.
    with warnings.catch_warnings(action="ignore"):
        return openpyxl.load_workbook(source.rewound(), read_only=True, data_only=True, keep_links=False)


def _choose_sheet(
    pages: list[Any], is_known: Callable[[str], bool], wanted: str | None, name: str
) -> tuple[Any, Header] | None:
    if wanted is not None:
        named = [page for page in pages if page.title == wanted]
        named = named or [page for page in pages if column_key(page.title) == column_key(wanted)]
        if not named:
            raise InputError(f"{name}: there is no sheet {wanted!r}. Its sheets are {_titles(pages)}")
        pages = named[:1]
    headers = [find_header(list(islice(_rows(page), ROWS_SEARCHED_FOR_HEADER)), is_known) for page in pages]
    tables = [(page, header) for page, header in zip(pages, headers, strict=True) if header]
    tables = [table for table in tables if table[1].known] or tables
    tables = [table for table in tables if table[0].sheet_state == "visible"] or tables
    tables = [table for table in tables if len(table[1].row.cells) > 1] or tables
    if len(tables) > 1:
        titles = _titles([page for page, _ in tables])
        raise InputError(f"{name}: the sheets {titles} each hold a table. Name one with --sheet")
    return tables[0] if tables else None


def _titles(pages: list[Any]) -> str:
    return ", ".join(repr(page.title) for page in pages)


def _rows(page: Any) -> Iterator[Row]:
    # Some programs write a wrong size, which would cut rows off.
    page.reset_dimensions()
    for number, values in enumerate(page.iter_rows(values_only=True), 1):
        cells = [_cell_text(value) for value in values]
        while cells and not cells[-1].strip():
            cells.pop()
        if cells:
            yield Row(number, cells)


def _merged_down(page: Any) -> Merges:
    """openpyxl does not report merged cells while it streams, since they are listed after the rows."""
    from openpyxl.utils import column_index_from_string

    merges: Merges = {}
    with page._get_source() as xml:
        block = b""
        while more := xml.read(_BLOCK):
            block = block[-_OVERLAP:] + more
            for column, first, last in _MERGE.findall(block):
                index = column_index_from_string(column.decode()) - 1
                merges.setdefault(int(first), set()).add((index, int(last)))
    return merges


def _with_merged_cells(rows: Iterator[Row], merges: Merges, header_line: int) -> Iterator[Row]:
    """A cell that spans several rows, as a group's name often does, counts for each of them."""
    spanning: dict[int, tuple[int, str]] = {}
    for line, cells in rows:
        for column, last in merges.get(line, ()) if line > header_line else ():
            if column < len(cells):
                spanning[column] = last, cells[column]
        for column, (last, text) in spanning.items():
            if line <= last:
                cells += [""] * (column + 1 - len(cells))
                cells[column] = text
        yield Row(line, cells)


def _cell_text(value: Any) -> str:
    """The value as a CSV export of it would read."""
    if value is None:
        return ""
    if isinstance(value, str):
        return _unescaped(value) if "_x" in value else value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return str(value)


def _unescaped(text: str) -> str:
    """Excel writes the carriage return of a line end as `_x000D_`."""
    return text.replace("_x000D_\n", "\n").replace("_x000D_", "\n")
