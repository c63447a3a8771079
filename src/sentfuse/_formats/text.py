"""From bytes to text: UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ends."""

import codecs
import io
import json
import math
import re
from collections.abc import Iterator
from typing import BinaryIO

import charset_normalizer

from sentfuse._formats.files import StrPath, display_name, open_input
from sentfuse._formats.limits import MAX_LINE_CHARACTERS, MAX_WHOLE_FILE_BYTES, check_whole_file
from sentfuse._results.errors import InputError

UNDECODABLE = "the text is not all UTF-8, all UTF-16 or all Windows-1252. Save the file as UTF-8"

# Unrestricted, charset-normalizer misreads short Western text.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_UNMARKED_ENCODINGS = ["utf_16_le", "utf_16_be"]
_MAX_CHAOS = 0.5
_BINARY_KINDS = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a zip archive or an Office document",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file. Save it as CSV or plain xlsx",
    b"\x1f\x8b": "compressed with gzip. Unpack it first",
}
_RAW_BYTE = re.compile("[\udc80-\udcff]")
# UTF-8's accents and curly quotes, read as Windows-1252: the text mixes the two.
_MIXED = re.compile("[ÂÃ][\xa0-\xbf]|â€")

codecs.register_error("sentfuse-mark", lambda error: ("\udc81", error.end))


def read_text(path: StrPath) -> str:
    """A whole file, or standard input for "-", with `\\n` line ends."""
    with open_input(path) as stream:
        return decode_bytes(stream.read(MAX_WHOLE_FILE_BYTES + 1), display_name(path))


def decode_bytes(data: bytes, name: str) -> str:
    """Text with `\\n` line ends and no byte-order mark. `name` is for messages."""
    check_whole_file(len(data), name)
    text = _decoded(data)
    _refuse_binary(data, name, is_text=text is not None)
    if text is None:
        line = _RAW_BYTE.split(data.decode(errors="surrogateescape"), 1)[0].count("\n") + 1
        raise InputError(f"{name}: line {line}: {UNDECODABLE}")
    return "".join(map(_unmarked, io.StringIO(text, newline=None)))


def sentence_lines(text: str) -> list[str]:
    """The lines that are not blank."""
    return [line for line in text.split("\n") if line.strip()]


def is_undecodable(text: str) -> bool:
    """Whether text from `decoded_pieces` holds bytes that no supported encoding explains."""
    return not text.isascii() and _RAW_BYTE.search(text) is not None


def decoded_pieces(stream: BinaryIO, name: str, size: int = MAX_LINE_CHARACTERS + 1) -> Iterator[str]:
    """The lines of a seekable stream of records, with their `\\n`. One longer than `size` comes in pieces.

    Each line is decoded on its own, so that a damaged one costs only its own record.
    """
    head = stream.read(16)
    encoding = json.detect_encoding(head).removesuffix("-sig")
    _refuse_binary(head, name, is_text=encoding != "utf-8" or b"\0" not in head)
    stream.seek(0)
    reader = io.TextIOWrapper(stream, encoding, "surrogateescape" if encoding == "utf-8" else "sentfuse-mark")
    try:
        while piece := reader.readline(size):
            if encoding == "utf-8" and is_undecodable(piece):
                piece = _decoded(piece.encode(errors="surrogateescape")) or piece
            yield _unmarked(piece)
    finally:
        if not stream.closed:
            reader.detach()


def numbered_lines(stream: BinaryIO, name: str) -> Iterator[tuple[int, str | None]]:
    """Each line with its number. None stands for a line that is past the limit."""
    pieces = decoded_pieces(stream, name)
    for number, line in enumerate(pieces, 1):
        if len(line) < MAX_LINE_CHARACTERS + 1 or line.endswith("\n"):
            yield number, line
        else:
            next((piece for piece in pieces if piece.endswith("\n")), None)
            yield number, None


def _decoded(data: bytes) -> str | None:
    has_zeros = b"\0" in data
    matches = charset_normalizer.from_bytes(
        data,
        cp_isolation=_ENCODINGS + _UNMARKED_ENCODINGS * has_zeros,
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    # Valid UTF-8 is no accident, however odd its symbols. Almost any bytes are valid in the others.
    for match in sorted(matches, key=lambda match: (match.encoding == "cp1252", match.chaos)):
        if match.bom or (match.encoding == "utf_8" and not has_zeros):
            return str(match)
        if match.chaos <= _MAX_CHAOS and not _MIXED.search(str(match)):
            return str(match)
    return None


def _unmarked(line: str) -> str:
    """Without a byte-order mark, which joined files have in the middle too, or DOS's end-of-file mark."""
    return "" if line == "\x1a" else line.removeprefix("\ufeff")


def _refuse_binary(data: bytes, name: str, *, is_text: bool) -> None:
    for start, kind in _BINARY_KINDS.items():
        if data.startswith(start):
            raise InputError(f"{name}: this is not a text file: it is {kind}")
    if not is_text and b"\0" in data:
        raise InputError(f"{name}: this is not a text file: it holds binary data")
