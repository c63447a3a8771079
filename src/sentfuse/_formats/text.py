"""From bytes to text: UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ends."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import BinaryIO

from sentfuse._formats.files import StrPath, display_name, open_input
from sentfuse._formats.limits import MAX_LINE_CHARACTERS, MAX_WHOLE_FILE_BYTES, check_whole_file
from sentfuse._results.errors import InputError

UNDECODABLE = "the text is not UTF-8, UTF-16 or Windows-1252. Save the file as UTF-8"

_HEAD_BYTES = 4096
_BYTE_ORDER_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
]
_BINARY_KINDS = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a zip archive or an Office document",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file. Save it as CSV or plain xlsx",
    b"\x1f\x8b": "compressed with gzip. Unpack it first",
}
_CONTROLS = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_CLEAN_LINE = re.compile(rb"(?:\xef\xbb\xbf)?[\t -~]{10}[^\x00-\x08\x0a-\x1f]*\r?\n")
_RAW_BYTE = re.compile("[\udc80-\udcff]")
_FROM_WINDOWS = {0xDC00 + byte: bytes([byte]).decode("cp1252", "surrogateescape") for byte in range(128, 256)}
# What other alphabets turn into when read as Windows-1252. Western words have no such runs.
_GARBLED = re.compile("[¡-ÿ]{6}|[À-ÿ]{3}[ ,]+[À-ÿ]{3}|(?:[ƒ‚][^ ]){3}")
# Curly quotes, dashes and accented letters that were decoded, which chance would hardly produce.
_SURELY_UTF8 = re.compile("[\u00a0-\u00ff\u2010-\u20ac\U0001f000-\U0001faff]")


def _keep_as_raw_byte(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return "\udc81", error.end


codecs.register_error("sentfuse-mark", _keep_as_raw_byte)


def read_text(path: StrPath) -> str:
    """A whole file, or standard input for "-", with `\\n` line ends."""
    with open_input(path) as stream:
        return decode_bytes(stream.read(MAX_WHOLE_FILE_BYTES + 1), display_name(path))


def decode_bytes(data: bytes, name: str) -> str:
    """Text with `\\n` line ends and no byte-order mark. `name` is for messages."""
    check_whole_file(len(data), name)
    text = "".join(decoded_pieces(io.BytesIO(data), name))
    if found := _RAW_BYTE.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise InputError(f"{name}: line {line}: {UNDECODABLE}")
    return text


def sentence_lines(text: str) -> list[str]:
    """The lines that are not blank."""
    return [line for line in text.split("\n") if line.strip()]


def is_undecodable(text: str) -> bool:
    """Whether text from `decoded_pieces` holds bytes that no supported encoding explains."""
    return not text.isascii() and _RAW_BYTE.search(text) is not None


def decoded_pieces(stream: BinaryIO, name: str, size: int = MAX_LINE_CHARACTERS + 1) -> Iterator[str]:
    """The lines of a seekable stream, with their `\\n`. A line longer than `size` comes in pieces.

    Each line is decoded on its own, so one damaged line, or files of two encodings joined together,
    cannot garble the rest.
    """
    encoding = _encoding_of(stream.read(_HEAD_BYTES), name)
    stream.seek(0)
    reader = io.TextIOWrapper(stream, encoding, "surrogateescape" if encoding == "utf-8" else "sentfuse-mark")
    try:
        while piece := reader.readline(size):
            piece = piece.removeprefix("\ufeff")
            # A DOS end-of-file mark.
            if piece != "\x1a":
                yield _as_windows(piece) if encoding == "utf-8" and is_undecodable(piece) else piece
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


def _encoding_of(head: bytes, name: str) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if head.startswith(mark):
            return encoding
    for start, kind in _BINARY_KINDS.items():
        if head.startswith(start):
            raise InputError(f"{name}: this is not a text file: it is {kind}")
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 20 and max(even, odd) > 10 * min(even, odd) and max(even, odd) > 1:
        return "utf-16-be" if even > odd else "utf-16-le"
    # After a clean first line, binary data is damage, which costs only its own line.
    if not _CLEAN_LINE.match(head) and len(_CONTROLS.findall(head)) > max(2, len(head) / 25):
        raise InputError(f"{name}: this is not a text file: it holds binary data")
    return "utf-8"


def _as_windows(line: str) -> str:
    """A line that is not valid UTF-8, read as Windows-1252. It is left alone if that would garble it."""
    if _SURELY_UTF8.search(line):
        text = line.translate(_FROM_WINDOWS)
    else:
        text = line.encode("utf-8", "surrogateescape").decode("cp1252", "surrogateescape")
    return line if _GARBLED.search(text) else text
