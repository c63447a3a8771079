"""The amounts and dates that a statement gives, each with the place that it fills."""

import math
import re
from dataclasses import dataclass
from functools import lru_cache

from sentfuse._text import quantities
from sentfuse._text.tree import VERBS, Tree

_AT_LEAST = (("at", "least"), ("more", "than"), ("over",), ("above",), ("excess", "of"))
_AT_MOST = (("up", "to"), ("less", "than"), ("fewer", "than"), ("under",), ("below",), ("at", "most"))
_ROUGH = frozenset("about around nearly almost roughly approximately some estimated".split())
_ROUGH_MARGIN = 0.08
_HALF_DAY = re.compile(r"[ap]\.?m\.?")
_CLOCK = re.compile(r"(\d\d?)(?:[:.](\d\d))?(?:([ap])\.?m\.?)?")
_DIGITS = re.compile(r"\d+(?:[.,:]\d+)*")


@dataclass(frozen=True, slots=True)
class Amount:
    """Words `first` to `last`, headed by `top`. `counted` is the noun that it counts or describes.

    `shape` is what stands around the digits, so that only like is compared with like.
    """

    first: int
    last: int
    top: int
    counted: int | None
    shape: str
    digits: str
    low: float
    high: float

    def agrees_with(self, other: "Amount") -> bool:
        if math.isnan(self.low) or math.isnan(other.low):
            return self.digits == other.digits
        return self.low <= other.high * (1 + 1e-9) and other.low <= self.high * (1 + 1e-9)


@dataclass(frozen=True, slots=True)
class Date:
    """Words `first` to `last`. `event` is the word that it dates, through `preposition`."""

    first: int
    last: int
    event: int
    preposition: str
    parts: dict[str, str]


@lru_cache(maxsize=256)
def dates(tree: Tree) -> list[Date]:
    found = []
    i = 0
    while i < len(tree):
        parts: dict[str, str] = {}
        last = at = i
        while at < len(tree) and (part := _date_part(tree, at)) and part[0] not in parts:
            if part[0] == "clock" and _HALF_DAY.fullmatch(tree.norm(at + 1)):
                at += 1
            parts[part[0]], last = part[1], at
            at += 2 if tree.norm(at + 1) == "," and "day" in parts else 1
        if parts:
            found.append(Date(i, last, *_dated(tree, i), parts))
        i = last + 1
    return found


def _date_part(tree: Tree, i: int) -> tuple[str, str] | None:
    word = tree.words[i]
    if word.norm in quantities.WEEKDAYS:
        return "weekday", word.norm
    if clock := _clock(tree, i):
        return "clock", clock
    if name := quantities.month(word):
        return "month", name
    if quantities.is_year(word) and tree.words[tree.heads[i]].tag != "NNS":
        return "year", word.norm
    number = quantities.value(word.norm)
    beside = tree.words[max(0, i - 1) : i + 2]
    if number is not None and word.norm[0].isdigit() and number <= 31 and any(map(quantities.month, beside)):
        return "day", f"{number:g}"
    return None


def _clock(tree: Tree, i: int) -> str | None:
    """A time of day on the 24-hour clock."""
    if tree.norm(i) in ("noon", "midday", "midnight"):
        return "0:00" if tree.norm(i) == "midnight" else "12:00"
    following = tree.norm(i + 1) if _HALF_DAY.fullmatch(tree.norm(i + 1)) else ""
    time = _CLOCK.fullmatch(tree.norm(i) + following)
    if time is None or not (time[3] or (":" in time[0] and tree.norm(i - 1) == "at")):
        return None
    hour = int(time[1]) % 12 + 12 * (time[3] == "p") if time[3] else int(time[1])
    return f"{hour}:{time[2] or '00'}"


def _dated(tree: Tree, i: int) -> tuple[int, str]:
    preposition = None
    for above in tree.ancestors(i):
        word = tree.words[above]
        if word.pos in VERBS:
            return above, preposition or ""
        if word.pos in ("ADP", "SCONJ") and preposition is None:
            preposition = "" if word.norm in ("on", "in", "at") else word.norm
        elif not (quantities.is_time(word) or word.pos in ("NUM", "ADP")) and preposition in (None, "of"):
            return above, ""
    return tree.root, preposition or ""


@lru_cache(maxsize=256)
def amounts(tree: Tree) -> list[Amount]:
    dated = {i for date in dates(tree) for i in range(date.first, date.last + 1)}
    figures = [i for i, word in enumerate(tree.words) if quantities.is_figure(word) and i not in dated]
    return [_amount(tree, i) for i in figures if tree.words[i].pos != "PRON" and tree.deps[i] != "advmod"]


def _amount(tree: Tree, i: int) -> Amount:
    norm = tree.norm(i)
    number = quantities.value(norm)
    last = i
    while number is not None and tree.norm(last + 1) in quantities.SCALES:
        last += 1
        number *= quantities.SCALES[tree.norm(last)]
    if number is None:
        lead, dash, rest = norm.partition("-")
        spelled = quantities.value(lead)
        norm = f"{spelled:g}{dash}{rest}" if spelled is not None and lead.isalpha() else norm
        shape = _DIGITS.sub("#", norm)
    else:
        shape = "th" if quantities.is_ordinal(norm) else "".join(c for c in norm if c in "$£€¥₹%")
    if tree.norm(last + 1) in ("percent", "%"):
        last, shape = last + 1, "%"
    first = i - 1 if tree.norm(i - 1) in ("$", "£", "€") else i
    top = next(k for k in range(last, first - 1, -1) if not first <= tree.heads[k] <= last)
    while tree.deps[top] == "conj" and quantities.is_figure(tree.words[tree.heads[top]]):
        top = tree.heads[top]
    counted = tree.heads[top] if tree.deps[top] in ("nummod", "amod", "compound", "nmod") else None
    low = high = math.nan if number is None else number
    before = (tree.norm(first - 2), tree.norm(first - 1))
    if cue := next((cue for cue in _AT_LEAST + _AT_MOST if before[-len(cue) :] == cue), None):
        low, high = (low, math.inf) if cue in _AT_LEAST else (-math.inf, high)
        first -= len(cue) if cue[0] != "excess" else 0
    elif before[1] in _ROUGH:
        low, high, first = low * (1 - _ROUGH_MARGIN), high * (1 + _ROUGH_MARGIN), first - 1
    return Amount(first, last, top, counted, shape, norm, low, high)
