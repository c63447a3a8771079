"""The one reader of data files: JSON Lines, JSON, CSV, TSV and xlsx."""

import re
from collections.abc import Callable, Collection, Generator
from typing import Literal

from sentfuse._formats.delimited import read_delimited
from sentfuse._formats.files import Source, StrPath, open_source
from sentfuse._formats.json_records import read_json
from sentfuse._formats.record import BadRecord, Record, column_key, default_id
from sentfuse._formats.text import decoded_pieces
from sentfuse._formats.workbook import read_workbook
from sentfuse._results.errors import InputError

__all__ = ["BadRecord", "Record", "column_key", "default_id", "file_kind", "read_records"]

_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_JSON_START = re.compile(r'[\[\s]*\{\s*["}]|\[[\[\s]*(?:"|\]$)')
_SAMPLE_CHARACTERS = 1000


def read_records(
    path: StrPath | Source,
    *,
    known: Collection[str] | Callable[[str], bool] = (),
    sheet: str | None = None,
) -> Generator[Record | BadRecord]:
    """Stream a file's records, or standard input's for "-". A bad record is a value, so the rest go on.

    `known` lists or tests the column names that the caller looks for. They tell the header from a title
    above it, and the right sheet from the others. A file that cannot be read at all raises InputError.
    """
    is_known = known if callable(known) else _any_of(known)
    with open_source(path) as source:
        kind = file_kind(source)
        if kind == "xlsx":
            yield from read_workbook(source, is_known, sheet)
        elif kind == "json":
            yield from read_json(source, is_known)
        elif source.suffix in (".xlsx", ".xlsm") and not source.rewound().read(1):
            raise InputError(f"{source.name}: the file is empty")
        else:
            yield from read_delimited(source, is_known)


def file_kind(source: Source) -> Literal["xlsx", "json", "text"]:
    if source.rewound().read(4) == b"PK\x03\x04":
        return "xlsx"
    sample = ""
    for piece in decoded_pieces(source.rewound(), source.name, _SAMPLE_CHARACTERS):
        sample += piece.strip()
        if len(sample) >= _SAMPLE_CHARACTERS:
            break
    return "json" if source.suffix in _JSON_SUFFIXES or _JSON_START.match(sample) else "text"


def _any_of(names: Collection[str]) -> Callable[[str], bool]:
    keys = {column_key(name) for name in names}
    return lambda name: column_key(name) in keys
