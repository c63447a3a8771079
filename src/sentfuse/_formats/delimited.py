"""Streaming the records of CSV and TSV files.

The separator is the one that gives the best header. Sniffers go by the rows, and sentences mislead them.
"""

import csv
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, dropwhile, islice

from sentfuse._formats.files import Source
from sentfuse._formats.limits import LINE_TOO_LONG, MAX_LINE_CHARACTERS
from sentfuse._formats.record import BadRecord, Record
from sentfuse._formats.tables import ROWS_SEARCHED_FOR_HEADER, Header, Row, filled, find_header, named_rows
from sentfuse._formats.text import UNDECODABLE, is_undecodable, numbered_lines
from sentfuse._results.errors import InputError

_SEPARATORS = ",;\t|"

Line = tuple[int, str | None]


def read_delimited(source: Source, is_known: Callable[[str], bool]) -> Iterator[Record | BadRecord]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))
    lines = dropwhile(
        lambda line: line[1] and line[1].isspace(), numbered_lines(source.rewound(), source.name)
    )
    head = list(islice(lines, ROWS_SEARCHED_FOR_HEADER))
    found = [(header, sep) for sep in _SEPARATORS if (header := _header(head, sep, is_known))]
    if not found:
        for row in _rows(head, ",", padded=False, width=0):
            if isinstance(row, BadRecord):
                raise InputError(f"{source.name}: {row.message}")
        return
    header, separator = max(found, key=lambda pair: (pair[0].known, filled(pair[0].row.cells)))
    from_header = [line for line in head if line[0] >= header.row.line]
    padded = f"{separator} " in (from_header[0][1] or "")
    rows = _rows(chain(from_header, lines), separator, padded=padded, width=len(header.row.cells))
    next(rows)
    yield from named_rows(header.row, rows, "line")


def _header(head: list[Line], separator: str, is_known: Callable[[str], bool]) -> Header | None:
    rows = _rows(head, separator, padded=True, width=0)
    return find_header([row for row in rows if isinstance(row, Row)], is_known)


def _rows(lines: Iterable[Line], separator: str, *, padded: bool, width: int) -> Iterator[Row | BadRecord]:
    """A stray quote costs one line only: the lines that it swallowed are read again."""
    feed = _Feed(lines)
    reader = csv.reader(feed, delimiter=separator, skipinitialspace=padded, strict=True)
    while feed.start_record():
        try:
            cells = next(reader, None)
        except csv.Error:
            cells = None
        number, first = feed.taken[0]
        if cells is None or (len(feed.taken) > 1 and _are_plain_tab_rows(feed.taken, separator, width)):
            feed.keep_only_first()
            cells = None if first is None else _despite_quotes(first, separator, padded, width)
        if cells is None:
            cause = LINE_TOO_LONG if first is None else "a quote is not closed, or not doubled inside a cell"
            yield BadRecord(number, f"line {number}", cause)
        elif any(map(is_undecodable, cells)):
            yield BadRecord(number, f"line {number}", UNDECODABLE)
        else:
            yield Row(number, cells)


def _are_plain_tab_rows(lines: list[Line], separator: str, width: int) -> bool:
    return separator == "\t" and width > 1 and all((text or "").count("\t") == width - 1 for _, text in lines)


def _despite_quotes(line: str, separator: str, padded: bool, width: int) -> list[str] | None:
    """The cells of a line that breaks the rules of quoting, if only one reading fits the header."""
    text = line.removesuffix("\n")
    plain = text.split(separator)
    # Most programs that write TSV treat a quote as any other character.
    if separator == "\t" and len(plain) <= width:
        return plain
    if text.count('"') % 2:
        return None
    lenient = next(csv.reader([text], delimiter=separator, skipinitialspace=padded))
    if not any('"' in cell for cell in lenient) and _only_spaces_follow_quotes(text, separator):
        return lenient
    return plain if len(plain) == width and all(cell.count('"') % 2 == 0 for cell in plain) else None


def _only_spaces_follow_quotes(text: str, separator: str) -> bool:
    return all(not after.partition(separator)[0].strip() for after in text.split('"')[2::2])


class _Feed:
    """Lines for the CSV reader, which can be taken back."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self._lines = iter(lines)
        self._waiting: deque[Line] = deque()
        self._size = 0
        self._hopeless_before = 0
        self.taken: list[Line] = []

    def start_record(self) -> bool:
        self.taken, self._size = [], 0
        return self._has_more()

    def keep_only_first(self) -> None:
        self._waiting.extendleft(reversed(self.taken[1:]))
        # A quote that opens in one of these lines would run to the same bad end.
        self._hopeless_before = max(self._hopeless_before, self.taken[-1][0])

    def _has_more(self) -> bool:
        if not self._waiting:
            self._waiting.extend(islice(self._lines, 1))
        return bool(self._waiting)

    def __iter__(self) -> "_Feed":
        return self

    def __next__(self) -> str:
        is_hopeless = self.taken and self.taken[0][0] < self._hopeless_before
        if is_hopeless or self._size > MAX_LINE_CHARACTERS or not self._has_more():
            raise StopIteration
        self.taken.append(self._waiting.popleft())
        text = self.taken[-1][1]
        if text is None:
            raise StopIteration
        self._size += len(text)
        return text
