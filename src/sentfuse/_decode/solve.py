"""The way in to the decoders."""

from dataclasses import replace
from itertools import chain
from typing import Literal

import numpy as np

from sentfuse._decode.beam import beam_search
from sentfuse._decode.problem import Path, Problem, Solution
from sentfuse._decode.selection import select

DEFAULT_BUDGET = 100_000_000
"""In units of work, each about one step of an inner loop."""
_LAST_RESORT_BUDGET = 10 * DEFAULT_BUDGET
_SETUP_PER_ARC = 16


def solve(
    problem: Problem,
    decoder: Literal["search", "ilp"] = "search",
    k: int = 1,
    budget: int = DEFAULT_BUDGET,
    *,
    compiled: bool = True,
) -> Solution:
    """The k best paths.

    `budget` limits the search's work, unless it has no path at all by then. The ILP always runs to the end.
    Without `compiled`, the beam search stands in for the code that a first run would have to compile.
    """
    _check(problem, k)
    if not problem.size:
        return Solution.proven(())
    if decoder == "ilp":
        # Each decoder loads a heavy library, so only the one in use is imported.
        from sentfuse._decode.ilp import solve_ilp

        return solve_ilp(problem, k)
    solution = select(problem, k, budget) or _search(problem, k, budget * 4 // 5 if compiled else 0)
    if not solution.optimal:
        solution = _merged(solution, beam_search(problem, k, budget // 5), k)
    if compiled and not solution.optimal and not solution.paths:
        solution = _merged(_any_path(problem), solution, k)
    return solution


def _search(problem: Problem, k: int, budget: int) -> Solution:
    if budget < _SETUP_PER_ARC * problem.arc_scores.size:
        return Solution((), np.inf, optimal=False)
    from sentfuse._decode.search.driver import search

    return search(problem, k, budget)


def _any_path(problem: Problem) -> Solution:
    """Look for the path of fewest nodes, which is far easier to find. Arcs' scores only break ties."""
    largest = np.abs(problem.arc_scores[problem.arc_scores > -np.inf]).max(initial=0) or 1.0
    node_scores = np.where(problem.node_scores > -np.inf, -1.0, -np.inf)
    plain = replace(problem, node_scores=node_scores, arc_scores=problem.arc_scores / (4 * largest))
    found = _search(plain, 1, _LAST_RESORT_BUDGET)
    paths = tuple(Path(path.nodes, problem.score(path.nodes)) for path in found.paths)
    return found if found.optimal and not paths else Solution(paths, np.inf, optimal=False)


def _merged(first: Solution, second: Solution, k: int) -> Solution:
    if first.optimal:
        return first
    distinct = {path.nodes: path for path in second.paths + first.paths}
    paths = sorted(distinct.values(), key=lambda path: -path.score)[:k]
    bound = max([min(first.bound, second.bound), *(path.score for path in paths)])
    return Solution(tuple(paths), bound, optimal=False)


def _check(problem: Problem, k: int) -> None:
    """Compiled code checks no index, so a malformed problem must stop here."""
    n = problem.size
    if k < 1:
        raise ValueError("k must be at least 1")
    if problem.node_scores.shape != (n,) or problem.arc_scores.shape != (n + 1, n + 1):
        raise ValueError(f"{n} nodes need {n + 1} by {n + 1} arc scores")
    if not (problem.node_scores.max(initial=0) < np.inf and problem.arc_scores.max() < np.inf):
        raise ValueError("a score is NaN or plus infinity")
    if problem.lengths is not None and (problem.lengths.shape != (n,) or problem.lengths.min(initial=0) < 0):
        raise ValueError("each node needs a length of zero or more")
    named = [*chain(*problem.groups, *problem.required)]
    for node, others in problem.implications:
        named += (node, *others)
    if named and not 0 <= min(named) <= max(named) < n:
        raise ValueError("a constraint names a node that the problem does not have")
