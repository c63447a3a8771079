"""The set of sentences that makes the best digest of some notes."""

from collections.abc import Collection
from itertools import compress
from typing import NamedTuple

import numpy as np

from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.features import Array
from sentfuse._digest.prices import Prices

_FILLER = 0.1
"""What any sentence costs, once the notes are twice as long as the limit."""
_FIRST_IMPRESSION = 2
_OPENINGS_TRIED = 5
_LENGTHS, _PLANS_OF_A_LENGTH = 20, 10


class _Plans(NamedTuple):
    """Each array has a row for each of several rival plans."""

    chosen: Array
    """Its sentences, and their headings."""
    told: Array
    """For each passage, the chance that the plan tells its point."""
    cost: Array


class Composer:
    """The passages are in reading order, and only the `usable` ones may be chosen."""

    def __init__(self, prices: Prices, usable: Collection[Excerpt]) -> None:
        self._prices = prices
        self._passages = prices.passages
        self._usable = [i for i, passage in enumerate(prices.passages) if passage in usable]
        self._lengths = np.array([passage.length for passage in prices.passages])
        self._worths, self._as_openings = prices.worths(), prices.as_openings()
        ranked = sorted(filter(prices.may_open, self._usable), key=lambda i: -self._as_openings[i])
        self._openings = ranked[:_OPENINGS_TRIED]
        self.length = int(self._lengths.sum())

    def openings(self) -> list[Excerpt]:
        return [self._passages[i] for i in self._openings]

    def plan(self, limit: int) -> list[Excerpt]:
        """The opening's document is told first, and the rest in their order. Empty if no opening fits."""
        fitting = (i for i in self._openings if self._prices.shown_with[i] @ self._lengths <= limit)
        _, order = max((self._best_after(opening, limit) for opening in fitting), default=(0, []))
        return [self._passages[i] for i in order]

    def referents(self, passage: Excerpt) -> set[Excerpt]:
        return set(compress(self._passages, self._prices.referents(self._passages.index(passage))))

    def _best_after(self, opening: int, limit: int) -> tuple[float, list[int]]:
        """A beam search that takes or leaves each sentence in turn."""
        is_home = self._prices.documents == self._prices.documents[opening]
        may_go_back = ~is_home & self._prices.introduces(opening)
        order = sorted(
            (i for i in self._usable if i >= opening or may_go_back[i]), key=lambda i: not is_home[i]
        )
        filler = _FILLER * min(self.length / limit - 1, 1)
        nothing = np.zeros((1, len(self._passages)))
        plans = self._with(_Plans(nothing > 0, nothing, np.zeros(1)), opening, 0)
        plans.cost[:] *= _FIRST_IMPRESSION
        for i in order[1:]:
            longer = self._with(plans, i, filler)
            plans = self._best(_Plans(*map(np.concatenate, zip(plans, longer, strict=True))), limit)
        scores = self._scores(plans)
        chosen = plans.chosen[scores.argmax()]
        return scores.max() + self._as_openings[opening], [i for i in order if chosen[i]]

    def _with(self, plans: _Plans, i: int, filler: float) -> _Plans:
        return _Plans(
            plans.chosen | self._prices.shown_with[i],
            np.maximum(plans.told, self._prices.tells[:, i]),
            plans.cost + self._prices.cost(i, plans.chosen) + filler,
        )

    def _scores(self, plans: _Plans) -> Array:
        return np.asarray(plans.told @ self._worths - plans.cost)

    def _best(self, plans: _Plans, limit: int) -> _Plans:
        """The best few of each length, since a short plan still has room for what comes later."""
        lengths, scores = plans.chosen @ self._lengths, self._scores(plans)
        bands = lengths * _LENGTHS // limit
        order = np.lexsort((-scores, bands))
        order = order[(lengths[order] <= limit) & np.isfinite(scores[order])]
        ranks = np.arange(len(order)) - np.searchsorted(bands[order], bands[order])
        return _Plans(*(array[order[ranks < _PLANS_OF_A_LENGTH]] for array in plans))
