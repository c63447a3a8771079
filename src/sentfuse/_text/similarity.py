"""A text's content words, each with a weight for how rare it is."""

import re
from collections.abc import Sequence
from functools import lru_cache

from sentfuse._text.analysis import stem
from sentfuse._text.language_model import idf
from sentfuse._text.normalise import plain

STOP_WORDS = frozenset(
    """
    a an the and or but if so as than then that this these those there here of to in on at by for from with
    into onto about over up out off is are was were be been being am has have had having do does did will
    would shall should can could may might must it its he him his she her hers they them their we us our you
    your i me my who whom whose which what when where why how while also just very too such some any each
    s t d m re ve ll not no said says say according told
    """.split()
)
_WORD = re.compile(r"\d+(?:[.,:]\d+)*|(?:[^\W\d_]\.){2,}|[\u3040-\u9fff]|[^\W\d_]+")
_YEAR = re.compile(r"(?:19|20)\d\d")
_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()
_DIGITS = {word: str(value) for value, word in enumerate(_NUMBER_WORDS)}
_HIGHEST_WEIGHT = 7.0


def plain_words(text: str) -> list[str]:
    """Lower-case words and numbers, without marks."""
    return _WORD.findall(plain(text).lower().replace("n't", " not").replace("%", " percent"))


@lru_cache(maxsize=1 << 16)
def term(word: str) -> tuple[str, float]:
    """A word's stem and how much sharing it counts. Stop words count for nothing."""
    if word in STOP_WORDS:
        return word, 0.0
    if word[0].isdigit() or word in _DIGITS:
        # Sentences that differ in a number should still meet, so that the conflict is seen.
        is_exact = word[0].isdigit() and len(word) > 2 and not _YEAR.fullmatch(word)
        return _DIGITS.get(word, word.replace(",", "")), _HIGHEST_WEIGHT * (0.8 if is_exact else 0.5)
    return stem(word), min(idf(word), _HIGHEST_WEIGHT)


def vector(words: Sequence[str]) -> dict[str, float]:
    return {name: weight for name, weight in map(term, words) if weight}
