"""All that is learnt about a text's sentences before they are scored. The encoder's work is done here."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from sentfuse._check.changes import changes
from sentfuse._check.claims import Claim, claim_of, resolved, under
from sentfuse._check.findings import Findings, investigate
from sentfuse._check.search import Evidence, Index, label
from sentfuse._check.values import Change
from sentfuse._compare.comparer import are_equal
from sentfuse._documents.blocks import Kind
from sentfuse._documents.passages import Passage
from sentfuse._text.tree import Tree

_COPIES_SOUGHT = 3


@dataclass(frozen=True, slots=True)
class Examined:
    """It has no `findings` if it has a `copy` in the documents, or if they are empty."""

    passage: Passage
    claim: Claim
    copy: Evidence | None = None
    findings: Findings | None = None
    changes: Sequence[Change] = ()


def examined(passages: Iterable[Passage], index: Index) -> Iterator[Examined]:
    last: Examined | None = None
    for passage in passages:
        claim = claim_of(passage)
        readings = list(resolved(claim, passage, last.claim.tree)) if last else []
        copy = _copy(claim.tree, index, after=last.copy if last else None, is_free=not readings)
        if lead_in := _telling_lead_in(passage, index):
            is_under_it = copy and label(lead_in) in [label(found.passage) for found in copy.lead_ins]
            copy, readings = copy if is_under_it else None, readings or [under(lead_in, passage)]
        readings = readings or [claim]
        if copy or not index.passages:
            last = Examined(passage, readings[0], copy)
        else:
            claim, findings = _likeliest(readings, index)
            last = Examined(passage, claim, None, findings, changes(findings))
        yield last


def _telling_lead_in(passage: Passage, index: Index) -> Passage | None:
    """One that the documents use too, such as "Removed". Any other may be only the writer's own label."""
    is_item = passage.kind in (Kind.LIST_ITEM, Kind.STEP) and passage.headings
    return passage.headings[-1] if is_item and index.has_a_list_under(passage.headings[-1]) else None


def _copy(tree: Tree, index: Index, *, after: Evidence | None, is_free: bool) -> Evidence | None:
    """A passage with the same words. A pronoun means the same there only after another copy."""
    following = index.passages[after.number + 1 : after.number + 2] if after else []
    others = index.matches(tree.words).passages[:_COPIES_SOUGHT] if is_free and index.passages else []
    return next((p for p in [*following, *others] if are_equal(p.tree.words, tree.words)), None)


def _likeliest(readings: Sequence[Claim], index: Index) -> tuple[Claim, Findings]:
    """The first reading of a pronoun that the documents entail, or else the first of all."""
    tried = []
    for claim in readings:
        tried.append((claim, findings := investigate(claim.tree, index)))
        if any(probe.entails for probe in findings.whole):
            return claim, findings
    return tried[0]
