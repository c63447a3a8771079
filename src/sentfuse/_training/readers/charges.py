"""Fitting what each feature costs a candidate in a reader's eyes."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import lsq_linear

from sentfuse._models.default.intersection import evidence as intersection
from sentfuse._models.default.ranking import DOUBTS, charged
from sentfuse._models.default.union import evidence as union
from sentfuse._training.readers.readings import Read

# What passing each test is worth, in the units of the overlap that the forests predict. A broken or untrue
# sentence must cost more than a repeat. `pairs/README.md` explains the letters.
WORTH = {
    "union": {"G": 0.35, "F": 0.4, "C": 0.3, "N": 0.25, "U": 0.2},
    "intersection": {"G": 0.3, "F": 0.3, "C": 0.4, "S": 0.1, "U": 0.15},
    "strict": {"G": 0.3, "F": 0.3, "C": 0.15, "S": 0.5, "U": 0.15},
}
_RIDGE = 100.0
# Features move together, so a free fit can reward a fault, which misleads on text unlike the readings'.
_FAULTS = frozenset([*intersection.FAULTS, *union.FAULTS, *DOUBTS])


def fit(aim: str, stage: str, read: Sequence[Read]) -> dict[str, float]:
    """Only differences within a group count."""
    names = charged(aim, stage)
    groups = np.array([item.group for item in read])
    shortfall = [-sum(WORTH[aim].get(test, 0) for test in item.passed) for item in read]
    table = np.column_stack([[item.evidence[: len(names)] for item in read], shortfall])
    for group in np.unique(groups):
        table[groups == group] -= table[groups == group].mean(axis=0)
    spread = table[:, :-1].std(axis=0).clip(1e-3)
    lowest = [0 if name in _FAULTS else -np.inf for name in names]
    design = np.vstack([table[:, :-1] / spread, np.sqrt(_RIDGE) * np.eye(len(names))])
    fitted = lsq_linear(design, np.concatenate([table[:, -1], np.zeros(len(names))]), (lowest, np.inf))
    return dict(zip(names, (fitted.x / spread).round(5).tolist(), strict=True))
