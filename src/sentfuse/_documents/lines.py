"""Which line ends finish a paragraph, and which only wrap it."""

import re
from itertools import pairwise

Offsets = tuple[int, int]

_LINE = re.compile(r"\S(?:[^\n\r\f\v\x85\u2028\u2029]*\S)?")
_LINE_END = re.compile(r"\r\n|[\n\r\f\v\x85\u2028\u2029]")
_BULLET = re.compile(r"(?:[-*+•◦▪‣●■·>]|\(?\d{1,2}[.)])\s+")
_TIME_STAMP = re.compile(r"[\[(]?(?:\d{4}-\d\d-\d\d[ T])?\d\d?:\d\d\b")
_FINISHED = re.compile(r"""[.!?…。！？]\s?["'”’)\]]*$""")
_UNFINISHED = re.compile(
    r"(?:[,;]|\w-|\b(?:the|an|of|and|or|with|from|by|its|their|mrs?\.|ms\.))$", re.IGNORECASE
)
_FIRST_WORD = re.compile(r"\S+")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x09\x0e-\x1f\x7f\xa0\u2000-\u200b\u202f\u2060\u3000\ufeff]")
_NARROWEST_WRAP, _WIDEST_WRAP = 20, 140


def blanked(text: str) -> str:
    """Plain spaces in place of odd ones, control characters and colour codes. Offsets stay as they are."""
    return _INVISIBLE.sub(lambda match: " " * len(match[0]), text)


def paragraphs(text: str) -> list[tuple[int, int, int]]:
    """Each paragraph, list item or lone line: its start, its start past any bullet, and its end."""
    lines = [match.span() for match in _LINE.finditer(text)]
    neighbours = [
        (text[a:b], text[c:d]) if len(_LINE_END.findall(text, b, c)) == 1 else None
        for (a, b), (c, d) in pairwise(lines)
    ]
    width = _wrap_width([pair for pair in neighbours if pair], text)
    punctuated = 2 * sum(is_finished(text[start:end]) for start, end in lines) >= len(lines)
    found: list[tuple[int, int, int]] = []
    is_wrapped = False
    for (start, end), pair in zip(lines, [None, *neighbours], strict=False):
        is_wrapped = pair is not None and _continues(*pair, width, punctuated or is_wrapped)
        if is_wrapped:
            found[-1] = (*found[-1][:2], end)
        else:
            bullet = _BULLET.match(text, start, end)
            found.append((start, bullet.end() if bullet else start, end))
    return found


def is_finished(text: str) -> bool:
    return bool(_FINISHED.search(text[-8:]))


def breaks_off(line: str) -> bool:
    """Whether no sentence could end here."""
    return bool(_UNFINISHED.search(line[-8:]))


def _continues(line: str, following: str, width: int | None, punctuated: bool) -> bool:
    if _BULLET.match(following) or (_TIME_STAMP.match(following) and _TIME_STAMP.match(line)):
        return False
    if width and _is_full(line, following, 0.8 * width):
        return True
    if breaks_off(line) or (line.rfind("(") > line.rfind(")") and ")" in following):
        return True
    return (punctuated or bool(width)) and following[0].islower() and not is_finished(line)


def _is_full(line: str, following: str, width: float) -> bool:
    """Whether the next word had no room on this line."""
    word = _FIRST_WORD.match(following)
    return len(line) + 1 + (word.end() if word else 0) > width


def _wrap_width(pairs: list[tuple[str, str]], text: str) -> int | None:
    """The column at which the text is hard-wrapped, if it is."""
    cut = [(line, following) for line, following in pairs if not is_finished(line)]
    # Where case tells nothing, wrapped prose still shows itself by a full stop somewhere.
    if not cut or "." not in text:
        return None
    lengths = sorted(len(line) for line, _ in cut)
    width = lengths[len(lengths) * 9 // 10]
    full = [following for line, following in cut if _is_full(line, following, 0.8 * width)]
    if not _NARROWEST_WRAP <= width <= _WIDEST_WRAP or 2 * len(full) <= len(cut):
        return None
    longer = sum(len(line) > 1.3 * width for line, _ in pairs)
    # Reviews and headings also lack a stop, but the line after them opens with a capital.
    mid_sentence = text.isupper() or 3 * sum(not following[0].isupper() for following in full) >= len(full)
    return width if mid_sentence and 10 * longer <= len(pairs) else None
