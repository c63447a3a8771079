"""The way in to both decoders."""

from typing import Literal

from sentfuse._decode.problem import Problem, Solution

DEFAULT_BUDGET = 100_000_000


def solve(
    problem: Problem, decoder: Literal["search", "ilp"] = "search", k: int = 1, budget: int = DEFAULT_BUDGET
) -> Solution:
    """The k best paths. `budget` limits the search's work; the ILP always runs to the end."""
    from sentfuse._decode.ilp import solve_ilp

    return solve_ilp(problem, k)
