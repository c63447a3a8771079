"""Which sentences share their content words, found without comparing all pairs."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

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
_WINDOW = 24
_TERMS_INDEXED = 10
_NEIGHBOURS = 12
_BLOCK = 50_000

Vector = Mapping[str, float]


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


def cosine(first: Vector, second: Vector) -> float:
    shared = sum(weight * second[name] for name, weight in first.items() if name in second)
    if not shared:
        return 0.0
    return float(shared / (sum(w * w for w in first.values()) * sum(w * w for w in second.values())) ** 0.5)


def similar_pairs(vectors: Sequence[Vector], threshold: float) -> list[tuple[float, int, int]]:
    """Pairs with at least this cosine, closest first. Each sentence brings a bounded number."""
    if len(vectors) <= _WINDOW:
        pairs = [(cosine(a, b), i, j) for j, b in enumerate(vectors) for i, a in enumerate(vectors[:j])]
    else:
        pairs = _indexed_pairs(vectors)
    return sorted((pair for pair in pairs if pair[0] >= threshold), key=lambda p: (-round(p[0], 9), p[1:]))


def _indexed_pairs(vectors: Sequence[Vector]) -> list[tuple[float, int, int]]:
    from scipy.sparse import csr_array

    numbers: dict[str, int] = {}
    columns = np.array([numbers.setdefault(name, len(numbers)) for v in vectors for name in v], np.int64)
    rows = np.repeat(np.arange(len(vectors)), [len(v) for v in vectors])
    weights = np.array([weight for v in vectors for weight in v.values()], np.float64)
    weights /= np.sqrt(np.bincount(rows, weights**2, len(vectors)))[rows]
    first, second = candidate_pairs(rows, columns, weights, len(vectors))
    matrix = csr_array((weights, (rows, columns)), shape=(len(vectors), max(len(numbers), 1)))
    found: list[tuple[float, int, int]] = []
    for start in range(0, len(first), _BLOCK):
        left, right = first[start : start + _BLOCK], second[start : start + _BLOCK]
        cosines = (matrix[left] * matrix[right]).sum(axis=1)
        found += zip(cosines.tolist(), left.tolist(), right.tolist(), strict=True)
    return found


def candidate_pairs(
    rows: NDArray[Any], columns: NDArray[Any], weights: NDArray[Any], count: int
) -> tuple[NDArray[Any], NDArray[Any]]:
    """For each row, the later rows that share the most weight among its rarest terms.

    A term links only rows that stand close together in its list. The lists are ordered by each row's
    rarest terms, so rows that are alike stand close even under a common term.
    """
    from scipy.sparse import coo_array

    frequency = np.bincount(columns)[columns]
    rarest_first = np.lexsort((columns, frequency, rows))
    rarest_first = rarest_first[frequency[rarest_first] > 1]
    places = _places_in_runs(rows[rarest_first])
    signature = np.zeros((_TERMS_INDEXED, count), np.int64)
    indexed, places = rarest_first[places < _TERMS_INDEXED], places[places < _TERMS_INDEXED]
    signature[places, rows[indexed]] = columns[indexed]
    standing = np.argsort(np.lexsort(signature[::-1]))
    listed = indexed[np.lexsort((standing[rows[indexed]], columns[indexed]))]
    rows, columns, weights = rows[listed], columns[listed], weights[listed]
    near = [np.flatnonzero(columns[step:] == columns[:-step]) for step in range(1, _WINDOW + 1)]
    left = np.concatenate(near)
    right = np.concatenate([at + step for step, at in enumerate(near, 1)])
    ends = np.minimum(rows[left], rows[right]), np.maximum(rows[left], rows[right])
    shared = coo_array((weights[left] * weights[right], ends), shape=(count, count)).tocsr().tocoo()
    best = np.lexsort((-shared.data, shared.row))
    best = best[_places_in_runs(shared.row[best]) < _NEIGHBOURS]
    return shared.row[best], shared.col[best]


def _places_in_runs(values: NDArray[Any]) -> NDArray[Any]:
    """Each sorted value's place among its equals."""
    return np.arange(len(values)) - np.searchsorted(values, values)
