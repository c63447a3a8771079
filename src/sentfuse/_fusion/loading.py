"""From a model's name or path to the strategy that fuses with it."""

import os

from sentfuse._fusion.options import Decoder
from sentfuse._fusion.strategy import Strategy


def load_strategy(model: str | os.PathLike[str], decoder: Decoder) -> Strategy:
    raise NotImplementedError
