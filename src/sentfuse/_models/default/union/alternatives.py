"""Offering both versions of a disputed detail."""

import math

from sentfuse._compare.comparison import Disagreement
from sentfuse._models.default.union.growing_union import GrowingUnion
from sentfuse._models.default.union.noun_modifiers import MODIFYING
from sentfuse._models.default.union.tree_edits import mark
from sentfuse._text.quantities import value
from sentfuse._text.scope import is_attribution, is_condition
from sentfuse._text.tree import NOUNS, SUBJECTS, Tree


def offer_alternative(union: GrowingUnion, dispute: Disagreement) -> bool:
    """Write the donor's version of a disputed detail beside the base's, with "or", the lesser first."""
    donor, base, tree = union.donor, union.base, union.tree
    first, last = (tree.position[base.words[j]] for j in (dispute.other[0], dispute.other[-1]))
    if any(donor.quoted[i] for i in dispute.one) or tree.quoted[last] or tree.norm(last + 1) in ("'s", "'"):
        return False
    if dispute.kind not in ("number", "date", "code") and not _are_adjectives(union, dispute):
        return False  # "Before or after" would read as a free choice.
    if _speakers(donor, dispute.one[0]) != _speakers(base, dispute.other[0]):
        return False  # Neither source said "or".
    own = next(j for j in reversed(dispute.other) if base.heads[j] not in dispute.other)
    top = next(i for i in reversed(dispute.one) if donor.heads[i] not in dispute.one)
    is_operator = not any(map(str.isalnum, base.norm(dispute.other[0])))
    if is_operator or any(is_condition(base, k) for k in base.ancestors(own)):
        return False  # "If it is under 3 or over 3" is a condition that neither gave.
    if tree.norm(last + 1) == "or":
        return False
    if (base.deps[own] in MODIFYING) != (donor.deps[top] in MODIFYING):
        return False
    head = base.words[own]
    links = [
        donor.link(i)
        if donor.heads[i] in dispute.one
        else (donor.words[i], head, "conj" if i == top else "dep")
        for i in dispute.one
    ]
    grown = tree.links()
    if _value(donor, dispute.one) < _value(base, dispute.other) and tree.norm(first - 1) not in (
        "a",
        "an",
    ):
        grown[first:first] = [*links, mark("or", head)]
    else:
        grown[last + 1 : last + 1] = [mark("or", head), *links]
    union.tree = Tree(grown)
    union.said.update(dispute.one)
    union.base_said.difference_update(dispute.other)
    return True


def _are_adjectives(union: GrowingUnion, dispute: Disagreement) -> bool:
    sides = (union.donor, dispute.one), (union.base, dispute.other)
    return all(tree.deps[i] == "amod" for tree, side in sides for i in side)


def _speakers(tree: Tree, i: int) -> set[str]:
    """Who is given as the source of this word."""
    found: set[str] = set()
    for above in tree.ancestors(i):
        sources = [k for k in tree.children[above] if is_attribution(tree, k)]
        if tree.dependent(above, ["ccomp"]) in (i, *tree.ancestors(i)):
            sources += tree.dependents(above, SUBJECTS)
        nouns = (tree.words[k] for source in sources for k in tree.phrases[source])
        found.update(word.stem for word in nouns if word.pos in NOUNS)
    return found


def _value(tree: Tree, side: range) -> float:
    numbers = [value(tree.norm(i)) for i in side]
    return next((number for number in numbers if number is not None), math.nan)
