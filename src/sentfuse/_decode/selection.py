"""A shortcut for problems that only choose nodes, such as which phrases of a sentence to keep.

Where every arc runs forward and scores the same from any tail, a path is just a set. The implications mostly
form a forest, and on a forest with limits on length a dynamic program is exact. Its sets are listed best
first, and those that break another constraint are passed over. This needs no compiled code.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import heappop, heappush
from itertools import islice
from math import inf
from typing import NamedTuple

import numpy as np

from sentfuse._decode.problem import Path, Problem, Solution

_WORK_PER_STEP = 100
_MOST_PASSED_OVER = 1000


class _Step(NamedTuple):
    """One node's decision. Each node's step comes just before the steps of all that need it."""

    node: int
    gain: float
    grown: list[int]
    """What each length so far becomes with this node."""
    past: int
    """The step to go to without this node."""
    taken: list[float]
    left: list[float]
    """For each length so far, the best score still to be had with this node, and without it."""


def select(problem: Problem, k: int, budget: int) -> Solution | None:
    """The k best paths, or None if the problem has another shape or the shortcut does not pay."""
    n, arcs = problem.size, problem.arc_scores
    if n > 1 and arcs[n - 1, 0] > -inf:
        return None
    entering = np.append(arcs[n, :n], arcs[0, n])
    if not np.array_equal(arcs[:n], np.where(np.tri(n, n + 1, dtype=bool), -inf, entering)):
        return None
    problem = _with_useful_limits(problem)
    tries = budget // (_WORK_PER_STEP * n) - max(problem.min_length, problem.max_length or 0)
    if tries < k:
        return None
    parents, rest = _forest(problem)
    steps = _plan(problem, parents, (problem.node_scores + entering[:n]).tolist())
    sets = _best_first(steps, float(entering[n]))
    listed = islice(sets, min(tries, k + _MOST_PASSED_OVER))
    paths = list(islice((path for path in listed if rest.allows(path.nodes)), k))
    if len(paths) < k and next(sets, None):
        return None
    return Solution.proven(paths)


def _with_useful_limits(problem: Problem) -> Problem:
    """The same problem, without limits on length that would only widen the table."""
    if not problem.min_length and problem.max_length is None:
        return problem
    total, longest = int(problem.node_lengths().sum()), problem.max_length
    longest = None if longest is None or longest >= total else max(longest, -1)
    return replace(problem, min_length=min(max(problem.min_length, 0), total + 1), max_length=longest)


def _forest(problem: Problem) -> tuple[list[int], Problem]:
    """Each node's parent (n for none), and the problem with only the constraints that the forest leaves."""
    n = problem.size
    parents, crossing = [n] * n, []
    for node, others in problem.implications:
        ancestor = others[0] if len(others) == 1 and parents[node] == n else node
        while ancestor not in (node, n):
            ancestor = parents[ancestor]
        if ancestor == n:
            parents[node] = others[0]
        else:
            crossing.append((node, others))
    choices = [members for members in problem.required if len(members) != 1]
    return parents, replace(problem, required=choices, implications=crossing, min_length=0, max_length=None)


def _plan(problem: Problem, parents: Sequence[int], gains: Sequence[float]) -> list[_Step]:
    n, lengths = problem.size, problem.node_lengths().tolist()
    children: list[list[int]] = [[] for _ in range(n + 1)]
    for node, parent in enumerate(parents):
        children[parent].append(node)
    order, pending = [], children[n]
    while pending:
        order.append(node := pending.pop())
        pending += children[node]

    # The last length counted stands for itself and all longer: too long, or else long enough.
    longest = problem.max_length
    last = problem.min_length if longest is None else longest + 1
    ending = [0.0 if problem.min_length <= length else -inf for length in range(last + 1)]
    if longest is not None:
        ending[last] = -inf
    best = [ending] * (n + 1)
    needed = {members[0] for members in problem.required if len(members) == 1}
    grown_by = {extra: [min(length + extra, last) for length in range(last + 1)] for extra in set(lengths)}
    sizes, steps = [1] * (n + 1), []
    for at in reversed(range(n)):
        node = order[at]
        gain, grown, following, past = gains[node], grown_by[lengths[node]], best[at + 1], at + sizes[node]
        taken, left = [gain + following[length] for length in grown], best[past]
        if node in needed:
            needed.add(parents[node])
            left = [-inf] * len(left)
        sizes[parents[node]] += sizes[node]
        best[at] = [a if a > b else b for a, b in zip(taken, left, strict=True)]
        steps.append(_Step(node, gain, grown, past, taken, left))
    return steps[::-1]


def _best_first(steps: Sequence[_Step], base: float) -> Iterator[Path]:
    """Follow the best decisions to the end, queueing each one not taken by the best score that it allows."""
    end, most = len(steps), base + max(steps[0].taken[0], steps[0].left[0])
    queue: list[tuple[float, int, int, float, tuple[int, ...]]] = [(-most, 0, 0, base, ())] * (most > -inf)
    while queue:
        _, at, length, score, chosen = heappop(queue)
        while at < end:
            node, gain, grown, past, taken, left = steps[at]
            with_it, without = taken[length], left[length]
            if with_it >= without:
                if without > -inf:
                    heappush(queue, (-score - without, past, length, score, chosen))
                at, length, score, chosen = at + 1, grown[length], score + gain, (*chosen, node)
            else:
                if with_it > -inf:
                    heappush(queue, (-score - with_it, at + 1, grown[length], score + gain, (*chosen, node)))
                at = past
        yield Path(tuple(sorted(chosen)), score)
