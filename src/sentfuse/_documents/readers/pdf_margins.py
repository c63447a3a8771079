"""Running heads, running feet and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sentfuse._documents.readers.pdf_lines import Line

_PAGE_NUMBER = re.compile(
    r"[-– ]*(?:page )?(\d{1,4})(?: ?(?:of|/) ?\d{1,4})?[-– ]*|[ivx]{1,5}", re.IGNORECASE
)
_NUMBER = re.compile(r"\b\d{1,4}\b")
_MARGIN = 0.07
_ROWS_IN_A_MARGIN = 2
_SET_APART = 1.9

Row = list[Line]


def without_margins(
    pages: Sequence[list[Row]], heights: Sequence[float], body_size: float
) -> list[list[Row]]:
    """A row goes if it stands apart at a page's edge and recurs there, changed only in the page's number."""
    edges = [list(_edge_rows(rows, height, body_size)) for rows, height in zip(pages, heights, strict=True)]
    counts = Counter(
        form
        for page, rows in enumerate(edges)
        for form in {form for row in rows for form in _forms(row, page)}
    )
    enough = 2 if len(pages) < 7 else 3
    running = {
        row[0]
        for page, rows in enumerate(edges)
        for row in rows
        if _is_page_number(row, page)
        or any(counts[form] >= (2 if "<page" in form else enough) for form in _forms(row, page))
    }
    return [[row for row in rows if row[0] not in running] for rows in pages]


def _edge_rows(rows: list[Row], height: float, body_size: float) -> Iterator[Row]:
    downwards = sorted(rows, key=lambda row: row[0].baseline)
    for inwards in (downwards, downwards[::-1]):
        held: list[Row] = []
        for row, following in pairwise(inwards[: _ROWS_IN_A_MARGIN + 2]):
            line = row[0]
            if line.is_ruled or line.size > 1.1 * body_size:
                break
            held.append(row)
            from_edge = min(line.baseline, height - line.baseline) / height
            is_apart = abs(following[0].baseline - line.baseline) > _SET_APART * body_size
            # A line of the body can stand apart as well, but it is a sentence of ordinary size.
            is_like_body = line.size > 0.95 * body_size and _text(row).endswith(".")
            if (
                from_edge < _MARGIN
                or (is_apart and not is_like_body)
                or _text(row).lower().startswith("page ")
            ):
                yield from held
                held = []
            if is_apart:
                break


def _is_page_number(row: Row, page: int) -> bool:
    """Front matter may go uncounted, but a higher number is known for a page's only by recurring."""
    match = _PAGE_NUMBER.fullmatch(_text(row))
    return match is not None and int(match[1] or 0) <= page + 1


def _forms(row: Row, page: int) -> Iterator[str]:
    text = _text(row)
    yield f"{round(row[0].baseline / 4)} {text}"
    for number in _NUMBER.finditer(text):
        yield f"{text[: number.start()]}<page{int(number[0]) - page:+}>{text[number.end() :]}"


def _text(row: Row) -> str:
    return " ".join(line.text for line in row)
