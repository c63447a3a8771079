"""Candidates for the union of two statements."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from sentfuse._compare.unsaid import loss_threshold
from sentfuse._models.default.alignment import Alignment
from sentfuse._models.default.claims import main_verb, predicate
from sentfuse._models.default.editor.editing import UNEDITED, Belief, Edit, Editing, spelled
from sentfuse._models.default.editor.twins import with_edits
from sentfuse._models.default.union.added_phrases import graft_all, graft_names
from sentfuse._models.default.union.alternatives import offer_alternative
from sentfuse._models.default.union.growing_union import GrowingUnion
from sentfuse._models.default.union.joining import join
from sentfuse._models.default.union.losses import Losses, measure
from sentfuse._models.default.union.parallel import share_instruction, share_opening
from sentfuse._models.default.union.remaining_claim import remaining_claims
from sentfuse._models.default.union.second_claim import attachments
from sentfuse._text.sentence import Word
from sentfuse._text.tree import NOUNS, SUBJECTS, Tree

_TOLERANCES = (0.6, 2.0)
# Doubtful words are taken once for new and once for said, and the ranking chooses.
_DOUBT = (-0.2, 0.1)
_SURELY_SAID = 0.1
_TERSE = 10
KINDS = ("woven", "shared subject", "relative clause", "joined")


@dataclass(frozen=True, eq=False)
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
    named: frozenset[Word]
    """The pronouns of either statement that are linked to a noun of the other."""
    belief: Belief = UNEDITED

    @cached_property
    def tree(self) -> Tree:
        return (
            self.woven
            if self.beside is None
            else join([self.woven, self.beside], apart=self.contradicts, named=self.named)
        )


def merges(editing: Editing) -> list[Merge]:
    """Each statement takes a turn as the base. The plain join of the two is always among the results."""
    alignment = editing.alignment
    found: dict[tuple[str, ...], Merge] = {}
    # Facts that only stand side by side keep one order, so that "v2.3" comes before "v2.4".
    for aligned in [alignment.flipped(), alignment][: 2 - alignment.are_apart]:
        for merge in _merges_onto_base(aligned):
            found.setdefault(tuple(word.norm for word in merge.tree.words), merge)
    edits = editing.unions() if editing.is_possible and _may_be_edited(alignment) else []
    # Only `join` knows in which order whole statements keep their pronouns' referents.
    whole = len(spelled(alignment.one.words)) + len(spelled(alignment.other.words))
    return [
        m
        for m in with_edits(found.values(), [_edited(alignment, edit) for edit in edits])
        if m.belief.is_by_rules or sum(w.source >= 0 and not w.is_punct for w in m.tree.words) < whole
    ]


def _may_be_edited(alignment: Alignment) -> bool:
    """A vague conflict is reported on slighter evidence than it takes to keep the statements apart."""
    chances, disputes = alignment.comparison.relations, alignment.comparison.disagreements
    is_vague = {found.kind for found in disputes} == {"claim"} and chances["overlap"] > chances["conflict"]
    return (is_vague or not alignment.are_apart) and not any(
        GrowingUnion(view, 0).mixes_groups() for view in (alignment, alignment.flipped())
    )


def _edited(alignment: Alignment, edit: Edit) -> Merge:
    """The statement that gives the first clause most words counts as the base."""
    woven, beside, *_ = *edit.parts, None
    view = max(alignment, alignment.flipped(), key=lambda v: sum(w in v.other.position for w in woven.words))
    runs = groupby((word for word in woven.words if word.source >= 0), view.one.position.__contains__)
    merge = _merge(GrowingUnion(view, 0), woven, beside, "woven" if beside is None else "joined")
    return replace(merge, grafts=sum(is_donors for is_donors, _ in runs), belief=edit.belief)


def _merges_onto_base(alignment: Alignment) -> Iterator[Merge]:
    donor, base, relation = alignment.one, alignment.other, alignment.comparison.relation
    if relation == "conflict":
        alternatives = list(_with_alternatives(alignment))
        yield from alternatives or _with_both_clauses(alignment)
        return
    union = GrowingUnion(alignment, 0)
    if relation == "distinct" or union.mixes_groups():
        shared = relation == "distinct" and (share_instruction(base, donor) or share_opening(base, donor))
        yield _merge(union, shared, None, "woven") if shared else _merge(union, base, donor, "joined")
        return
    views = [alignment.at(loss_threshold(len(donor)) + doubt) for doubt in _DOUBT]
    readings = {frozenset(view.unsaid): view for view in views}
    for reading in readings.values():
        if relation != "unrelated":
            yield from _woven(reading)
        yield from _side_by_side(reading)
    # The shared claim is told before what builds on it. The other order comes with the other base.
    if predicate(donor) in alignment.unsaid or predicate(base) not in alignment.flipped().unsaid:
        yield _merge(union, base, donor, "joined")


def sequels(alignment: Alignment) -> list[Merge]:
    """The ways for a statement to follow a text that stays as it is, with less of what that has said."""
    union = GrowingUnion(alignment, 0)
    clauses = [
        clause for inner in (False, True) for clause in remaining_claims(union, inner=inner, firm=True)
    ]
    whole = [
        clause
        for clause in clauses
        if clause.words[clause.root].tag != "VBN" or clause.is_passive(clause.root)
    ]
    return [_merge(union, union.base, clause, "joined") for clause in (union.donor, *whole)]


def _with_alternatives(alignment: Alignment) -> Iterator[Merge]:
    """Two values are joined by "or" only where all else is the same."""
    dispute, *further = alignment.comparison.disagreements
    union = GrowingUnion(alignment, 0)
    is_alone = all(
        _differs_only_in(view, side)
        for view, side in ((alignment, dispute.one), (alignment.flipped(), dispute.other))
    )
    if dispute.is_detail and is_alone and not further and offer_alternative(union, dispute):
        yield _merge(union, union.tree, None, "woven")


def _with_both_clauses(alignment: Alignment) -> Iterator[Merge]:
    """Where only details are disputed, the second clause need not set the scene again."""
    union = GrowingUnion(alignment, 0)
    disputes = alignment.comparison.disagreements
    if all(dispute.is_detail for dispute in disputes) and len(alignment.one) > _TERSE:
        union.said.difference_update(i for dispute in disputes for i in dispute.one)
        for clause in remaining_claims(union, inner=False, firm=True):
            yield _merge(union, union.base, clause, "joined")
    yield _merge(union, union.base, union.donor, "joined")


def _differs_only_in(alignment: Alignment, side: range) -> bool:
    theirs = {word.norm for word in alignment.other.words}
    return all(
        i in side or alignment.new[i] < _SURELY_SAID or word.norm in theirs
        for i, word in enumerate(alignment.one.words)
    )


def _woven(alignment: Alignment) -> Iterator[Merge]:
    """The merges that take the donor's main claim for one that the base makes too."""
    for tolerance in _TOLERANCES:
        union = GrowingUnion(alignment, tolerance)
        graft_all(union)
        yield _merge(union, union.tree, None, "woven")
        yield from _completed(union, remaining_claims(union, inner=True, firm=True))
        if not union.news(list(range(len(union.donor)))):
            return


def _side_by_side(alignment: Alignment) -> Iterator[Merge]:
    """The merges that keep the donor's main claim in its own words."""
    donor = alignment.one
    for subject in dict.fromkeys([donor.dependent(main_verb(donor), SUBJECTS), None]):
        union = GrowingUnion(alignment, _TOLERANCES[0])
        graft_names(union, subject)
        clauses = [
            clause for firm in (False, True) for clause in remaining_claims(union, inner=False, firm=firm)
        ]
        merged = _completed(union, clauses)
        yield from (merge for merge in merged if subject is None or merge.beside is None)


def _completed(union: GrowingUnion, clauses: list[Tree]) -> Iterator[Merge]:
    for clause in clauses:
        if union.tree.position.keys().isdisjoint(clause.words):
            yield _merge(union, union.tree, clause, "joined")
        for kind, tree in attachments(union, clause):
            yield _merge(union, tree, None, kind)


def _merge(union: GrowingUnion, woven: Tree, beside: Tree | None, kind: str) -> Merge:
    losses = measure(union.alignment, {*woven.words, *(beside.words if beside else ())})
    pairs = [(union.donor.words[i], union.base.words[j]) for i, j in union.alignment.forward.items()]
    named = frozenset(
        a for pair in pairs for a, b in (pair, pair[::-1]) if a.pos == "PRON" and b.pos in NOUNS
    )
    contradicts = union.alignment.comparison.relation == "conflict" and beside is not None
    return Merge(woven, beside, kind, union.base, union.donor, union.grafts, contradicts, losses, named)
