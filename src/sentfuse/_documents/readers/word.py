"""A DOCX file with its tracked changes accepted. python-docx opens it, but would skip much of its text."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator

import docx
from docx.oxml import parse_xml
from lxml.etree import _Element as Element

from sentfuse._documents.lines import is_finished
from sentfuse._documents.readers import outline
from sentfuse._documents.readers.outline import Cell, Part
from sentfuse._results.errors import InputError

MAX_UNPACKED_BYTES = 200_000_000

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_UNSHOWN = ("del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "rt")
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNREAD_STYLE = re.compile(r"caption|toc \d|contents \d")
_HEADING_STYLE = re.compile(r"heading (\d)")
_CODE_STYLE = re.compile(r"(?:source |html )?(?:code|preformatted)(?: text| block)?")
_LONGEST_BOLD_HEADING = 12
_BODY_LEVEL = 9


def docx_text(data: bytes, name: str) -> str:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(f"{name} unpacks to more than {MAX_UNPACKED_BYTES // 1_000_000} MB")
    document = docx.Document(io.BytesIO(data))
    related = {
        relation.reltype.rpartition("/")[2]: relation.target_part
        for relation in document.part.rels.values()
        if not relation.is_external
    }
    lists, *notes = (
        parse_xml(related[kind].blob if kind in related else "<none/>")
        for kind in ("numbering", "footnotes", "endnotes")
    )
    reader = _Reader(document.styles.element, lists)
    return outline.written(part for story in (document.element.body, *notes) for part in reader.parts(story))


class _Reader:
    def __init__(self, styles: Element, lists: Element) -> None:
        self._styles = {style.get(f"{_W}styleId"): style for style in styles.iter(f"{_W}style")}
        formats = {
            kind.get(f"{_W}abstractNumId"): {level.get(f"{_W}ilvl"): level for level in kind.iter(f"{_W}lvl")}
            for kind in lists.iter(f"{_W}abstractNum")
        }
        self._list_levels = {
            one.get(f"{_W}numId"): formats.get(_value(one, "abstractNumId"), {})
            for one in lists.iter(f"{_W}num")
        }
        self._counts: defaultdict[str | None, dict[int, int]] = defaultdict(dict)

    def parts(self, container: Element) -> Iterator[Part]:
        held = ""
        code: list[str] = []
        for block in _shown(container, "p", "tbl"):
            is_code = _CODE_STYLE.fullmatch(self._style_name(block))
            if code and not is_code:
                yield from outline.code("\n".join(code))
                code = []
            if _name(block) == "tbl":
                yield from outline.paragraph(held)
                yield from self._table(block)
                held = ""
                continue
            held += "".join(map(self._run_text, _shown(block, "r")))
            if _find(block, "pPr/rPr/del") is not None:  # Its end was deleted, so it runs into the next.
                continue
            if is_code:
                code.append(held)
            else:
                yield from self._paragraph(block, held)
            held = ""
            for box in _shown(block, "txbxContent"):
                yield from self.parts(box)
        yield from outline.code("\n".join(code))
        yield from outline.paragraph(held)

    def _paragraph(self, block: Element, text: str) -> Iterator[Part]:
        style = self._style_name(block)
        if _UNREAD_STYLE.fullmatch(style):
            return iter(())
        named = _HEADING_STYLE.fullmatch(style)
        level = int(named[1]) - 1 if named else int(self._setting(block, "pPr/outlineLvl") or _BODY_LEVEL)
        if style == "title" or level < _BODY_LEVEL:
            return outline.heading(text, 1 if style == "title" else level + 2)
        list_id, depth = (
            self._setting(block, "pPr/numPr/numId"),
            self._setting(block, "pPr/numPr/ilvl") or "0",
        )
        list_level = self._list_levels.get(list_id, {}).get(depth)
        if list_level is not None and _value(list_level, "numFmt") != "none":
            return outline.list_item(text, self._next_number(list_id, list_level, int(depth)), int(depth))
        is_short = len(text.split()) <= _LONGEST_BOLD_HEADING and not is_finished(text.rstrip())
        if is_short and self._is_bold(block):
            return outline.heading(text, 6)
        return outline.paragraph(text)

    def _next_number(self, list_id: str | None, list_level: Element, depth: int) -> int | None:
        counts = {level: count for level, count in self._counts[list_id].items() if level <= depth}
        counts[depth] = counts.get(depth, int(_value(list_level, "start") or 1) - 1) + 1
        self._counts[list_id] = counts
        return None if _value(list_level, "numFmt") == "bullet" else counts[depth]

    def _table(self, table: Element) -> Iterator[Part]:
        row_elements = [row for row in _shown(table, "tr") if _find(row, "trPr/del") is None]
        rows: list[list[Cell]] = []
        for row_element in row_elements:
            row: list[Cell] = []
            for cell in _shown(row_element, "tc"):
                above = rows[-1][len(row) : len(row) + 1] if rows else []
                continues = (
                    _value(cell, "tcPr/vMerge") not in (None, "restart") and above and len(above[0]) == 1
                )
                row.append(above[0] if continues else list(self.parts(cell)))
                row += [()] * (min(int(_value(cell, "tcPr/gridSpan") or 1), 64) - 1)
            rows.append(row)
        # Few writers mark a header, but only a table of two columns is often without one.
        has_header = any(
            _find(row, "trPr/tblHeader") is not None or self._is_bold(row) or len(rows[0]) > 2
            for row in row_elements[:1]
        )
        return outline.table(rows, has_header=has_header)

    def _run_text(self, run: Element) -> str:
        if any(self._is_on(run, effect) for effect in ("vanish", "strike", "dstrike")):
            return ""
        text = "".join(
            child.text or "" if _name(child) == "t" else _CHARACTERS.get(_name(child), "") for child in run
        )
        # LibreOffice raises and lowers text by a distance.
        alignment, shift = self._setting(run, "rPr/vertAlign"), self._setting(run, "rPr/position") or "0"
        is_shifted = shift.strip("-0") and text.strip().isdecimal()
        if alignment == "subscript" or (is_shifted and shift.startswith("-")):
            return outline.lowered(text)
        return outline.raised(text) if alignment == "superscript" or is_shifted else text

    def _is_bold(self, block: Element) -> bool:
        return all(self._is_on(run, "b") for run in _shown(block, "r") if self._run_text(run).strip())

    def _is_on(self, run: Element, effect: str) -> bool:
        return self._setting(run, f"rPr/{effect}") not in (None, "0", "false", "off")

    def _style_name(self, block: Element) -> str:
        style = self._styles.get(_value(block, "pPr/pStyle"))
        return "" if style is None else (_value(style, "name") or "").lower()

    def _setting(self, element: Element, path: str) -> str | None:
        """The element's own value, or that of the styles that it is based on."""
        style = _value(element, "pPr/pStyle") or _value(element, "rPr/rStyle")
        seen = set()
        while (
            (value := _value(element, path)) is None and style and style in self._styles and style not in seen
        ):
            seen.add(style)
            element = self._styles[style]
            style = _value(element, "basedOn")
        return value


def _shown(container: Element, *names: str) -> Iterator[Element]:
    """The outermost elements of these names, through insertions, content controls and other wrappers."""
    for child in container:
        name = _name(child)
        if name in names:
            yield child
        elif name not in _UNSHOWN and not (name == "sdt" and _find(child, "sdtPr/showingPlcHdr") is not None):
            yield from _shown(child, *names)


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _find(element: Element, path: str) -> Element | None:
    return element.find(_W + path.replace("/", f"/{_W}"))


def _value(element: Element, path: str) -> str | None:
    found = _find(element, path)
    return None if found is None else str(found.get(f"{_W}val", "on"))
