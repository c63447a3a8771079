"""From a model's name or path to the strategy that fuses with it.

numpy and the models' code are imported on first use, so that `import sentfuse` stays quick.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from sentfuse._models.options import Decoder
from sentfuse._models.strategy import Strategy
from sentfuse._results.errors import ModelError

if TYPE_CHECKING:
    from sentfuse._models.files import ModelFile

_SHIPPED_FILES = {"default": "default.model", "paper": "paper.model"}


def _paper(file: ModelFile, decoder: Decoder) -> Strategy:
    from sentfuse._models.paper.model import PaperModel
    from sentfuse._models.paper.strategy import PaperStrategy

    return PaperStrategy(PaperModel.from_file(file), decoder)


def _default(file: ModelFile, decoder: Decoder) -> Strategy:
    from sentfuse._models.default.model import DefaultModel
    from sentfuse._models.default.ranking import FEATURES
    from sentfuse._models.default.strategy import DefaultStrategy

    return DefaultStrategy(DefaultModel.from_file(file, FEATURES), decoder)


_KINDS: dict[str, Callable[[ModelFile, Decoder], Strategy]] = {"default": _default, "paper": _paper}


def load_strategy(model: str | os.PathLike[str], decoder: Decoder) -> Strategy:
    from sentfuse._models.files import SHIPPED, damaged, read_model

    if isinstance(model, str) and model in _SHIPPED_FILES:
        path = SHIPPED / _SHIPPED_FILES[model]
    elif not os.path.exists(path := Path(os.path.expanduser(model))):  # noqa: PTH110, PTH111 - these never raise
        raise ModelError(f"there is no model file at {model}. The shipped models are 'default' and 'paper'.")
    file = read_model(path)
    if file.kind not in _KINDS:
        raise ModelError(f"{path} is of kind {file.kind!r}, which this sentfuse cannot fuse with")
    try:
        return _KINDS[file.kind](file, decoder)
    except (KeyError, TypeError, ValueError) as error:
        raise damaged(path, error) from error
