"""Literals and names of a claim that stand where the documents have others.

The encoder accepts a value that it finds anywhere in its premise. So the passage with the other value
competes with those that hold the claim's own: which of them has more of the words around it?
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from sentfuse._check.findings import SURE, Findings, Probe, certainty
from sentfuse._check.search import Evidence, Index
from sentfuse._compare.comparison import NEW
from sentfuse._compare.disagreements import ONE_SLOT, rival_literals
from sentfuse._compare.doubts import is_short_form
from sentfuse._compare.reading import Floats
from sentfuse._compare.wording import Sameness, Wording
from sentfuse._documents.blocks import Kind
from sentfuse._text.lexicon import derivations, synonyms
from sentfuse._text.sentence import Word

# Shares of the words around a value.
_SAME_PLACE, _SAME_CLAIM, _ALL, _MARGIN = 0.5, 0.7, 0.95, 0.1
_COMMON_SENSES = 2


@dataclass(frozen=True, slots=True)
class Change:
    """The claim's `words` stand where `passage` has `theirs`. Unless it is a conflict, both can hold."""

    words: Sequence[int]
    passage: Evidence
    theirs: range
    is_conflict: bool


def changed_values(findings: Findings) -> list[Change]:
    contenders = [
        contender
        for probe in [*findings.alone, *findings.by_clause]
        for rivals, of_a_name in ((_rival_literals(probe), False), (_rival_names(probe, findings), True))
        for theirs, ours in rivals
        if (contender := _contender(findings, probe, theirs, ours, of_a_name=of_a_name))
    ]
    chosen: list[Change] = []
    for _, change in sorted(contenders, key=lambda contender: -contender[0]):
        if all(set(change.words).isdisjoint(other.words) for other in chosen):
            chosen.append(change)
    return chosen


def _contender(
    findings: Findings, probe: Probe, theirs: range, ours: range, *, of_a_name: bool
) -> tuple[float, Change] | None:
    """The change, with the share of the words around it that its passage has."""
    words, passage = [probe.positions[i] for i in ours], probe.owners[theirs[0]]
    if passage is None or probe.owners[theirs[-1]] is not passage:
        return None
    around = _surroundings(findings, words)
    # A value in a lead-in is the value of the items under it.
    readers = [passage, *(found for found in probe.passages if passage in found.lead_ins)]
    share = max(float(around @ _said(findings, found)) for found in readers)
    if probe.support.contradiction >= SURE and probe in findings.alone and not of_a_name:
        share = max(share, float(around @ (probe.support.new < NEW)))
    sure = [other.passages[-1] for other in findings.alone if certainty(other.support) >= SURE]
    own = [
        1.0 if found in sure else float(around @ _said(findings, found))
        for found in _holders(findings, words, of_a_name)
    ]
    if share < max(_SAME_CLAIM if of_a_name else _SAME_PLACE, max(own, default=0) + _MARGIN):
        return None
    is_conflict = share >= _SAME_CLAIM and (probe.contradicts or (share >= _ALL and not of_a_name))
    first = theirs[0] - probe.owners.index(passage)
    return share, Change(words, passage, range(first, first + len(theirs)), is_conflict)


def _rival_literals(probe: Probe) -> Iterator[tuple[range, range]]:
    """A table's row has no grammar to link by, so any of its literals may be the rival."""
    in_a_row = np.array(
        [owner is not None and owner.passage.kind is Kind.TABLE_ROW for owner in probe.owners]
    )
    affinity = probe.support.affinity + np.float32(ONE_SLOT) * in_a_row[:, None]
    pair = Sameness(Wording.of(probe.premise), Wording.of(probe.claim))
    return ((theirs, ours) for _, theirs, ours in rival_literals(pair, affinity))


def _rival_names(probe: Probe, findings: Findings) -> Iterator[tuple[range, range]]:
    """A name that the passages lack, linked to one that the claim lacks."""
    theirs, ours = {word.stem for word in probe.premise}, {word.stem for word in findings.tree.words}
    for i, word in enumerate(probe.claim):
        j = int(probe.support.affinity[:, i].argmax())
        other = probe.premise[j]
        are_rivals = is_name(word) and is_name(other) and word.stem not in theirs and other.stem not in ours
        if are_rivals and probe.support.affinity[j, i] >= ONE_SLOT:
            is_short = is_short_form(probe.claim, i, probe.premise, j)
            if not (is_short or _are_known_as_one(word, other, findings.index)):
                yield range(j, j + 1), range(i, i + 1)


def is_name(word: Word) -> bool:
    return word.pos == "PROPN" and word.text[0].isupper()


def _are_known_as_one(word: Word, other: Word, index: Index) -> bool:
    """A synonym, or two words that the documents write as one name. A near spelling may be another name."""
    related = synonyms(word.norm, "NOUN", _COMMON_SENSES) | derivations(word.norm, _COMMON_SENSES)
    return other.norm in related or index.stand_together(word, other)


def _surroundings(findings: Findings, value: Sequence[int]) -> Floats:
    """The weights of its clause's other words, lower the further they are from the value. They sum to 1."""
    tree = findings.tree
    above = {value[-1], *tree.ancestors(value[-1])}
    steps = np.array([len(above ^ {i, *tree.ancestors(i)}) for i in range(len(tree))])
    weights = findings.weights / np.maximum(steps, 1)
    clause = next((probe.positions for probe in findings.by_clause if value[0] in probe.positions), None)
    weights *= [i not in value and (clause is None or i in clause) for i in range(len(tree))]
    return np.asarray(weights / (weights.sum() or 1), np.float32)


def _said(findings: Findings, passage: Evidence) -> np.ndarray:
    """For each word of the claim, whether the passage or its context has it or says it."""
    has = findings.has_words(passage)
    says = np.any([findings.said.get(found, has) for found in passage.in_context()], axis=0)
    # The comparer links any two names in one slot.
    return np.asarray(has | (says & [not word.text[0].isupper() for word in findings.tree.words]))


def _holders(findings: Findings, value: Sequence[int], of_a_name: bool) -> Iterator[Evidence]:
    claim = Wording.of(findings.tree.words)
    for passage in findings.said:
        words = [word for found in passage.in_context() for word in found.tree.words]
        if of_a_name:
            holds = findings.tree.words[value[0]].stem in {word.stem for word in words}
        else:
            holds = not Sameness(Wording.of(words), claim).unmatched[1][list(value)].any()
        if holds:
            yield passage
