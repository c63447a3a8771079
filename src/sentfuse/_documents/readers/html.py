"""HTML as a browser shows it, without the furniture of its site."""

import re
from collections.abc import Iterator
from itertools import groupby

from lxml import etree
from lxml.html import HtmlElement, HTMLParser, document_fromstring

from sentfuse._documents.blocks import Kind
from sentfuse._documents.readers import outline
from sentfuse._documents.readers.furniture import remove_furniture
from sentfuse._documents.readers.outline import Cell, Part

_UNSHOWN = frozenset(
    """
    head title script style template noscript svg canvas iframe object video audio select textarea datalist
    rp rt del s strike
    """.split()
)
_UNSHOWN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|line-through", re.IGNORECASE)
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BOXES = frozenset(
    """
    address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption
    figure footer form header hr legend li main nav p section summary tbody td tfoot th thead tr
    """.split()
)
_NOTE_MARK = re.compile(r"\[.{1,30}\]")
_LANGUAGE = re.compile(r"\blang(?:uage)?-([\w+#-]+)")
_SPACE = re.compile(r"\s+")
_LONGEST_SPAN = 50


def page_text(page: str) -> str:
    root = parsed(page)
    remove_furniture(root)
    return text_of(root)


def parsed(page: str) -> HtmlElement:
    """The elements that are shown."""
    parser = HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    # The first tag keeps an empty page from being an error, and text after the last one from being lost.
    source = "<html>" + re.sub(r"(?i)</(?:html|body)\s*>", "", page)
    root = document_fromstring(source.encode(errors="replace"), parser)
    for element in [element for element in root.iterdescendants() if _is_unshown(element)]:
        element.tag = "unshown"
    etree.strip_elements(root, "unshown", with_tail=False)
    return root


def text_of(root: HtmlElement) -> str:
    return outline.written(_parts(root))


def _is_unshown(element: HtmlElement) -> bool:
    if element.tag == "body":  # A script shows it once the page has loaded.
        return False
    is_hidden = element.get("hidden") not in (None, "until-found")
    return element.tag in _UNSHOWN or is_hidden or bool(_UNSHOWN_STYLE.search(element.get("style", "")))


def _parts(element: HtmlElement) -> list[Part]:
    parts: list[Part] = []
    for is_text, run in groupby(_content(element), key=lambda item: isinstance(item, str)):
        if is_text:
            parts += outline.paragraph("".join(map(str, run)))
        else:
            parts += [item for item in run if isinstance(item, Part)]
    return parts


def _content(element: HtmlElement) -> Iterator[str | Part]:
    """Running text, and the finished parts that interrupt it."""
    yield _SPACE.sub(" ", element.text or "")
    for child in element:
        yield from _shown(child)
        yield _SPACE.sub(" ", child.tail or "")


def _shown(element: HtmlElement) -> Iterator[str | Part]:
    tag = element.tag
    if tag == "br":
        yield "\n"
    elif tag == "sup":
        text = element.text_content()
        if not (element.xpath(".//a[contains(@href, '#')]|parent::a[@href]") or _NOTE_MARK.fullmatch(text)):
            yield outline.raised(text)
    elif tag == "sub":
        yield outline.lowered(element.text_content())
    elif tag in _HEADINGS:
        yield from outline.heading(" ".join(part.text for part in _parts(element)).rstrip(" ¶#"), int(tag[1]))
    elif tag == "pre":
        yield from _preformatted(element)
    elif tag in ("ul", "ol"):
        yield from _list(element)
    elif tag == "table" and element.get("role") != "presentation":
        yield from _table(element)
    else:
        edge = "\n\n" if tag in _BOXES else ""
        yield edge
        yield from _content(element)
        yield edge


def _preformatted(element: HtmlElement) -> Iterator[Part]:
    for line_end in element.iter("br"):
        line_end.tail = "\n" + (line_end.tail or "")
    text = element.text_content()
    words = text.split()
    is_prose = ". " in text.replace("\n", " ") + " " and 10 * sum(
        word.strip(".,;:").isalnum() for word in words
    ) >= 9 * len(words)
    if is_prose and element.find(".//code") is None:
        return outline.paragraph(text)
    language = _LANGUAGE.search(" ".join(element.xpath("descendant-or-self::*/@class")))
    return outline.code(text, language[1] if language else "")


def _list(element: HtmlElement) -> Iterator[Part]:
    depth = sum(1 for _ in element.iterancestors("ul", "ol"))
    number = _count(element.get("start"), 1)
    yield from outline.paragraph(element.text or "")
    for child in element:
        if child.tag in ("ul", "ol"):
            yield from _list(child)
            continue
        parts = _parts(child)
        if child.tag == "li" and parts and parts[0].kind is Kind.SENTENCE:
            number = _count(child.get("value"), number)
            yield from outline.list_item(parts.pop(0).text, number if element.tag == "ol" else None, depth)
        number += child.tag == "li"
        yield from parts
        yield from outline.paragraph(child.tail or "")


def _table(element: HtmlElement) -> Iterator[str | Part]:
    """A cell that spans rows is repeated in each, so that every row can be read alone."""
    row_elements = element.xpath("tr|*[self::thead or self::tbody or self::tfoot]/tr")
    rows: list[list[Cell]] = []
    spanning: dict[int, tuple[int, Cell]] = {}
    for number, row_element in enumerate(row_elements):
        cells = {column: cell for column, (until, cell) in spanning.items() if until > number}
        column = 0
        for cell in row_element:
            while column in cells:
                column += 1
            cells[column] = _parts(cell)
            if (height := _count(cell.get("rowspan"), 1)) > 1:
                is_label = len(cells[column]) == 1
                spanning[column] = number + min(height, _LONGEST_SPAN), cells[column] if is_label else ()
            column += min(_count(cell.get("colspan"), 1), _LONGEST_SPAN)
        rows.append([cells.get(column, ()) for column in range(max(cells, default=-1) + 1)])
    has_header = bool(row_elements) and bool(
        row_elements[0].xpath("parent::thead or (th and not(td[text()]))")
    )
    # What is left is a caption, or content that a careless page put between the rows.
    for row_element in row_elements:
        row_element.clear(keep_tail=True)
    yield "\n\n"
    yield from _content(element)
    yield "\n\n"
    yield from outline.table(rows, has_header=has_header)


def _count(value: str | None, default: int) -> int:
    return int(value) if value and value.isdecimal() and len(value) < 10 else default
