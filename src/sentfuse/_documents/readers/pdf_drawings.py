"""What a PDF's drawings do to its text: a stroke strikes it out, and a dot makes it an item of a list."""

from collections import defaultdict
from typing import Any

from pdfplumber.page import Page

Character = dict[str, Any]

# In points.
_THICKEST_STROKE = 1.5
_SMALLEST_DOT, _LARGEST_DOT = 2, 7
_FARTHEST_DOT = 20
MOST_DRAWINGS = 2000
"""A page with more is a chart or a map."""


def shown_characters(page: Page) -> list[Character]:
    """The characters that are not struck out, with a bullet where one is drawn."""
    upright = [char for char in page.chars if abs(char["matrix"][1]) < 0.1 * abs(char["matrix"][0])]
    # Slanted text among upright text is a watermark or a stamp in the margin.
    chars = upright if 2 * len(upright) > len(page.chars) else page.chars
    shapes = [*page.lines, *page.rects, *page.curves]
    if len(shapes) > MOST_DRAWINGS:
        return chars
    strokes, dots = defaultdict(list), defaultdict(list)
    for shape in shapes:
        middle = round((shape["top"] + shape["bottom"]) / 2)
        if shape["height"] < _THICKEST_STROKE < shape["width"] and _ends_at_letters(shape, chars):
            strokes[middle].append(shape)
        elif _SMALLEST_DOT < shape["height"] < _LARGEST_DOT and abs(shape["height"] - shape["width"]) < 1:
            dots[middle].append(shape)
    shown: list[Character] = []
    for char in chars:
        heights = range(
            round(baseline(char) - 0.5 * char["size"]), round(baseline(char) - 0.15 * char["size"]) + 1
        )
        centre = (char["x0"] + char["x1"]) / 2
        if any(stroke["x0"] < centre < stroke["x1"] for y in heights for stroke in strokes[y]):
            char["text"] = " "
        opens_line = not shown or abs(baseline(shown[-1]) - baseline(char)) > char["size"] / 2
        if opens_line and any(0 < char["x0"] - dot["x1"] < _FARTHEST_DOT for y in heights for dot in dots[y]):
            shown.append(char | {"text": "•"})
        shown.append(char)
    return shown


def baseline(char: Character) -> float:
    """Its distance from the top of the page."""
    return float(char["bottom"] - (char["matrix"][5] - char["y0"]))


def _ends_at_letters(stroke: dict[str, Any], chars: list[Character]) -> bool:
    """A rule or a grid line that happens to cross text does not start and stop with it."""
    crossed = [char for char in chars if char["top"] < stroke["top"] < char["bottom"]]
    return all(any(abs(char[side] - stroke[side]) < 1 for char in crossed) for side in ("x0", "x1"))
