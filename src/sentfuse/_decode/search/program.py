"""A linear program over arcs that holds only the rows and arcs that have mattered so far.

Each row has a variable for its own value, so the program reads: maximise the score, with every row's sum
minus its variable at zero, and every variable between two finite limits. Then any basis is dual feasible once
each other variable sits at the limit that its reduced score prefers, so rows, arcs and limits can all change
without a fresh start. The basis is small, so its inverse is kept as a plain matrix.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentfuse._decode.search.jit import Floats, Ints, allocator, kernel

ROWS, END_OF_ARCS, WORK = 0, 1, 2
"""Places in `Program.counts`."""
CUT = -1
"""The origin of a row that forbids a detached cycle."""
ZERO = 1e-9
_MOST_ROWS = 1000


class Program(NamedTuple):
    """Variables below `room` belong to the rows, and those from `room` on are arcs."""

    room: int
    counts: Ints
    waiting: Floats
    """The scores of the arcs that are not in the program, and minus infinity for the rest."""
    # A row counts the arcs that enter each node, less those that leave one node or stay inside a set.
    entering: NDArray[np.float32]
    leaving: Ints
    inside: NDArray[np.uint8]
    origin: Ints
    """A rule's number, the number of rules plus a node's for that node's balance, or CUT."""
    row_of: Ints
    """The row of each origin, or -1."""
    # For each place in the basis:
    basis: Ints
    inverse: Floats
    norms: Floats
    column: Floats
    # For each variable:
    tail: Ints
    head: Ints
    lower: Floats
    upper: Floats
    value: Floats
    reduced: Floats
    """The reduced score, which for a row's variable is the row's dual value."""
    freedom: Floats
    """1 if it may rise from its lower limit, -1 if it may fall from its upper, 0 if basic or fixed."""
    place: Ints
    """Its place in the basis, or -1."""


@allocator
def new_program(arcs: Floats, rules: int) -> Program:
    size = len(arcs)
    room = min(2 * size + rules + 32, _MOST_ROWS)
    variables = room + size * min(size, 48)
    waiting = np.empty((size, size))
    for tail in range(size):
        for head in range(size):
            waiting[tail, head] = arcs[tail, head]
    counts, row_of = np.empty(3, np.int64), np.empty(rules + size, np.int64)
    counts[ROWS], counts[END_OF_ARCS], counts[WORK] = 0, room, 4 * size * size
    for origin in range(len(row_of)):
        row_of[origin] = -1
    return Program(
        room,
        counts,
        waiting,
        np.empty((room, size), np.float32),
        np.empty(room, np.int64),
        np.empty((room, size), np.uint8),
        np.empty(room, np.int64),
        row_of,
        np.empty(room, np.int64),
        np.empty((room, room)),
        np.empty(room),
        np.empty(room),
        np.empty(variables, np.int64),
        np.empty(variables, np.int64),
        np.empty(variables),
        np.empty(variables),
        np.empty(variables),
        np.empty(variables),
        np.empty(variables),
        np.empty(variables, np.int64),
    )


@kernel
def _coefficient(lp: Program, row: int, tail: int, head: int) -> float:
    stays = lp.inside[row, tail] & lp.inside[row, head]
    return float(lp.entering[row, head] - (lp.leaving[row] == tail) - stays)


@kernel
def load_column(lp: Program, variable: int) -> None:
    """Set `lp.column` to how fast each basic variable falls as this one rises."""
    rows = lp.counts[ROWS]
    for place in range(rows):
        lp.column[place] = -lp.inverse[place, variable] if variable < lp.room else 0.0
    if variable >= lp.room:
        for row in range(rows):
            weight = _coefficient(lp, row, lp.tail[variable], lp.head[variable])
            if weight != 0:
                for place in range(rows):
                    lp.column[place] += weight * lp.inverse[place, row]
                lp.counts[WORK] += rows
    lp.counts[WORK] += 4 * rows


@kernel
def move(lp: Program, variable: int, value: float) -> None:
    """Move a variable outside the basis, and the basic ones with it."""
    change = value - lp.value[variable]
    load_column(lp, variable)
    lp.value[variable] = value
    for place in range(lp.counts[ROWS]):
        lp.value[lp.basis[place]] -= change * lp.column[place]


@kernel
def set_limits(lp: Program, variable: int, lower: float, upper: float) -> None:
    lp.lower[variable], lp.upper[variable] = lower, upper
    if lp.place[variable] < 0:
        high = lp.reduced[variable] > 0
        lp.freedom[variable] = 0.0 if lower == upper else -1.0 if high else 1.0
        value = upper if high else lower
        if value != lp.value[variable]:
            move(lp, variable, value)


@kernel
def add_arc(lp: Program, tail: int, head: int, nudge: float) -> None:
    """Bring in a waiting arc. Its score falls by up to `nudge`, so that ties cannot stall the simplex."""
    arc = lp.counts[END_OF_ARCS]
    lp.counts[END_OF_ARCS] += 1
    reduced = (
        lp.waiting[tail, head] - nudge * ((tail * 7919 + head * 104729 + tail * head * 31) % 1009) / 1009
    )
    for row in range(lp.counts[ROWS]):
        if lp.reduced[row] != 0:
            reduced -= lp.reduced[row] * _coefficient(lp, row, tail, head)
    lp.counts[WORK] += 2 * lp.counts[ROWS]
    lp.waiting[tail, head] = -np.inf
    lp.tail[arc], lp.head[arc], lp.reduced[arc], lp.value[arc], lp.place[arc] = tail, head, reduced, 0.0, -1
    set_limits(lp, arc, 0.0, 1.0)


@kernel
def blank_row(lp: Program, origin: int) -> int:
    """An empty row for the caller to fill in and pass to `add_row`."""
    row = lp.counts[ROWS]
    for node in range(len(lp.waiting)):
        lp.entering[row, node] = 0
        lp.inside[row, node] = 0
    lp.leaving[row], lp.origin[row] = -1, origin
    return int(row)


@kernel
def add_row(lp: Program, row: int, value: float, lower: float, upper: float) -> None:
    """Add the row, with its own variable in the basis."""
    new = lp.inverse[row]
    for other in range(row):
        new[other] = lp.inverse[other, row] = 0.0
    new[row] = -1.0
    for place in range(row):
        arc = lp.basis[place]
        weight = _coefficient(lp, row, lp.tail[arc], lp.head[arc]) if arc >= lp.room else 0.0
        if weight != 0:
            for other in range(row):
                new[other] += weight * lp.inverse[place, other]
    norm = 1.0
    for other in range(row):
        norm += new[other] * new[other]
    lp.basis[row], lp.place[row], lp.norms[row] = row, row, norm
    lp.value[row], lp.lower[row], lp.upper[row] = value, lower, upper
    lp.reduced[row] = lp.freedom[row] = 0.0
    if lp.origin[row] != CUT:
        lp.row_of[lp.origin[row]] = row
    lp.counts[ROWS] += 1
    lp.counts[WORK] += 8 * row + len(lp.waiting)


@kernel
def _renumber(lp: Program, old: int, new: int) -> None:
    lp.tail[new], lp.head[new], lp.place[new] = lp.tail[old], lp.head[old], lp.place[old]
    lp.lower[new], lp.upper[new], lp.value[new] = lp.lower[old], lp.upper[old], lp.value[old]
    lp.reduced[new], lp.freedom[new] = lp.reduced[old], lp.freedom[old]
    if lp.place[new] >= 0:
        lp.basis[lp.place[new]] = new


@kernel
def drop_idle_rows(lp: Program) -> None:
    """Drop the rows that hold without being enforced. They come back if they are broken again."""
    for row in range(lp.counts[ROWS] - 1, -1, -1):
        place, last = lp.place[row], lp.counts[ROWS] - 1
        if place < 0 or not lp.lower[row] - ZERO <= lp.value[row] <= lp.upper[row] + ZERO:
            continue
        if lp.origin[row] != CUT:
            lp.row_of[lp.origin[row]] = -1
        for other in range(last + 1):
            lp.inverse[place, other] = lp.inverse[last, other]
        lp.basis[place], lp.norms[place] = lp.basis[last], lp.norms[last]
        lp.place[lp.basis[place]] = place
        if row != last:
            for other in range(last):
                lp.inverse[other, row] = lp.inverse[other, last]
            for node in range(len(lp.waiting)):
                lp.entering[row, node] = lp.entering[last, node]
                lp.inside[row, node] = lp.inside[last, node]
            lp.leaving[row], lp.origin[row] = lp.leaving[last], lp.origin[last]
            if lp.origin[row] != CUT:
                lp.row_of[lp.origin[row]] = row
            _renumber(lp, last, row)
        lp.counts[ROWS] = last
        lp.counts[WORK] += 3 * last + len(lp.waiting)


@kernel
def drop_poor_arcs(lp: Program, arcs: Floats, worst: float) -> None:
    """Send unused arcs with a reduced score below `worst` back to wait."""
    lp.counts[WORK] += 2 * (lp.counts[END_OF_ARCS] - lp.room)
    for arc in range(lp.counts[END_OF_ARCS] - 1, lp.room - 1, -1):
        if lp.freedom[arc] > 0 and lp.reduced[arc] < worst:
            lp.waiting[lp.tail[arc], lp.head[arc]] = arcs[lp.tail[arc], lp.head[arc]]
            lp.counts[END_OF_ARCS] -= 1
            _renumber(lp, lp.counts[END_OF_ARCS], arc)
