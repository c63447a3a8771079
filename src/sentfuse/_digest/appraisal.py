"""What each sentence is worth to a reader, whether it can stand alone, and whether it could open a digest.

All three are logistic regressions over its embedding and its cues.
scripts/fit_appraiser.py fits them.
"""

import json
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from sentfuse._compare.embeddings import missing_embeddings
from sentfuse._digest.cues import Cues, cues_of
from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.features import Array, is_a_heap
from sentfuse._digest.neighbours import Neighbours
from sentfuse._documents.blocks import Kind

WEIGHTS = Path(__file__).parent.parent / "_data" / "appraiser.json"
_NO_PROSE = (Kind.CODE, Kind.TABLE_ROW)


@dataclass(frozen=True, slots=True)
class Appraisal:
    worth: float
    """From 0 for a greeting or an advert to 1 for a fact that any digest must have."""
    leaning: float
    """The chance that a reader would not understand it without its context."""
    opening: float
    """The chance that it introduces the subject, so that a digest could begin with it."""


Appraisals = Mapping[Excerpt, Appraisal]
_UNKNOWN = Appraisal(worth=0.9, leaning=0.0, opening=0.1)


@dataclass(frozen=True, slots=True)
class Regression:
    bias: float
    embedding: list[float]
    cues: dict[str, float]

    def predict(self, cues: Sequence[Cues], vectors: Array) -> list[float]:
        odds = [sum(self.cues.get(name, 0.0) * size for name, size in found.items()) for found in cues]
        return list(map(float, 1 / (1 + np.exp(-(self.bias + vectors @ self.embedding + odds)))))


def appraise(
    documents: Sequence[Sequence[Excerpt]], neighbours: Neighbours, foreign: Container[int]
) -> Appraisals:
    """The labelled sets hold no code, other languages or heaps, and few tables, so the models skip those."""
    passages = [passage for document in documents for passage in document]
    vectors = np.array(list(map(neighbours.vector, passages)))
    cues = list(cues_of(passages, vectors))
    # The vectors that stand in for embeddings lie in another space.
    known = np.zeros_like(vectors) if missing_embeddings() else vectors
    predictions = (_regressions()[name].predict(cues, known) for name in ("worth", "leaning", "opening"))
    unknown = {n for n, document in enumerate(documents) if n in foreign or is_a_heap(document)}
    return {
        passage: _UNKNOWN
        if passage.kind in _NO_PROSE or passage.document in unknown
        else Appraisal(*predicted)
        for passage, *predicted in zip(passages, *predictions, strict=True)
    }


@cache
def _regressions() -> dict[str, Regression]:
    return {name: Regression(**fields) for name, fields in json.loads(WEIGHTS.read_bytes())["models"].items()}
