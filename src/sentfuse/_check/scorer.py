"""Two logistic regressions: is a claim supported, and is a word of it not?"""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from sentfuse._results.errors import ModelError

FORMAT_VERSION = 1
FILE = Path(__file__).parent.parent / "_data" / "checker.json"


@dataclass(frozen=True, slots=True)
class Scorer:
    """Each maps features to their weights. The thresholds are folded in, so that 0.5 divides yes from no."""

    claim: dict[str, float]
    word: dict[str, float]


def probability(weights: Mapping[str, float], features: Mapping[str, Any]) -> Any:
    """A number, or an array if the features are arrays."""
    return 0.5 + 0.5 * np.tanh(sum(weight * features[name] for name, weight in weights.items()) / 2)


@cache
def shipped() -> Scorer:
    try:
        stored = json.loads(FILE.read_bytes())
        if stored.pop("format_version") != FORMAT_VERSION:
            raise ValueError("it has another format")
        return Scorer(**stored)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ModelError(f"the scorer {FILE} cannot be read ({error}). Reinstall sentfuse.") from error
