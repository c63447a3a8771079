"""A beam search, for a good path and a plain bound when a problem is too large to solve within the budget."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sentfuse._decode.problem import Path, Problem, Solution

_WORK_PER_ARC = 12
_WIDEST = 64
_PATIENCE = 12
"""How many steps the beam goes on without finding a better path."""


def beam_search(problem: Problem, k: int, budget: int) -> Solution:
    """Valid paths, though perhaps none. Sequences with fewer needs unmet always rank first."""
    n, lengths = problem.size, problem.node_lengths()
    longest = int(lengths.sum()) if problem.max_length is None else problem.max_length
    width = int(np.clip(budget // (_WORK_PER_ARC * n * (min(n, longest) + 1)), 1, _WIDEST))
    groups, needs = _membership(problem.groups, n), _Needs(problem)
    prefixes: list[tuple[int, ...]] = [()]
    last, scores, length = np.array([n]), np.zeros(1), np.zeros(1, np.int64)
    blocked = np.zeros((1, n), bool)
    found: list[Path] = []
    while not found or len(prefixes[0]) < len(found[0].nodes) + _PATIENCE:
        extended = scores[:, None] + problem.arc_scores[last, :n] + problem.node_scores
        extended[blocked | (length[:, None] + lengths > longest)] = -np.inf
        if extended.max() == -np.inf:
            break
        parents, last = _best(extended, needs.unmet_after_each(prefixes), width)
        prefixes = [(*prefixes[p], node) for p, node in zip(parents.tolist(), last.tolist(), strict=True)]
        scores, length = extended[parents, last], length[parents] + lengths[last]
        blocked = blocked[parents]
        for row, node in zip(blocked, last, strict=True):
            row |= groups[groups[:, node]].any(axis=0)
            row[node] = True
        totals = np.where(length >= problem.min_length, scores + problem.arc_scores[last, n], -np.inf)
        for i in np.flatnonzero(totals > (found[-1].score if len(found) == k else -np.inf)):
            if problem.allows(prefixes[i]):
                found.append(Path(prefixes[i], float(totals[i])))
        found = sorted(found, key=lambda path: -path.score)[:k]
    return Solution(tuple(found), _bound(problem), optimal=False)


def _membership(sets: Sequence[Sequence[int]], n: int) -> NDArray[np.bool_]:
    table = np.zeros((len(sets), n), bool)
    for row, members in zip(table, sets, strict=True):
        row[list(members)] = True
    return table


class _Needs:
    """Required sets and implications. A required set is what START implies."""

    def __init__(self, problem: Problem) -> None:
        self._start = problem.size
        listed = [*problem.implications, *((self._start, members) for members in problem.required)]
        needs = [(node, set(others)) for node, others in listed if node not in others]
        self._premises = np.array([node for node, _ in needs], np.int64)
        self._members = np.array([other for _, others in needs for other in others], np.int64)
        self._owners = np.array([i for i, (_, others) in enumerate(needs) for _ in others], np.int64)

    def unmet_after_each(self, prefixes: Sequence[tuple[int, ...]]) -> NDArray[np.float64]:
        """How many needs would be unmet, for each prefix and each next node."""
        size = self._start + 1
        counts = np.zeros((len(prefixes), size))
        for row, prefix in zip(counts, prefixes if len(self._premises) else (), strict=False):
            used = np.bincount([self._start, *prefix], minlength=size)
            lacking = np.bincount(self._owners, used[self._members], len(self._premises)) == 0
            unmet = lacking * used[self._premises]
            row += unmet.sum() + np.bincount(self._premises, lacking, size)
            row -= np.bincount(self._members, unmet[self._owners], size)
        return counts[:, :-1]


def _best(
    scores: NDArray[np.float64], unmet: NDArray[np.float64], width: int
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The best prefixes and next nodes, with no node twice so that the beam stays varied."""
    merit = scores - unmet * (np.ptp(scores[scores > -np.inf]) + 1)
    best = merit.max(axis=0)
    nodes = np.argsort(-best, kind="stable")[:width]
    nodes = nodes[best[nodes] > -np.inf]
    return merit[:, nodes].argmax(axis=0), nodes


def _bound(problem: Problem) -> float:
    """Each node is entered by its best arc, and only the best node of a group counts."""
    entering = problem.arc_scores.max(axis=0)
    gains = np.maximum(entering[:-1] + problem.node_scores, 0)
    total = entering[-1]
    for group in problem.groups:
        total += gains[list(group)].max(initial=0)
        gains[list(group)] = 0
    return float(total + gains.sum())
