"""The paper's integer linear program (equations 3 to 10), solved by HiGHS. The reference decoder."""

from collections.abc import Sequence
from dataclasses import dataclass

import highspy
import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import coo_array

from sentfuse._decode.problem import Path, Problem, Solution

_INFEASIBLE = (highspy.HighsModelStatus.kInfeasible, highspy.HighsModelStatus.kUnboundedOrInfeasible)


@dataclass(frozen=True, slots=True)
class Relaxation:
    """The optimum of the linear program: how much of each node and arc it uses, shaped like the scores."""

    nodes: NDArray[np.float64]
    arcs: NDArray[np.float64]
    score: float


def solve_ilp(problem: Problem, k: int = 1) -> Solution:
    """The k best paths. Each one found is cut off before the next solve."""
    program = _Program(problem, integral=True)
    paths: list[Path] = []
    while len(paths) < k and (values := program.run()) is not None:
        chosen = np.flatnonzero(values[program.arcs] > 0.5)
        successor = dict(zip(program.tails[chosen].tolist(), program.heads[chosen].tolist(), strict=True))
        nodes = [successor[problem.size]]
        while (node := successor[nodes[-1]]) != problem.size:
            nodes.append(node)
        paths.append(Path(tuple(nodes), problem.score(nodes)))
        program.forbid_together(program.arcs[chosen])
    return Solution.proven(paths)


def relax(problem: Problem) -> Relaxation | None:
    """Solve without integrality, as the paper does in training. None if even that is infeasible."""
    program = _Program(problem, integral=False)
    values = program.run()
    if values is None:
        return None
    arcs = np.zeros_like(problem.arc_scores, dtype=np.float64)
    arcs[program.tails, program.heads] = values[program.arcs]
    return Relaxation(values[: problem.size], arcs, float(values @ program.scores))


class _Rows:
    """Collects constraints, a block of rows at a time."""

    def __init__(self) -> None:
        self.lower: list[float] = []
        self.upper: list[float] = []
        self._entries: list[Sequence[NDArray[np.generic]]] = []

    def add(
        self, count: int, lower: float, upper: float, *terms: tuple[ArrayLike, ArrayLike, ArrayLike]
    ) -> None:
        """Each term gives rows within the block, columns and coefficients."""
        for rows, columns, values in terms:
            placed = np.atleast_1d(rows) + len(self.lower)
            self._entries.append(np.broadcast_arrays(placed, np.asarray(columns, dtype=np.int64), values))
        self.lower += [lower] * count
        self.upper += [upper] * count

    def fill(self, lp: highspy.HighsLp) -> None:
        rows, columns, values = (np.concatenate(part) for part in zip(*self._entries, strict=True))
        matrix = coo_array((values, (rows, columns)), shape=(len(self.lower), lp.num_col_)).tocsc()
        matrix.eliminate_zeros()
        lp.num_row_, lp.row_lower_, lp.row_upper_ = len(self.lower), self.lower, self.upper
        lp.a_matrix_.start_, lp.a_matrix_.index_ = matrix.indptr, matrix.indices
        lp.a_matrix_.value_ = matrix.data


class _Program:
    """Columns are the nodes (x), then the allowed arcs (y), then a flow on each arc (gamma)."""

    def __init__(self, problem: Problem, *, integral: bool) -> None:
        n = problem.size
        possible = np.append(problem.node_scores > -np.inf, True)
        allowed = (problem.arc_scores > -np.inf) & possible & possible[:, None]
        np.fill_diagonal(allowed, False)
        self.tails, self.heads = np.nonzero(allowed)
        count = len(self.tails)
        self.arcs = n + np.arange(count)
        node_scores = np.where(possible[:n], problem.node_scores, 0.0)
        self.scores = np.concatenate([node_scores, problem.arc_scores[allowed], np.zeros(count)])

        lp = highspy.HighsLp()
        lp.sense_ = highspy.ObjSense.kMaximize
        lp.num_col_, lp.col_cost_ = len(self.scores), self.scores
        lp.col_lower_ = np.zeros(len(self.scores))  # (5)
        lp.col_upper_ = np.repeat([1.0, n], [n + count, count])
        if integral:
            kinds = highspy.HighsVarType
            lp.integrality_ = [kinds.kInteger] * (n + count) + [kinds.kContinuous] * count
        self._constraints(problem).fill(lp)

        self._highs = highspy.Highs()  # type: ignore[no-untyped-call]
        self._highs.setOptionValue("output_flag", False)
        self._highs.setOptionValue("threads", 1)
        # The default gap would accept a path 0.01% short of the best.
        self._highs.setOptionValue("mip_rel_gap", 0.0)
        self._highs.passModel(lp)

    def _constraints(self, problem: Problem) -> _Rows:
        n, tails, heads, y = problem.size, self.tails, self.heads, self.arcs
        x, gamma, each_arc = np.arange(n), y + len(y), np.arange(len(y))
        leaves, enters = tails < n, heads < n
        consumed = (x, x, -1.0)
        rows = _Rows()
        rows.add(n, 0, 0, (tails[leaves], y[leaves], 1.0), consumed)  # (3)
        rows.add(n, 0, 0, (heads[enters], y[enters], 1.0), consumed)  # (4)
        inflow, outflow = (heads[enters], gamma[enters], 1.0), (tails[leaves], gamma[leaves], -1.0)
        rows.add(n, 0, 0, inflow, outflow, consumed)  # (6)
        rows.add(len(y), -np.inf, 0, (each_arc, gamma, 1.0), (each_arc, y, -float(n)))  # (7)
        rows.add(1, 1, 1, (0, y[~leaves], 1.0))  # (8)
        rows.add(1, 1, 1, (0, y[~enters], 1.0))  # (9)
        for group in problem.groups:
            rows.add(1, -np.inf, 1, (0, np.unique(group), 1.0))  # (10)
        for members in problem.required:
            rows.add(1, 1, np.inf, (0, np.unique(members), 1.0))
        for node, others in problem.implications:
            rows.add(1, 0, np.inf, (0, np.unique(others), 1.0), (0, node, -1.0))
        if problem.min_length > 0 or problem.max_length is not None:
            longest = np.inf if problem.max_length is None else problem.max_length
            rows.add(1, problem.min_length, longest, (0, x, problem.node_lengths()))
        return rows

    def forbid_together(self, columns: NDArray[np.int64]) -> None:
        count = len(columns)
        self._highs.addRow(-np.inf, count - 1, count, columns.astype(np.int32), np.ones(count))

    def run(self) -> NDArray[np.float64] | None:
        """The value of each column at the optimum, or None if there is no solution."""
        if not len(self.arcs):
            return None
        self._highs.run()
        status = self._highs.getModelStatus()
        if status in _INFEASIBLE:
            return None
        if status != highspy.HighsModelStatus.kOptimal:
            raise RuntimeError(f"HiGHS stopped early: {self._highs.modelStatusToString(status)}")
        return np.array(self._highs.getSolution().col_value)
