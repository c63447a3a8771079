"""Branch and cut: tighten the program, and split the problem where its solution is not one new path."""

from typing import NamedTuple

import numpy as np

from sentfuse._decode.search.jit import Floats, Ints, allocator, kernel
from sentfuse._decode.search.pool import Pool, offer, to_beat
from sentfuse._decode.search.program import (
    END_OF_ARCS,
    ROWS,
    WORK,
    Program,
    drop_idle_rows,
    drop_poor_arcs,
    set_limits,
)
from sentfuse._decode.search.rules import Rules, count
from sentfuse._decode.search.separation import Flow, add_broken_rows, add_cuts
from sentfuse._decode.search.simplex import Prices, admit_arcs, optimise, price

_WHOLE = 1e-6
_NOTHING = -1


class Tree(NamedTuple):
    """The choices that lead to the present subproblem. Exclusive rules are numbered first, then arcs."""

    choice: Ints
    is_last: Ints
    bound: Floats
    # Scratch space:
    successor: Ints
    path: Ints
    used: Floats


@allocator
def new_tree(size: int) -> Tree:
    deepest = 16 * size + 256
    return Tree(
        np.empty(deepest, np.int64),
        np.empty(deepest, np.int64),
        np.empty(deepest),
        np.empty(size, np.int64),
        np.empty(size, np.int64),
        np.empty(size),
    )


@kernel
def _offer_rounded(tree: Tree, lp: Program, rules: Rules, pool: Pool) -> None:
    """Follow the most used arcs from START, and offer the path if it is valid."""
    end = len(pool.arcs) - 1
    for node in range(end + 1):
        tree.successor[node], tree.used[node] = -1, 0.0
    for arc in range(lp.room, lp.counts[END_OF_ARCS]):
        if lp.value[arc] > _WHOLE:
            rival = tree.successor[lp.tail[arc]]
            if rival < 0 or lp.value[arc] > lp.value[rival]:
                tree.successor[lp.tail[arc]] = arc
    node, size = end, 0
    while size == 0 or node != end:
        if tree.successor[node] < 0 or tree.used[lp.head[tree.successor[node]]]:
            return
        node = lp.head[tree.successor[node]]
        tree.path[size], tree.used[node] = node, 1.0
        size += 1
    for rule in range(len(rules.lower)):
        if not rules.lower[rule] <= count(rules, rule, tree.used) <= rules.upper[rule]:
            return
    offer(pool, tree.path)


@kernel
def tighten(
    tree: Tree, lp: Program, prices: Prices, flow: Flow, rules: Rules, pool: Pool, limit: int
) -> float:
    """Add arcs and rows until the program's solution needs no more, and return the subproblem's bound."""
    bound, nudge = np.inf, pool.tolerance / 1000
    while True:
        cutoff = to_beat(pool)
        solved = optimise(lp, prices, cutoff - pool.tolerance / 2, limit)
        if solved:
            if lp.counts[ROWS] > lp.room - 8:
                drop_idle_rows(lp)
            rows = lp.counts[ROWS]
            if add_broken_rows(lp, rules, flow) and lp.counts[ROWS] > rows:
                continue
            _offer_rounded(tree, lp, rules, pool)
            for row in range(rows):
                prices.rows[row] = lp.reduced[row]
        priced, owed = price(lp, prices, pool.arcs)
        bound = min(bound, priced)
        if bound <= to_beat(pool) or lp.counts[WORK] > limit:
            return bound
        grew = owed > nudge and admit_arcs(lp, prices, pool.arcs, pool.unit / 5, nudge)
        if not grew and not (solved and add_cuts(lp, rules, flow)):
            return bound


@kernel
def _choose(lp: Program, flow: Flow, rules: Rules) -> int:
    """The most undecided group, else node, else arc. If all are whole, any arc of the path not yet fixed."""
    size = len(lp.waiting)
    exclusive, chosen, best = rules.groups + size - 1, _NOTHING, _WHOLE
    for rule in range(exclusive):
        if rule == rules.groups and chosen != _NOTHING:
            break
        used = count(rules, rule, flow.usage)
        if min(used, 1 - used) > best and rules.lower[rule] < rules.upper[rule]:
            chosen, best = rule, min(used, 1 - used)
    if chosen != _NOTHING:
        return chosen
    best = -1.0
    for arc in range(lp.room, lp.counts[END_OF_ARCS]):
        used = lp.value[arc]
        if used > _WHOLE and min(used, 1 - used) > best and lp.lower[arc] < lp.upper[arc]:
            chosen, best = exclusive + lp.tail[arc] * size + lp.head[arc], min(used, 1 - used)
    return chosen


@kernel
def _restrict(lp: Program, rules: Rules, choice: int, lower: float, upper: float) -> None:
    size = len(lp.waiting)
    exclusive = rules.groups + size - 1
    if choice < exclusive:
        rules.lower[choice], rules.upper[choice] = lower, upper
        if lp.row_of[choice] >= 0:
            set_limits(lp, lp.row_of[choice], lower, upper)
        return
    for arc in range(lp.room, lp.counts[END_OF_ARCS]):
        if exclusive + lp.tail[arc] * size + lp.head[arc] == choice:
            set_limits(lp, arc, lower, upper)


@kernel
def is_one_fixed_path(lp: Program) -> bool:
    """Whether the fixed arcs run from START to END, so that the subproblem has no other path."""
    node = end = len(lp.waiting) - 1
    for _ in range(end + 1):
        arc = lp.room
        while arc < lp.counts[END_OF_ARCS] and not (lp.lower[arc] == 1 and lp.tail[arc] == node):
            arc += 1
        lp.counts[WORK] += arc - lp.room
        if arc == lp.counts[END_OF_ARCS]:
            return False
        node = lp.head[arc]
        if node == end:
            return True
    return False


@kernel
def split(tree: Tree, lp: Program, flow: Flow, rules: Rules, pool: Pool, depth: int, bound: float) -> bool:
    """Go into the first half of the present subproblem. False if it cannot be split."""
    choice = _choose(lp, flow, rules)
    if choice == _NOTHING or depth == len(tree.choice):
        return False
    drop_idle_rows(lp)
    drop_poor_arcs(lp, pool.arcs, max(to_beat(pool) - bound, -pool.unit))
    tree.choice[depth], tree.is_last[depth], tree.bound[depth] = choice, False, bound
    _restrict(lp, rules, choice, 1.0, 1.0)
    return True


@kernel
def backtrack(tree: Tree, lp: Program, rules: Rules, pool: Pool, depth: int) -> int:
    """Go to the deepest second half that is still worth a search. Returns its depth, or 0 if none is left."""
    while depth and (tree.is_last[depth - 1] or tree.bound[depth - 1] <= to_beat(pool)):
        depth -= 1
        _restrict(lp, rules, tree.choice[depth], 0.0, 1.0)
    if depth:
        tree.is_last[depth - 1] = True
        _restrict(lp, rules, tree.choice[depth - 1], 0.0, 0.0)
    return depth
