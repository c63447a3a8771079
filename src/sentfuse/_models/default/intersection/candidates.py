"""Candidates for an intersection: shortened clauses whose claim enough inputs make."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sentfuse._models.default.compared_group import ComparedGroup
from sentfuse._models.default.editor.editing import UNEDITED, Belief
from sentfuse._models.default.editor.twins import with_edits
from sentfuse._models.default.intersection.agreement import agreement
from sentfuse._models.default.intersection.edited_cuts import edited_cuts
from sentfuse._models.default.intersection.general_wording import generalised
from sentfuse._models.default.shortening.clauses import (
    by_name_alone,
    frames,
    without_portions,
)
from sentfuse._models.default.shortening.cut_rules import Cut
from sentfuse._models.default.shortening.pruning import Pruner
from sentfuse._models.default.shortening.rough_cuts import IsShared, without_brackets, without_ending
from sentfuse._text.content import weight
from sentfuse._text.pronouns import keeps_antecedents
from sentfuse._text.sentence import Word
from sentfuse._text.tree import Tree

_MOST_FRAMES = 5
_SHORTENINGS = 2
_MOST_EDITED = 4
# A word is worth keeping above this chance. Two levels give both longer and shorter candidates.
_THRESHOLDS = (0.3, 0.55)

Gains = Mapping[Word, float]


@dataclass(frozen=True, slots=True)
class Chances:
    """How likely a person's fusion is to hold each word, and each word right after the one before it."""

    word: Mapping[Word, float]
    pair: Mapping[Word, float]


@dataclass(frozen=True, slots=True)
class Candidate:
    tree: Tree
    statement: int
    sharers: int
    """How many inputs, its own included, make its claim."""
    leaners: int
    """The same, with those that only seem to."""
    unsaid: tuple[float, ...]
    """For each other input, the expected weight of the words that it does not say. The least is first."""
    overstated: bool
    is_loose: bool
    """Whether it needed cuts that may read thinly."""
    belief: Belief = UNEDITED

    @property
    def most_lack(self) -> float:
        """The expected weight that it holds beyond what a bare majority of the inputs says."""
        return self.unsaid[(len(self.unsaid) - 1) // 2]


def shared_candidates(
    group: ComparedGroup, chances: Chances, pruner: Pruner, *, strict: bool, top: int
) -> list[Candidate]:
    inputs = len(group.sentences)
    needed = inputs if strict else inputs // 2 + 1
    agreed = {
        w: weight(w) * (1 if len(sources) >= needed else -4) + 0.01 for w, sources in group.support.items()
    }
    likely = [{word: chance - level for word, chance in chances.word.items()} for level in _THRESHOLDS]
    plans = [(agreed, Cut.SAFE), *((gains, Cut.SAFE) for gains in likely if not strict), (agreed, Cut.LOOSE)]
    found = _candidates(
        group, plans, pruner, max(_SHORTENINGS, top), lambda word: len(group.support.get(word, ())) >= needed
    )
    # A larger group has already spent its time on comparisons.
    most = _MOST_EDITED if strict else 1 + (inputs == 2)
    found = with_edits(found, _edits(group, agreed, needed, pruner, most))
    shared = [c for c in found if c.leaners >= needed]
    is_ruled_out = not any(c.belief.is_by_rules for c in shared)
    if is_ruled_out and not strict and all(found.is_detail for _, _, found in group.disagreements):
        shared = [c for c in found if c.leaners >= max(2, inputs / 2)]
    return [c for c in shared if not c.overstated] or shared


def _candidates(
    group: ComparedGroup, plans: Sequence[tuple[Gains, Cut]], pruner: Pruner, k: int, is_shared: IsShared
) -> list[Candidate]:
    """The k best shortenings of the most promising clauses under each plan."""
    whole = [(a, without_portions(group.trees[a], group.contested)) for a in group.anchors]
    for shorten in (by_name_alone, without_brackets, without_ending):
        whole += [(a, short) for a, tree in whole if (short := shorten(tree, is_shared))]
    clauses = [(a, frame) for a, tree in whole for frame in frames(tree)]
    clauses = [(a, frame) for a, frame in clauses if keeps_antecedents(group.trees[a], frame)]
    clauses.sort(key=lambda entry: -_promise(entry[1], plans[0][0]))
    found: dict[tuple[str, ...], Candidate] = {}
    used = 0
    for a, frame in clauses:
        is_allowed = pruner.demands.are_met(frame) and group.contested.isdisjoint(frame.words)
        trees = [(frame, Cut.SAFE)] * is_allowed + [
            (tree, level)
            for gains, level in plans
            for tree in pruner.prune(frame, gains, k, level, group.contested)
        ]
        for tree, level in trees:
            if _spelling(tree) not in found:
                for version in (tree, generalised(group, a, tree)):
                    if (
                        version
                        and version.length >= min(2, group.trees[a].length)
                        and pruner.demands.are_met(version)
                    ):
                        found.setdefault(_spelling(version), _judged(group, a, version, level))
        used += bool(trees)
        if used == _MOST_FRAMES:
            break
    return list(found.values())


def _edits(group: ComparedGroup, agreed: Gains, needed: int, pruner: Pruner, most: int) -> list[Candidate]:
    """The editor's cuts of the `most` promising statements."""
    return [
        replace(_judged(group, a, tree, Cut.SAFE), belief=belief)
        for a in sorted(group.anchors, key=lambda a: -_promise(group.trees[a], agreed))[:most]
        for (tree,), belief in edited_cuts(group, a, needed)
        if tree.length >= 2 and pruner.demands.are_met(tree)
    ]


def _spelling(tree: Tree) -> tuple[str, ...]:
    return tuple(word.norm for word in tree.words)


def _promise(frame: Tree, gains: Gains) -> float:
    return sum(max(gains.get(word, 0.0), 0.0) for word in frame.words) - 0.01 * len(frame)


def _judged(group: ComparedGroup, a: int, tree: Tree, level: Cut) -> Candidate:
    """An input of several statements is judged by the one that agrees most."""
    verdicts = [(agreement(tree, group.alignment(a, b)), group.sources[b]) for b in group.others(a)]
    verdicts.sort(key=lambda entry: (entry[0].shares, entry[0].leans, -entry[0].unsaid))
    best = {source: verdict for verdict, source in verdicts}.values()
    sharers = sum(verdict.shares for verdict in best)
    return Candidate(
        tree,
        a,
        sharers=1 + sharers,
        leaners=1 + sum(verdict.leans for verdict in best),
        unsaid=tuple(sorted(verdict.unsaid for verdict in best)),
        overstated=2 * sum(verdict.overstated for verdict in best) > sharers,
        is_loose=level == Cut.LOOSE,
    )
