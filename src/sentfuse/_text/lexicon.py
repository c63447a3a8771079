"""Synonyms, derivations, antonyms and kinds of single words, from WordNet.

Words are lower-case lemmas and `pos` is a universal tag. `senses=n` counts a relation only where it holds
between senses that are among the n commonest of both words. None counts every sense.
"""

import gzip
import json
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from sentfuse._results.errors import ModelError
from sentfuse._text.sentence import Word

FORMAT_VERSION = 1
TABLE = Path(__file__).parent.parent / "_data" / "wordnet.json.gz"
_CLASSES = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "r"}


@cache
def _tables() -> dict[str, Any]:
    try:
        return dict(json.loads(gzip.decompress(TABLE.read_bytes())))
    except (OSError, EOFError, ValueError) as error:
        raise ModelError(f"the lexicon {TABLE} cannot be read ({error}). Reinstall sentfuse.") from error


@lru_cache(maxsize=1 << 15)
def synsets(lemma: str, pos: str, senses: int | None = None) -> tuple[int, ...]:
    """Numbers for the word's senses, commonest first. Two words that share one are synonyms."""
    line = _tables()["senses"].get(f"{_CLASSES.get(pos)} {lemma}", "")
    return tuple(int(number) for number in line.split(",")[:senses] if number)


@lru_cache(maxsize=1 << 15)
def synonyms(lemma: str, pos: str, senses: int | None = None) -> frozenset[str]:
    """Other words of the same part of speech and meaning: "buy" gives "purchase"."""
    return frozenset(
        other
        for number in synsets(lemma, pos, senses)
        for other in _tables()["synsets"][number].split()
        if other != lemma and number in synsets(other, pos, senses)
    )


@lru_cache(maxsize=1 << 15)
def derivations(lemma: str, senses: int | None = None) -> frozenset[str]:
    """Words of the same root, in any part of speech: "decide" gives "decision". Symmetric."""
    return _related("derivations", lemma, senses)


@lru_cache(maxsize=1 << 15)
def antonyms(lemma: str, senses: int | None = None) -> frozenset[str]:
    """Opposites, in any part of speech: "rise" gives "fall". Symmetric."""
    return _related("antonyms", lemma, senses)


def broader(lemma: str, pos: str) -> list[str]:
    """More general words for a noun's or verb's commonest sense: "sedan" gives "car"."""
    return str(_tables()["broader"].get(f"{_CLASSES.get(pos)} {lemma}", "")).split()


def are_kin(one: Word, other: Word) -> bool:
    """Whether they are synonyms, have one root, or one is a kind of the other."""
    return any(
        b.lemma in (a.lemma, *synonyms(a.lemma, a.pos), *derivations(a.lemma), *broader(a.lemma, a.pos))
        for a, b in ((one, other), (other, one))
    )


@cache
def people() -> frozenset[str]:
    """Nouns whose commonest sense is a person."""
    return frozenset(_tables()["people"])


def _related(relation: str, lemma: str, senses: int | None) -> frozenset[str]:
    entries = (entry.rpartition(":") for entry in _tables()[relation].get(lemma, "").split())
    return frozenset(word for word, _, rank in entries if senses is None or int(rank) <= senses)
