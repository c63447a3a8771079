"""Grafting what a donor statement adds onto the base, at the words that they share."""

from sentfuse._models.default.claims import main_verb
from sentfuse._models.default.union.fuller_wording import (
    take_described_name,
    take_fuller_wording,
    take_whole_phrase,
)
from sentfuse._models.default.union.growing_union import GrowingUnion
from sentfuse._models.default.union.noun_modifiers import MODIFYING, conjoin, graft_on_noun
from sentfuse._models.default.union.redundancy import redundant
from sentfuse._models.default.union.tree_edits import hung, in_commas, is_enclosed, lean, spliced
from sentfuse._models.default.union.verb_modifiers import graft_on_verb
from sentfuse._text.content import is_content, weight
from sentfuse._text.cutting import is_set_off
from sentfuse._text.roles import argument
from sentfuse._text.scope import is_reporting, scopes
from sentfuse._text.statements import is_headline
from sentfuse._text.tree import NOUNS, SUBJECTS, VERBS, Tree

_SETTINGS = frozenset(["in", "on", "at", "during", "near", "after"])
# A source is credited with at most this weight of words that it did not give.
_MOST_UNREPORTED = 3


def graft_all(union: GrowingUnion) -> None:
    _graft_at(union, union.donor.top_down)
    _attribute(union)


def graft_names(union: GrowingUnion, subject: int | None = None) -> None:
    """Graft only onto names and a subject, which a second clause can refer to or leave out."""
    donor = union.donor
    inside = set() if subject is None else set(donor.phrases[subject])
    _graft_at(union, [i for i in donor.top_down if i in inside or donor.words[i].entity == "PERSON"])


def _graft_at(union: GrowingUnion, heads: list[int]) -> None:
    donor = union.donor
    for i in heads:
        if union.anchor(i) is None and donor.words[i].pos == "NOUN":
            take_described_name(union, i)
        if donor.words[i] in union.tree.position or union.anchor(i) is None or is_headline(donor):
            continue
        if donor.deps[i] == "poss" and donor.words[donor.heads[i]].pos == "PROPN":
            continue  # Part of a firm's or a place's name, not the person.
        if take_whole_phrase(union, i):
            continue
        take_fuller_wording(union, i)
        # Nearer modifiers first, so that each later one lands outside them.
        for child in sorted(donor.children[i], key=lambda k: (k > i, abs(k - i))):
            if (anchor := union.anchor(i)) is not None and _is_new(union, child):
                _graft(union, child, anchor)


def _is_new(union: GrowingUnion, top: int) -> bool:
    donor = union.donor
    if donor.words[top] in union.tree.position or not union.news(donor.phrases[top]):
        return False
    core = donor.dependent(top, ["pobj", "pcomp"]) if donor.deps[top] in ("prep", "agent") else top
    if core is not None and core in union.stand_ins and not _is_mere_mention(union, core):
        return False
    return donor.is_contiguous(top) and not is_enclosed(donor, top)


def _is_mere_mention(union: GrowingUnion, i: int) -> bool:
    """Whether the base has the word only to describe another, where it can take no grafts."""
    anchor = union.anchor(i)
    is_head = union.donor.deps[i] not in MODIFYING
    return anchor is not None and is_head and union.tree.deps[anchor] in MODIFYING - {"poss"}


def _graft(union: GrowingUnion, top: int, anchor: int) -> None:
    donor, tree, head = union.donor, union.tree, union.donor.heads[top]
    kept = lean(donor, top, redundant(union, firm=True))
    repeats = sum(weight(donor.words[i]) for i in kept if i in union.said)
    if repeats > union.tolerance * union.news(kept):
        return
    if not _keeps_scope(union, top, anchor) or not _is_trusted(union, top):
        return
    theirs, ours = donor.words[head].pos, tree.words[anchor].pos
    is_setting = donor.deps[top] == "prep" and donor.norm(top) in _SETTINGS
    grown = None
    if ours in VERBS and theirs in VERBS and donor.deps[top] in ("dobj", "acomp"):
        grown = _second_object(union, top, anchor, kept)
    elif ours in VERBS and (union.same_actors(head, anchor) if theirs in VERBS else is_setting):
        grown = graft_on_verb(tree, anchor, donor, top, kept)
    elif ours in NOUNS and (theirs in NOUNS or is_setting) and union.same_referent(head, anchor, top):
        grown = graft_on_noun(tree, anchor, donor, top, kept)
    elif ours == theirs == "ADJ" and donor.deps[top] == "conj" and tree.deps[anchor] == "acomp":
        grown = conjoin(tree, anchor, hung(donor, kept, top, tree.words[anchor], "conj"))
    union.accept(grown, kept)


def _is_trusted(union: GrowingUnion, top: int) -> bool:
    """The parse of a fragment is too unsure to take a clause from."""
    donor = union.donor
    return donor.is_clause(donor.root) or donor.deps[top] in ("prep", "agent", "amod")


def _second_object(union: GrowingUnion, top: int, verb: int, kept: list[int]) -> Tree | None:
    """ "Sells boats" and "sells cars" give "sells boats and cars"."""
    donor, tree = union.donor, union.tree
    dep = donor.deps[top]
    own = tree.dependent(verb, [dep]) if dep in ("dobj", "acomp") else None
    if own is None or tree.words[verb].lemma != donor.words[donor.heads[top]].lemma:
        return None
    own_in_base = union.base.position.get(tree.words[own])
    if scopes(tree)[verb].negated or own_in_base is None or own_in_base in union.base_said:
        return None
    is_whole = len(kept) == len(donor.phrases[top]) and not union.said.intersection(
        i for i in kept if is_content(donor.words[i])
    )
    subjects = [argument(donor, donor.heads[top], "agent"), argument(tree, verb, "agent")]
    if union.anchor(subjects[0]) != subjects[1] or not union.shares_little():
        return None
    if not is_whole or "PRON" in (tree.words[own].pos, donor.words[top].pos):
        return None
    # What follows the object would come to describe both.
    if (
        tree.span(own)[1] < tree.span(verb)[1]
        and not set(range(union.base.span(own_in_base)[1] + 1, len(union.base))) <= union.base_said
    ):
        return None
    return conjoin(tree, own, hung(donor, kept, top, tree.words[own], "conj"))


def _keeps_scope(union: GrowingUnion, top: int, anchor: int) -> bool:
    donor = union.donor
    head = donor.heads[top]
    ours = scopes(union.tree)[anchor]
    if donor.words[head].pos in NOUNS:
        is_name = donor.words[head].pos == "PROPN" and donor.deps[top] in MODIFYING
        if is_name or (is_set_off(donor, top) and donor.deps[top] in ("appos", "relcl")):
            return True
    return ours.admits(union.scope_of(top, ours))


def _attribute(union: GrowingUnion) -> None:
    """Name the donor's source after a base that makes the same claim without one."""
    donor, tree = union.donor, union.tree
    claim = main_verb(donor)
    if (
        claim == donor.root
        or not union.news([k for k in range(len(donor)) if k not in donor.phrases[claim]])
        or union.anchor(claim) != tree.root
    ):
        return
    if claim in union.alignment.unsaid or not union.same_actors(claim, tree.root):
        return
    speaker = donor.dependent(donor.root, SUBJECTS)
    kept = [k for k in donor.phrases[donor.root] if k not in set(donor.phrases[claim])]
    if speaker is None or not is_reporting(donor, donor.root) or scopes(tree)[tree.root].reported:
        return
    if donor.heads[claim] != donor.root or donor.dependent(donor.root, ["conj"]) is not None:
        return
    if kept[-1] - kept[0] >= len(kept) + 4 or donor.words[speaker].pos == "PRON":
        return
    unreported = sum(weight(word) for j, word in enumerate(union.base.words) if j not in union.base_said)
    if tree.dependent(tree.root, ["conj"]) is not None or unreported > _MOST_UNREPORTED:
        return
    head = tree.words[tree.root]
    links = in_commas(hung(donor, kept, donor.root, head, "parataxis"), head)
    if union.accept(spliced(tree, len(tree), len(tree), links), kept):
        graft_all(union)
