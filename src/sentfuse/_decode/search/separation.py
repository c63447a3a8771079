"""Finds the rows that the program's solution breaks: rules, the balance of each node, and cuts."""

from typing import NamedTuple

import numpy as np

from sentfuse._decode.search.jit import Floats, Ints, allocator, kernel
from sentfuse._decode.search.program import CUT, END_OF_ARCS, ROWS, WORK, ZERO, Program, add_row, blank_row
from sentfuse._decode.search.rules import Rules, count

_BROKEN = 1e-6
_WORTH_A_CUT = 0.02


class Flow(NamedTuple):
    """The program's solution as a graph. Edge 2i is a used arc, and edge 2i + 1 its reverse."""

    usage: Floats
    surplus: Floats
    """How much enters each node, and how much more enters than leaves."""
    first_edge: Ints
    next_edge: Ints
    source: Ints
    capacity: Floats
    spare: Floats
    group: Ints
    """The first exclusive rule of each node."""
    via: Ints
    """The edge on from each node that a search has reached: -1 at its goal, and -2 if not reached."""
    queue: Ints
    covered: Ints
    """Whether each node is inside a cut of this round."""


@allocator
def new_flow(lp: Program, rules: Rules) -> Flow:
    size = len(lp.waiting)
    edges = 2 * (lp.room + size)
    group = np.empty(size, np.int64)
    for rule in range(rules.groups + size - 2, -1, -1):
        for entry in range(rules.start[rule], rules.start[rule + 1]):
            group[rules.nodes[entry]] = rule
    return Flow(
        np.empty(size),
        np.empty(size),
        np.empty(size, np.int64),
        np.empty(edges, np.int64),
        np.empty(edges, np.int64),
        np.empty(edges),
        np.empty(edges),
        group,
        np.empty(size, np.int64),
        np.empty(size, np.int64),
        np.empty(size, np.int64),
    )


@kernel
def add_broken_rows(lp: Program, rules: Rules, flow: Flow) -> bool:
    """Measure each node's usage, and add the rules and balances that it breaks. True if there are any."""
    end, broken = len(lp.waiting) - 1, False
    for node in range(end + 1):
        flow.usage[node] = flow.surplus[node] = 0.0
    for arc in range(lp.room, lp.counts[END_OF_ARCS]):
        if lp.value[arc] != 0:
            flow.usage[lp.head[arc]] += lp.value[arc]
            flow.surplus[lp.head[arc]] += lp.value[arc]
            flow.surplus[lp.tail[arc]] -= lp.value[arc]
    lp.counts[WORK] += lp.counts[END_OF_ARCS] - lp.room + 3 * (len(rules.nodes) + end)
    for rule in range(len(rules.lower)):
        value = count(rules, rule, flow.usage)
        if lp.row_of[rule] >= 0 or rules.lower[rule] - _BROKEN <= value <= rules.upper[rule] + _BROKEN:
            continue
        node = rule - rules.groups
        if 0 <= node < end and value > 1 + _BROKEN and flow.group[node] != rule:
            continue  # its group's row does the job
        broken = True
        if lp.counts[ROWS] < lp.room:
            row = blank_row(lp, rule)
            for entry in range(rules.start[rule], rules.start[rule + 1]):
                lp.entering[row, rules.nodes[entry]] = rules.weights[entry]
            add_row(lp, row, value, rules.lower[rule], rules.upper[rule])
    for node in range(end, -1, -1):
        value, wanted = (flow.usage[end], 1.0) if node == end else (flow.surplus[node], 0.0)
        if abs(value - wanted) > _BROKEN and lp.row_of[len(rules.lower) + node] < 0:
            broken = True
            if lp.counts[ROWS] < lp.room:
                row = blank_row(lp, len(rules.lower) + node)
                lp.entering[row, node] = 1
                lp.leaving[row] = -1 if node == end else node
                add_row(lp, row, value, wanted, wanted)
    return broken


@kernel
def _build_graph(lp: Program, flow: Flow) -> int:
    """List the edges into each node, and return their number."""
    end, edges = len(lp.waiting) - 1, 0
    for node in range(end + 1):
        flow.first_edge[node], flow.covered[node] = -1, 0
    for arc in range(lp.room, lp.counts[END_OF_ARCS]):
        if lp.value[arc] > ZERO and lp.head[arc] != end and edges < len(flow.source):
            tail, head = lp.tail[arc], lp.head[arc]
            for source, target, capacity in ((tail, head, lp.value[arc]), (head, tail, 0.0)):
                flow.source[edges], flow.capacity[edges] = source, capacity
                flow.next_edge[edges], flow.first_edge[target] = flow.first_edge[target], edges
                edges += 1
    return edges


@kernel
def _push(lp: Program, rules: Rules, flow: Flow, rule: int) -> tuple[float, int]:
    """Send what one more route can carry from START to the rule's nodes.

    With no such route, the result's second part counts the nodes in `flow.queue` that START cannot reach.
    """
    start, reached, done = len(lp.waiting) - 1, 0, 0
    for entry in range(rules.start[rule], rules.start[rule + 1]):
        flow.queue[reached], flow.via[rules.nodes[entry]] = rules.nodes[entry], -1
        reached += 1
    while done < reached and flow.via[start] < -1:
        edge = flow.first_edge[flow.queue[done]]
        done += 1
        while edge >= 0:
            if flow.spare[edge] > ZERO and flow.via[flow.source[edge]] < -1:
                flow.queue[reached], flow.via[flow.source[edge]] = flow.source[edge], edge
                reached += 1
            edge = flow.next_edge[edge]
    amount = 0.0
    if flow.via[start] >= 0:
        amount, edge = 1.0, flow.via[start]
        while edge >= 0:
            amount, edge = min(amount, flow.spare[edge]), flow.via[flow.source[edge ^ 1]]
        edge = flow.via[start]
        while edge >= 0:
            flow.spare[edge] -= amount
            flow.spare[edge ^ 1] += amount
            edge = flow.via[flow.source[edge ^ 1]]
    for i in range(reached):
        flow.via[flow.queue[i]] = -2
    lp.counts[WORK] += 12 * reached
    return amount, reached


@kernel
def add_cuts(lp: Program, rules: Rules, flow: Flow) -> bool:
    """Add cuts, each saying that a path enters a set at least as often as it uses one group inside it."""
    end, edges, before = len(lp.waiting) - 1, _build_graph(lp, flow), lp.counts[ROWS]
    for node in range(end + 1):
        flow.via[node] = -2
    for rule in range(rules.groups + end):
        if rule >= rules.groups and flow.group[rule - rules.groups] != rule:
            continue
        shortfall = count(rules, rule, flow.usage)
        if shortfall < _WORTH_A_CUT or flow.covered[rules.nodes[rules.start[rule]]]:
            continue
        for edge in range(edges):
            flow.spare[edge] = flow.capacity[edge]
        lp.counts[WORK] += edges // 2
        amount, reached = 1.0, 0
        while amount > 0 and shortfall >= _WORTH_A_CUT:
            amount, reached = _push(lp, rules, flow, rule)
            shortfall -= amount
        if amount > 0 or lp.counts[ROWS] == lp.room:
            continue
        row = blank_row(lp, CUT)
        for i in range(reached):
            # Unused nodes of the same groups join the set, or the cycle would only move to them.
            group = flow.group[flow.queue[i]]
            for entry in range(rules.start[group], rules.start[group + 1]):
                node = rules.nodes[entry]
                if node == flow.queue[i] or flow.usage[node] < ZERO:
                    lp.entering[row, node] = lp.inside[row, node] = flow.covered[node] = 1
        for entry in range(rules.start[rule], rules.start[rule + 1]):
            lp.entering[row, rules.nodes[entry]] = 0
        value = 0.0
        for arc in range(lp.room, lp.counts[END_OF_ARCS]):
            if lp.value[arc] != 0 and lp.inside[row, lp.head[arc]]:
                value += lp.value[arc] * (lp.entering[row, lp.head[arc]] - lp.inside[row, lp.tail[arc]])
        lp.counts[WORK] += lp.counts[END_OF_ARCS] - lp.room
        if value < -_BROKEN:
            add_row(lp, row, value, 0.0, float(end))
    return bool(lp.counts[ROWS] > before)
