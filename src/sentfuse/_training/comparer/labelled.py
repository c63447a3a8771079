"""A pair of texts with whatever is known about it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sentfuse._compare.comparison import Relation
from sentfuse._text.sentence import Word

UNKNOWN = -1.0
Labels = NDArray[np.float32]


@dataclass(frozen=True)
class LabelledPair:
    """Labels are 1, 0 or UNKNOWN. `relations` holds those that may be the right one, or none if any may."""

    one: Sequence[Word]
    other: Sequence[Word]
    links: Labels
    new: tuple[Labels, Labels]
    """For each side's words, whether the other side lacks their information."""
    entails: tuple[float, float] = (UNKNOWN, UNKNOWN)
    relations: Collection[Relation] = ()

    def flipped(self) -> LabelledPair:
        new, entails = (self.new[1], self.new[0]), (self.entails[1], self.entails[0])
        return LabelledPair(self.other, self.one, self.links.T, new, entails, self.relations)


def unknown(*shape: int) -> Labels:
    return np.full(shape, UNKNOWN, np.float32)


def fully_marked(
    one: Sequence[Word],
    other: Sequence[Word],
    links: Labels,
    new: tuple[Labels, Labels],
    relations: Collection[Relation],
) -> LabelledPair:
    """Where every new word is marked, a side with none is entailed."""
    entails = (float(new[1].max() < 1), float(new[0].max() < 1))
    return LabelledPair(one, other, links, new, entails, relations)
