"""From what was found about a claim to its verdict."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sentfuse._check.changes import Change
from sentfuse._check.features import claim_features, word_features
from sentfuse._check.findings import Findings
from sentfuse._check.scorer import Scorer, probability
from sentfuse._check.search import Evidence
from sentfuse._compare.unsaid import unsaid
from sentfuse._results.check import Verdict
from sentfuse._text.content import weight
from sentfuse._text.normalise import holds_words

SUPPORTED = 0.5
# A score is multiplied by these, which keeps it below SUPPORTED and keeps the order of such claims.
_WITH_A_CHANGE, _WITH_A_CONFLICT = 0.49, 0.2
# Shares of a claim's content.
_MOSTLY, _WORTH_SHOWING = 0.6, 0.25


@dataclass(frozen=True, slots=True)
class Judgement:
    verdict: Verdict
    score: float
    evidence: Sequence[Evidence] = ()
    doubtful: frozenset[int] = frozenset()
    conflicts: Sequence[Change] = ()


def judge(findings: Findings, changes: Sequence[Change], scorer: Scorer) -> Judgement:
    certain = {*findings.unmatched, *(i for change in changes for i in change.words)}
    conflicts = [change for change in changes if change.is_conflict]
    score = float(probability(scorer.claim, claim_features(findings)))
    score *= _WITH_A_CONFLICT if conflicts else _WITH_A_CHANGE if certain else 1
    weights = np.array([weight(word) for word in findings.tree.words])
    evidence = _evidence(findings, weights, changes)
    if score >= SUPPORTED:
        return Judgement("supported", score, evidence or findings.alone[0].passages)
    chances = probability(scorer.word, word_features(findings))
    chances *= [holds_words(word.text) for word in findings.tree.words]
    doubtful = certain | unsaid(findings.tree.words, chances) or {int((chances * (weights > 0)).argmax())}
    is_mostly_new = weights[list(doubtful)].sum() >= _MOSTLY * weights.sum() or not evidence
    verdict: Verdict = "contradicted" if conflicts else "unsupported" if is_mostly_new else "partly_supported"
    return Judgement(verdict, score, evidence, frozenset(doubtful), conflicts)


def _evidence(findings: Findings, weights: np.ndarray, changes: Sequence[Change]) -> list[Evidence]:
    """The fewest passages that have the claim's words, each in its context, and any that it alters."""
    if entailing := next((probe for probe in findings.alone if probe.entails), None):
        return list(entailing.passages)
    said: dict[Evidence, np.ndarray] = {}
    for probe in findings.probes:
        for passage in probe.passages:
            row = said.setdefault(passage, np.zeros(len(weights), bool))
            row[list(probe.positions)] |= probe.says(passage)
    chosen = [change.passage for change in changes]
    open_weights = weights.copy()
    open_weights[[i for change in changes for i in change.words]] = 0
    while True:
        for passage in chosen:
            open_weights[said[passage]] = 0
        best = max(said, key=lambda passage: open_weights @ said[passage])
        if open_weights @ said[best] <= 0:
            break
        chosen.append(best)
    if weights.sum() - open_weights.sum() < _WORTH_SHOWING * weights.sum() and not changes:
        return []
    return sorted({found for passage in chosen for found in passage.in_context()}, key=lambda p: p.number)
