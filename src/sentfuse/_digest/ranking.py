"""How much each sentence would add to a digest, from its support, its position and the query."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from sentfuse._digest.excerpts import Excerpt, Wording
from sentfuse._digest.features import (
    has_a_lead,
    is_connected,
    pair_table,
    reports_among,
)
from sentfuse._digest.neighbours import Neighbours
from sentfuse._text.similarity import term

# Log-odds that a person's summary uses a pair of words, for short and for long collections.
# scripts/fit_digest_weights.py prints them.
WEIGHTS = {
    "constant": (-3.47, -1.98),
    "documents with the pair": (2.00, 1.82),
    "repeats in a document": (1.27, 1.05),
    "documents with both words": (0.67, 0.26),
    "sentence agrees with others": (0.32, -0.48),
    "sentence position": (0.05, -0.32),
    "word position": (-0.08, -0.07),
    "sentence length": (0.09, 0.03),
    "document length": (-0.32, -0.22),
    "one stop word": (-0.34, -0.12),
    "two stop words": (0.66, 1.65),
    "reporting verb": (-0.98, -1.02),
    "number": (0.27, 0.01),
    "quotation": (-0.01, 0.45),
    "aside": (-0.75, -0.81),
    "echo in other documents": (0.10, -0.64),
    "closeness to the whole": (0.89, 0.78),
    "closeness to the openings": (0.41, 0.15),
}
# Summaries of leads hardly depend on position, but a reader needs the opening to follow the rest.
_POSITION_POWER = 0.15
_COST_OF_A_SENTENCE = 4
_HIGHEST_ODDS = 1.5
_IMPORTANCE_UNDER_A_QUERY = 0.02


class Salience:
    """A sentence is worth the pairs of words that it can be expected to share with a person's summary."""

    def __init__(
        self,
        documents: Sequence[Sequence[Excerpt]],
        neighbours: Neighbours,
        relevance: Mapping[Wording, float] | None,
    ) -> None:
        rows = [neighbours.rows[neighbours.home[passage]] for passages in documents for passage in passages]
        table = pair_table(documents, neighbours.vectors[rows])
        odds = np.zeros(len(table.pairs))
        for name, (short, long) in WEIGHTS.items():
            odds += (short + (long - short) * table.longness) * table.features[name]
        # Counts far above those that the weights were fitted on would make every common pair certain.
        odds -= max(odds.max(initial=0) - _HIGHEST_ODDS, 0)
        self._chances = 1 / (1 + np.exp(-odds))
        self._pairs, self._stems, self._rows = table.pairs, table.stems, table.rows
        self.is_general = relevance is None
        self._relevance = relevance
        self._neighbours = neighbours
        self.is_led = [bool(passages) and has_a_lead(passages) for passages in documents]
        self.reports = reports_among(documents)
        if self.follows_position:
            # Beside news, an essay must not gain by having no opening to be far from.
            for number in self.reports:
                self.is_led[number] = is_connected(documents[number])
        self._said: set[int] = set()

    @property
    def follows_position(self) -> bool:
        return any(self.is_led)

    def merit(self, passage: Excerpt) -> float:
        """Worth for each word spent. It never rises as more is said."""
        worth = sum(self._unsaid([passage]).values()) + 1e-12
        merit = worth / (passage.length + _COST_OF_A_SENTENCE)
        if self.is_led[passage.document]:
            merit /= (1 + passage.position) ** _POSITION_POWER
        if self._relevance is None:
            return merit
        return float(merit**_IMPORTANCE_UNDER_A_QUERY * self._relevance[self._neighbours.home[passage]])

    def chances(self, passage: Excerpt) -> dict[int, float]:
        """What each of its pairs of words would add."""
        lateness = (1 + passage.position * self.is_led[passage.document]) ** _POSITION_POWER
        return {pair: chance / lateness for pair, chance in self._unsaid([passage]).items()}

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
