"""Streaming the records of JSON Lines and JSON files.

A streaming parser such as ijson gives up on the whole file at one bad record, or at the NaN that Python
writes. So a list is only cut into records here, and the standard parser reads each.
"""

import json
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from sentfuse._formats.files import Source
from sentfuse._formats.json_values import parse_json
from sentfuse._formats.limits import LINE_TOO_LONG, MAX_LINE_CHARACTERS
from sentfuse._formats.record import BadRecord, Record
from sentfuse._formats.text import UNDECODABLE, decoded_pieces, is_undecodable, numbered_lines
from sentfuse._results.errors import InputError, LimitError

_PIECE = 1 << 16
_LINES_SAMPLED = 20
_LEADING_ID = re.compile(r'\s*\{\s*"id"\s*:\s*("[^"\\\udc80-\udcff]{0,200}"|-?[1-9]\d{0,17})\s*,')
_NOT_SPACE = re.compile(r"\S")
_STRING = r'"(?:[^"\\]++|\\.)*+"'
# A lone quote opens a string that ends in a later piece.
_STRUCTURE = re.compile(_STRING + r'|["\[\]{},]', re.DOTALL)
_KINDS = {str: "a string", int: "a number", float: "a number", bool: "true or false", dict: "an object"}

Records = Iterator[Record | BadRecord]


def json_kind(value: Any) -> str:
    return "null" if value is None else _KINDS.get(type(value), "a list")


def read_json(source: Source, is_known: Callable[[str], bool]) -> Records:
    """The layout comes from the content, since files of either kind go by either suffix."""
    if _holds_a_record_a_line(source):
        return _line_records(source)
    return _Document(source, is_known).records()


def _holds_a_record_a_line(source: Source) -> bool:
    lines = (
        line for _, line in numbered_lines(source.rewound(), source.name) if line is None or line.strip()
    )
    sample = [(line or "").rstrip() for line in islice(lines, _LINES_SAMPLED)]
    if not sample or sample[0].strip() in ("[", "{"):
        return False
    if len(sample) == 1:
        return bool(sample[0]) and not sample[0].lstrip().startswith("[") and not _parses(sample[0])
    if _parses(sample[0].removesuffix(",")):
        return True
    # The first line is damaged, or else it starts a longer value, whose parts end in commas.
    first, rest = sample[0].lstrip(), sample[1:]
    has_whole_lines = any(line.startswith(("{", "[")) and _parses(line) for line in rest)
    continues = any(line.endswith(",") or line.lstrip().startswith(("]", "}")) for line in rest)
    if first.startswith("[{") or first.endswith("["):
        return has_whole_lines and not continues
    return has_whole_lines or not (continues or first.startswith(("[", "{")))


def _parses(text: str) -> bool:
    try:
        return isinstance(json.loads(text, strict=False), dict | list)
    except (ValueError, RecursionError):
        return False


def _line_records(source: Source) -> Records:
    for number, line in numbered_lines(source.rewound(), source.name):
        if line is None:
            yield BadRecord(number, f"line {number}", LINE_TOO_LONG)
        elif text := line.strip():
            yield _parsed(text.removesuffix(","), number, f"line {number}")


def _parsed(text: str, line: int, place: str) -> Record | BadRecord:
    try:
        if is_undecodable(text):
            raise ValueError(UNDECODABLE)
        return _as_record(parse_json(text), line, place)
    except ValueError as error:
        found = _LEADING_ID.match(text)
        return BadRecord(line, place, str(error), parse_json(found[1]) if found else None)


def _as_record(value: Any, line: int, place: str) -> Record | BadRecord:
    if isinstance(value, dict):
        return Record(line, place, value)
    if isinstance(value, list):
        return Record(line, place, {"sentences": value})
    return BadRecord(line, place, f"a record must be an object, not {json_kind(value)}")


class _Document:
    """Cuts a JSON text into records by its brackets, so that only one record is in memory at a time."""

    def __init__(self, source: Source, is_known: Callable[[str], bool]) -> None:
        self._name = source.name
        self._is_known = is_known
        self._pieces = decoded_pieces(source.rewound(), source.name, _PIECE)
        self._buffer = ""
        self._at = 0
        self._line = 1
        self._count = 0

    def records(self) -> Records:
        while opening := self._peek():
            if opening == "[":
                yield from self._list()
            elif opening == "{":
                yield from self._object()
            else:
                raise self._broken(self._line, f"{opening!r} stands where a record should start")
            if self._peek() == ",":
                self._take(1)

    def _list(self) -> Records:
        line = self._line
        self._take(1)
        if self._peek() == '"':
            self._buffer, self._at = "[" + self._buffer[self._at :], 0
            yield _parsed(self._value(), line, f"line {line}")
            return
        while (following := self._peek()) != "]":
            if not following:
                raise self._broken(line, "the list that starts here never ends")
            start = self._line
            self._count += 1
            yield _parsed(self._value(), start, f"line {start}, record {self._count}")
            if self._peek() == ",":
                self._take(1)
        self._take(1)

    def _object(self) -> Records:
        """One record, or a wrapper such as {"data": [...]} around many."""
        line = self._line
        record = _parsed(self._value(), line, f"line {line}")
        yield from self._unwrapped(record) if isinstance(record, Record) else [record]

    def _unwrapped(self, record: Record) -> Records:
        lists = [v for v in record.fields.values() if isinstance(v, list) and v and self._is_record(v[0])]
        if len(lists) != 1 or any(map(self._is_known, record.fields)):
            yield record
            return
        for position, value in enumerate(lists[0], 1):
            yield _as_record(value, record.line, f"record {position}")

    def _is_record(self, value: Any) -> bool:
        return isinstance(value, list) or (isinstance(value, dict) and any(map(self._is_known, value)))

    def _value(self) -> str:
        """The text of the value that starts here."""
        depth, scanned = 0, 0
        while True:
            for mark in _STRUCTURE.finditer(self._buffer, self._at + scanned):
                char = mark[0]
                if char == '"':
                    break
                scanned = mark.end() - self._at
                if char in ("[", "{"):
                    depth += 1
                elif depth == 0 and char in (",", "]", "}"):
                    if scanned == 1:
                        raise self._broken(self._line, f"{char!r} stands where a value should start")
                    return self._take(scanned - 1)
                elif char in ("]", "}") and (depth := depth - 1) == 0:
                    return self._take(scanned)
            if len(self._buffer) - self._at > MAX_LINE_CHARACTERS:
                raise LimitError(f"{self._name}: line {self._line}: {LINE_TOO_LONG}. Use JSON Lines")
            if not self._fill():
                raise self._broken(self._line, "the value that starts here never ends")

    def _peek(self) -> str:
        """The next character that is not white space, or "" at the end."""
        while not (found := _NOT_SPACE.search(self._buffer, self._at)):
            self._take(len(self._buffer) - self._at)
            if not self._fill():
                return ""
        self._take(found.start() - self._at)
        return found[0]

    def _take(self, count: int) -> str:
        text = self._buffer[self._at : self._at + count]
        self._at += count
        self._line += text.count("\n")
        return text

    def _fill(self) -> bool:
        parts, size = [self._buffer[self._at :]], 0
        # Doubling keeps the rescanning of one long string linear.
        while size < max(_PIECE, len(parts[0])) and (piece := next(self._pieces, None)) is not None:
            parts.append(piece)
            size += len(piece)
        self._buffer, self._at = "".join(parts), 0
        return size > 0

    def _broken(self, line: int, cause: str) -> InputError:
        return InputError(f"{self._name}: line {line}: not valid JSON: {cause}")
