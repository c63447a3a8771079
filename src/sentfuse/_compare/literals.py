"""Finding the literals of a text: code, ids and versions; dates and times; and amounts."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import inf, isclose

from sentfuse._compare import units
from sentfuse._compare.units import Unit
from sentfuse._text import quantities

# Converted figures are rounded: 330 metres are 1,083 feet.
_CONVERSION_MARGIN = 0.015
_ROUGH_MARGIN = 0.08
_COUNT = Unit("", 1)


@dataclass(frozen=True, slots=True)
class Amount:
    """`written` tells "18.1" from "18.10". `bound` is empty for an exact figure."""

    number: float
    written: str
    unit: Unit
    bound: str = ""

    @property
    def _value(self) -> float:
        return (self.number - self.unit.zero) * self.unit.size

    def implies(self, other: "Amount") -> bool:
        """Whether this is the other amount, or an exact one within its bound."""
        if self.unit.dimension != other.unit.dimension:
            is_bare = _COUNT in (self.unit, other.unit)
            return is_bare and self.number == other.number and self.bound == other.bound
        if self.bound == other.bound:
            return self._equals(other)
        if self.bound or other.bound not in _RANGES:
            return False
        if other.bound in _STRICT and self._equals(other):
            return False
        low, high = (other._value + abs(other._value or 1) * reach for reach in _RANGES[other.bound])
        return low <= self._value <= high

    def _equals(self, other: "Amount") -> bool:
        if self.unit == other.unit == _COUNT and "." in self.written and "." in other.written:
            return self.written == other.written
        ratio = max(self.unit.size, other.unit.size) / min(self.unit.size, other.unit.size)
        is_exact = isclose(ratio, round(ratio))
        return isclose(self._value, other._value, rel_tol=1e-12 if is_exact else _CONVERSION_MARGIN)


@dataclass(frozen=True, slots=True)
class Literal:
    """Characters `start` to `end`, of the kind "code", "date" or "number".

    A literal that is not firm, such as "an hour" or "second", may equal another but may also be a plain word.
    """

    kind: str
    start: int
    end: int
    value: Amount | frozenset[tuple[str, str]]
    is_firm: bool = True

    def implies(self, other: "Literal") -> bool:
        if isinstance(self.value, Amount) and isinstance(other.value, Amount):
            return self.value.implies(other.value)
        return _parts(other) <= _parts(self)


def _parts(literal: Literal) -> frozenset[tuple[str, str]]:
    """A bare number may be a date's year, or a version."""
    value = literal.value
    if not isinstance(value, Amount):
        return value
    return frozenset([("number", value.written if value.unit == _COUNT and not value.bound else repr(value))])


# How far each bound reaches from its figure, in multiples of that figure's size.
_RANGES = {
    "at least": (0, inf),
    "more than": (0, inf),
    "at most": (-inf, 0),
    "less than": (-inf, 0),
    "about": (-_ROUGH_MARGIN, _ROUGH_MARGIN),
    "nearly": (-_ROUGH_MARGIN, 0),
    "some tens": (1, 9),
    "some dozens": (1, 15),
}
_STRICT = ("more than", "less than")
_BOUNDS = {
    cue: bound
    for bound, cues in {
        "at least": "at least,no fewer than,no less than,a minimum of",
        "more than": "more than,greater than,over,above,in excess of,upwards of",
        "at most": "at most,up to,no more than,a maximum of,as many as,as much as",
        "less than": "less than,fewer than,under,below",
        "about": "about,around,roughly,approximately,some,an estimated,~",
        "nearly": "nearly,almost,close to",
        ">": ">",
        "<": "<",
        ">=": ">=,≥",
        "<=": "<=,≤",
    }.items()
    for cue in cues.split(",")
}
_FRACTIONS = {"half a": 0.5, "half an": 0.5, "a quarter of a": 0.25, "a quarter of an": 0.25, "a": 1, "an": 1}
_SHORT_SCALES = {"k": 1e3, "m": 1e6, "mn": 1e6, "b": 1e9, "bn": 1e9, "tn": 1e12}


def _any(spellings: Iterable[str]) -> str:
    return "|".join(
        re.escape(s).replace(r"\ ", "[ -]") for s in sorted(spellings, key=lambda s: (-len(s), s))
    )


_SCALE = _any(quantities.SCALES)
_UNIT = rf"(?:{_any(units.SYMBOLS)}|(?i:(?:{_any(units.NAMES)})s?))(?![\w+#])"
_AMOUNT = re.compile(
    rf"""(?<![\w.])(?:(?P<bound>(?i:{_any(_BOUNDS)}))\ ?)?
    (?P<sign>(?<![\w%)])[-−–]|(?i:minus\ ))?(?:(?P<currency>[A-Z]{{0,2}}[$£€¥₹]\ ?)(?P<debt>[-−])?)?
    (?:(?P<digits>\d{{1,3}}(?:,\d{{3}})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?(?:[eE][-+]\d\d?)?|\.\d+)
        (?P<ordinal>st|nd|rd|th)?
        (?(currency)(?P<short>(?i:{_any(_SHORT_SCALES)})\b)?|(?P<thousands>k\b)?)
      |(?P<spelled>(?i:{_any([*quantities.SPELLED, *quantities.ORDINALS])}))\b
      |(?P<fraction>(?i:{_any(_FRACTIONS)}))(?=\ (?:{_SCALE}|{_UNIT})))
    (?P<scales>(?:[ -](?:{_SCALE})\b)*)
    (?:[ -]?(?P<unit>{_UNIT})|(?!\w))""",
    re.VERBOSE,
)
_PARTS = {"half": 2, "quarter": 4} | {name: n for n, name in enumerate(quantities.ORDINALS, 1) if n > 2}
_SHARE = re.compile(
    rf"\b(?:(?P<bound>{_any(_BOUNDS)}) )?(?:(?P<count>an?|{_any(quantities.SPELLED)})[ -]|(?=half))"
    rf"(?P<part>{_any(_PARTS)})s?(?= of\b(?! an? (?:{_SCALE}|{_UNIT}))|[.,;]|$)",
    re.IGNORECASE,
)
_VAGUE = re.compile(rf"\b(?:(tens|hundreds) of )?({_SCALE})s\b", re.IGNORECASE)
_MONTH = _any(name.capitalize() for name in quantities.MONTHS)
_DAY = r"(?:[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?\b(?![.,:]\d)"
_DATE = re.compile(
    rf"""\b(?:(?P<iso>\d{{4}}-[01]\d-[0-3]\d)
      |(?P<before>{_DAY})\ (?:of\ )?(?P<month>{_MONTH})(?!\w)(?:,?\ (?P<year>\d{{4}})\b)?
      |(?P<first>{_MONTH})(?!\w)(?:\ (?P<after>{_DAY}))?(?:,?\ (?P<last>\d{{4}})\b)?
      |(?P<weekday>(?i:{_any(quantities.WEEKDAYS)}))s?\b)""",
    re.VERBOSE,
)
_CLOCK = re.compile(
    r"(?<![\w:.])(?:(\d\d?)(?:[:.](\d\d))? ?([ap])(?:\.m\.?|m\b)"
    r"|(\d\d?):(\d\d)(?![:\w])|(noon|midday|midnight)\b)",
    re.IGNORECASE,
)
_VERSION = re.compile(r"(?<![\w.])(?:[vV](\d+(?:\.\w+)*)|(\d+(?:\.\d+){2,}))(?!\w)")
_CODE = re.compile(
    r"""`[^`]+`|[!=]==?|(?<![\w/])(?:
        (?:\w+://|www\.|[A-Z]:\\)\S*[\w/]                   # addresses and paths
        |[\w.+-]+@\w[\w.-]*\w
        |(?<!\S)[~.]?/[\w.][\w./-]*\w
        |(?<!\S)--?[A-Za-z][\w-]*                           # flags
        |[A-Za-z_][\w.]*(?:\(\)|\[\w+\]|\+\+|\#)            # calls and C++
        |[A-Za-z]*_\w+|[A-Za-z]\w+(?:\.[a-z_]\w+)+          # names in code, and of files
        |\d+(?:[/:]\d+){2,}|\#\d+
        |[A-Z][A-Z-]*\d[\w.-]*(?<![.-])|[A-Za-z]+\d\w*(?:\.\d+)*  # ids
    )""",
    re.VERBOSE,
)
_DECADE = re.compile(r"\b[12]\d\d0s\b")
_COMPARISON = re.compile(r"(?<= )(?:[<>]=?|[≤≥])(?= )")
_MIXED = re.compile(r"(?<![\w.])\d[\w.]*\w")


@lru_cache(maxsize=512)
def literals(text: str) -> list[Literal]:
    """In reading order. Each finder sees only what those before it left."""
    found: list[Literal] = []
    for pattern, read in _FINDERS:
        new = [literal for match in pattern.finditer(text) for literal in read(match)]
        if new:
            characters = list(text)
            for literal in new:
                characters[literal.start : literal.end] = "\0" * (literal.end - literal.start)
            text = "".join(characters)
            found += new
    return sorted(found, key=lambda literal: literal.start)


def _code(match: re.Match[str]) -> Iterator[Literal]:
    text = match[0].strip("`")
    version = _VERSION.fullmatch(text)
    is_number = version or text.replace(".", "").isdigit()
    part = ("number", text.lstrip("vV")) if is_number else ("code", text)
    yield Literal("code", *match.span(), frozenset([part]))


def _date(match: re.Match[str]) -> Iterator[Literal]:
    if match["iso"]:
        year, number, day = match["iso"].split("-")
        month = str(int(number))
    else:
        name = (match["month"] or match["first"] or "").lower()
        year, day = match["year"] or match["last"], match["before"] or match["after"]
        month = str(quantities.MONTHS.get(name, ""))
    parts = {
        "number": year,
        "month": month,
        "day": day and day.rstrip("stndrh").lstrip("0"),
        "weekday": (match["weekday"] or "").lower(),
    }
    is_firm = match.start() > 0 or match[0] != match["first"]  # "May" can open a question.
    yield Literal("date", *match.span(), frozenset(part for part in parts.items() if part[1]), is_firm)


def _clock(match: re.Match[str]) -> Iterator[Literal]:
    if match[6]:
        hour = 0 if match[6].lower() == "midnight" else 12
    else:
        hour = int(match[1]) % 12 + 12 * (match[3].lower() == "p") if match[1] else int(match[4])
    yield Literal("date", *match.span(), frozenset([("clock", f"{hour}:{match[2] or match[5] or '00'}")]))


def _vague(match: re.Match[str]) -> Iterator[Literal]:
    scale = match[2].lower()
    number = quantities.SCALES[scale] * {"tens": 10, "hundreds": 100, "": 1}[(match[1] or "").lower()]
    bound = "some dozens" if scale == "dozen" else "some tens"
    yield Literal("number", *match.span(), Amount(number, "", _COUNT, bound))


def _share(match: re.Match[str]) -> Iterator[Literal]:
    percent = 100 * (quantities.value((match["count"] or "").lower()) or 1) / _PARTS[match["part"].lower()]
    amount = Amount(round(percent), "", units.unit("%"), _bound(match))
    yield Literal("number", *match.span(), amount, is_firm=bool(match["count"]))


def _bound(match: re.Match[str]) -> str:
    return _BOUNDS[match["bound"].lower().replace("-", " ")] if match["bound"] else ""


def _amount(match: re.Match[str]) -> Iterator[Literal]:
    spelled = (match["spelled"] or "").lower().replace(" ", "-")
    if match["digits"]:
        number = float(match["digits"].replace(",", ""))
    elif spelled:
        number = quantities.value(spelled) or 0
    else:
        number = _FRACTIONS[match["fraction"].lower().replace("-", " ")]
    factor = _SHORT_SCALES.get((match["short"] or match["thousands"] or "").lower(), 1.0)
    for scale in re.findall(r"\w+", match["scales"]):
        factor *= quantities.SCALES[scale]
    number *= -factor if match["sign"] or match["debt"] else factor
    unit = units.unit(match["unit"]) if match["unit"] else _COUNT
    if match["currency"]:
        unit = Unit(match["currency"].strip().removeprefix("US"), 1)
    is_plain = match["digits"] and factor == 1 and not match["sign"]
    written = match["digits"].replace(",", "") if is_plain else f"{number:.0f}"
    is_word = spelled in quantities.ORDINALS or (spelled == "one" and unit == _COUNT) or match["fraction"]
    yield Literal("number", *match.span(), Amount(number, written, unit, _bound(match)), not is_word)


_FINDERS: list[tuple[re.Pattern[str], Callable[[re.Match[str]], Iterator[Literal]]]] = [
    (_CODE, _code),
    (_VERSION, _code),
    (_DECADE, _code),
    (_DATE, _date),
    (_CLOCK, _clock),
    (_VAGUE, _vague),
    (_SHARE, _share),
    (_AMOUNT, _amount),
    (_MIXED, _code),
    (_COMPARISON, _code),
]
