"""Depth-first enumeration of paths, bounded by the program's prices.

A path scores a constant, plus its arcs' reduced scores, less a penalty for each priced rule that it leaves
slack. Where all arcs run forward, a rule's penalty is known as soon as the walk has passed its last node.
"""

from typing import NamedTuple

import numpy as np

from sentfuse._decode.search.jit import TOP, Floats, Ints, allocator, kernel
from sentfuse._decode.search.pool import Pool, offer, to_beat
from sentfuse._decode.search.program import WORK, Program
from sentfuse._decode.search.rules import Rules
from sentfuse._decode.search.simplex import Prices, reduce_line, rows_worth, spread, use_duals


class Walk(NamedTuple):
    forward: bool
    reduced: Floats
    ahead: Floats
    """A bound on the reduced score from each node to END."""
    # Node v is in the rules `rule[start[v]:start[v + 1]]`.
    start: Ints
    rule: Ints
    weight: Floats
    # The rules that are settled once the walk is past each node, as linked lists.
    first_settled: Ints
    next_settled: Ints
    # For each rule:
    dual: Floats
    total: Floats
    # For each step of the path:
    path: Ints
    gain: Floats
    """The constant, with the reduced scores and penalties so far."""
    tried: Floats
    runner_up: Floats
    """The bounds of the last next step that was tried from here, and of the best one left."""


@allocator
def new_walk(rules: Rules, size: int, forward: bool) -> Walk:
    count = len(rules.lower)
    return Walk(
        forward,
        np.empty((size, size)),
        np.empty(size),
        np.empty(size + 1, np.int64),
        np.empty(len(rules.nodes), np.int64),
        np.empty(len(rules.nodes)),
        np.empty(size, np.int64),
        np.empty(count, np.int64),
        np.empty(count),
        np.empty(count),
        np.empty(size + 1, np.int64),
        np.empty(size + 1),
        np.empty(size + 1),
        np.empty(size + 1),
    )


@kernel
def index_rules(walk: Walk, rules: Rules) -> None:
    """List the rules of each node, by a counting sort."""
    for node in range(len(walk.start)):
        walk.start[node] = 0
    for node in rules.nodes:
        walk.start[node] += 1
    for node in range(1, len(walk.start)):
        walk.start[node] += walk.start[node - 1]
    for rule in range(len(rules.lower)):
        for entry in range(rules.start[rule], rules.start[rule + 1]):
            node = rules.nodes[entry]
            walk.start[node] -= 1
            walk.rule[walk.start[node]], walk.weight[walk.start[node]] = rule, rules.weights[entry]


@kernel
def _prepare(walk: Walk, lp: Program, prices: Prices, rules: Rules, arcs: Floats) -> float:
    """Take the program's prices, and return the constant."""
    end = len(arcs) - 1
    use_duals(lp, prices)
    spread(lp, prices)
    constant = rows_worth(lp, prices)
    for rule in range(len(rules.lower)):
        walk.dual[rule] = lp.reduced[lp.row_of[rule]] if lp.row_of[rule] >= 0 else 0.0
    for node in range(end + 1):
        walk.ahead[node], walk.first_settled[node] = 0.0, -1
    for tail in range(end, -1, -1):
        line = walk.reduced[tail]
        reduce_line(lp, prices, arcs, tail, line)
        if tail == end:
            continue
        if not walk.forward:
            # No cycle may gain, so the node's own rule takes over what its best arc would.
            most, own = 0.0, rules.groups + tail
            for head in range(end + 1):
                most = max(most, line[head])
            for head in range(end + 1):
                line[head] -= most
            constant += most
            if walk.dual[own] >= 0:
                walk.dual[own] += most
        best = -np.inf
        for head in range(end + 1):
            best = max(best, line[head] + walk.ahead[head])
        walk.ahead[tail] = best
    for rule in range(len(rules.lower)):
        if walk.dual[rule] != 0 or rule >= rules.groups + end:
            last = 0 if walk.forward else end - 1
            for entry in range(rules.start[rule], rules.start[rule + 1]):
                last = max(last, rules.nodes[entry])
            walk.next_settled[rule], walk.first_settled[last] = walk.first_settled[last], rule
    lp.counts[WORK] += 2 * end * end
    return constant


@kernel
def _visit(walk: Walk, node: int, times: float) -> None:
    for entry in range(walk.start[node], walk.start[node + 1]):
        walk.total[walk.rule[entry]] += times * walk.weight[entry]


@kernel
def _fits(walk: Walk, rules: Rules, node: int) -> bool:
    for entry in range(walk.start[node], walk.start[node + 1]):
        rule = walk.rule[entry]
        if walk.total[rule] + walk.weight[entry] > rules.upper[rule]:
            return False
    return True


@kernel
def _next_step(walk: Walk, rules: Rules, depth: int, cutoff: float) -> int:
    """The most promising node that has not yet been tried at this depth, or -1."""
    end, last = len(walk.ahead) - 1, walk.path[depth]
    line, gain = walk.reduced[last], walk.gain[depth]
    tried, tried_node = walk.tried[depth], walk.path[depth + 1]
    chosen, best, second = -1, cutoff, cutoff
    for node in range(last + 1 if walk.forward and depth else 0, end + 1):
        rule = walk.first_settled[node - 1] if node else -1
        if node == end and gain + line[end] <= second:
            break
        while rule >= 0:
            if walk.total[rule] < rules.lower[rule]:
                gain = -np.inf
                break
            dual = walk.dual[rule]
            gain += dual * (walk.total[rule] - (rules.upper[rule] if dual > 0 else rules.lower[rule]))
            rule = walk.next_settled[rule]
        if gain == -np.inf:
            break
        bound = gain + line[node] + walk.ahead[node]
        untried = bound < tried or (bound == tried and node > tried_node)
        if bound > second and untried and _fits(walk, rules, node):
            if bound > best:
                chosen, best, second = node, bound, best
                walk.gain[depth + 1] = gain + line[node]
            else:
                second = bound
    walk.tried[depth], walk.runner_up[depth], walk.path[depth + 1] = best, second, chosen
    return chosen


@kernel
def _descend(walk: Walk, lp: Program, rules: Rules, pool: Pool, least: float, limit: int) -> bool:
    """Offer every path that scores above `least` and could enter the pool, unless the work passes `limit`."""
    end, depth, cutoff = len(pool.arcs) - 1, TOP, max(least, to_beat(pool))
    for rule in range(len(walk.total)):
        walk.total[rule] = 0.0
    walk.path[0], walk.tried[0], walk.runner_up[0] = end, np.inf, np.inf
    while depth >= 0:
        node = -1
        if walk.runner_up[depth] > cutoff:
            if lp.counts[WORK] > limit:
                return False
            lp.counts[WORK] += 30 + 2 * end
            node = _next_step(walk, rules, depth, cutoff)
        if node == end:
            offer(pool, walk.path[1:])
            cutoff = max(least, to_beat(pool))
            lp.counts[WORK] += 2 * (len(pool.scores) + depth)
        elif node >= 0:
            _visit(walk, node, 1.0)
            depth += 1
            walk.tried[depth] = walk.runner_up[depth] = np.inf
        else:
            _visit(walk, walk.path[depth], -1.0)
            depth -= 1
    return True


@kernel
def enumerate_paths(walk: Walk, lp: Program, prices: Prices, rules: Rules, pool: Pool, work: int) -> bool:
    """Offer every path that could enter the pool. False if that takes more than `work`.

    A short dive comes first, to have some paths. Then each pass reaches further below the bound, so that
    the pool fills from the top and the walk is not lost among poor paths.
    """
    end = len(pool.arcs) - 1
    walk.gain[0] = _prepare(walk, lp, prices, rules, pool.arcs)
    top, reach = -np.inf, pool.unit / 8
    for node in range(end):
        top = max(top, walk.gain[0] + walk.reduced[end, node] + walk.ahead[node])
    limit = lp.counts[WORK] + work
    if _descend(walk, lp, rules, pool, -np.inf, lp.counts[WORK] + min(work // 2, 2000 + 4 * end * end)):
        return True
    while _descend(walk, lp, rules, pool, top - reach, limit):
        if top - reach <= to_beat(pool):
            return True
        reach *= 1.6
    return False
