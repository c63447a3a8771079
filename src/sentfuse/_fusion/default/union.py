"""Candidates for the union of two statements, and the evidence that ranks them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sentfuse._fusion.default.coreference import pair_fillers, pair_main_verbs
from sentfuse._fusion.default.intersection import dangling
from sentfuse._fusion.default.joining import attachments, join, leftovers
from sentfuse._fusion.default.weaving import Weave
from sentfuse._fusion.default.word_features import spoken
from sentfuse._text.alignment import Alignment
from sentfuse._text.disputes import disputes
from sentfuse._text.equivalence import is_content, weight
from sentfuse._text.quantities import is_figure
from sentfuse._text.tree import Tree

_TOLERANCES = (0.6, 2.0)
KINDS = ("woven", "shared subject", "relative clause", "joined")

NAMES = (
    "content lost",
    "share of the content lost",
    "names and numbers lost",
    "content repeated",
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
    grafts: int = 0
    contradicts: bool = False
    lost: float = 0.0
    """The weight of the donor's words that it does not say. A near synonym in the base halves a word."""
    lost_facts: int = 0
    """How many of those are names or numbers."""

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
    whole = Merge(base, donor, "joined", base, donor, contradicts=bool(at_odds))
    if any(not dispute.is_detail for dispute in at_odds):
        yield whole
        return
    bold = alignment.flipped().flipped()
    is_complete = False
    for aligned in (alignment, bold) if pair_main_verbs(bold) else (alignment,):
        pair_fillers(aligned)
        for tolerance in _TOLERANCES:
            weave = Weave(aligned, tolerance)
            if not all(weave.offer_alternative(dispute) for dispute in at_odds):
                yield whole
                return
            weave.graft_all()
            for merge in _completions(weave, alignment):
                is_complete = is_complete or not merge.lost
                yield merge
            if not weave.declined:
                break
    if not is_complete:
        yield whole


def _completions(weave: Weave, alignment: Alignment) -> Iterator[Merge]:
    def merge(woven: Tree, beside: Tree | None, kind: str) -> Merge:
        donor = weave.donor
        written = {*woven.words, *(beside.words if beside else ())}
        lost = [
            i
            for i, word in enumerate(donor.words)
            if is_content(word) and i not in weave.said and word not in written
        ]
        near = alignment.closeness.max(axis=1)
        amount = sum(weight(donor.words[i]) * (0.5 if near[i] >= 0.4 else 1) for i in lost)
        facts = sum(donor.words[i].pos == "PROPN" or is_figure(donor.words[i]) for i in lost)
        return Merge(woven, beside, kind, weave.base, donor, weave.grafts, lost=amount, lost_facts=facts)

    if weave.says_main_claim():
        yield merge(weave.tree, None, "woven")
    for clause in leftovers(weave):
        for kind, tree in attachments(weave, clause):
            yield merge(tree, None, kind)
        yield merge(weave.tree, clause, "joined")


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
    rows = []
    for merge in found:
        tree, own = merge.tree, _pairs(merge.tree)
        kept = (own & pairs).total()
        repeated = repeats(merge)
        rows.append(
            (
                merge.lost,
                merge.lost / (sum(totals) - common),
                merge.lost_facts,
                repeated,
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
