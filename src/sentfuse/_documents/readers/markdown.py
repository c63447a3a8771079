"""Markdown, by way of the HTML that it stands for."""

import re
from html import escape

from markdown_it import MarkdownIt

from sentfuse._documents.inline_marks import FRONT_MATTER
from sentfuse._documents.readers import html

_FOOTNOTE = re.compile(r"\[\^\w+\]:?")
_RENDERER = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
# The backticks stay, since they tell a reader of the digest where a command begins and ends.
_RENDERER.add_render_rule("code_inline", lambda _, tokens, i, *__: escape(f"`{tokens[i].content}`"))


def markdown_text(source: str) -> str:
    page = _RENDERER.render(_FOOTNOTE.sub("", FRONT_MATTER.sub("", source)))
    return html.text_of(html.parsed(page))
