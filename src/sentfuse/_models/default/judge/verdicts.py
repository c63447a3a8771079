"""Running the judge."""

from typing import NamedTuple

import numpy as np

from sentfuse._compare.encoder import shipped_network
from sentfuse._models.default.judge.exhibit import Encoded, exhibit
from sentfuse._models.files import SHIPPED

JUDGE = SHIPPED / "judge.onnx"


class Doubts(NamedTuple):
    """The chance that a reader would fail the candidate on each test."""

    grammar: float
    faithfulness: float
    content: float
    repeats: float
    strictness: float
    use: float


def doubts(candidate: Encoded) -> Doubts:
    inputs = {name: array[None] for name, array in exhibit(candidate)._asdict().items()}
    odds = shipped_network(JUDGE).run(None, inputs)[0][0]
    return Doubts(*(0.5 + 0.5 * np.tanh(odds / 2)).tolist())
