"""Scoring candidates: a learned guess at their overlap with a person's fusion, less what readers mind.

Overlap rewards copying and forgives a lost or repeated fact, so each feature also has a charge, which is
fitted to readings. The best few candidates then pay for the doubts that `scrutiny` finds.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from sentfuse._compare.unsaid import loss_threshold
from sentfuse._models.default import scrutiny
from sentfuse._models.default.compared_group import ComparedGroup
from sentfuse._models.default.forest import Forest
from sentfuse._models.default.intersection import evidence as intersection
from sentfuse._models.default.intersection import word_features
from sentfuse._models.default.intersection.candidates import Candidate, Chances
from sentfuse._models.default.union import evidence as union
from sentfuse._models.default.union.candidates import Merge
from sentfuse._models.files import SHIPPED
from sentfuse._text.sentence import Word

FEATURES = {
    "word": word_features.NAMES,
    "pair": word_features.NAMES,
    "intersection": intersection.NAMES,
    "union": union.NAMES,
}
CHARGES = SHIPPED / "charges.json"

# A strict intersection is the one that says most while every input says all of it.
_STRICT_CHARGE = 0.3
# A merge that is this far past what the gate allows is not worth a pass of the encoder.
_SURELY_LOST = 0.2
_SURELY_BROKEN = 0.6
_MOST_SCRUTINISED = 3
_UNKNOWN_DOUBTS = 0.05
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
        charges = _charges(self.name, FEATURES[self.name])
        effects = self.forest.contributions(self.rows, rank) - charges * excess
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
    rows = intersection.features(group, likely, found)
    scores = _scores(forests, "intersection", rows)
    scores -= [_STRICT_CHARGE * candidate.unsaid[-1] * strict for candidate in found]

    def scrutinise(i: int) -> scrutiny.Doubts | None:
        doubts = scrutiny.of_intersection(group, found[i])
        return doubts if doubts[0] < _SURELY_BROKEN else None

    doubts = _doubts("intersection", scores, scrutinise, free=[])
    return _ranked(forests, "intersection", found, rows, scores, doubts)


def rank_unions(forests: Mapping[str, Forest], found: list[Merge]) -> RankedCandidates[Merge]:
    found = [
        merge for merge in found if merge.losses.surest < loss_threshold(len(merge.donor)) + _SURELY_LOST
    ] or found
    rows = union.features(found)
    scores = _scores(forests, "union", rows)
    whole = [i for i, merge in enumerate(found) if not scrutiny.edited_parts(merge)]
    doubts = _doubts("union", scores, lambda i: scrutiny.of_merge(found[i]), free=whole)
    return _ranked(forests, "union", found, rows, scores, doubts)


@cache
def _charges(mode: str, names: tuple[str, ...]) -> NDArray[np.float64]:
    table = json.loads(CHARGES.read_text(encoding="utf-8"))[mode]
    return np.array([table.get(name, 0.0) for name in names])


def _scores(forests: Mapping[str, Forest], mode: str, rows: NDArray[np.float32]) -> NDArray[np.float64]:
    return np.round(forests[mode].predict(rows) - rows @ _charges(mode, FEATURES[mode]), 6)


def _doubts(
    mode: str,
    scores: NDArray[np.float64],
    scrutinise: Callable[[int], scrutiny.Doubts | None],
    free: Sequence[int],
) -> dict[int, float]:
    """What the best candidates pay, until no other can win. Those of `free` need no pass of the encoder."""
    paid = dict.fromkeys(free, 0.0)
    waiting = [i for i in np.argsort(-scores, kind="stable").tolist() if i not in paid]
    for i in waiting[:_MOST_SCRUTINISED]:
        if any(scores[k] - charge >= scores[i] for k, charge in paid.items()):
            break
        doubts = scrutinise(i)
        paid[i] = np.inf if doubts is None else round(float(_charges(mode, scrutiny.NAMES) @ doubts), 6)
    return paid


def _ranked(
    forests: Mapping[str, Forest],
    mode: str,
    items: list[Item],
    rows: NDArray[np.float32],
    scores: NDArray[np.float64],
    paid: Mapping[int, float],
) -> RankedCandidates[Item]:
    """A candidate that was not scrutinised pays enough to stay behind the best one that was."""
    sound = {i: scores[i] - charge for i, charge in paid.items() if charge < np.inf}
    others = [i for i in range(len(items)) if i not in paid]
    lead = max((scores[i] for i in others), default=0.0) - max(sound.values(), default=np.inf)
    final = sound | {i: scores[i] - max(lead, 0.0) - _UNKNOWN_DOUBTS for i in others}
    final = final or dict(enumerate(scores))
    order = sorted(final, key=lambda i: -final[i])
    ranked = np.round([final[i] for i in order], 6)
    return RankedCandidates([items[i] for i in order], ranked, rows[order], forests[mode], mode)
