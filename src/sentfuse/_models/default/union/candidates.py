"""Candidates for the union of two statements, and the evidence that ranks them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sentfuse._models.default.claims import main_verb
from sentfuse._models.default.intersection.candidates import dangling
from sentfuse._models.default.intersection.word_features import spoken
from sentfuse._models.default.union.added_phrases import graft_all, graft_names
from sentfuse._models.default.union.alternatives import offer_alternative
from sentfuse._models.default.union.coreference import pair_fillers, pair_main_verbs
from sentfuse._models.default.union.growing_union import GrowingUnion
from sentfuse._models.default.union.joining import join
from sentfuse._models.default.union.losses import Losses, measure
from sentfuse._models.default.union.second_claim import attachments, leftovers
from sentfuse._text.alignment import Alignment
from sentfuse._text.disputes import Dispute, disputes
from sentfuse._text.equivalence import is_content, weight
from sentfuse._text.tree import SUBJECTS, Tree

_TOLERANCES = (0.6, 2.0)
KINDS = ("woven", "shared subject", "relative clause", "joined")

NAMES = (
    "content lost",
    "share of the content lost",
    "names and numbers lost",
    "loses a name or number",
    "is a needless join",
    "content repeated",
    "facts repeated",
    "hedges lost",
    "is a plain join",
    "word pairs repeated",
    "share of the inputs' word pairs",
    "share of its own word pairs in the inputs",
    "length against both inputs",
    "length against the longer input",
    "length against the distinct content",
    "base against the donor",
    "grafts",
    "kind of merge",
    "is a join",
    "overlap of the inputs",
    "overlap of the shorter input",
    "main verbs are paired",
    "pronouns without a referent",
    "is a whole clause",
    "content lost against the best",
    "word pairs against the best",
)


@dataclass(frozen=True)
class Merge:
    """The base with its grafts, and any clause of the donor that can only stand beside it."""

    woven: Tree
    beside: Tree | None
    kind: str
    base: Tree
    donor: Tree
    grafts: int
    contradicts: bool
    losses: Losses

    @cached_property
    def tree(self) -> Tree:
        return self.woven if self.beside is None else join([self.woven, self.beside], apart=self.contradicts)


def merges(one: Tree, other: Tree) -> list[Merge]:
    found: dict[tuple[str, ...], Merge] = {}
    alignment = Alignment(other, one)
    for aligned in (alignment, alignment.flipped()):
        for merge in _merges_onto_base(aligned):
            found.setdefault(tuple(word.norm for word in merge.tree.words), merge)
    return list(found.values())


def _merges_onto_base(alignment: Alignment) -> Iterator[Merge]:
    donor, base = alignment.one, alignment.other
    at_odds = disputes(alignment)
    # Two pairs of alternatives would allow mixes that neither input states.
    if len(at_odds) > 1 or any(not dispute.is_detail for dispute in at_odds):
        yield _merge(GrowingUnion(alignment, 0), base, donor, "joined", contradicts=True)
        return
    bold = alignment.flipped().flipped()
    readings = (alignment, bold) if pair_main_verbs(bold) else (alignment,)
    for reading in readings:
        pair_fillers(reading)
        yield from _woven(reading, at_odds)
    if at_odds:
        yield _merge(GrowingUnion(alignment, 0), base, donor, "joined", contradicts=True)
    else:
        yield from _side_by_side(alignment)


def _woven(alignment: Alignment, at_odds: list[Dispute]) -> Iterator[Merge]:
    """The merges that take the donor's main claim for one that the base makes too."""
    for tolerance in _TOLERANCES:
        weave = GrowingUnion(alignment, tolerance)
        if not all(offer_alternative(weave, dispute) for dispute in at_odds):
            return
        graft_all(weave)
        if weave.says_main_claim():
            yield _merge(weave, weave.tree, None, "woven")
        if weave.pairs_predicate():
            yield from _completed(weave, leftovers(weave, inner=True, firm=True))
        if not weave.declined:
            return


def _side_by_side(alignment: Alignment) -> Iterator[Merge]:
    """The merges that keep the donor's main claim in its own words."""
    donor = alignment.one
    for subject in dict.fromkeys([donor.dependent(main_verb(donor), SUBJECTS), None]):
        weave = GrowingUnion(alignment, _TOLERANCES[0])
        graft_names(weave, subject)
        clauses = [clause for firm in (False, True) for clause in leftovers(weave, inner=False, firm=firm)]
        merged = _completed(weave, clauses)
        yield from (merge for merge in merged if subject is None or merge.beside is None)
    yield _merge(GrowingUnion(alignment, 0), alignment.other, donor, "joined")


def _completed(weave: GrowingUnion, clauses: list[Tree]) -> Iterator[Merge]:
    for clause in clauses:
        if weave.tree.position.keys().isdisjoint(clause.words):
            yield _merge(weave, weave.tree, clause, "joined")
        for kind, tree in attachments(weave, clause):
            yield _merge(weave, tree, None, kind)


def _merge(
    weave: GrowingUnion, woven: Tree, beside: Tree | None, kind: str, *, contradicts: bool = False
) -> Merge:
    written = {*woven.words, *(beside.words if beside else ())}
    losses = measure(weave, written)
    return Merge(woven, beside, kind, weave.base, weave.donor, weave.grafts, contradicts, losses)


def repeats(merge: Merge) -> float:
    """The weight of the content words that it says more often than either input does."""
    trees = (merge.tree, merge.base, merge.donor)
    said, *inputs = (Counter(word.stem for word in tree.words if is_content(word)) for tree in trees)
    weights = {word.stem: weight(word) for word in merge.tree.words if is_content(word)}
    extra = said - (inputs[0] | inputs[1])
    return sum(weights[stem] * n for stem, n in extra.items())


def _pairs(tree: Tree) -> Counter[tuple[str, str]]:
    return Counter((a.stem, b.stem) for a, b in pairwise(spoken(tree)))


def features(found: list[Merge]) -> NDArray[np.float32]:
    one, other = found[0].base, found[0].donor
    pairs = _pairs(one) | _pairs(other)
    stems = [Counter(word.stem for word in spoken(tree)) for tree in (one, other)]
    content = [{word.stem: weight(word) for word in tree.words if is_content(word)} for tree in (one, other)]
    common = sum(value for stem, value in content[0].items() if stem in content[1])
    totals = [sum(side.values()) + 0.1 for side in content]
    can_weave = any(merge.beside is None and not any(merge.losses) for merge in found)
    rows = []
    for merge in found:
        tree, own = merge.tree, _pairs(merge.tree)
        kept = (own & pairs).total()
        rows.append(
            (
                merge.losses.content,
                merge.losses.content / (sum(totals) - common),
                merge.losses.names,
                merge.losses.names > 0,
                merge.beside is not None and can_weave,
                repeats(merge),
                merge.losses.repeated,
                merge.losses.hedges,
                merge.beside is not None
                and merge.woven is merge.base
                and len(merge.beside) == len(merge.donor),
                sum(count - max(pairs[pair], 1) for pair, count in own.items() if count > 1),
                kept / max(pairs.total(), 1),
                kept / max(own.total(), 1),
                tree.length / max(one.length + other.length, 1),
                tree.length / max(one.length, other.length, 1),
                tree.length / max((stems[0] | stems[1]).total(), 1),
                merge.base.length / max(merge.donor.length, 1),
                merge.grafts,
                KINDS.index(merge.kind),
                merge.beside is not None,
                common / (sum(totals) - common),
                common / min(totals),
                one.words[one.root].stem == other.words[other.root].stem,
                dangling(tree),
                merge.base.is_clause(merge.base.root),
                0,
                0,
            )
        )
    table = np.array(rows, np.float32)
    table[:, -2] = table[:, 0] - table[:, 0].min()
    table[:, -1] = table[:, 5] - table[:, 5].max()
    return table
