"""Runs the search's stages in order, and turns problems and answers to and from arrays."""

from collections.abc import Callable

import numpy as np

from sentfuse._decode.problem import Path, Problem, Solution
from sentfuse._decode.search.branching import branch, new_tree, tighten
from sentfuse._decode.search.jit import Floats, Ints, entry_point, kernel, source_fingerprint
from sentfuse._decode.search.pool import new_pool, to_beat
from sentfuse._decode.search.program import WORK, new_program
from sentfuse._decode.search.rules import Rules, encode
from sentfuse._decode.search.separation import new_flow
from sentfuse._decode.search.simplex import new_prices
from sentfuse._decode.search.walk import enumerate_paths, new_walk

_Outcome = tuple[Ints, Floats, float, float, bool, int]
_TOLERANCE = 1e-7


@kernel
def _combine(node_scores: Floats, arc_scores: Floats, arcs: Floats) -> tuple[float, float, bool]:
    """Fill `arcs`. Returns a score below any path's, a typical score's size, and whether arcs run forward."""
    end = len(node_scores)
    floor, sizes, counted, forward = 0.0, 0.0, 0, True
    for tail in range(end + 1):
        least, most = 0.0, -np.inf
        for head in range(end + 1):
            score = arc_scores[tail, head] + (node_scores[head] if head < end else 0.0)
            if head != tail and score > -np.inf:
                least, most = min(least, score), max(most, score)
                forward &= head > tail or tail == end
            else:
                score = -np.inf
            arcs[tail, head] = score
        floor += least
        if most > -np.inf and most != 0:
            sizes += np.log(abs(most))
            counted += 1
    unit = np.exp(sizes / max(counted, 1))
    return 2 * floor - unit, unit, forward


def _compile(fingerprint: int) -> Callable[..., _Outcome]:
    # Numba keys its cache on a closure's variables, so a change to any kernel's file compiles afresh.
    def run(nodes: Floats, arc_scores: Floats, fields: tuple, k: int, budget: int) -> _Outcome:
        size = len(arc_scores) + 0 * fingerprint
        rules = Rules(*fields)
        arcs = np.empty((size, size))
        floor, unit, forward = _combine(nodes, arc_scores, arcs)
        pool = new_pool(arcs, k, floor, _TOLERANCE * unit)
        lp = new_program(arcs, len(rules.lower))
        prices, flow = new_prices(lp), new_flow(lp, rules)
        tree, walk = new_tree(size), new_walk(rules, size, forward)
        bound = np.inf
        proven = forward and enumerate_paths(walk, lp, prices, rules, pool, min(budget, 100_000))
        if not proven:
            bound = tighten(tree, lp, prices, flow, rules, pool, budget // 2)
            proven = bound <= to_beat(pool)
        if not proven:
            limit = lp.counts[WORK] + (300_000 if forward else 50_000) + 20 * size * size
            proven = enumerate_paths(walk, lp, prices, rules, pool, limit)
        if not proven:
            proven = branch(tree, lp, prices, flow, rules, pool, budget)
        return pool.paths, pool.scores, floor, bound, proven, lp.counts[WORK]

    return entry_point(run)


_run = _compile(source_fingerprint())
LAST = [0]


def search(problem: Problem, k: int, budget: int) -> Solution:
    n = problem.size
    fields = encode(problem)
    if n == 0 or (fields[3] > fields[4]).any():
        return Solution((), -np.inf, optimal=True)
    nodes, arcs = (np.require(a, np.float64, "CAW") for a in (problem.node_scores, problem.arc_scores))
    found, scores, floor, bound, proven, LAST[0] = _run(nodes, arcs, fields, k, budget)
    paths = [
        Path(tuple(path[: path.index(n)]), score)
        for path, score in zip(found.tolist(), scores.tolist(), strict=True)
        if score > floor
    ]
    paths.sort(key=lambda path: -path.score)
    best = paths[0].score if paths else -np.inf
    return Solution(tuple(paths), best if proven else max(bound, best), proven)
