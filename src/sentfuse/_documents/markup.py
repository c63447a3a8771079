"""The main text of Markdown and HTML, as paragraphs with a blank line between them."""

from __future__ import annotations

import re
import threading
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING

from sentfuse._formats.text import decode_bytes
from sentfuse._results.errors import InputError

if TYPE_CHECKING:
    from markdown_it.token import Token

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*\r?\n\w[\w-]* ?[:=].*?\n\1[ \t]*\r?\n", re.DOTALL)
_FOOTNOTE = re.compile(r"\[\^\w+\]:?")
_NOT_CONTENT = [
    "//figcaption|//nav|//aside|//footer|//pre",
    "//*[self::p or self::span or self::div][contains(@class, 'caption')][not(.//p[2])]",
    "//sup[contains(@class, 'reference')]",
]
# trafilatura shares one parser between its callers.
_extracting = threading.Lock()


def as_paragraphs(texts: Iterable[str]) -> str:
    return "\n\n".join(" ".join(words) for text in texts if (words := text.split()))


def markdown_text(data: bytes, name: str) -> str:
    """Prose, headings, list items and table rows, without marks, code blocks or pictures."""
    from markdown_it import MarkdownIt

    source = _FRONT_MATTER.sub("", decode_bytes(data, name))
    blocks: list[str] = []
    in_row = False
    for token in MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(source):
        if token.type in ("tr_open", "tr_close"):
            in_row = token.type == "tr_open"
            blocks.append("")
        elif token.type == "inline" and in_row:
            blocks[-1] += f"{' | ' if blocks[-1] else ''}{_inline_text(token)}"
        elif token.type == "inline":
            blocks.append(_inline_text(token))
        elif token.type == "html_block":
            blocks.append(_main_text(token.content, name))
    # Line ends inside a block stay: the splitter tells wrapped prose from one review a line.
    return "\n\n".join(block.strip() for block in blocks if block.strip())


def _inline_text(inline: Token) -> str:
    parts = []
    struck_out = False
    for token in inline.children or []:
        if token.type in ("s_open", "s_close"):
            struck_out = token.type == "s_open"
        elif token.type in ("softbreak", "hardbreak") or token.content.startswith("<br"):
            parts.append("\n")
        elif token.type in ("text", "code_inline") and not struck_out:
            parts.append(token.content)
    return _FOOTNOTE.sub("", "".join(parts))


def html_text(data: bytes, name: str) -> str:
    """The page's main text, without menus, comments and captions."""
    return _main_text(decode_bytes(data, name), name)


def _main_text(page: str, name: str) -> str:
    with warnings.catch_warnings(action="ignore"):  # It warns about proxies, which reading a file never uses.
        import trafilatura

    if "<html" not in page[:4096].lower():
        page = f"<html><body>{page}</body></html>"
    try:
        with _extracting:
            text = trafilatura.extract(page, include_comments=False, prune_xpath=_NOT_CONTENT)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} cannot be read as HTML ({error})") from error
    return as_paragraphs((text or "").splitlines())
