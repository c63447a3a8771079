"""Checking one text's sentences against an index of others."""

from collections.abc import Iterable, Iterator

from sentfuse._check.changes import changes
from sentfuse._check.claims import Claim, claim_of, resolved
from sentfuse._check.findings import investigate
from sentfuse._check.judging import Judgement, judge
from sentfuse._check.scorer import shipped
from sentfuse._check.search import Evidence, Index
from sentfuse._compare.comparer import are_equal
from sentfuse._documents.passages import Passage
from sentfuse._text.tree import Tree

_COPIES_SOUGHT = 3


def judged(passages: Iterable[Passage], index: Index) -> Iterator[tuple[Passage, Claim, Judgement]]:
    """A sentence with a pronoun is judged as the reading of it that fares best."""
    before: Claim | None = None
    follows_copy: Evidence | None = None
    for passage in passages:
        claim = claim_of(passage)
        readings = list(resolved(claim, passage, before.tree if before else None)) or [claim]
        copy = _copy(claim.tree, index, after=follows_copy, is_free=readings[0] is claim)
        if copy:
            before, judgement = readings[0], Judgement("supported", 1.0, copy.in_context())
        else:
            before, judgement = _best(readings, index)
        follows_copy = copy
        yield passage, before, judgement


def _copy(tree: Tree, index: Index, *, after: Evidence | None, is_free: bool) -> Evidence | None:
    """A passage with the same words. A pronoun means the same there only after another copy."""
    following = index.passages[after.number + 1 : after.number + 2] if after else []
    others = index.matches(tree.words).passages[:_COPIES_SOUGHT] if is_free and index.passages else []
    return next((p for p in [*following, *others] if are_equal(p.tree.words, tree.words)), None)


def _best(readings: list[Claim], index: Index) -> tuple[Claim, Judgement]:
    if not index.passages:
        return readings[0], Judgement("unsupported", 0.0, doubtful=frozenset(range(len(readings[0].tree))))
    tried = []
    for claim in readings:
        findings = investigate(claim.tree, index)
        tried.append((claim, judge(findings, changes(findings), shipped())))
        if tried[-1][1].verdict == "supported":
            break
    return max(tried, key=lambda pair: pair[1].score)
