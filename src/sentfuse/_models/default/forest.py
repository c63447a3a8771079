"""Gradient-boosted trees as plain arrays."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, slots=True)
class Forest:
    """Complete binary trees of one depth, a row each, so that all rows walk all trees in step.

    Node n sends a value up to its threshold to node 2n + 1, and any other to 2n + 2.
    """

    features: NDArray[np.int32]
    thresholds: NDArray[np.float32]
    leaves: NDArray[np.float32]

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]], name: str, width: int) -> Forest:
        forest = cls(*(arrays[f"{name}.{field.name}"] for field in fields(cls)))
        trees, splits = forest.features.shape
        is_sound = (
            forest.thresholds.shape == (trees, splits)
            and forest.leaves.shape == (trees, splits + 1)
            and splits & (splits + 1) == 0
            and forest.features.dtype.kind == "i"
            and 0 <= forest.features.min() <= forest.features.max() < width
            and np.isfinite(forest.leaves).all()
        )
        if not is_sound:
            raise ValueError(f"the trees of {name!r} do not fit together")
        return forest

    def reading(self, columns: Sequence[int]) -> Forest:
        """The same trees, for rows that hold feature n in `columns[n]`."""
        return replace(self, features=np.array(columns, np.int32)[self.features])

    def to_arrays(self, name: str) -> dict[str, NDArray[Any]]:
        return {f"{name}.{field.name}": getattr(self, field.name) for field in fields(self)}

    def predict(self, rows: NDArray[np.float32]) -> NDArray[np.float64]:
        trees, splits = self.features.shape
        first_split = np.arange(trees, dtype=np.int32) * splits
        first_value = np.arange(len(rows), dtype=np.int32)[:, None] * rows.shape[1]
        nodes = np.zeros((len(rows), trees), np.int32)
        for _ in range(splits.bit_length()):
            at = nodes + first_split
            nodes = (
                2 * nodes + 1 + (rows.take(self.features.take(at) + first_value) > self.thresholds.take(at))
            )
        reached = self.leaves.take(nodes - splits + np.arange(trees) * (splits + 1))
        return np.asarray(reached.sum(axis=1, dtype=np.float64))

    def contributions(self, rows: NDArray[np.float32], row: int) -> NDArray[np.float64]:
        """For each feature, how far one row's score falls when given that feature's mean."""
        probes = np.repeat(rows[[row]], rows.shape[1], axis=0)
        np.fill_diagonal(probes, rows.mean(axis=0))
        return np.asarray(self.predict(rows[[row]]) - self.predict(probes))
