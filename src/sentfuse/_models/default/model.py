"""The learned parts of a default-kind model."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sentfuse._models.default.forest import Forest
from sentfuse._models.files import ModelFile

KIND = "default"


@dataclass(frozen=True, slots=True)
class DefaultModel:
    """Forests by name, each with the names of the features that it reads."""

    forests: Mapping[str, Forest]
    features: Mapping[str, Sequence[str]]
    training: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def from_file(cls, file: ModelFile, features: Mapping[str, Sequence[str]]) -> DefaultModel:
        for name, names in features.items():
            if list(file.metadata["features"][name]) != list(names):
                raise ValueError(f"its {name!r} trees read unknown features")
        forests = {
            name: Forest.from_arrays(file.arrays, name, len(names)) for name, names in features.items()
        }
        return cls(forests, features, file.metadata["training"])

    def to_file(self) -> ModelFile:
        metadata = {"features": dict(self.features), "training": dict(self.training)}
        arrays = {key: array for name, f in self.forests.items() for key, array in f.to_arrays(name).items()}
        return ModelFile(KIND, metadata, arrays)
