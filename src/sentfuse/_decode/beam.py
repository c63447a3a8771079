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
    """Valid paths, though perhaps none. Sequences that meet more required sets always rank first."""
    n, lengths = problem.size, problem.node_lengths()
    longest = int(lengths.sum()) if problem.max_length is None else problem.max_length
    width = int(np.clip(budget // (_WORK_PER_ARC * n * (min(n, longest) + 1)), 1, _WIDEST))
    groups, required = _membership(problem.groups, n), _membership(problem.required, n)
    prefixes: list[tuple[int, ...]] = [()]
    last, scores, length = np.array([n]), np.zeros(1), np.zeros(1, np.int64)
    blocked, unmet = np.zeros((1, n), bool), np.ones((1, len(required)), bool)
    found: list[Path] = []
    while not found or len(prefixes[0]) < len(found[0].nodes) + _PATIENCE:
        extended = scores[:, None] + problem.arc_scores[last, :n] + problem.node_scores
        extended[blocked | (length[:, None] + lengths > longest)] = -np.inf
        missing = unmet.sum(axis=1, keepdims=True) - unmet.astype(float) @ required
        chosen = _best(extended, missing, width)
        if not len(chosen):
            break
        parents, last = np.divmod(chosen, n)
        prefixes = [(*prefixes[p], node) for p, node in zip(parents.tolist(), last.tolist(), strict=True)]
        scores, length = extended[parents, last], length[parents] + lengths[last]
        blocked, unmet = blocked[parents], unmet[parents] & ~required[:, last].T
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


def _best(scores: NDArray[np.float64], missing: NDArray[np.float64], width: int) -> NDArray[np.int64]:
    """Flat positions of the best extensions, each to another node so that the beam stays varied."""
    possible = scores > -np.inf
    if not possible.any():
        return np.empty(0, np.int64)
    merit = scores - missing * (np.ptp(scores[possible]) + 1)
    parents, best = merit.argmax(axis=0), merit.max(axis=0)
    nodes = np.argsort(-best, kind="stable")[:width]
    nodes = nodes[best[nodes] > -np.inf]
    return parents[nodes] * scores.shape[1] + nodes


def _bound(problem: Problem) -> float:
    """Each node is entered by its best arc, and only the best node of a group counts."""
    entering = problem.arc_scores.max(axis=0)
    gains = np.maximum(entering[:-1] + problem.node_scores, 0)
    total = entering[-1]
    for group in problem.groups:
        total += gains[list(group)].max(initial=0)
        gains[list(group)] = 0
    return float(total + gains.sum())
