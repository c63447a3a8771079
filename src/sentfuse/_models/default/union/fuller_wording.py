"""Replacing a phrase of the base with the donor's fuller wording."""

from sentfuse._models.default.union.growing_union import GrowingUnion
from sentfuse._models.default.union.noun_modifiers import MODIFYING, comment_on
from sentfuse._models.default.union.redundancy import redundant
from sentfuse._models.default.union.tree_edits import after, before, hung, is_enclosed, lean, spliced
from sentfuse._text.content import is_content
from sentfuse._text.pronouns import antecedent, is_plural
from sentfuse._text.quantities import is_time
from sentfuse._text.roles import complement_frame, governor
from sentfuse._text.scope import NEGATIVES, scopes
from sentfuse._text.tree import NOUNS, SUBJECTS, VERBS, Tree

_ARGUMENTS = frozenset(["nsubj", "nsubjpass", "dobj", "pobj"])
_QUALIFIERS = NEGATIVES | {"all", "every", "some", "or"}


def take_whole_phrase(union: GrowingUnion, i: int) -> bool:
    """Swap a phrase for the donor's if that says all of it and more: safer than any graft."""
    donor, tree, anchor = union.donor, union.tree, union.anchor(i)
    if anchor is None or anchor == tree.root or not union.news([k for k in donor.phrases[i] if k > i]):
        return False
    ours, theirs = tree.words[anchor], donor.words[i]
    if ours.pos in NOUNS and theirs.pos in NOUNS:
        agrees = is_plural(tree, anchor) == is_plural(donor, i)
        fits = agrees and {tree.deps[anchor], donor.deps[i]} <= _ARGUMENTS
        fits = fits and _is_swappable(union, i, anchor) and not is_time(ours)
    else:
        fits = tree.deps[anchor] == donor.deps[i] in ("ccomp", "xcomp", "advcl") and ours.tag == theirs.tag
        fits = fits and union.anchor(donor.heads[i]) == tree.heads[anchor] and _opens_alike(union, i, anchor)
    if not fits or not _are_movable(donor, i, tree, anchor):
        return False
    if not scopes(tree)[anchor].admits(union.in_base_terms(scopes(donor)[i])):
        return False
    is_followed = tree.span(anchor)[1] + 1 < len(tree) and not tree.words[tree.span(anchor)[1] + 1].is_punct
    ends_openly = any(donor.words[k].pos in VERBS for k in donor.phrases[i] if k > i)
    if is_followed and ends_openly and tree.deps[anchor] not in SUBJECTS:
        return False
    whole, their_whole = tree.phrases[anchor], donor.phrases[i]
    return _is_within(union, whole, their_whole) and _swap(union, i, anchor, their_whole, whole)


def take_described_name(union: GrowingUnion, i: int) -> None:
    """ "Ida Brandt" becomes "the novelist Ida Brandt", where the donor hangs the name on its description."""
    donor, tree = union.donor, union.tree
    name = donor.dependent(i, ["appos"])
    anchor = union.anchor(name) if name in union.said and i not in union.said else None
    if anchor is None or tree.words[anchor].pos != "PROPN" or tree.deps[anchor] not in _ARGUMENTS:
        return
    if _are_movable(donor, i, tree, anchor) and _is_within(union, tree.phrases[anchor], donor.phrases[i]):
        _swap(union, i, anchor, donor.phrases[i], tree.phrases[anchor])


def _opens_alike(union: GrowingUnion, i: int, anchor: int) -> bool:
    openers = [t.norm(t.dependent(k, ["mark"])) for t, k in ((union.donor, i), (union.tree, anchor))]
    return openers[0] == openers[1] and union.donor.is_clause(i) == union.tree.is_clause(anchor)


def take_fuller_wording(union: GrowingUnion, i: int) -> None:
    """Swap a noun, with the words before it, for the donor's if those say all of it and more."""
    donor, tree, anchor = union.donor, union.tree, union.anchor(i)
    if anchor is None or _take_narrower_word(union, i, anchor) or not _can_stand_in(donor, i, tree, anchor):
        return
    ours, theirs = tree.words[anchor], donor.words[i]
    if i not in union.said and not union.donor_says(anchor) and {ours.pos, theirs.pos} == NOUNS:
        _name_and_describe(union, i, anchor)
    elif ours.pos == "PRON":
        if antecedent(tree, anchor) is None:
            _swap(union, i, anchor, lean(donor, i, redundant(union)), tree.phrases[anchor])
    else:
        front = [k for k in tree.phrases[anchor] if k <= anchor]
        their_front = [k for k in donor.phrases[i] if k <= i]
        if (
            union.news(their_front)
            and _is_within(union, front, their_front)
            and _is_swappable(union, i, anchor)
        ):
            _swap(union, i, anchor, their_front, front)


def _take_narrower_word(union: GrowingUnion, i: int, anchor: int) -> bool:
    """ "Spotless" for "clean", or "soared" for "rose"."""
    donor, tree = union.donor, union.tree
    ours, theirs = tree.words[anchor], donor.words[i]
    if i in union.said or not union.donor_says(anchor) or ours.tag != theirs.tag or tree.quoted[anchor]:
        return False
    if ours.pos not in ("VERB", "ADJ", "ADV") or complement_frame(tree, anchor) != complement_frame(donor, i):
        return False
    swapped = Tree(
        (theirs if w is ours else w, theirs if h is ours else h, dep) for w, h, dep in tree.links()
    )
    return union.accept(swapped, [i])


def _can_stand_in(donor: Tree, i: int, tree: Tree, anchor: int) -> bool:
    """Whether the donor's noun has a form that fits the other's place."""
    ours, theirs, deps = tree.words[anchor], donor.words[i], {donor.deps[i], tree.deps[anchor]}
    if theirs.pos not in NOUNS | {"NUM"} or ours.pos not in NOUNS | {"NUM", "PRON"} or anchor == tree.root:
        return False
    if deps & MODIFYING and deps != {"poss"}:
        return False
    if is_time(ours) and "pobj" in deps and deps != {"pobj"}:
        return False
    agrees = ours.tag == theirs.tag or is_plural(tree, anchor) == is_plural(donor, i)
    return agrees and _are_movable(donor, i, tree, anchor)


def _are_movable(donor: Tree, i: int, tree: Tree, anchor: int) -> bool:
    return donor.is_contiguous(i) and tree.is_contiguous(anchor) and not is_enclosed(donor, i)


def _is_swappable(union: GrowingUnion, i: int, anchor: int) -> bool:
    donor, tree = union.donor, union.tree
    if donor.words[i].pos != "PROPN" and not scopes(tree)[anchor].admits(
        union.in_base_terms(scopes(donor)[i])
    ):
        return False
    if donor.words[i].lemma != tree.words[anchor].lemma and tree.span(anchor)[1] > anchor:
        return False
    articles = [t.norm(t.dependent(k, ["det"])) for t, k in ((donor, i), (tree, anchor))]
    is_same_place = (
        governor(donor, i)[1] == governor(tree, anchor)[1] and union.anchor(governor(donor, i)[0]) is not None
    )
    is_same = articles[0] == articles[1] and union.same_referent(i, anchor, i)
    return is_same or is_same_place or donor.words[i].pos == "PROPN"


def _is_within(union: GrowingUnion, ours: list[int], theirs: list[int]) -> bool:
    """Whether the donor's words say all that these do, and nothing that the tree says elsewhere."""
    donor, tree = union.donor, union.tree
    anchors = {union.anchor(i) for i in theirs if is_content(donor.words[i])} - {None}
    outside = {union.anchor(i) for i in range(len(donor)) if i not in theirs and is_content(donor.words[i])}
    needed = {k for k in ours if is_content(tree.words[k]) or tree.norm(k) in _QUALIFIERS}
    return anchors <= set(ours) and all(union.donor_says(k) and k not in outside for k in needed)


def _swap(union: GrowingUnion, i: int, anchor: int, theirs: list[int], ours: list[int]) -> bool:
    tree = union.tree
    _, head, dep = tree.link(anchor)
    links = hung(union.donor, theirs, i, head, dep)
    grown = spliced(tree, before(tree, ours[0]), after(tree, ours[-1]), links, union.donor.words[i])
    return union.accept(grown, theirs)


def _name_and_describe(union: GrowingUnion, i: int, anchor: int) -> bool:
    """ "The minister" and "Ortega" give "Ortega, the minister,"."""
    donor, tree = union.donor, union.tree
    if donor.deps[i] == "poss" or donor.dependent(i, ["conj"]) is not None:
        return False
    side, name = (donor, i) if donor.words[i].pos == "PROPN" else (tree, anchor)
    if side.dependent(name, ["compound"]) is None and side.dependent(name, ["det"]) is not None:
        return False  # "The Government" is a description too.
    kept = lean(donor, i, redundant(union))
    others = [k for k in kept if k != i and k in union.said and is_content(donor.words[k])]
    if others or donor.words[i].stem in {word.stem for word in tree.words}:
        return False
    return union.accept(comment_on(tree, anchor, hung(donor, kept, i, tree.words[anchor], "appos")), kept)
