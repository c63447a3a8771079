"""Whether two systems' scores on the same instances differ by more than chance."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import stats

_DECIMALS = 12  # Rounding error must not break a tie or pass for a difference.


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
    return PValues(float(stats.wilcoxon(differences).pvalue), t_test)
