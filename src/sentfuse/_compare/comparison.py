"""What comparing two texts gives."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

Relation = Literal["same", "overlap", "conflict", "distinct", "unrelated"]
RELATIONS: tuple[Relation, ...] = get_args(Relation)
LinkKind = Literal["same", "narrower", "wider", "different"]

NEW = 0.5
"""From this probability on, a word counts as one that the other text does not say."""


@dataclass(frozen=True, slots=True)
class Link:
    """Two phrases that fill one slot. With "narrower", the phrase of `one` is the more specific."""

    kind: LinkKind
    one: range
    other: range


@dataclass(frozen=True, slots=True)
class Disagreement:
    """The words at odds in each statement. One over a detail leaves the claim itself standing."""

    kind: str
    one: range
    other: range
    is_detail: bool


@dataclass(frozen=True, slots=True)
class Comparison:
    """Positions index the words of the statements `one` and `other`. Pairs hold `one`'s value first."""

    relation: Relation
    entails: tuple[float, float]
    """The probability that each statement entails the other."""
    links: tuple[Link, ...]
    disagreements: tuple[Disagreement, ...]
    """Empty unless the relation is "conflict"."""
    new: tuple[NDArray[np.float32], NDArray[np.float32]]
    """For each word, the probability that the other statement does not say it."""
    affinity: NDArray[np.float32]
    """For each word of `one` and each of `other`, the probability that they are linked."""
    relations: dict[Relation, float]
    """The model's probability of each relation, before literals overrule it."""

    def flipped(self) -> Comparison:
        mirrored: dict[LinkKind, LinkKind] = {"narrower": "wider", "wider": "narrower"}
        return Comparison(
            self.relation,
            (self.entails[1], self.entails[0]),
            tuple(Link(mirrored.get(link.kind, link.kind), link.other, link.one) for link in self.links),
            tuple(Disagreement(d.kind, d.other, d.one, d.is_detail) for d in self.disagreements),
            (self.new[1], self.new[0]),
            self.affinity.T,
            self.relations,
        )


@dataclass(frozen=True, slots=True)
class Support:
    """How far a premise bears out a hypothesis."""

    entailment: float
    contradiction: float
    inference: float
    """The encoder's own probability of entailment, before the head and the literals have their say."""
    unmatched: NDArray[np.bool_]
    """For each word of the hypothesis, whether it is in a literal that the premise does not imply."""
    new: NDArray[np.float32]
    """For each word of the hypothesis, the probability that the premise does not say it."""
    unused: NDArray[np.float32]
    """For each word of the premise, the probability that the hypothesis does not say it."""
    affinity: NDArray[np.float32]
    """For each word of the premise and each of the hypothesis, the probability that they are linked."""
