"""Scoring candidates: a learned guess at their overlap with a person's fusion, less what readers mind.

Overlap rewards copying and forgives a lost or repeated fact, so those are charged by hand-set amounts.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from sentfuse._compare.unsaid import loss_threshold
from sentfuse._models.default.compared_group import ComparedGroup
from sentfuse._models.default.forest import Forest
from sentfuse._models.default.intersection import evidence as intersection
from sentfuse._models.default.intersection import word_features
from sentfuse._models.default.intersection.candidates import Candidate, Chances
from sentfuse._models.default.union import evidence as union
from sentfuse._models.default.union.candidates import Merge
from sentfuse._text.sentence import Word

FEATURES = {
    "word": word_features.NAMES,
    "pair": word_features.NAMES,
    "intersection": intersection.NAMES,
    "union": union.NAMES,
}

_CHARGES = {
    "intersection": {
        "copies its input": 0.025,
        "content that most inputs lack": 0.04,
        "agreed content left out": 0.01,
        "shared modifiers cut": 0.03,
        "has loose cuts": 0.03,
        "borrowed words": 0.01,
        "is a fragment": 0.15,
        "pronouns without a referent": 0.01,
        "support of the main claim": -0.02,
        "inputs that share the claim": -0.05,
    },
    "union": {
        "content lost": 0.028,
        "share of the content lost": 0.4,
        "names and numbers lost": 0.03,
        "loses a name or number": 0.1,
        "is a needless join": 0.2,
        "hedges lost": 0.1,
        "content restated": 0.01,
        "facts repeated": 0.045,
        "is a join": 0.02,
        "is a plain join": 0.03,
        "grafts": 0.002,
        "forced grafts": 0.01,
    },
}
# A strict intersection is the one that says most while every input says all of it.
_STRICT_CHARGE = 0.3
# A merge that is this far past what the gate allows is not worth a pass of the encoder.
_SURELY_LOST = 0.2
_MOST_EXPLAINED = 8

Item = TypeVar("Item")


@dataclass(frozen=True)
class RankedCandidates(Generic[Item]):
    """Candidates, best first, with their scores and features."""

    items: Sequence[Item]
    scores: NDArray[np.float64]
    rows: NDArray[np.float32]
    forest: Forest
    name: str

    def explanation(self, rank: int) -> list[tuple[str, float]]:
        """What lifted a candidate above the average one."""
        excess = self.rows[rank] - self.rows.mean(axis=0)
        effects = self.forest.contributions(self.rows, rank) - _charges(self.name) * excess
        return [
            (
                f"{FEATURES[self.name][i]}: {'more' if excess[i] > 0 else 'less'} than rivals",
                round(float(effects[i]), 4),
            )
            for i in np.argsort(-np.abs(effects), kind="stable")[:_MOST_EXPLAINED]
            if abs(effects[i]) >= 1e-4
        ]


def chances(forests: Mapping[str, Forest], words: Sequence[Word], rows: NDArray[np.float32]) -> Chances:
    single, pair = ((1 / (1 + np.exp(-forests[name].predict(rows)))).tolist() for name in ("word", "pair"))
    return Chances(dict(zip(words, single, strict=True)), dict(zip(words, pair, strict=True)))


def rank_intersections(
    forests: Mapping[str, Forest],
    group: ComparedGroup,
    likely: Chances,
    found: list[Candidate],
    *,
    strict: bool,
) -> RankedCandidates[Candidate]:
    extra = [_STRICT_CHARGE * candidate.unsaid[-1] * strict for candidate in found]
    return _ranked(forests, "intersection", found, intersection.features(group, likely, found), extra)


def rank_unions(forests: Mapping[str, Forest], found: list[Merge]) -> RankedCandidates[Merge]:
    found = [
        merge for merge in found if merge.losses.surest < loss_threshold(len(merge.donor)) + _SURELY_LOST
    ] or found
    return _ranked(forests, "union", found, union.features(found), [0.0] * len(found))


def _charges(name: str) -> NDArray[np.float64]:
    return np.array([_CHARGES[name].get(feature, 0.0) for feature in FEATURES[name]])


def _ranked(
    forests: Mapping[str, Forest], name: str, items: list[Item], rows: NDArray[np.float32], extra: list[float]
) -> RankedCandidates[Item]:
    scores = np.round(forests[name].predict(rows) - rows @ _charges(name) - extra, 6)
    order = np.argsort(-scores, kind="stable")
    return RankedCandidates([items[i] for i in order], scores[order], rows[order], forests[name], name)
