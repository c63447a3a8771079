"""The dual simplex method, and the pricing that makes its bound hold for the arcs left out."""

from typing import NamedTuple

import numpy as np

from sentfuse._decode.search.jit import Floats, Ints, allocator, kernel
from sentfuse._decode.search.program import (
    CUT,
    END_OF_ARCS,
    ROWS,
    WORK,
    ZERO,
    Program,
    add_arc,
    drop_poor_arcs,
    move,
)

FEASIBLE = 1e-7
_SMALLEST_PIVOT = 1e-7


class Prices(NamedTuple):
    """A weighted sum of the rows, and what it charges each node and each arc in the program."""

    rows: Floats
    at_tail: Floats
    at_head: Floats
    cuts: Ints
    """The cuts that have a weight, ended by -1."""
    cut_marks: Ints
    """Two nodes share a cut only if their marks share a bit."""
    charge: Floats
    # Scratch space:
    candidates: Ints
    line: Floats
    best: Floats
    best_tail: Ints
    best_head: Ints


@allocator
def new_prices(lp: Program) -> Prices:
    size, variables = len(lp.waiting), len(lp.value)
    return Prices(
        np.empty(lp.room),
        np.empty(size),
        np.empty(size),
        np.empty(lp.room + 1, np.int64),
        np.empty(size, np.int64),
        np.empty(variables),
        np.empty(variables, np.int64),
        np.empty(size),
        np.empty(size),
        np.empty(size, np.int64),
        np.empty(size, np.int64),
    )


@kernel
def spread(lp: Program, prices: Prices) -> None:
    """Work out the charges from `prices.rows`."""
    size, cuts, work = len(lp.waiting), 0, 0
    at_tail, at_head, marks = prices.at_tail, prices.at_head, prices.cut_marks
    for node in range(size):
        at_tail[node] = at_head[node] = 0.0
        marks[node] = 0
    for row in range(lp.counts[ROWS]):
        weight = prices.rows[row]
        prices.charge[row] = -weight
        if weight == 0:
            continue
        if lp.leaving[row] >= 0:
            at_tail[lp.leaving[row]] -= weight
            at_head[lp.leaving[row]] += weight
            continue
        for node in range(size):
            at_head[node] += weight * lp.entering[row, node]
        work += size // 2
        if lp.origin[row] == CUT:
            for node in range(size):
                marks[node] |= np.int64(lp.inside[row, node]) << (cuts & 63)
            prices.cuts[cuts] = row
            cuts += 1
    prices.cuts[cuts] = -1
    arcs = slice(lp.room, lp.counts[END_OF_ARCS])
    tails, heads, charge = lp.tail[arcs], lp.head[arcs], prices.charge[arcs]
    for arc in range(len(charge)):
        tail, head = np.uint64(tails[arc]), np.uint64(heads[arc])
        total = at_tail[tail] + at_head[head]
        if cuts and marks[tail] & marks[head]:
            for cut in range(cuts):
                row = prices.cuts[cut]
                total -= prices.rows[row] * (lp.inside[row, tail] & lp.inside[row, head])
            work += cuts
        charge[arc] = total
    lp.counts[WORK] += work + size + 2 * (lp.counts[ROWS] + len(charge))


@kernel
def reduce_line(lp: Program, prices: Prices, scores: Floats, tail: int, line: Floats) -> None:
    """Set `line` to the scores of the arcs from `tail`, less their charges."""
    at_tail = prices.at_tail[tail]
    for head in range(len(line)):
        line[head] = scores[tail, head] - at_tail - prices.at_head[head]
    for row in prices.cuts:
        if row < 0 or not prices.cut_marks[tail]:
            break
        if lp.inside[row, tail]:
            weight = prices.rows[row]
            for head in range(len(line)):
                line[head] += weight * lp.inside[row, head]
            lp.counts[WORK] += len(line) // 2
    lp.counts[WORK] += 2 * len(line)


@kernel
def use_duals(lp: Program, prices: Prices) -> None:
    for row in range(lp.counts[ROWS]):
        prices.rows[row] = lp.reduced[row]


@kernel
def rows_worth(lp: Program, prices: Prices) -> float:
    """The most that the rows can charge a path that obeys them."""
    total = 0.0
    for row in range(lp.counts[ROWS]):
        total += prices.rows[row] * (lp.upper[row] if prices.rows[row] > 0 else lp.lower[row])
    return total


@kernel
def price(lp: Program, prices: Prices, arcs: Floats) -> tuple[float, float]:
    """An upper bound on every path, and the part of it that is owed to waiting arcs.

    It holds for any `prices.rows`, so rounding errors in the simplex can never lose a path.
    """
    spread(lp, prices)
    bound, size = rows_worth(lp, prices), len(arcs)
    for arc in range(lp.room, lp.counts[END_OF_ARCS]):
        gain = arcs[lp.tail[arc], lp.head[arc]] - prices.charge[arc]
        bound += gain * (lp.upper[arc] if gain > 0 else lp.lower[arc])
    line, best, best_tail = prices.line, prices.best, prices.best_tail
    for head in range(size):
        best[head] = -np.inf
    by_tail = by_head = 0.0
    for tail in range(size):
        reduce_line(lp, prices, lp.waiting, tail, line)
        for head in range(size):
            better = line[head] > best[head]
            best_tail[head] = tail if better else best_tail[head]
            best[head] = line[head] if better else best[head]
        most, prices.best_head[tail] = 0.0, -1
        for head in range(size):
            if line[head] > most:
                most, prices.best_head[tail] = line[head], head
        by_tail += most
    for head in range(size):
        by_head += max(best[head], 0.0)
    # A path leaves and enters each node at most once.
    owed = min(by_tail, by_head)
    return bound + owed, owed


@kernel
def admit_arcs(lp: Program, prices: Prices, arcs: Floats, margin: float, nudge: float) -> bool:
    """After `price`, bring in the best waiting arc into and out of each node. False if there is no room."""
    size = len(arcs)
    if lp.counts[END_OF_ARCS] + 2 * size > len(lp.value) and len(lp.value) - lp.room < size * size:
        drop_poor_arcs(lp, arcs, -nudge)
    before = lp.counts[END_OF_ARCS]
    for i in range(2 * size):
        node = i // 2
        tail, head = (node, prices.best_head[node]) if i % 2 else (prices.best_tail[node], node)
        wanted = head >= 0 if i % 2 else prices.best[node] > -margin
        if wanted and lp.waiting[tail, head] > -np.inf and lp.counts[END_OF_ARCS] < len(lp.value):
            add_arc(lp, tail, head, nudge)
    return bool(lp.counts[END_OF_ARCS] > before)


@kernel
def _most_broken(lp: Program) -> int:
    """The place of the basic variable that is furthest past a limit, by steepest edge, or -1."""
    chosen, worst = -1, 0.0
    for place in range(lp.counts[ROWS]):
        variable = lp.basis[place]
        excess = max(lp.value[variable] - lp.upper[variable], lp.lower[variable] - lp.value[variable])
        if excess > FEASIBLE and excess * excess > worst * lp.norms[place]:
            chosen, worst = place, excess * excess / lp.norms[place]
    return chosen


@kernel
def _ratio_test(lp: Program, prices: Prices, excess: float) -> tuple[int, float, float]:
    """The entering variable or -1, the dual step, and the excess that is left.

    Variables that cannot take up the whole excess are passed over: they flip to their other limit.
    """
    candidates, charge, found = prices.candidates, prices.charge, 0
    for first, last in ((0, lp.counts[ROWS]), (lp.room, lp.counts[END_OF_ARCS])):
        for variable in range(np.uint64(first), np.uint64(last)):
            candidates[np.uint64(found)] = variable
            found += charge[variable] * lp.freedom[variable] > _SMALLEST_PIVOT
    step = 0.0
    for left in range(found, 0, -1):
        chosen, step = 0, np.inf
        for i in range(left):
            ratio = -lp.reduced[candidates[i]] / charge[candidates[i]]
            if ratio < step:
                chosen, step = i, ratio
        lp.counts[WORK] += 2 * left
        variable = candidates[chosen]
        reach = abs(charge[variable]) * (lp.upper[variable] - lp.lower[variable])
        if reach >= excess - FEASIBLE:
            for i in range(left, found):
                flipped = candidates[i]
                move(lp, flipped, lp.upper[flipped] if lp.freedom[flipped] > 0 else lp.lower[flipped])
                lp.freedom[flipped] *= -1
            return variable, max(step, 0.0), 0.0
        excess -= reach
        candidates[chosen], candidates[left - 1] = candidates[left - 1], variable
    return -1, max(step, 0.0), excess


@kernel
def _exchange(lp: Program, place: int, entering: int) -> None:
    """Update the inverse for a new basic variable, whose column is loaded."""
    rows, pivot_row, scale = lp.counts[ROWS], lp.inverse[place], 1 / lp.column[place]
    for row in range(rows):
        pivot_row[row] *= scale
    lp.norms[place] *= scale * scale
    for other in range(rows):
        factor = lp.column[other]
        if other != place and abs(factor) > 1e-12:
            changed, norm = lp.inverse[other], 0.0
            for row in range(rows):
                changed[row] -= factor * pivot_row[row]
                norm += changed[row] * changed[row]
            lp.norms[other] = norm
            lp.counts[WORK] += 8 + rows // 3
    lp.place[lp.basis[place]] = -1
    lp.basis[place], lp.place[entering] = entering, place
    lp.reduced[entering] = lp.freedom[entering] = 0.0


@kernel
def optimise(lp: Program, prices: Prices, cutoff: float, limit: int) -> bool:
    """Pivot until every row holds, and return True. Stop early if the optimum is below `cutoff`.

    Either way `prices.rows` is left with the duals that show it.
    """
    while True:
        place, rows = _most_broken(lp), lp.counts[ROWS]
        if place < 0 or lp.counts[WORK] > limit:
            use_duals(lp, prices)
            return place < 0
        leaving = lp.basis[place]
        sign = 1.0 if lp.value[leaving] > lp.upper[leaving] else -1.0
        target = lp.upper[leaving] if sign > 0 else lp.lower[leaving]
        for row in range(rows):
            weight = lp.inverse[place, row]
            prices.rows[row] = sign * weight if abs(weight) > ZERO else 0.0
        spread(lp, prices)
        entering, step, excess = _ratio_test(lp, prices, abs(lp.value[leaving] - target))
        objective = 0.0
        taken = step if entering >= 0 else 0.0
        for first, last in ((0, rows), (lp.room, lp.counts[END_OF_ARCS])):
            reduced, charge, value = lp.reduced[first:last], prices.charge[first:last], lp.value[first:last]
            for i in range(len(reduced)):
                objective += reduced[i] * value[i]
                reduced[i] += taken * charge[i]
            lp.counts[WORK] += 100 + 2 * len(reduced)
        if entering < 0:
            # Nothing can mend this row, so its price can rise until the bound is as low as we like.
            step += 2 * abs(objective - cutoff) / excess + abs(cutoff)
            for row in range(rows):
                prices.rows[row] = lp.reduced[row] + step * prices.charge[row]
            return False
        change = (lp.value[leaving] - target) / (sign * prices.charge[entering])
        move(lp, entering, lp.value[entering] + change)
        _exchange(lp, place, entering)
        lp.value[leaving], lp.reduced[leaving] = target, sign * step
        lp.freedom[leaving] = 0.0 if lp.lower[leaving] == lp.upper[leaving] else -sign
        if objective < cutoff:
            use_duals(lp, prices)
            return False
