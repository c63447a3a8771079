"""How much each sentence would add to a digest, from its support, its position and the query."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise

import numpy as np

from sentfuse._digest.appraisal import Appraisals
from sentfuse._digest.excerpts import Excerpt, Wording
from sentfuse._digest.features import (
    has_a_lead,
    is_a_heap,
    is_connected,
    pair_table,
    reports_among,
    speaks_of_its_writer,
)
from sentfuse._digest.neighbours import Neighbours
from sentfuse._documents.blocks import Kind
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
_USUAL_WORTH, _USUAL_LENGTH = 0.7, 15
_POWER = 2.5
"""How much the appraiser's view counts."""
_PERSONAL = 0.8
"""What is left of a note's worth if it says "I", since a digest names no writers."""
_LENGTH_POWER, _SHARE_OF_PAIRS = 0.6, 0.5
"""The powers of a note's length, and of its pairs' usual chance, that its worth rises with."""
_ALIKE, _THE_SAME, _SHARED_WORDS = 0.4, 0.85, 0.4
"""As its cosine plus a part for shared words rises between these, a note loses all its worth."""


class Salience:
    """A sentence is worth the pairs of words that it can be expected to share with a person's summary."""

    def __init__(
        self,
        documents: Sequence[Sequence[Excerpt]],
        neighbours: Neighbours,
        appraisals: Appraisals,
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
        self._likeness = cache(self._likeness_of)
        self.appraisals = appraisals
        self.is_led = [bool(passages) and has_a_lead(passages) for passages in documents]
        self.reports = reports_among(documents)
        if self.follows_position:
            # Beside news, an essay must not gain by having no opening to be far from.
            for number in self.reports:
                self.is_led[number] = is_connected(documents[number])
        self._said: set[int] = set()
        self._notes = {
            number
            for number, passages in enumerate(documents)
            if self.is_general
            and number not in self.reports
            and is_connected(passages)
            and not is_a_heap(passages)
        }
        if self._notes and len(self._chances):
            self._weigh_in_appraisals()

    def _weigh_in_appraisals(self) -> None:
        """The pairs' weights were fitted on news. In notes they count for less than the appraiser."""
        usual = self._chances.mean()
        for passage, rows in self._rows.items():
            chances, worth = self._chances[rows], self.appraisals[passage].worth / _USUAL_WORTH
            if self.is_a_note(passage) and len(chances):
                worth *= _PERSONAL if speaks_of_its_writer(passage) else 1
                chances *= (usual / chances.mean()) ** (1 - _SHARE_OF_PAIRS)
                chances *= worth**_POWER * (_USUAL_LENGTH / len(chances)) ** (1 - _LENGTH_POWER)

    def is_a_note(self, passage: Excerpt) -> bool:
        return passage.document in self._notes

    def novelty(self, passage: Excerpt, chosen: Sequence[Excerpt]) -> float:
        """Notes make one point in few of the same words, so their pairs do not show a repeat."""
        if not self.is_a_note(passage) or passage.kind is Kind.TABLE_ROW:
            return 1.0
        closest = max(
            (self._likeness(passage, p) for p in chosen if p.document != passage.document), default=0
        )
        return min(max((_THE_SAME - closest) / (_THE_SAME - _ALIKE), 0.0), 1.0)

    def _likeness_of(self, passage: Excerpt, other: Excerpt) -> float:
        told = sum(weight for name, weight in passage.terms.items() if name in other.terms)
        cosine = self._neighbours.vector(passage) @ self._neighbours.vector(other)
        return float(cosine + _SHARED_WORDS * told / (sum(passage.terms.values()) or 1))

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
