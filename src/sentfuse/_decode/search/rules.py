"""Every constraint on nodes in one form: a weighted count of the path's nodes lies between two limits."""

from typing import NamedTuple

import numpy as np

from sentfuse._decode.problem import Problem
from sentfuse._decode.search.jit import Floats, Ints, kernel


class Rules(NamedTuple):
    """Rule r counts `nodes[start[r]:start[r + 1]]`, each with its weight.

    The groups come first, then a rule for each node alone. Together they are the exclusive rules.
    """

    start: Ints
    nodes: Ints
    weights: Floats
    lower: Floats
    upper: Floats
    groups: int


RuleFields = tuple[Ints, Ints, Floats, Floats, Floats, int]
"""The fields of `Rules`. Numba takes a plain tuple from Python much faster than a named one."""


def encode(problem: Problem) -> RuleFields:
    n = problem.size
    start = [0]
    nodes: list[int] = []
    for group in problem.groups:
        if len(members := set(group)) > 1:
            nodes += members
            start.append(len(nodes))
    groups = len(start) - 1
    start += range(len(nodes) + 1, len(nodes) + n + 1)
    nodes += range(n)
    lower, upper = [0] * (groups + n), [1] * (groups + n)
    for required in problem.required:
        nodes += (members := set(required))
        start.append(len(nodes))
        lower.append(1)
        upper.append(len(members))
    premises = []
    for node, others in problem.implications:
        if node not in (members := set(others)):
            premises.append(len(nodes))
            nodes.append(node)
            nodes += members
            start.append(len(nodes))
            lower.append(0)
            upper.append(len(members))
    limits_length = problem.min_length > 0 or problem.max_length is not None
    weights = np.ones(len(nodes) + n * limits_length)
    weights[premises] = -1
    if limits_length:
        weights[len(nodes) :] = lengths = problem.node_lengths()
        nodes += range(n)
        start.append(len(nodes))
        total = int(lengths.sum())
        lower.append(min(max(problem.min_length, 0), total + 1))
        upper.append(total if problem.max_length is None else min(problem.max_length, total))
    return (
        np.array(start, dtype=np.int64),
        np.array(nodes, dtype=np.int64),
        weights,
        np.array(lower, dtype=np.float64),
        np.array(upper, dtype=np.float64),
        groups,
    )


@kernel
def count(rules: Rules, rule: int, usage: Floats) -> float:
    """The rule's weighted count, given how much of each node is used."""
    total = 0.0
    for entry in range(rules.start[rule], rules.start[rule + 1]):
        total += rules.weights[entry] * usage[rules.nodes[entry]]
    return total
