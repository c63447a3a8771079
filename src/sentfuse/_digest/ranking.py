"""How much each sentence would add to a digest, from its support, its position and the query."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.features import has_a_lead, pair_table
from sentfuse._text.similarity import term

# Log-odds that a person's summary uses a pair of words, for short and for long collections.
# scripts/fit_digest_weights.py prints them.
WEIGHTS = {
    "constant": (-3.07, -1.81),
    "documents with the pair": (2.00, 1.65),
    "repeats in a document": (1.31, 1.14),
    "documents with both words": (0.68, 0.29),
    "sentence agrees with others": (0.68, -0.55),
    "sentence position": (-0.12, -0.37),
    "word position": (-0.08, -0.06),
    "sentence length": (0.25, 0.04),
    "document length": (-0.26, -0.16),
    "one stop word": (-0.34, -0.13),
    "two stop words": (0.66, 1.64),
    "reporting verb": (-0.98, -1.03),
    "number": (0.28, -0.00),
    "quotation": (-0.02, 0.50),
    "aside": (-0.81, -0.85),
}
# Summaries of leads hardly depend on position, but a reader needs the opening to follow the rest.
_POSITION_POWER = 0.15
_COST_OF_A_SENTENCE = 4
_HIGHEST_ODDS = 1.5
_IMPORTANCE_UNDER_A_QUERY = 0.25


class Salience:
    """A sentence is worth the pairs of words that it can be expected to share with a person's summary."""

    def __init__(
        self, documents: Sequence[Sequence[Excerpt]], relevance: Mapping[Excerpt, float] | None
    ) -> None:
        table = pair_table(documents)
        odds = np.zeros(len(table.pairs))
        for name, (short, long) in WEIGHTS.items():
            odds += (short + (long - short) * table.longness) * table.features[name]
        # Counts far above those that the weights were fitted on would make every common pair certain.
        odds -= max(odds.max(initial=0) - _HIGHEST_ODDS, 0)
        self._chances = 1 / (1 + np.exp(-odds))
        self._pairs, self._stems, self._rows = table.pairs, table.stems, table.rows
        self._relevance = relevance
        self._led = [bool(passages) and has_a_lead(passages) for passages in documents]
        self._said: set[int] = set()

    @property
    def follows_position(self) -> bool:
        return any(self._led)

    def merit(self, passage: Excerpt) -> float:
        """Worth for each word spent. It never rises as more is said."""
        worth = sum(self._unsaid([passage]).values()) + 1e-12
        merit = worth / (passage.length + _COST_OF_A_SENTENCE)
        if self._led[passage.document]:
            merit /= (1 + passage.position) ** _POSITION_POWER
        if self._relevance is None:
            return merit
        return float(merit**_IMPORTANCE_UNDER_A_QUERY * self._relevance.get(passage, 0.0))

    def opens(self, passage: Excerpt) -> bool:
        return self._relevance is None and self._led[passage.document] and passage.position == 0

    def worth(self, words: Sequence[str], sources: Sequence[Excerpt]) -> float:
        """What a sentence that was made from these would add."""
        chances = self._unsaid(sources)
        return sum(chances.get(pair, 0.0) for pair in self._pairs_of(words))

    def say(self, words: Sequence[str]) -> None:
        self._said |= self._pairs_of(words)

    def _unsaid(self, passages: Sequence[Excerpt]) -> dict[int, float]:
        chances: dict[int, float] = {}
        for rows in map(self._rows.__getitem__, passages):
            for pair, chance in zip(self._pairs[rows].tolist(), self._chances[rows].tolist(), strict=True):
                if pair not in self._said and chance > chances.get(pair, 0.0):
                    chances[pair] = chance
        return chances

    def _pairs_of(self, words: Sequence[str]) -> set[int]:
        stems = [self._stems.get(term(word)[0]) for word in words]
        return {a * len(self._stems) + b for a, b in pairwise(stems) if a is not None and b is not None}
