"""Further paths with other words. The decoder's next best mostly take the same words from other inputs."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count, pairwise

import numpy as np

from sentfuse._decode.problem import Path, Problem, Solution


def other_wordings(
    problem: Problem, forms: Sequence[str], best: Path, decode: Callable[[Problem], Solution]
) -> Iterator[Path]:
    """Paths that differ in their `forms` from `best` and from each other, best first.

    This is Lawler's partition: each is the best way to leave an earlier result after one of its prefixes.
    """
    edge = problem.size
    spelling = np.array([*forms, ""], object)
    queue: list[tuple[float, int, Path, int, frozenset[str]]] = []
    arrival = count()
    path, shared, banned = best, 0, frozenset[str]()
    while True:
        route = [edge, *path.nodes, edge]
        for at in range(shared, len(route) - 1):
            excluded = (banned if at == shared else frozenset()) | {spelling[route[at + 1]]}
            arcs = problem.arc_scores.copy()
            for tail, head in pairwise(route[: at + 1]):
                arcs[tail], arcs[:, head] = -np.inf, -np.inf
                arcs[tail, head] = problem.arc_scores[tail, head]
            arcs[route[at], [form in excluded for form in spelling]] = -np.inf
            for found in decode(replace(problem, arc_scores=arcs)).paths:
                heapq.heappush(queue, (-found.score, next(arrival), found, at, excluded))
        if not queue:
            return
        _, _, path, shared, banned = heapq.heappop(queue)
        yield path
