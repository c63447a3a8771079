"""Fitting what each feature costs a candidate in a reader's eyes."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import lsq_linear

from sentfuse._models.default import scrutiny
from sentfuse._models.default.intersection import evidence as intersection
from sentfuse._models.default.ranking import FEATURES
from sentfuse._models.default.union import evidence as union
from sentfuse._training.readers.readings import Read

# What passing each test is worth, in the units of the overlap that the forests predict. A broken or untrue
# sentence must cost more than a repeat. `pairs/README.md` explains the letters.
WORTH = {
    "union": {"G": 0.35, "F": 0.4, "C": 0.2, "N": 0.12, "U": 0.2},
    "intersection": {"G": 0.3, "F": 0.3, "C": 0.25, "N": 0.05, "U": 0.15},
}
_RIDGE = 30.0
# Features move together, so a free fit can reward a fault, which misleads on text unlike the readings'.
_FAULTS = frozenset([*intersection.FAULTS, *union.FAULTS, *scrutiny.NAMES])


def _rows(read: Sequence[Read]) -> NDArray[np.float64]:
    return np.array([[*item.features, *(item.doubts or ())] for item in read])


def fit(read: Sequence[Read]) -> NDArray[np.float64]:
    """A charge for each feature and each doubt. Only differences within a group count."""
    groups = np.array([item.group for item in read])
    shortfall = np.array([-sum(WORTH[item.mode].get(test, 0) for test in item.passed) for item in read])
    table = np.column_stack([_rows(read), shortfall])
    for group in np.unique(groups):
        table[groups == group] -= table[groups == group].mean(axis=0)
    spread = table[:, :-1].std(axis=0).clip(1e-3)
    width = len(spread)
    lowest = [0 if name in _FAULTS else -np.inf for name in (*FEATURES[read[0].mode], *scrutiny.NAMES)]
    design = np.vstack([table[:, :-1] / spread, np.sqrt(_RIDGE) * np.eye(width)])
    fitted = lsq_linear(design, np.concatenate([table[:, -1], np.zeros(width)]), (lowest, np.inf))
    return np.asarray(fitted.x / spread)


def chosen(read: Sequence[Read], charges: NDArray[np.float64]) -> list[Read]:
    """The best candidate of each group."""
    scores = np.array([item.overlap for item in read]) - _rows(read) @ charges
    return list({read[i].group: read[i] for i in np.argsort(scores, kind="stable")}.values())
