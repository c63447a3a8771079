"""Numbers and dates as values."""

import re
from functools import lru_cache

from sentfuse._text.sentence import Word

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
).split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
SPELLED = (
    {word: value for value, word in enumerate(_SMALL)}
    | {word: 10 * value for value, word in enumerate(_TENS, 2)}
    | {f"{ten}-{_SMALL[unit]}": 10 * t + unit for t, ten in enumerate(_TENS, 2) for unit in range(1, 10)}
)
SCALES = {"dozen": 12, "hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
_SUFFIX_SCALES = {"k": 1e3, "m": 1e6, "bn": 1e9, "b": 1e9}
_FIGURE = re.compile(r"([$£€¥₹]?)(-?\d[\d,]*(?:\.\d+)?)(%|st|nd|rd|th|k|m|bn|b)?")

_PROPORTIONS = frozenset("percent half quarter majority most all".split())
WEEKDAYS = frozenset("monday tuesday wednesday thursday friday saturday sunday".split())
_MONTH_NAMES = "january february march april may june july august september october november december"
MONTHS = {
    form: number
    for number, name in enumerate(_MONTH_NAMES.split(), 1)
    for form in (name, name[:3], *([f"{name[:3]}."] if len(name) > 3 else []))
} | dict.fromkeys(["sept", "sept."], 9)
_TIME_NOUNS = frozenset(
    "today yesterday tomorrow tonight morning afternoon evening night noon midday midnight day week "
    "weekend month year decade hour minute spring summer autumn winter a.m. p.m. am pm".split()
)


@lru_cache(maxsize=1 << 12)
def value(norm: str) -> float | None:
    """The number that one word states: "twelve", "1,200", "$2.4bn", "5%" or "3rd"."""
    if norm in SPELLED:
        return SPELLED[norm]
    if norm in ORDINALS:
        return ORDINALS.index(norm) + 1
    if figure := _FIGURE.fullmatch(norm):
        currency, digits, suffix = figure.groups()
        return float(digits.replace(",", "")) * (_SUFFIX_SCALES.get(suffix, 1) if currency else 1)
    return None


def spelled_value(phrase: str) -> float:
    """The number that several words state: "two hundred and fifty" or "one thousand forty-two"."""
    total = group = 0.0
    for word in re.findall(r"[a-z]+", phrase.lower()):
        if word == "thousand":
            total, group = group * SCALES[word], 0
        elif word == "hundred":
            group *= SCALES[word]
        else:
            group += 1 if word == "a" else value(word) or 0
    return total + group


def is_ordinal(norm: str) -> bool:
    return norm in ORDINALS or (norm[:1].isdigit() and norm.endswith(("st", "nd", "rd", "th")))


def is_proportion(norm: str) -> bool:
    return norm.endswith(("%", "third", "thirds")) or norm in _PROPORTIONS


def is_figure(word: Word) -> bool:
    """A number, or a word built on one, such as "15-year-old", "91-73" or "9am"."""
    return value(word.norm) is not None or word.norm.lstrip("$£€¥₹")[:1].isdigit() or _opens_spelled(word)


def _opens_spelled(word: Word) -> bool:
    return "-" in word.norm and word.norm.partition("-")[0] in SPELLED


def is_year(norm: str) -> bool:
    return len(norm) == 4 and norm.isdecimal() and 1500 <= int(norm) <= 2100


def month(word: Word) -> int | None:
    return MONTHS.get(word.norm) if word.pos not in ("AUX", "VERB") else None


def _is_clock(word: Word) -> bool:
    return word.norm[0].isdigit() and word.norm.endswith(("am", "pm"))


def is_time(word: Word) -> bool:
    return (
        word.norm in WEEKDAYS
        or word.lemma in _TIME_NOUNS
        or is_year(word.norm)
        or _is_clock(word)
        or month(word) is not None
    )
