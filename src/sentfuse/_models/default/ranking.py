"""Scoring candidates: a learned guess at their overlap with a person's fusion, less what readers mind.

Overlap rewards copying and forgives a lost or repeated fact, so each feature also has a charge, which is
fitted to readings. The judge then reads the best few, and they are scored again with its doubts.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Generic, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from sentfuse._compare.unsaid import loss_threshold
from sentfuse._models.default import scrutiny
from sentfuse._models.default.compared_group import ComparedGroup
from sentfuse._models.default.editor.editing import Belief, Editing
from sentfuse._models.default.forest import Forest
from sentfuse._models.default.intersection import evidence as intersection
from sentfuse._models.default.intersection import word_features
from sentfuse._models.default.intersection.candidates import Candidate, Chances
from sentfuse._models.default.judge.verdicts import Doubts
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
FORESTS = {"union": "union", "intersection": "intersection", "strict": "intersection"}
"""For each aim, which has charges of its own, the forest that it starts from."""
BELIEFS = tuple(f"editor: {name.replace('_', ' ')}" for name in Belief._fields)
DOUBTS = tuple(f"doubt about {name}" for name in Doubts._fields)
CHARGES = SHIPPED / "charges.json"

# A merge that is this far past what the gate allows is not worth a pass of the encoder.
_SURELY_LOST = 0.2
_MOST_LOSSES = 4
# With doubts this small, the judge need not read the rest.
_SETTLED = 0.3
# Few candidates pay less than this for their doubts.
_USUAL_DOUBTS = 0.14
_UNJUDGED = 0.05
_SURE_REPEAT = 0.8
_MOST_EXPLAINED = 8

Item = TypeVar("Item", Merge, Candidate)
Floats = NDArray[np.float64]


class _Search(NamedTuple):
    """How the judge looks for sound candidates."""

    aim: str
    wanted: int
    most_read: int
    most_doubt: float


_PAIR, _ONE_OF_MANY = _Search("union", 3, 4, 0.4), _Search("union", 2, 4, 0.1)
_SHARED, _STRICT = _Search("intersection", 2, 6, 0.4), _Search("strict", 4, 10, 0.5)


@dataclass(frozen=True)
class RankedCandidates(Generic[Item]):
    """Candidates, best first, with their scores and features."""

    items: Sequence[Item]
    scores: Floats
    rows: NDArray[np.float32]
    sound: int
    """How many of the first the judge has vouched for."""
    forest: Forest
    aim: str

    def starting_at(self, rank: int) -> Self:
        items, scores, rows = self.items[rank:], self.scores[rank:], self.rows[rank:]
        return replace(self, items=items, scores=scores, rows=rows, sound=max(self.sound - rank, 0))

    def explanation(self, rank: int) -> list[tuple[str, float]]:
        """What lifted a candidate above the average one."""
        names = charged(self.aim, "first")
        table = np.column_stack([self.rows, [item.belief for item in self.items]])
        excess = table[rank] - table.mean(axis=0)
        effects = -_charges(self.aim, "first") * excess
        effects[: -len(BELIEFS)] += self.forest.contributions(self.rows, rank)
        return [
            (
                f"{names[i]}: {'more' if excess[i] > 0 else 'less'} than rivals",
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
    def judge(i: int) -> Doubts | None:
        return scrutiny.of_intersection(group, found[i], strict=strict)

    rows = intersection.features(group, likely, found)
    return _ranked(forests, _STRICT if strict else _SHARED, found, rows, judge)


def rank_unions(
    forests: Mapping[str, Forest], editing: Editing, found: list[Merge], *, is_alone: bool
) -> RankedCandidates[Merge]:
    """Risks add up over many merges, so each of them is allowed less doubt than one that is alone."""
    found = [
        merge for merge in found if merge.losses.surest < loss_threshold(len(merge.donor)) + _SURELY_LOST
    ] or found
    rows, search = union.features(found), _PAIR if is_alone else _ONE_OF_MANY
    ranked = _ranked(forests, search, found, rows, lambda i: scrutiny.of_merge(editing, found[i]))
    # The gate sees only the last of several merges, and could mend a loss only by adding a whole statement.
    sound = (
        rank
        for rank, merge in enumerate(ranked.items)
        if not (scrutiny.loses_a_word(merge) if rank < _MOST_LOSSES else scrutiny.edited_parts(merge))
    )
    return ranked.starting_at(next(sound, 0))


def charged(aim: str, stage: str) -> tuple[str, ...]:
    return *FEATURES[FORESTS[aim]], *BELIEFS, *(DOUBTS if stage == "judged" else ())


@cache
def _charges(aim: str, stage: str) -> Floats:
    table = json.loads(CHARGES.read_text(encoding="utf-8"))[aim][stage]
    return np.array([table[name] for name in charged(aim, stage)])


def _ranked(
    forests: Mapping[str, Forest],
    search: _Search,
    items: list[Item],
    rows: NDArray[np.float32],
    judge: Callable[[int], Doubts | None],
) -> RankedCandidates[Item]:
    aim = search.aim
    forest, beliefs = forests[FORESTS[aim]], [item.belief for item in items]
    overlaps, table = forest.predict(rows), np.column_stack([rows, beliefs])
    scores = np.round(overlaps - table @ _charges(aim, "first"), 6)
    charges = _charges(aim, "judged")
    # What each would score if the judge had no doubt.
    ceilings = overlaps - table @ charges[: -len(DOUBTS)]
    if sound := _sound(search, np.argsort(-scores, kind="stable").tolist(), beliefs, ceilings, judge):
        # The rest keep their order, behind these.
        scores += min(sound.values()) - _UNJUDGED - scores.max()
        scores[list(sound)] = list(sound.values())
    # The editor can write anything, so its candidates count only if the judge vouches for them.
    order = [
        i
        for i in np.argsort(-scores.round(6), kind="stable").tolist()
        if i in sound or beliefs[i].is_by_rules
    ]
    ranked = [items[i] for i in order]
    return RankedCandidates(ranked, scores[order].round(6), rows[order], len(sound), forest, aim)


def _sound(
    search: _Search,
    order: list[int],
    beliefs: Sequence[Belief],
    ceilings: Floats,
    judge: Callable[[int], Doubts | None],
) -> dict[int, float]:
    """Scores for the sound ones. The judge reads until it has enough, and then the best by the rules."""
    charges, is_strict = _charges(search.aim, "judged")[-len(DOUBTS) :], search.aim == "strict"
    safest = [i for i in order if beliefs[i].is_by_rules][:1]
    found: dict[int, float] = {}
    hopeful = 0
    for i in dict.fromkeys([*order[: search.most_read], *safest]):
        is_beaten = ceilings[i] - _USUAL_DOUBTS < max(found.values(), default=-np.inf) and not is_strict
        if is_beaten or (hopeful >= search.wanted and i not in safest) or (doubts := judge(i)) is None:
            continue
        if _is_sound(doubts, beliefs[i], search.most_doubt):
            found[i] = ceilings[i] - charges @ doubts
            excess = doubts.strictness * is_strict
            hopeful += excess < search.most_doubt
            if max(doubts.use, excess) < _SETTLED:
                break
    return found


def _is_sound(doubts: Doubts, belief: Belief, most_doubt: float) -> bool:
    """The rules answer for their own meaning. An edit that still repeats is no better than their join."""
    is_good_edit = doubts.faithfulness < most_doubt and doubts.repeats < _SURE_REPEAT
    return doubts.grammar < most_doubt and (belief.is_by_rules or is_good_edit)
