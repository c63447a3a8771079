"""Whether two systems' scores on the same instances differ by more than chance."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import stats

_MOST_ENUMERATED = 13
_DECIMALS = 10  # Rounding error must not break a tie or pass for a difference.


class PValues(NamedTuple):
    """Both tests are two-sided."""

    wilcoxon: float
    t_test: float


def compare(first: Sequence[float | None], second: Sequence[float | None]) -> PValues | None:
    """Wilcoxon's signed-rank test and the paired t-test, or None with fewer than two pairs."""
    pairs = [(a, b) for a, b in zip(first, second, strict=True) if a is not None and b is not None]
    if len(pairs) < 2:
        return None
    differences = np.round([a - b for a, b in pairs], _DECIMALS)
    if not differences.any():
        return PValues(1.0, 1.0)
    # With no variance, t is infinite.
    t_test = float(stats.ttest_1samp(differences, 0).pvalue) if np.ptp(differences) else 0.0
    return PValues(_wilcoxon(differences[differences != 0]), t_test)


def _wilcoxon(differences: NDArray[np.float64]) -> float:
    if len(differences) > _MOST_ENUMERATED:
        return float(stats.wilcoxon(differences).pvalue)
    # SciPy tries every assignment of signs here too, but takes seconds over it.
    ranks = stats.rankdata(abs(differences))
    sums = np.zeros(1)
    for rank in ranks:
        sums = np.concatenate([sums + rank, sums - rank])
    return float(np.mean(abs(sums) >= abs(ranks @ np.sign(differences))))
