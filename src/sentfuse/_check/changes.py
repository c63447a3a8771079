"""Words of a claim that alter what a passage says. They are marked whatever the claim's score."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from sentfuse._check.findings import Findings, Probe
from sentfuse._check.search import Evidence
from sentfuse._compare.comparer import compare
from sentfuse._compare.comparison import NEW
from sentfuse._compare.disagreements import ONE_SLOT
from sentfuse._text.content import weight
from sentfuse._text.sentence import Word
from sentfuse._text.tree import Tree

# A passage can alter a claim only if it has this share of the claim's other content.
_SAME_CLAIM = 0.5
_MOST_COMPARED = 2
_DOUBTED_NAME = 0.4


@dataclass(frozen=True, slots=True)
class Change:
    """The claim's `words` stand where `passage` has `theirs`. Unless it is a conflict, both can hold."""

    words: Sequence[int]
    passage: Evidence
    theirs: range
    is_conflict: bool


def changes(findings: Findings) -> list[Change]:
    suspects = [probe for probe in [*findings.alone, *findings.by_clause] if not probe.entails]
    suspects.sort(key=lambda probe: -_likeness(probe, findings.tree) - probe.support.contradiction / 4)
    found: list[Change] = []
    for probe in suspects[:_MOST_COMPARED]:
        settled = {i for other in findings.probes if other.entails for i in other.positions}
        settled.update(i for change in found for i in change.words)
        if not settled.issuperset(i for i in probe.positions if weight(findings.tree.words[i])):
            found += [change for change in _changes(probe, findings) if settled.isdisjoint(change.words)]
    return found


def _likeness(probe: Probe, tree: Tree) -> float:
    """The share of the content that the passages say, or have other words in the place of."""
    weights = np.array([weight(tree.words[i]) for i in probe.positions])
    is_met = (probe.support.new < NEW) | (probe.support.affinity.max(axis=0) >= ONE_SLOT)
    return float(weights @ is_met / (weights.sum() or 1))


def _changes(probe: Probe, findings: Findings) -> Iterator[Change]:
    if _likeness(probe, findings.tree) < _SAME_CLAIM:
        return
    passage = max(probe.passages, key=lambda found: probe.links(found).sum())
    part = Tree(findings.tree.link(i) for i in probe.positions)
    comparison = compare(passage.tree, part)
    for odds in comparison.disagreements:
        yield Change([probe.positions[i] for i in odds.other], passage, odds.one, is_conflict=True)
    if comparison.relation in ("conflict", "unrelated"):
        return
    for i, word in enumerate(part.words):
        j = int(comparison.affinity[:, i].argmax())
        are_new = min(comparison.new[0][j], comparison.new[1][i]) >= _DOUBTED_NAME
        if are_new and comparison.affinity[j, i] >= ONE_SLOT and _are_of_a_kind(word, passage.tree.words[j]):
            yield Change([probe.positions[i]], passage, range(j, j + 1), is_conflict=False)


def _are_of_a_kind(one: Word, other: Word) -> bool:
    return one.pos == other.pos and one.pos in ("PROPN", "NUM") and one.stem != other.stem
