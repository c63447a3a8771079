"""Saving who says what as a spreadsheet."""

import csv
import re
from pathlib import Path

from sentfuse._formats.atomic import atomic_write
from sentfuse._formats.cells import safe_cell
from sentfuse._render.digest_table import POSITIONS, table_rows
from sentfuse._results.digest import Digest
from sentfuse._results.errors import InputError, LimitError

_MOST_COLUMNS, _MOST_ROWS, _LONGEST_CELL = 16_384, 1_048_576, 32_767
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_CLAIM_WIDTH, _DOCUMENT_WIDTH = 60, 30
_FILLS = {
    POSITIONS["says"]: "DDF2E3",
    POSITIONS["says_part"]: "FCF3D6",
    POSITIONS["says_otherwise"]: "FADBD7",
}


def check_table_name(path: Path) -> None:
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError(f"{path}: a table's name must end in .csv or .xlsx")


def write_table(digest: Digest, path: Path) -> None:
    rows = list(table_rows(digest))
    if path.suffix.lower() == ".xlsx":
        _write_workbook(rows, len(rows[0]) - len(digest.documents), path)
        return
    with atomic_write(path) as stream:
        stream.write("\ufeff")  # Excel needs this mark to read UTF-8.
        csv.writer(stream).writerows(map(safe_cell, row) for row in rows)


def _write_workbook(rows: list[list[str]], claim_column: int, path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font, PatternFill

    longest = max(len(text) for row in rows for text in row)
    if len(rows[0]) > _MOST_COLUMNS or len(rows) > _MOST_ROWS or longest > _LONGEST_CELL:
        raise LimitError(
            f"{path}: a sheet holds {_MOST_COLUMNS:,} columns, {_MOST_ROWS:,} rows and "
            f"{_LONGEST_CELL:,} characters a cell, and this table needs more. Name a .csv file"
        )
    book = Workbook()
    sheet = book.active
    sheet.title = "Who says what"
    wrapped = Alignment(wrap_text=True, vertical="top")
    for line, row in enumerate(rows, 1):
        for column, text in enumerate(row, 1):
            cell = sheet.cell(line, column, _NOT_IN_XML.sub("\ufffd", text))
            cell.data_type, cell.alignment = "s", wrapped  # "s" keeps "=..." from being a formula.
            if line == 1:
                cell.font = Font(bold=True)
                width = _CLAIM_WIDTH if column == claim_column else _DOCUMENT_WIDTH
                sheet.column_dimensions[cell.column_letter].width = width
            elif column > claim_column and (colour := _FILLS.get(text.partition(":")[0])):
                cell.fill = PatternFill("solid", fgColor=colour)
    sheet.freeze_panes = sheet.cell(2, claim_column + 1).coordinate if len(rows) > 1 else None
    with atomic_write(path, binary=True) as stream:
        book.save(stream)
