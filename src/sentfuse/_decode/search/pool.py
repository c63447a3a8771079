"""The best paths found so far."""

from typing import NamedTuple

import numpy as np

from sentfuse._decode.search.jit import Floats, Ints, allocator, kernel


class Pool(NamedTuple):
    """Up to k paths in no order, each ended by END. An empty place scores less than any path."""

    arcs: Floats
    """Each arc's score with its head's added."""
    paths: Ints
    scores: Floats
    unit: float
    """The size of a typical score."""
    tolerance: float
    """Scores that differ by less count as equal."""


@allocator
def new_pool(arcs: Floats, k: int, floor: float, unit: float) -> Pool:
    scores = np.empty(k)
    for place in range(k):
        scores[place] = floor
    return Pool(arcs, np.empty((k, len(arcs)), np.int64), scores, unit, unit * 1e-7)


@kernel
def to_beat(pool: Pool) -> float:
    """What a path must score to be worth finding."""
    worst = np.inf
    for score in pool.scores:
        worst = min(worst, score)
    return worst + pool.tolerance


@kernel
def offer(pool: Pool, path: Ints) -> None:
    """Keep a valid path if it is new and among the best."""
    end = len(pool.arcs) - 1
    score, size = pool.arcs[end, path[0]], 1
    while path[size - 1] != end:
        score += pool.arcs[path[size - 1], path[size]]
        size += 1
    worst = 0
    for place in range(len(pool.scores)):
        if pool.scores[place] < pool.scores[worst]:
            worst = place
        if pool.scores[place] == score:
            same = 0
            while same < size and pool.paths[place, same] == path[same]:
                same += 1
            if same == size:
                return
    if score > pool.scores[worst]:
        pool.scores[worst] = score
        for i in range(size):
            pool.paths[worst, i] = path[i]
