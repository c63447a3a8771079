"""Output records as JSON Lines or CSV."""

import codecs
import csv
import io
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sentfuse._formats.cells import safe_cell
from sentfuse._formats.json_values import to_json
from sentfuse._results.errors import InputError
from sentfuse._results.fusion import FORMAT_VERSION

_OTHER_FORMATS = (".xlsx", ".xls", ".ods", ".tsv", ".parquet", ".gz", ".zip")


def error_record(id: Any, message: str) -> dict[str, Any]:
    return {"id": id, "error": message, "format_version": FORMAT_VERSION}


@dataclass(frozen=True, slots=True)
class OutputFormat:
    """CSV with these columns, or JSON Lines if there are none."""

    columns: tuple[str, ...] = ()

    @classmethod
    def for_file(cls, path: Path, csv_columns: tuple[str, ...]) -> "OutputFormat":
        suffix = path.suffix.lower()
        if suffix in _OTHER_FORMATS:
            raise InputError(f"{path}: the output can be a .jsonl or a .csv file, but not {suffix}")
        if suffix != ".csv":
            return cls()
        return cls(tuple(dict.fromkeys([*csv_columns, "error", "format_version"])))

    def header(self) -> bytes:
        # Without the mark, Excel reads UTF-8 as Windows-1252.
        return codecs.BOM_UTF8 + _csv_lines([self.columns]) if self.columns else b""

    def encode(self, records: Iterable[Mapping[str, Any]]) -> bytes:
        if self.columns:
            return _csv_lines([_cell(record.get(name)) for name in self.columns] for record in records)
        return "".join(to_json(record) + "\n" for record in records).encode()


def _cell(value: Any) -> str:
    if value is None:
        return ""
    return safe_cell(value) if isinstance(value, str) else to_json(value)


def _csv_lines(rows: Iterable[Iterable[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode(errors="backslashreplace")
