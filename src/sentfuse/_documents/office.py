"""The text of PDF and DOCX files. Their libraries come with the `documents` extra."""

import io
import logging
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from sentfuse._documents.markup import as_paragraphs
from sentfuse._results.errors import InputError

MAX_UNPACKED_BYTES = 200_000_000

_BROKEN_WORD = re.compile(r"\b([^\W\d_]+)-\n([a-z]+)")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\xad": ""})
_NUMBER = re.compile(r"\d+")

# pypdf logs each flaw that it works round, which would otherwise reach standard error.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def pdf_text(data: bytes, name: str) -> str:
    """The pages' text, without running heads, page numbers and the hyphens that break words."""
    with _reading(name, "PDF"):
        from pypdf import PdfReader

        reader = PdfReader(io.BytesIO(data))
        if reader.is_encrypted and not reader.decrypt(""):
            raise InputError(f"{name} is locked with a password")
        pages = [page.extract_text().translate(_LIGATURES).strip().splitlines() for page in reader.pages]
    text = "\n".join(line.rstrip() for line in _without_margins(pages))
    if not text.strip():
        raise InputError(f"{name} holds no text. If it is a scan, run it through OCR first")
    words = set(re.findall(r"\w+(?:-\w+)?", text.lower()))
    return _BROKEN_WORD.sub(lambda match: _rejoined(match[1], match[2], words), text)


def _rejoined(first: str, second: str, words: set[str]) -> str:
    return f"{first}-{second}" if f"{first}-{second}".lower() in words else first + second


def _without_margins(pages: list[list[str]]) -> Iterator[str]:
    def shape(line: str) -> str:
        return _NUMBER.sub("0", line.strip())

    edges = Counter(edge for lines in pages for edge in {shape(line) for line in lines[:1] + lines[-1:]})
    running = {"0"} | {edge for edge, count in edges.items() if count > max(1, len(pages) / 2)}
    for lines in pages:
        for number, line in enumerate(lines):
            if 0 < number < len(lines) - 1 or len(lines) == 1 or shape(line) not in running:
                yield line


def docx_text(data: bytes, name: str) -> str:
    """Paragraphs and table rows in reading order, without captions."""
    with _reading(name, "DOCX"):
        import docx
        from docx.table import Table

        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(f"{name} unpacks to more than {MAX_UNPACKED_BYTES // 1_000_000} MB")
        blocks: list[str] = []
        for block in docx.Document(io.BytesIO(data)).iter_inner_content():
            if isinstance(block, Table):
                blocks += [" | ".join(dict.fromkeys(cell.text for cell in row.cells)) for row in block.rows]
            elif block.style is None or block.style.name != "Caption":
                blocks.append(block.text)
    return as_paragraphs(blocks)


@contextmanager
def _reading(name: str, kind: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise InputError(f"{name} needs the {kind} reader: pip install 'sentfuse[documents]'") from error
    except InputError:
        raise
    except Exception as error:  # A damaged file fails inside these libraries in many ways.
        raise InputError(f"{name} cannot be read as {kind} ({error})") from error
