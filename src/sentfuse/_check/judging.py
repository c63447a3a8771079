"""From what was found about a claim to its verdict."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from sentfuse._check.examining import Examined
from sentfuse._check.features import claim_features, word_features
from sentfuse._check.findings import Findings
from sentfuse._check.scorer import Scorer, probability
from sentfuse._check.search import Evidence
from sentfuse._check.values import Change
from sentfuse._compare.unsaid import unsaid
from sentfuse._documents.blocks import Kind
from sentfuse._results.check import Verdict
from sentfuse._text.normalise import holds_words

SUPPORTED = 0.5
# With a changed value or no evidence, a score is bent to stay below SUPPORTED and keep its order.
_BENT = (0, 0.4, 1), (0, 0.4, 0.49)
# Shares of a claim's content.
_MOSTLY, _WORTH_SHOWING = 0.6, 0.25


@dataclass(frozen=True, slots=True)
class Judgement:
    verdict: Verdict
    score: float
    evidence: Sequence[Evidence] = ()
    doubtful: frozenset[int] = frozenset()
    conflicts: Sequence[Change] = ()


def judge(examined: Examined, scorer: Scorer) -> Judgement:
    findings, changes = examined.findings, examined.changes
    if examined.copy:
        return Judgement("supported", 1.0, examined.copy.in_context())
    if findings is None:
        return Judgement("unsupported", 0.0, doubtful=frozenset(range(len(examined.claim.tree))))
    certain = {*findings.unmatched, *(i for change in changes for i in change.words)}
    conflicts = [change for change in changes if change.is_conflict]
    score = float(probability(scorer.claim, claim_features(findings, changes)))
    weights, evidence = findings.weights, _evidence(findings, changes)
    score = float(np.interp(score, *_BENT)) if certain or not evidence else score
    if score >= SUPPORTED:
        return Judgement("supported", score, evidence)
    doubtful = _doubtful(findings, scorer, certain, is_explained=bool(changes))
    is_mostly_new = weights[list(doubtful)].sum() >= _MOSTLY * weights.sum() or not evidence
    verdict: Verdict = "contradicted" if conflicts else "unsupported" if is_mostly_new else "partly_supported"
    return Judgement(verdict, score, evidence, frozenset(doubtful), conflicts)


def _doubtful(findings: Findings, scorer: Scorer, certain: set[int], *, is_explained: bool) -> set[int]:
    """At least one word. A change makes its neighbours look new, so beside one only absent words count."""
    words, is_content = findings.tree.words, findings.weights > 0
    chances = np.where(is_content, probability(scorer.word, word_features(findings)), findings.new)
    chances *= [holds_words(word.text) and i not in findings.excused for i, word in enumerate(words)]
    chances *= findings.absent | (not is_explained)
    marked = certain | unsaid(words, chances) or {int(chances.argmax())}
    # Small words between two marks are marked too, so that "free of charge" is one.
    gaps = [range(a + 1, b) for a, b in pairwise(sorted(marked))]
    return marked.union(*(gap for gap in gaps if not any(is_content[i] or words[i].is_punct for i in gap)))


def _evidence(findings: Findings, changes: Sequence[Change]) -> list[Evidence]:
    """The fewest passages that have the claim's words, each in its context, and any that it alters."""
    # The encoder reads much into a bare heading, so one cannot stand in for words that are found nowhere.
    shares_a_word = findings.matches.shares.any()
    for probe in findings.alone:
        if probe.entails and (shares_a_word or probe.passages[-1].passage.kind is not Kind.HEADING):
            return list(probe.passages)
    if not shares_a_word:
        return []
    said, weights = findings.said, findings.weights
    chosen = [change.passage for change in changes]
    open_weights = weights.copy()
    open_weights[[i for change in changes for i in change.words]] = 0
    while True:
        for passage in chosen:
            open_weights[said[passage] | findings.has_words(passage)] = 0
        best = max(said, key=lambda passage: open_weights @ said[passage])
        if open_weights @ said[best] <= 0:
            break
        chosen.append(best)
    if weights.sum() - open_weights.sum() < _WORTH_SHOWING * weights.sum() and not changes:
        return []
    return sorted({found for passage in chosen for found in passage.in_context()}, key=lambda p: p.number)
