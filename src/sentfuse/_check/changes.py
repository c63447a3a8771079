"""Words of a claim that alter what a passage says. They are marked whatever the claim's score."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from sentfuse._check.findings import SURE, Findings, Probe
from sentfuse._check.mix_ups import mix_ups
from sentfuse._check.search import Evidence
from sentfuse._check.values import Change, changed_values, is_name
from sentfuse._compare.comparer import compare
from sentfuse._compare.comparison import NEW
from sentfuse._compare.disagreements import ONE_SLOT, swapped
from sentfuse._compare.wording import Sameness, Wording
from sentfuse._text.quantities import is_figure
from sentfuse._text.scope import NEGATIVES
from sentfuse._text.tree import Tree

# A passage can contradict a claim only if it has this share of the claim's content.
_SAME_CLAIM = 0.6
# Among passages that are all alike, a claim that differs in more words is only a further one.
_LONGEST_DENIAL = 3


def changes(findings: Findings) -> list[Change]:
    """Of the first kind that is found. Only the last two cost passes of the encoder."""
    for kind in (changed_values, _swaps, mix_ups, _denials):
        if found := [change for change in kind(findings) if findings.excused.isdisjoint(change.words)]:
            return found
    return []


def _swaps(findings: Findings) -> Iterator[Change]:
    """Two words that have changed places, which the encoder overlooks."""
    passage, claim = findings.matches.passages[0], findings.tree
    pair = Sameness(Wording.of(passage.tree.words), Wording.of(claim.words))
    for theirs, ours in swapped(passage.tree, claim, pair):
        is_value = is_name(claim.words[ours]) or is_figure(claim.words[ours])
        if is_value or not findings.alone[0].entails:
            yield Change([ours], passage, range(theirs, theirs + 1), is_conflict=True)


def _denials(findings: Findings) -> Iterator[Change]:
    """A negation or an opposite, in words that no passage entails."""
    settled = {i for probe in findings.probes if probe.entails for i in probe.positions}
    suspects = [
        probe
        for probe in [*findings.alone, *findings.by_clause]
        if probe.contradicts and not settled.issuperset(probe.positions)
    ]
    probe = max(suspects, key=lambda probe: _likeness(probe, findings), default=None)
    if probe is None or _likeness(probe, findings) < _SAME_CLAIM:
        return
    passage = max(probe.passages, key=lambda found: probe.links(found).sum())
    claim = Tree(map(findings.tree.link, probe.positions))
    unshared = Counter(word.stem for word in claim.words) - Counter(word.stem for word in passage.tree.words)
    if findings.is_among_repeats and unshared.total() > _LONGEST_DENIAL:
        return
    found = compare(passage.tree, claim).disagreements
    if not found and probe.support.contradiction >= SURE and _likeness(probe, findings) >= SURE:
        yield from _negations(passage, claim, probe)
    for odds in found:
        words = [probe.positions[i] for i in odds.other]
        if settled.isdisjoint(words):
            yield Change(words, passage, odds.one, is_conflict=True)


def _negations(passage: Evidence, claim: Tree, probe: Probe) -> Iterator[Change]:
    """The passage has all of the claim's words and one "not" more, which the head can overlook."""
    theirs, ours = ([i for i in range(len(t)) if t.norm(i) in NEGATIVES] for t in (passage.tree, claim))
    if theirs and not ours:
        yield Change(
            [probe.positions[claim.root]], passage, range(theirs[0], theirs[0] + 1), is_conflict=True
        )


def _likeness(probe: Probe, findings: Findings) -> float:
    """The share of the content that the passages say. A word that has a rival there counts half."""
    weights = findings.weights[list(probe.positions)]
    met = np.maximum(probe.support.new < NEW, (probe.support.affinity.max(axis=0) >= ONE_SLOT) / 2)
    return float(weights @ met / (weights.sum() or 1))
