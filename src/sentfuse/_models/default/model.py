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
        """A file's features are read by name, so that it keeps working when features are added."""
        forests = {}
        for name, known in features.items():
            stored = file.metadata["features"][name]
            if unknown := [feature for feature in stored if feature not in known]:
                raise ValueError(f"its {name!r} trees read the unknown feature {unknown[0]!r}")
            forest = Forest.from_arrays(file.arrays, name, len(stored))
            forests[name] = forest.reading([known.index(feature) for feature in stored])
        return cls(forests, features, file.metadata["training"])

    def to_file(self) -> ModelFile:
        metadata = {"features": dict(self.features), "training": dict(self.training)}
        arrays = {key: array for name, f in self.forests.items() for key, array in f.to_arrays(name).items()}
        return ModelFile(KIND, metadata, arrays)
