"""How badly a text reads where it was cut or joined. This needs no pass of its own."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sentfuse._text.sentence import Word


def seams(words: Sequence[Word]) -> NDArray[np.bool_]:
    """For the start, each gap and the end: whether the text may differ there from every input."""
    inner = [a.source < 0 or (a.source, a.index + 1) != (b.source, b.index) for a, b in pairwise(words)]
    return np.array([words[0].index > 0, *inner, True])


def flaws(gaps: NDArray[np.float32], words: Sequence[Word]) -> tuple[float, float]:
    """The chances that a seam breaks the grammar, and that one changes the meaning. `gaps` holds log-odds."""
    odds = np.exp(gaps[seams(words)].clip(max=20)).sum(axis=0)
    broken, misleading = (odds / (1 + odds)).tolist()
    return broken, misleading
