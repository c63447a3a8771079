"""Which reader a file or a string needs. The readers' libraries are loaded only when one is."""

import re
from contextlib import suppress
from pathlib import PurePath
from typing import Any, Literal

from sentfuse._formats.text import decode_bytes
from sentfuse._results.errors import InputError

Format = Literal["text", "Markdown", "HTML", "PDF", "DOCX", "subtitles", "email"]
FORMATS: dict[str, Format] = {
    ".txt": "text",
    ".text": "text",
    ".md": "Markdown",
    ".markdown": "Markdown",
    ".html": "HTML",
    ".htm": "HTML",
    ".xhtml": "HTML",
    ".pdf": "PDF",
    ".docx": "DOCX",
    ".srt": "subtitles",
    ".vtt": "subtitles",
    ".eml": "email",
}
_TABLES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".xlsx")
_OTHER_DOCUMENTS = (".doc", ".rtf", ".odt", ".epub", ".pptx", ".mht", ".mhtml", ".msg")
_SCRIPTS_AND_STYLES = ".js .mjs .cjs .jsx .ts .tsx .map .py .sh .bat .ps1 .php .css .scss .less".split()
_HEAD = 20_000
_PAGE = re.compile(r"(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<(?:!doctype html|html|head|body)\b", re.I | re.S)
_CHARSET = re.compile(rb"""<(?:meta[^>]{0,200}charset|\?xml[^>]{0,60}encoding) ?= ?["']?([\w-]+)""", re.I)
_WESTERN = re.compile(rb"utf.*|iso-8859-1|latin-?1", re.I)
_FRAGMENT = re.compile(r"<(p|div|h[1-6]|ul|ol|table|article|section|main|blockquote|pre)\b[^<>]*>", re.I)
_MARKDOWN_BLOCK = re.compile(r"\n\n(?:#{1,6} |```)")
_SUBTITLES = re.compile(r"WEBVTT\b|\d+[ \t]*\r?\n[ \t]*\d+:\d\d:\d\d[,.]\d+ *-->")
_HEADERS = re.compile(r"(?:From \S+ .*\n)?(?:[A-Za-z][\w-]*:.*\n(?:[ \t].*\n)*)+")

Extract = tuple[str, dict[str, Any]]
"""A document's text, and what its format says about it besides."""


def read_bytes(data: bytes, name: str) -> Extract:
    """The format comes from the first bytes, or else from the suffix of `name`."""
    suffix = PurePath(name).suffix.lower()
    if data.startswith(b"%PDF-"):
        return _read("PDF", data, name)
    if suffix in _TABLES:
        raise InputError(f"{name} is a table, not a document. `digest --batch` reads records of documents")
    if suffix in _OTHER_DOCUMENTS:
        raise InputError(f"{name} is in a format that cannot be read. Save it as text, HTML, PDF or DOCX")
    if suffix in _SCRIPTS_AND_STYLES or data.startswith(b"#!/"):
        raise InputError(f"{name} is a script or a style sheet, not a document")
    named = FORMATS.get(suffix, "text")
    if named in ("PDF", "DOCX", "email"):
        return _read(named, data, name)
    text = decode_bytes(_in_utf8(data) if named == "HTML" else data, name)
    if named == "text" or _PAGE.match(text[:_HEAD].lstrip()):
        return read_string(text, name)
    return _read(named, text, name)


def _in_utf8(page: bytes) -> bytes:
    """A page in the character set that it declares. Valid UTF-8 is no accident, whatever is declared."""
    with suppress(UnicodeDecodeError):
        return page.decode().encode()
    declared = _CHARSET.search(page[:_HEAD])
    # Browsers read the pages that declare these, and are not UTF-8, as Windows-1252.
    if declared and not _WESTERN.fullmatch(declared[1]):
        with suppress(UnicodeError, LookupError):
            return page.decode(declared[1].decode()).encode()
    return page


def read_string(text: str, name: str) -> Extract:
    """Plain text and Markdown come back as they are, so that offsets index the caller's own string."""
    found = _format_of(text[:_HEAD].lstrip("\ufeff \t\r\n"))
    return (text, {}) if found == "text" else _read(found, text.lstrip("\ufeff \t\r\n"), name)


def _format_of(head: str) -> Format:
    if _PAGE.match(head):
        return "HTML"
    if (tag := _FRAGMENT.match(head)) and f"</{tag[1].lower()}>" in head.lower():
        return "Markdown" if _MARKDOWN_BLOCK.search(head) else "HTML"
    if _SUBTITLES.match(head):
        return "subtitles"
    if headers := _HEADERS.match(head):
        names = set(re.findall(r"(?m)^([\w-]+):", headers[0].lower()))
        if "from" in names and ("subject" in names or ("@" in headers[0] and len(names) > 1)):
            return "email"
    return "text"


def _read(kind: Format, content: Any, name: str) -> Extract:
    try:
        match kind:
            case "PDF":
                from sentfuse._documents.readers.pdf import pdf_text

                return pdf_text(content, name), {}
            case "DOCX":
                from sentfuse._documents.readers.word import docx_text

                return docx_text(content, name), {}
            case "email":
                from sentfuse._documents.readers.mail import read_mail

                return read_mail(content, name)
            case "subtitles":
                from sentfuse._documents.readers.subtitles import subtitles_text

                return subtitles_text(content), {}
            case "HTML":
                from sentfuse._documents.readers.html import page_text

                return page_text(content), {}
            case _:
                from sentfuse._documents.readers.markdown import markdown_text

                return markdown_text(content), {}
    except (InputError, ImportError):
        raise
    except Exception as error:  # A damaged file fails inside these libraries in many ways.
        raise InputError(f"{name} cannot be read as {kind} ({error})") from error
