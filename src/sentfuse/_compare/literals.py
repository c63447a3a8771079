"""Finding the literals of a text: code, ids and versions; dates and times; and amounts."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from math import inf, isclose, prod

from sentfuse._compare import units
from sentfuse._compare.units import Unit
from sentfuse._text import quantities

# Converted figures are rounded: 330 metres are 1,083 feet.
_CONVERSION_MARGIN = 0.015
_ROUGH_MARGIN = 0.08
# A figure this many times a bound is about something else: a year is not "more than 40".
_FAR = 10
_COUNT = Unit("", 1)
# A float cannot tell two account numbers apart.
_LONG_FIGURE = re.compile(r"\d{12,}")


@dataclass(frozen=True, slots=True)
class Amount:
    """`written` tells "18.1" from "18.10". `bound` is empty for an exact figure. `per` follows a slash."""

    number: float
    written: str
    unit: Unit
    bound: str = ""
    per: Unit | None = None

    @property
    def _value(self) -> float:
        return (self.number - self.unit.zero) * self.unit.size

    def implies(self, other: "Amount") -> bool:
        """Whether this is the other amount, or an exact one within its bound."""
        if self.unit == other.unit and self.bound == other.bound and self.per == other.per:
            return isclose(self.number, other.number) and self._equals(other)  # Quick, for long lists.
        if self.per and other.per and self.per != other.per:
            converted = replace(self, number=self.number * other.per.size / self.per.size, per=other.per)
            return self.per.dimension == other.per.dimension and converted.implies(other)
        if self.unit.dimension != other.unit.dimension:
            is_bare = _COUNT in (self.unit, other.unit)
            return is_bare and self.number == other.number and self.bound == other.bound
        if self.unit == units.MONTH and other.unit.size < units.MONTH.size:
            return False  # Thirty days are a month, but a month need not be thirty days.
        if self.bound == other.bound or (self.bound, other.bound) in _LOOSER:
            return self._equals(other)
        if self.bound or other.bound not in _RANGES:
            return False
        if other.bound in _STRICT and self._equals(other):
            return False
        smaller, larger = sorted(abs(amount._value) for amount in (self, other))
        if smaller and larger >= _FAR * smaller and not other.bound.startswith("some"):
            return False
        low, high = (other._value + abs(other._value or 1) * reach for reach in _RANGES[other.bound])
        return low <= self._value <= high

    def _equals(self, other: "Amount") -> bool:
        if self.unit == other.unit == _COUNT and "." in self.written and "." in other.written:
            return self.written == other.written
        if self.unit == other.unit and all(map(_LONG_FIGURE.fullmatch, (self.written, other.written))):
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
    other_value: frozenset[tuple[str, str]] = frozenset()
    """The second reading of a date such as "03/04"."""

    def implies(self, other: "Literal") -> bool:
        if isinstance(self.value, Amount) and isinstance(other.value, Amount):
            return self.value.implies(other.value)
        if self.other_value and not other.other_value and _parts(other) <= self.other_value:
            return True
        if other.other_value and not self.other_value and other.other_value <= _parts(self):
            return True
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
    "plus": (0, inf),
    "at most": (-inf, 0),
    "less than": (-inf, 0),
    "about": (-_ROUGH_MARGIN, _ROUGH_MARGIN),
    "nearly": (-_ROUGH_MARGIN, 0),
    "some tens": (1, 9),
    "some dozens": (1, 15),
}
_STRICT = ("more than", "less than")
# With one figure, the first bound implies the second. "500+" is written for "at least" and for "more than".
_LOOSER = {("nearly", "about"), ("more than", "at least"), ("less than", "at most")} | {
    pair for bound in ("at least", "more than") for pair in [("plus", bound), (bound, "plus")]
}
_BOUNDS_AFTER = {"+": "plus", " or more": "at least", " or less": "at most", " or fewer": "at most"}
_BOUNDS = {
    cue: bound
    for bound, cues in {
        "at least": "at least,no fewer than,no less than,a minimum of",
        "more than": "more than,greater than,larger than,higher than,longer than,over,above,in excess of,"
        "upwards of,exceeding",
        "at most": "at most,up to,no more than,a maximum of,as many as,as much as",
        "less than": "less than,fewer than,smaller than,lower than,shorter than,under,below",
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
_AND_A_PART = {" and a half": 0.5, "-and-a-half": 0.5, " and a quarter": 0.25} | {
    spelling: part
    for sign, figures, part in [("½", "1/2", 0.5), ("¼", "1/4", 0.25), ("¾", "3/4", 0.75)]
    for spelling in (sign, f" {sign}", f" {figures}")
}
_TIMES = {"twice": 2, "thrice": 3}
_SHORT_SCALES = {"k": 1e3, "m": 1e6, "mn": 1e6, "b": 1e9, "bn": 1e9, "tn": 1e12}


def _any(spellings: Iterable[str]) -> str:
    return "|".join(
        re.escape(s).replace(r"\ ", "[ -]") for s in sorted(spellings, key=lambda s: (-len(s), s))
    )


_SCALE = _any(quantities.SCALES)
_UNIT = rf"(?:{_any(units.SYMBOLS)}|(?i:(?:{_any(units.NAMES)})s?))(?![\w+#])"
_SPELLED = rf"(?:{_any(quantities.SPELLED)})\b"
_HUNDREDS = rf"(?:a|{_SPELLED})\ hundred\ (?:and\ )?{_SPELLED}(?![ -]hundred)"
_THOUSANDS = (
    rf"(?:a|{_HUNDREDS}|{_SPELLED})\ thousand\ (?:and\ )?"
    rf"(?>{_HUNDREDS}|{_SPELLED}(?:\ hundred)?)(?![ -](?:{_SCALE}))"
)
_A_PART, _AFTER = ("|".join(map(re.escape, table)) for table in (_AND_A_PART, _BOUNDS_AFTER))
_AMOUNT = re.compile(
    rf"""(?<![\w.])(?:(?P<bound>(?i:{_any(_BOUNDS)}))\ ?)?
    (?P<sign>(?<![\w%)])[-−–]|(?i:minus\ ))?(?:(?P<currency>[A-Z]{{0,2}}[$£€¥₹]\ ?)(?P<debt>[-−])?)?
    (?:(?P<digits>\d{{1,3}}(?:,\d{{3}})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?(?:[eE][-+]\d\d?)?|\.\d+)
        (?P<ordinal>st|nd|rd|th)?
        (?(currency)(?P<short>(?i:{_any(_SHORT_SCALES)})\b)?|(?P<sure_short>(?:[kKM]|bn)\b)?)
      |(?P<spelled>(?i:{_THOUSANDS}|{_HUNDREDS}|{_SPELLED}|{_any(quantities.ORDINALS)}))\b
      |(?P<fraction>(?i:{_any(_FRACTIONS)}))(?=\ (?:{_SCALE}|{_UNIT})))
    (?P<part>{_A_PART})?
    (?P<scales>(?:[ -](?:{_SCALE})\b)*)
    (?:(?P<after>{_AFTER})(?![\w+]))?
    (?:[ -]?(?P<unit>{_UNIT})(?P<last_part>(?:{_A_PART})\b(?![ -](?:an?\ )?{_UNIT}))?|(?!\w))
    (?:(?P<last_after>\ or\ (?:more|less|fewer))\b)?
    (?=/(?P<per>{_UNIT})|(?:[-–]|\ to\ )(?P<upper>\d+(?:\.\d+)?)\ (?P<upper_scale>{_SCALE})\b|)""",
    re.VERBOSE,
)
_SO_MANY_TIMES = re.compile(rf"\b(?:{_any(_TIMES)})\b", re.IGNORECASE)
_PARTS = {"half": 2, "quarter": 4} | {name: n for n, name in enumerate(quantities.ORDINALS, 1) if n > 2}
_SHARE = re.compile(
    r"(?!(?:(?<= and )a |(?<= and a ))(?:half|quarter)(?! of))"  # "A year and a half" is one amount.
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
_DATE_IN_FIGURES = re.compile(r"(\d\d?)/(\d\d?)(?:/(\d\d|\d{4}))?|(\d\d)\.(\d\d)\.(\d{4})")
_QUARTER = re.compile(rf"\b({_any(quantities.ORDINALS[:4])}|1st|2nd|3rd|4th)[ -]quarter\b", re.IGNORECASE)
_CLOCK = re.compile(
    r"(?<![\w:.])(?:(\d\d?)(?:[:.](\d\d))? ?([ap])(?:\.m\.?|m\b)"
    r"|(\d\d?):(\d\d)(?![:\w])|(noon|midday|midnight)\b)",
    re.IGNORECASE,
)
_VERSION = re.compile(r"(?<![\w.])(?:[vV](\d+(?:\.\w+)*)|(\d+(?:\.\d+){2,}))(?!\w)")
_CODE = re.compile(
    r"""`[^`]+(?:(?<=\S)`|`(?!\w))                          # not from one `quotation' to the `next'
    |[!=]==?|(?<![\w/])(?:
        (?:\w+://|www\.|[A-Z]:\\)\S*[\w/]                   # addresses and paths
        |[\w.+-]+@\w[\w.-]*\w
        |(?<!\S)[~.]?/[\w.][\w./-]*\w
        |(?<!\S)--?[A-Za-z][\w-]*                           # flags
        |[A-Za-z_][\w.]*(?:\(\)|\[\w+\]|\+\+|\#)            # calls and C++
        |[A-Za-z]*_\w+|[A-Za-z]\w+(?:\.[a-z_]\w+)+          # names in code, and of files
        |\d+(?:[/:]\d+){2,}|(?:0\d/\d\d|\d\d/0\d)\b|\#\d+
        |[A-Z][A-Z-]*\d[\w.-]*(?<![.-])|[A-Za-z]+\d\w*(?:\.\d+)*  # ids
        |(?<!-)[a-z]+(?:-[a-z]+)+-\d{1,3}[a-z]?(?![\w-]|[.,]\d)  # hosts, such as us-east-1
    )""",
    re.VERBOSE,
)
_SHORT_YEAR = re.compile(r"(?<=\b(1[89]|20)(\d\d)[-–/])\d\d\b(?![.,:]\d|%)")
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
    return _summed(sorted(found, key=lambda literal: literal.start), text)


def _summed(found: list[Literal], text: str) -> list[Literal]:
    """With "1 hour 30 minutes" and "5 feet 10 inches" as one amount each."""
    summed = found[:1]
    for literal in found[1:]:
        last = summed[-1]
        a, b = last.value, literal.value
        if (
            isinstance(a, Amount)
            and isinstance(b, Amount)
            and text[last.end : literal.start] in (" ", " and ")
            and a.unit.dimension == b.unit.dimension in ("time", "length")
            and 0 < b.number * b.unit.size < a.unit.size > b.unit.size
            and literal.is_firm
            and not (b.bound or text.endswith("between ", 0, last.start))
        ):
            number = a.number * a.unit.size / b.unit.size + b.number
            summed[-1] = Literal("number", last.start, literal.end, Amount(number, "", b.unit, a.bound))
        else:
            summed.append(literal)
    return summed


def _code(match: re.Match[str]) -> Iterator[Literal]:
    text = match[0].strip("`")
    if readings := _dates_in_figures(text):
        yield Literal("date", *match.span(), readings[0], other_value=frozenset().union(*readings[1:]))
        return
    is_number = _VERSION.fullmatch(text) or text.replace(".", "").removeprefix("#").isdigit()
    parts = [("number", text.lstrip("vV#")) if is_number else ("code", text)]
    if clock := re.fullmatch(r"(\d\d?):(\d\d):\d\d", text):
        parts.append(("clock", f"{int(clock[1])}:{clock[2]}"))
    yield Literal("code", *match.span(), frozenset(parts))


def _dates_in_figures(text: str) -> list[frozenset[tuple[str, str]]]:
    """With the month first and with the day first, so far as the figures allow."""
    if not (match := _DATE_IN_FIGURES.fullmatch(text)):
        return []
    a, b, *year = map(int, filter(None, match.groups()))
    years = [("number", str(n if n >= 100 else 2000 + n)) for n in year]
    return [
        frozenset([("month", str(month)), ("day", str(day)), *years])
        for month, day in dict.fromkeys([(a, b), (b, a)])
        if 1 <= month <= 12 and 1 <= day <= 31
    ]


def _short_year(match: re.Match[str]) -> Iterator[Literal]:
    """The end of "2018-19"."""
    if match[0] > match[2]:
        year = match[1] + match[0]
        yield Literal("number", *match.span(), Amount(int(year), year, _COUNT))


def _quarter(match: re.Match[str]) -> Iterator[Literal]:
    name = f"Q{quantities.value(match[1].lower()):.0f}"
    yield Literal("code", *match.span(), frozenset([("code", name)]), is_firm=False)


def _times(match: re.Match[str]) -> Iterator[Literal]:
    yield Literal(
        "number", *match.span(), Amount(_TIMES[match[0].lower()], "", units.unit("x")), is_firm=False
    )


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
    spelled, part = (match["spelled"] or "").lower(), match["part"] or match["last_part"]
    if match["digits"]:
        number = float(match["digits"].replace(",", ""))
    elif spelled:
        number = quantities.spelled_value(spelled)
    else:
        number = _FRACTIONS[match["fraction"].lower().replace("-", " ")]
    factor = _factor(match, number)
    number = (number + _AND_A_PART.get(part, 0)) * (-factor if match["sign"] or match["debt"] else factor)
    unit = units.unit(match["unit"]) if match["unit"] else _COUNT
    if match["currency"]:
        unit = Unit(match["currency"].strip().removeprefix("US"), 1)
    is_plain = match["digits"] and factor == 1 and not (match["sign"] or part)
    written = match["digits"].replace(",", "") if is_plain else f"{number:.12g}"
    bound = _bound(match) or _BOUNDS_AFTER.get(match["after"] or match["last_after"], "")
    amount = Amount(number, written, unit, bound, units.unit(match["per"]) if match["per"] else None)
    is_word = spelled in quantities.ORDINALS or (spelled == "one" and unit == _COUNT) or match["fraction"]
    yield Literal("number", *match.span(), amount, is_firm=bool(part) or not is_word)


def _factor(match: re.Match[str], number: float) -> float:
    """The 5 of "5 to 10 million" is millions too."""
    scales = re.findall(r"\w+", match["scales"])
    short = _SHORT_SCALES.get((match["short"] or match["sure_short"] or "").lower(), 1.0)
    if match["upper"] and not (scales or match["unit"]) and short == 1 and number < float(match["upper"]):
        scales = [match["upper_scale"]]
    return short * prod(quantities.SCALES[scale] for scale in scales)


_FINDERS: list[tuple[re.Pattern[str], Callable[[re.Match[str]], Iterator[Literal]]]] = [
    (_CODE, _code),
    (_VERSION, _code),
    (_DECADE, _code),
    (_DATE, _date),
    (_CLOCK, _clock),
    (_SHORT_YEAR, _short_year),
    (_QUARTER, _quarter),
    (_SO_MANY_TIMES, _times),
    (_VAGUE, _vague),
    (_SHARE, _share),
    (_AMOUNT, _amount),
    (_MIXED, _code),
    (_COMPARISON, _code),
]
