"""The paper's linear model: weights that turn a group's words into a problem for the decoder."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from sentfuse._decode.problem import Problem
from sentfuse._models.files import ModelFile
from sentfuse._models.paper import layout
from sentfuse._models.paper.features import Features, Floats, extract_features
from sentfuse._models.paper.graph import Phrase, WordGraph, build_graph
from sentfuse._models.paper.support import NO_GROUP, support_groups
from sentfuse._text.language_model import LanguageModel, shipped_language_model
from sentfuse._text.sentence import Sentence, Word

KIND = "paper"
_LANGUAGE_MODEL = "language_model."
_EXPLAINED_FEATURES = 10


@dataclass(frozen=True, slots=True)
class Description:
    """All that the model needs to know of a group, whatever its weights."""

    graph: WordGraph
    features: Features

    def problem(self, weights: Floats, min_words: int | None = None, max_words: int | None = None) -> Problem:
        nodes, arcs = self.features.scores(weights)
        graph = self.graph
        arcs[~graph.allowed] = -np.inf
        return Problem(
            nodes, arcs, graph.groups, graph.required, (), graph.lengths, min_words or 0, max_words
        )


@dataclass(frozen=True, slots=True)
class PaperModel:
    """Without `uses_support` this is the compression baseline: no support features and no constraint 10."""

    weights: Floats = field(default_factory=lambda: np.zeros(layout.SIZE))
    uses_support: bool = True
    own_language_model: LanguageModel | None = None
    training: Mapping[str, Any] = field(default_factory=dict)
    """How it was trained, for the record."""

    def describe(
        self,
        sentences: Sequence[Sentence],
        words: Sequence[Word] | None = None,
        groups: Sequence[int] | None = None,
        phrases: Sequence[Phrase] = (),
    ) -> Description:
        """Describe `words`, or all the words of the sentences. Pass their `groups` if they are known."""
        if words is None:
            words = [word for sentence in sentences for word in sentence.words]
        if not self.uses_support:
            groups = [NO_GROUP] * len(words)
        elif groups is None:
            groups = support_groups(words)
        graph = build_graph(words, groups, phrases)
        language_model = self.own_language_model or shipped_language_model()
        return Description(graph, extract_features(sentences, words, groups, graph, language_model))

    def explain(self, description: Description, path: Sequence[int]) -> list[tuple[str, float]]:
        """The features that add most to the path's score, or take most from it."""
        parts = description.features.of_path(path) * self.weights
        largest = np.argsort(-np.abs(parts), kind="stable")[:_EXPLAINED_FEATURES]
        return [(layout.feature_name(int(i)), float(parts[i])) for i in largest if parts[i]]

    def to_file(self) -> ModelFile:
        arrays = {"weights": self.weights}
        if self.own_language_model:
            tables = self.own_language_model.to_arrays()
            arrays |= {_LANGUAGE_MODEL + name: array for name, array in tables.items()}
        metadata = {"layout": layout.VERSION, "uses_support": self.uses_support, "training": self.training}
        return ModelFile(KIND, metadata, arrays)

    @classmethod
    def from_file(cls, file: ModelFile) -> PaperModel:
        """Raises KeyError, TypeError or ValueError if the contents are not what `to_file` gives."""
        if file.metadata["layout"] != layout.VERSION:
            raise ValueError("its features are those of another version of sentfuse")
        weights = file.arrays["weights"].astype(np.float64)
        if weights.shape != (layout.SIZE,) or not np.isfinite(weights).all():
            raise ValueError(f"its weights are not {layout.SIZE} finite numbers")
        tables = {
            name.removeprefix(_LANGUAGE_MODEL): array
            for name, array in file.arrays.items()
            if name.startswith(_LANGUAGE_MODEL)
        }
        language_model = LanguageModel.from_arrays(tables) if tables else None
        return cls(weights, bool(file.metadata["uses_support"]), language_model, file.metadata["training"])
