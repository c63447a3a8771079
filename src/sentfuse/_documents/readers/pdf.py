"""A PDF's lines, joined into the paragraphs, headings, lists, tables and code that they were set from."""

import io
import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

import pdfplumber
from pdfminer.pdfdocument import PDFPasswordIncorrect
from pdfplumber.utils.exceptions import PdfminerException

from sentfuse._documents.lines import breaks_off, is_finished
from sentfuse._documents.readers import outline
from sentfuse._documents.readers.hyphens import Unwrapper
from sentfuse._documents.readers.outline import Part
from sentfuse._documents.readers.pdf_lines import Line, in_reading_order, rows_of
from sentfuse._documents.readers.pdf_margins import without_margins
from sentfuse._results.errors import InputError

_BULLET = re.compile(r"[•◦▪‣●■○·\ue000-\uf8ff]\s*|[-–*] |(?P<number>\d{1,2})[.)] ?(?=[^\d\s])")
_LARGER = 1.12
_LONGEST_HEADING = 25
_NARROWEST_COLUMN = 10
_NEIGHBOURS = 6

# pdfminer logs each flaw that it works round, which would otherwise reach standard error.
for _library in ("pdfminer", "pdfplumber"):
    logging.getLogger(_library).addHandler(logging.NullHandler())


def pdf_text(data: bytes, name: str) -> str:
    pages, heights = [], []
    try:
        with pdfplumber.open(io.BytesIO(data)) as pdf:
            for page in pdf.pages:
                pages.append(rows_of(page))
                heights.append(float(page.height))
                page.close()
    except PdfminerException as error:
        if isinstance(error.args[0], PDFPasswordIncorrect):
            raise InputError(f"{name} is locked with a password") from error
        raise
    styles = Counter[tuple[float, bool, bool]]()
    for line in (line for rows in pages for row in rows for line in row):
        styles[line.size, line.is_bold, line.is_fixed_width] += len(line.text)
    if not styles:
        raise InputError(f"{name} holds no text. If it is a scan, run it through OCR first")
    size, is_bold, is_fixed_width = styles.most_common(1)[0][0]
    lines = [line for rows in without_margins(pages, heights, size) for line in in_reading_order(rows)]
    for line in lines:  # What the body has does not mark a line out.
        line.is_bold &= not is_bold
        line.is_fixed_width &= not is_fixed_width
    return outline.written(_parts(_blocks(lines, size), size, Unwrapper(line.text for line in lines)))


def _blocks(lines: Sequence[Line], body_size: float) -> list[list[Line]]:
    gaps = Counter(
        round((b.baseline - a.baseline) / a.size, 1)
        for a, b in pairwise(lines)
        if a.size == b.size == body_size and b.baseline > a.baseline and b.text[:1].islower()
    )
    leading = gaps.most_common(1)[0][0] if gaps else 1.3
    blocks: list[list[Line]] = []
    block: list[Line] = []
    for i, line in enumerate(lines):
        neighbours = lines[max(i - _NEIGHBOURS, 0) : i + _NEIGHBOURS]
        if not (block and _continues(block, line, neighbours, leading, body_size)):
            block = _interrupted(blocks, line) or []
        if not block:
            blocks.append(block)
        block.append(line)
    return blocks


def _continues(
    block: list[Line], line: Line, neighbours: Sequence[Line], leading: float, body_size: float
) -> bool:
    last = block[-1]
    drop = (line.baseline - last.baseline) / last.size
    is_close = 0 < drop < leading + 0.35
    if _is_row(last) or _is_row(line):
        return last.is_ruled == line.is_ruled and len(last.cells) == len(line.cells)
    if abs(last.size - line.size) > 0.1 * last.size:
        return False
    if block[0].is_fixed_width and last.is_fixed_width:
        return line.is_fixed_width and drop < 3 * leading
    if line.is_fixed_width and (not is_close or last.text.endswith(":")):
        return False
    has_ended = is_finished(last.text.rstrip("⁰¹²³⁴⁵⁶⁷⁸⁹"))
    is_full = _is_full(last, line, block[-_NEIGHBOURS:] if len(block) > 1 else neighbours)
    if bullet := _BULLET.match(line.text):
        # "on May / 12. The next day" is a wrapped date, and "the mill / - since closed - " an aside.
        is_ambiguous = bullet["number"] not in (None, "1") or bullet[0] in ("- ", "– ")
        in_prose = not has_ended and not last.text.endswith(":") and not _BULLET.match(block[0].text)
        return is_ambiguous and is_close and is_full and in_prose
    is_marked_out = last.size > _LARGER * body_size or block[0].is_bold
    if not has_ended and (line.text[0].islower() or breaks_off(last.text)):
        return is_close or not (is_marked_out or (last.text.endswith(";") and not is_full))
    if last.is_bold != line.is_bold and (has_ended or not is_close or not is_full):
        return False
    if last.size > _LARGER * body_size:
        return is_close
    if has_ended:
        is_indented = line.left > last.left + 0.5 * last.size and not _BULLET.match(last.text)
        return is_close and is_full and not is_indented
    return is_full and (is_close or drop < 0)


def _is_full(line: Line, following: Line, neighbours: Sequence[Line]) -> bool:
    """Whether the next word had no room on this line."""
    alike = [other for other in (*neighbours, following) if other.size == line.size and not _is_row(other)]
    edge = max(other.right for other in (line, *alike) if abs(other.left - line.left) < 3 * line.size)
    word = (following.right - following.left) * (len(following.text.split()[0]) + 1) / len(following.text)
    width = edge - line.left
    return width > _NARROWEST_COLUMN * line.size and line.right + word > edge - 0.1 * width


def _interrupted(blocks: list[list[Line]], line: Line) -> list[Line] | None:
    """The paragraph that this line takes up again after a footnote, a figure or a table."""
    if not line.text[:1].islower() or _is_row(line) or line.is_fixed_width:
        return None
    for block in reversed(blocks[-_NEIGHBOURS:]):
        last = block[-1]
        if last.size == line.size and not _is_row(last) and not last.is_bold:
            is_open = not is_finished(last.text) and not last.text.endswith(":") and not last.is_fixed_width
            return block if is_open and block is not blocks[-1] else None
    return None


def _is_row(line: Line) -> bool:
    return len(line.cells) > 1


def _parts(blocks: list[list[Line]], body_size: float, unwrapper: Unwrapper) -> Iterator[Part]:
    sizes = sorted({block[0].size for block in blocks if block[0].size > _LARGER * body_size}, reverse=True)
    for block in blocks:
        first = block[0]
        if _is_row(first):
            rows = [
                [list(outline.paragraph(unwrapper.join(c.splitlines()))) for c in row.cells] for row in block
            ]
            yield from outline.table(rows, has_header=first.is_bold or len(first.cells) > 2)
            continue
        if all(line.is_fixed_width for line in block):
            left, width = min(line.left for line in block), 0.6 * first.size
            yield from outline.code("\n".join(" " * round((o.left - left) / width) + o.text for o in block))
            continue
        text = unwrapper.join(line.text for line in block)
        is_marked_out = first.size in sizes or all(line.is_bold for line in block)
        if is_marked_out and len(text.split()) <= _LONGEST_HEADING and not text.endswith("."):
            yield from outline.heading(
                text, min(sum(size >= first.size for size in sizes), 5) if first.size in sizes else 6
            )
        elif bullet := _BULLET.match(text):
            yield from outline.list_item(
                text[bullet.end() :], int(bullet["number"]) if bullet["number"] else None
            )
        else:
            yield from outline.paragraph(text)
