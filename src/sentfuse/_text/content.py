"""Which words carry content, and how much."""

from functools import lru_cache

from sentfuse._text.language_model import idf
from sentfuse._text.sentence import Word

_OPEN_CLASSES = frozenset("NOUN PROPN VERB ADJ ADV NUM X INTJ SYM".split())
_EMPTY = frozenset(
    "be have do also just very so then there here when where how why as too however now still even "
    "really quite such own well yet percent mr. mrs. ms. mr mrs ms".split()
)


def is_content(word: Word) -> bool:
    return word.pos in _OPEN_CLASSES and not word.is_punct and word.lemma not in _EMPTY and word.source >= 0


def weight(word: Word) -> float:
    """How much a word says: about 1 for a rare content word, and 0 for a function word."""
    if not is_content(word):
        return 0.0
    return 1.0 if word.pos in ("PROPN", "NUM") else _rarity(word.norm)


@lru_cache(maxsize=1 << 15)
def _rarity(norm: str) -> float:
    return min(1.0, max(0.4, idf(norm) / 7))
