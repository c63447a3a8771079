"""The decoding problem and its answer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, slots=True)
class Problem:
    """Find the best non-empty path of distinct nodes, from START to END.

    With n nodes, `arc_scores` is (n + 1) x (n + 1): row n leaves START and column n enters END.
    Minus infinity forbids an arc. A path's score is the sum of its nodes and arcs.
    """

    node_scores: NDArray[np.float64]
    arc_scores: NDArray[np.float64]
    groups: Sequence[Sequence[int]] = ()
    """At most one node of each may appear."""
    required: Sequence[Sequence[int]] = ()
    """At least one node of each must appear."""
    implications: Sequence[tuple[int, Sequence[int]]] = ()
    """If the node appears, so must one of the others."""
    lengths: NDArray[np.int64] | None = None
    """Each node's length, zero or more. None means one each."""
    min_length: int = 0
    max_length: int | None = None

    @property
    def size(self) -> int:
        return len(self.node_scores)

    def node_lengths(self) -> NDArray[np.int64]:
        return np.ones(self.size, dtype=np.int64) if self.lengths is None else self.lengths

    def score(self, nodes: Sequence[int]) -> float:
        """The score of a path, whether or not it obeys the constraints."""
        arcs = self.arc_scores[[self.size, *nodes], [*nodes, self.size]]
        return float(self.node_scores[list(nodes)].sum() + arcs.sum())

    def allows(self, nodes: Sequence[int]) -> bool:
        """Whether a path of these nodes obeys the constraints, whatever its arcs."""
        used = set(nodes)
        if self.min_length > 0 or self.max_length is not None:
            length = self.node_lengths()[list(nodes)].sum()
            if length < self.min_length or (self.max_length is not None and length > self.max_length):
                return False
        return (
            0 < len(used) == len(nodes)
            and not (self.groups and any(len(used.intersection(group)) > 1 for group in self.groups))
            and not (self.required and any(used.isdisjoint(members) for members in self.required))
            and not any(node in used and used.isdisjoint(others) for node, others in self.implications)
        )


@dataclass(frozen=True, slots=True)
class Path:
    nodes: tuple[int, ...]
    score: float


@dataclass(frozen=True, slots=True)
class Solution:
    """The best paths found, best first. No path scores above `bound`.

    `optimal` says that the answer is proven: with no paths, that the problem has none.
    """

    paths: tuple[Path, ...]
    bound: float
    optimal: bool

    @classmethod
    def proven(cls, paths: Iterable[Path]) -> "Solution":
        ranked = tuple(sorted(paths, key=lambda path: -path.score))
        return cls(ranked, ranked[0].score if ranked else -np.inf, optimal=True)
