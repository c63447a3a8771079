"""Runs the search's stages in order, and turns problems and answers to and from arrays."""

from collections.abc import Callable
from functools import cache

import numpy as np

from sentfuse._decode.problem import Path, Problem, Solution
from sentfuse._decode.search.branching import backtrack, is_one_fixed_path, new_tree, split, tighten
from sentfuse._decode.search.by_address import borrow
from sentfuse._decode.search.jit import TOP, Floats, Ints, entry_point, kernel, source_fingerprint
from sentfuse._decode.search.pool import new_pool, to_beat
from sentfuse._decode.search.program import WORK, new_program
from sentfuse._decode.search.rules import RuleFields, Rules, encode
from sentfuse._decode.search.separation import new_flow
from sentfuse._decode.search.simplex import new_prices
from sentfuse._decode.search.walk import enumerate_paths, index_rules, new_walk

_Outcome = tuple[Ints, Floats, float, float, bool]
"""The pool's paths and scores, the score of an empty place, a bound, and whether the pool is proven."""
_Run = Callable[[Floats, Floats, RuleFields, int, int], _Outcome]

_WALK_WORK_PER_PATH = 50_000
_MOST_WORK = 2**60


def search(problem: Problem, k: int, budget: int) -> Solution:
    """The k best paths of a well-formed problem that has nodes."""
    fields = encode(problem)
    rules = Rules(*fields)
    if (rules.lower > rules.upper).any():
        return Solution.proven(())
    found, scores, floor, bound, proven = _compiled()(
        _plain(problem.node_scores), _plain(problem.arc_scores), fields, int(k), int(min(budget, _MOST_WORK))
    )
    solution = Solution.proven(
        Path(tuple(path[: path.index(problem.size)]), score)
        for path, score in zip(found.tolist(), scores.tolist(), strict=True)
        if score > floor
    )
    return solution if proven else Solution(solution.paths, max(bound, solution.bound), optimal=False)


def _plain(scores: Floats) -> Floats:
    """Any other type or layout of array would be compiled for separately."""
    return np.require(scores, np.float64, ["C", "A", "W", "E"])


@kernel
def _combine(node_scores: Floats, arc_scores: Floats, arcs: Floats) -> tuple[float, float, bool]:
    """Fill `arcs`. Returns a score below any path's, a typical score's size, and whether arcs run forward."""
    end = len(node_scores)
    floor, magnitudes, counted, forward = 0.0, 0.0, 0, True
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
            magnitudes += np.log(abs(most))
            counted += 1
    unit = np.exp(magnitudes / max(counted, 1))
    return 2 * floor - unit, unit, forward


@cache
def _compiled() -> _Run:
    fingerprint = source_fingerprint()

    def run(node_scores: Floats, arc_scores: Floats, fields: RuleFields, k: int, budget: int) -> _Outcome:
        # Numba keys its cache on a closure's variables, so a change to any kernel's file compiles afresh.
        _ = fingerprint
        size, own_rules = len(arc_scores), Rules(*fields)
        arcs = np.empty((size, size))
        floor, unit, forward = _combine(node_scores, arc_scores, arcs)
        own_lp = new_program(arcs, len(own_rules.lower))
        owned = (
            new_pool(arcs, k, floor, unit),
            own_rules,
            own_lp,
            new_prices(own_lp),
            new_flow(own_lp, own_rules),
            new_tree(size),
            new_walk(own_rules, size, forward),
        )
        pool, rules, lp, prices = borrow(owned[0]), borrow(owned[1]), borrow(owned[2]), borrow(owned[3])
        flow, tree, walk = borrow(owned[4]), borrow(owned[5]), borrow(owned[6])
        index_rules(walk, rules)

        root = tighten(tree, lp, prices, flow, rules, pool, budget * 3 // 4)
        work = min(_WALK_WORK_PER_PATH * k + 20 * size * size, (budget - lp.counts[WORK]) // 2)
        proven = root <= to_beat(pool) or enumerate_paths(walk, lp, prices, rules, pool, work)
        depth, complete = TOP, True
        while not proven and lp.counts[WORK] <= budget:
            bound = tighten(tree, lp, prices, flow, rules, pool, budget)
            if bound > to_beat(pool):
                if lp.counts[WORK] > budget:
                    break
                if split(tree, lp, flow, rules, pool, depth, bound):
                    depth += 1
                    continue
                complete &= is_one_fixed_path(lp)
            depth = backtrack(tree, lp, rules, pool, depth)
            if not depth:
                proven = complete
                break
        # Numba frees a value after its last use, so this use of `owned` keeps the borrowed arrays alive.
        return owned[0].paths, owned[0].scores, floor, root, proven

    example = Problem(np.zeros(1), np.zeros((2, 2)))
    return entry_point(run, example.node_scores, example.arc_scores, encode(example), 1, 0)
