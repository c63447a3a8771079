"""Fitting what each feature costs a candidate in a reader's eyes."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import lsq_linear

from sentfuse._models.default import scrutiny
from sentfuse._training.readers.readings import Read

# What passing each test is worth, in the units of the overlap that the forests predict. A broken or untrue
# sentence must cost more than a repeat. `pairs/README.md` explains the letters.
WORTH = {
    "union": {"G": 0.3, "F": 0.3, "C": 0.2, "N": 0.1, "U": 0.12},
    "intersection": {"G": 0.2, "F": 0.2, "C": 0.12, "N": 0.05, "U": 0.08},
}
_RIDGE = 30.0


def _rows(read: Sequence[Read]) -> NDArray[np.float64]:
    return np.array([[*item.features, *(item.doubts or ())] for item in read])


def fit(read: Sequence[Read]) -> NDArray[np.float64]:
    """A charge for each feature and each doubt. Only differences within a group count."""
    groups = np.array([item.group for item in read])
    shortfall = np.array(
        [item.overlap - sum(WORTH[item.mode][test] for test in item.passed) for item in read]
    )
    table = np.column_stack([_rows(read), shortfall])
    for group in np.unique(groups):
        table[groups == group] -= table[groups == group].mean(axis=0)
    spread = table[:, :-1].std(axis=0).clip(1e-3)
    width = len(spread)
    lowest = [-np.inf] * (width - len(scrutiny.NAMES)) + [0] * len(scrutiny.NAMES)
    design = np.vstack([table[:, :-1] / spread, np.sqrt(_RIDGE) * np.eye(width)])
    fitted = lsq_linear(design, np.concatenate([table[:, -1], np.zeros(width)]), (lowest, np.inf))
    return np.asarray(fitted.x / spread)


def chosen(read: Sequence[Read], charges: NDArray[np.float64]) -> list[Read]:
    """The best candidate of each group."""
    scores = np.array([item.overlap for item in read]) - _rows(read) @ charges
    return list({read[i].group: read[i] for i in np.argsort(scores, kind="stable")}.values())
