"""The way in to both decoders."""

from typing import Literal

from sentfuse._decode.problem import Problem, Solution

DEFAULT_BUDGET = 100_000_000
"""In units of work, each about one step of an inner loop."""


def solve(
    problem: Problem, decoder: Literal["search", "ilp"] = "search", k: int = 1, budget: int = DEFAULT_BUDGET
) -> Solution:
    """The k best paths. `budget` limits the search's work; the ILP always runs to the end."""
    # Each decoder loads a heavy library, so only the one in use is imported.
    if decoder == "ilp":
        from sentfuse._decode.ilp import solve_ilp

        return solve_ilp(problem, k)
    from sentfuse._decode.search.driver import search

    return search(problem, k, budget)
