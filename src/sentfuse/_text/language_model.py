"""A back-off bigram language model over lower-case words. Log-probabilities are natural logarithms."""

from __future__ import annotations

import math
import zipfile
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentfuse._results.errors import ModelError

START, END, UNKNOWN = "<s>", "</s>", "<unk>"
TABLE = Path(__file__).parent.parent / "_data" / "bigrams.npz"
_WORDS_IN_A_DOCUMENT = 20


class LanguageModel:
    """`pairs` holds `first * len(words) + second` for each known bigram, in rising order.

    `words` must include START, END and UNKNOWN.
    """

    def __init__(
        self,
        words: Sequence[str],
        unigrams: NDArray[Any],
        backoffs: NDArray[Any],
        pairs: NDArray[Any],
        bigrams: NDArray[Any],
    ) -> None:
        if not len(words) == len(unigrams) == len(backoffs) or not 0 < len(pairs) == len(bigrams):
            raise ValueError("the language model's tables differ in size")
        self._words = words
        self._numbers = dict(zip(words, range(len(words)), strict=True))
        self._unknown = self._numbers[UNKNOWN]
        self._unigrams = unigrams.astype(np.float64)
        self._backoffs = backoffs.astype(np.float64)
        self._pairs = pairs.astype(np.int64)
        self._bigrams = bigrams.astype(np.float32)

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> LanguageModel:
        words = arrays["words"].tobytes().decode().split("\n")
        pairs = np.cumsum(arrays["pair_steps"], dtype=np.int64)
        return cls(words, arrays["unigrams"], arrays["backoffs"], pairs, arrays["bigrams"])

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        """Plain arrays in forms that compress well."""
        return {
            "words": np.frombuffer("\n".join(self._words).encode(), np.uint8),
            "unigrams": self._unigrams.astype(np.float16),
            "backoffs": self._backoffs.astype(np.float16),
            "pair_steps": np.diff(self._pairs, prepend=0),
            "bigrams": self._bigrams.astype(np.float16),
        }

    def __contains__(self, word: str) -> bool:
        return word in self._numbers

    def unigram(self, word: str) -> float:
        """log P(word)."""
        return float(self._unigrams[self._numbers.get(word, self._unknown)])

    def bigram(self, first: str, second: str) -> float:
        """log P(second | first)."""
        return float(self._lookup(self._encode([first]), self._encode([second]))[0])

    def sequence(self, words: Sequence[str]) -> NDArray[np.float64]:
        """The log-probability of each word of a sentence, and then of its end."""
        numbers = self._encode([START, *words, END])
        return self._lookup(numbers[:-1], numbers[1:])

    def matrix(self, firsts: Sequence[str], seconds: Sequence[str]) -> NDArray[np.float64]:
        """log P(seconds[j] | firsts[i]) at row i and column j."""
        # Sorted and distinct words make the search walk the table once, in order.
        rows, row_of = np.unique(self._encode(firsts), return_inverse=True)
        columns, column_of = np.unique(self._encode(seconds), return_inverse=True)
        return self._lookup(rows[:, None], columns[None, :])[row_of][:, column_of]

    def idf(self, word: str) -> float:
        """Minus the log of the chance that a 20-word text holds the word, estimated from P(word).

        It is near 0.5 for "the" and highest for unknown words.
        """
        return -math.log(-math.expm1(-_WORDS_IN_A_DOCUMENT * math.exp(self.unigram(word))))

    def _encode(self, words: Sequence[str]) -> NDArray[np.int64]:
        return np.array([self._numbers.get(word, self._unknown) for word in words], np.int64)

    def _lookup(self, firsts: NDArray[np.int64], seconds: NDArray[np.int64]) -> NDArray[np.float64]:
        pairs = firsts * len(self._words) + seconds
        at = np.minimum(self._pairs.searchsorted(pairs), len(self._pairs) - 1)
        backed_off = self._backoffs[firsts] + self._unigrams[seconds]
        return np.where(self._pairs[at] == pairs, self._bigrams[at], backed_off)


@cache
def shipped_language_model() -> LanguageModel:
    """The table derived from CMU Sphinx's English model. It knows no digits or punctuation."""
    try:
        with np.load(TABLE, allow_pickle=False) as arrays:
            return LanguageModel.from_arrays(arrays)
    except (OSError, ValueError, KeyError, zipfile.BadZipFile) as error:
        raise ModelError(f"the table {TABLE} cannot be read ({error}). Reinstall sentfuse.") from error


def idf(word: str) -> float:
    """The shipped model's inverse document frequency of a lower-case word."""
    return shipped_language_model().idf(word)
