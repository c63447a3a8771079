"""Placing the donor's phrases that no careful graft could place. The ranking knows that these are riskier."""

import math

from sentfuse._models.default.claims import main_verb
from sentfuse._models.default.shortening.cut_rules import Cut
from sentfuse._models.default.shortening.optional import cuts
from sentfuse._models.default.union.added_phrases import attribute
from sentfuse._models.default.union.growing_union import GrowingUnion
from sentfuse._models.default.union.redundancy import redundant
from sentfuse._models.default.union.tree_edits import (
    after,
    before,
    core_end,
    hung,
    in_commas,
    is_enclosed,
    lean,
    mark,
    spliced,
)
from sentfuse._models.default.union.verb_modifiers import adjoin, is_barred_date, trail
from sentfuse._text.content import weight
from sentfuse._text.cutting import is_set_off
from sentfuse._text.quantities import is_figure, is_time
from sentfuse._text.scope import Scope, is_attribution, is_reporting, scopes
from sentfuse._text.tree import AUXILIARIES, NOUNS, SUBJECTS, VERBS, Link, Tree

_CIRCUMSTANCES = frozenset(["prep", "advcl", "npadvmod", "advmod"])
_AFTER_A_NOUN = frozenset(["prep", "acl", "relcl", "appos"])
_BEFORE_A_NOUN = frozenset(["amod", "compound", "nmod", "nummod"])


def place_leftovers(union: GrowingUnion) -> None:
    """Smaller phrases go first, since they repeat less."""
    donor = union.donor
    union.forced += attribute(union, math.inf)
    for top in reversed(donor.top_down[1:]):
        head = donor.heads[top]
        if not union.news(donor.phrases[top]) or donor.words[top] in union.tree.position:
            continue
        if not donor.is_contiguous(top) or is_enclosed(donor, top) or _is_only_a_part(union, top):
            continue
        kept = lean(donor, top, redundant(union, firm=True))
        if sum(weight(donor.words[i]) for i in kept if i in union.said) > union.tolerance * union.news(kept):
            continue
        grown = _on_noun(union, top, kept) if donor.words[head].pos not in VERBS else None
        union.forced += union.accept(grown or _on_verb(union, top, kept) or _beside(union, top, kept), kept)


def _is_only_a_part(union: GrowingUnion, top: int) -> bool:
    """A phrase of a new word must travel with that word."""
    head = union.donor.heads[top]
    is_new = head not in union.said and union.anchor(head) is None
    return is_new or union.donor.words[head].pos in ("ADP", "SCONJ")


def _on_noun(union: GrowingUnion, top: int, kept: list[int]) -> Tree | None:
    donor, tree, dep = union.donor, union.tree, union.donor.deps[top]
    noun = union.anchor(donor.heads[top])
    if noun is None or tree.words[noun].pos not in NOUNS or not _keeps_scope(union, top, noun):
        return None
    if union.are_two_groups(donor.heads[top], noun):
        return None
    links = hung(donor, kept, top, tree.words[noun], dep)
    if top < donor.heads[top]:
        own = [k for k in tree.children[noun] if k < noun and tree.deps[k] in _BEFORE_A_NOUN]
        are_figures = any(is_figure(donor.words[k]) for k in kept) and any(
            is_figure(tree.words[k]) for k in tree.phrases[noun] if k < noun
        )
        are_figures = are_figures or (dep == "nummod" and tree.norm(tree.heads[noun]) == "of")
        if dep not in _BEFORE_A_NOUN or are_figures or (tree.words[noun].pos == "PROPN" and own):
            return None
        stays_outside = dep in ("compound", "nmod") and not donor.words[top].entity
        inner = [
            k for k in own if tree.deps[k] == "compound" or (tree.deps[k] != "nummod" and not stays_outside)
        ]
        at = before(tree, tree.span(inner[0])[0] if inner else noun)
        return spliced(tree, at, at, links)
    if donor.norm(kept[0] - 1) == ":":
        return None  # In a note, what follows the colon is the claim.
    if dep not in _AFTER_A_NOUN or tree.deps[noun] in _BEFORE_A_NOUN | {"poss"}:
        return None
    if tree.norm(noun + 1) == "and" or (dep == "prep" and donor.norm(top) == tree.norm(noun + 1)):
        return None
    at = after(tree, core_end(tree, noun))
    is_aside = is_set_off(donor, top) or dep == "appos"
    return spliced(tree, at, at, in_commas(links, tree.words[noun]) if is_aside else links)


def _on_verb(union: GrowingUnion, top: int, kept: list[int]) -> Tree | None:
    donor, tree, dep = union.donor, union.tree, union.donor.deps[top]
    is_sequel = _is_sequel(donor, top)
    verb = next((verb for verb in _verbs(union, top) if is_sequel or _keeps_scope(union, top, verb)), None)
    if verb is None:
        return None
    head, is_dating = tree.words[verb], any(is_time(donor.words[k]) for k in kept) and len(kept) <= 5
    if donor.words[donor.heads[top]].pos not in VERBS and not (is_dating and dep in _CIRCUMSTANCES):
        return None
    links = hung(donor, kept, top, head, dep)
    if dep == "conj":
        return _further_predicate(union, top, verb, links)
    if dep == "agent" and tree.is_passive(verb) and tree.dependent(verb, ["agent"]) is None:
        return adjoin(tree, verb, links, is_dating=False)
    if dep not in _CIRCUMSTANCES or (dep == "advmod" and len(kept) == 1):
        return None
    if is_barred_date(tree, verb, donor, top) or (dep == "npadvmod" and not is_dating):
        return None
    # What a verb requires fits only that verb, or one that says the same.
    is_same_verb = donor.heads[top] in union.said and union.anchor(donor.heads[top]) is not None
    if cuts(donor)[top] != Cut.SAFE and not (is_same_verb or is_dating or is_attribution(donor, top)):
        return None
    if is_dating and any(tree.norm(k) == donor.norm(top) == "on" for k in tree.children[verb]):
        return None
    if is_attribution(donor, top):
        is_sourced = scopes(tree)[main_verb(tree)].reported
        return None if is_sourced else spliced(tree, len(tree), len(tree), in_commas(links, head))
    if dep == "advcl" or is_set_off(donor, top):
        return trail(tree, verb, links, is_set_off(donor, top))
    return adjoin(tree, verb, links, is_dating=is_dating)


def _is_sequel(tree: Tree, top: int) -> bool:
    """In "No bus ran, leaving many stranded", the last phrase is outside the negation."""
    is_trailing = tree.deps[top] == "advcl" and tree.heads[top] == tree.root < top and is_set_off(tree, top)
    is_plain = scopes(tree)[tree.root]._replace(negated=False) == Scope()
    return is_trailing and is_plain and tree.words[top].tag == "VBG" and not tree.is_clause(top)


def _beside(union: GrowingUnion, top: int, kept: list[int]) -> Tree | None:
    """A bracket follows the word that it followed, and a title stays before its name, however they parse."""
    donor, tree = union.donor, union.tree
    if donor.bracketed[top] and (anchor := union.anchor(kept[0] - 2)) is not None:
        if tree.deps[anchor] in _BEFORE_A_NOUN:
            return None
        at = after(tree, anchor)
        return spliced(tree, at, at, hung(donor, kept, top, tree.words[anchor], "appos"))
    name = union.anchor(top + 1) if top == kept[-1] and donor.words[top].pos == "NOUN" else None
    if name is None or not (donor.words[top + 1].entity == tree.words[name].entity == "PERSON"):
        return None
    is_bare = name == 0 or tree.words[name - 1].pos not in ("DET", "ADJ", *NOUNS)
    return spliced(tree, name, name, hung(donor, kept, top, tree.words[name], "nmod")) if is_bare else None


def _verbs(union: GrowingUnion, top: int) -> list[int]:
    """In "voted to pass", a circumstance of the donor's "passed" belongs to "voted"."""
    verb, tree = _nearest_verb(union, top), union.tree
    if verb is None:
        return []
    is_said = union.donor_says(tree.heads[verb])
    return [verb, tree.heads[verb]] if tree.deps[verb] == "xcomp" and is_said else [verb]


def _nearest_verb(union: GrowingUnion, top: int) -> int | None:
    """The tree's verb for the donor's nearest clause, as long as the tree says that clause."""
    donor, tree = union.donor, union.tree
    for i in donor.ancestors(top):
        if donor.words[i].pos not in VERBS:
            continue
        if (anchor := union.anchor(i)) is not None:
            return (
                anchor
                if tree.words[anchor].pos == "VERB" or tree.children[anchor]
                else tree.verb_above(anchor)
            )
        if i not in union.said or is_reporting(donor, i):
            return None
        if i == main_verb(donor):
            return main_verb(tree)
    return None


def _further_predicate(union: GrowingUnion, top: int, verb: int, links: list[Link]) -> Tree | None:
    """ "…, injuring two" fits any clause. "…, and injured two" needs one with the same subject."""
    donor, tree = union.donor, union.tree
    if tree.words[verb].pos not in VERBS or donor.words[top].pos not in VERBS:
        return None
    if donor.words[top].tag == "VBG" and donor.dependent(top, AUXILIARIES | SUBJECTS) is None:
        return trail(tree, verb, links, True)
    is_same_subject = union.anchor(donor.subject(top)) == tree.subject(verb) is not None
    if not (donor.is_clause(top) or (is_same_subject and donor.is_finite(top))) or not tree.is_clause(verb):
        return None
    return trail(tree, verb, [mark("and", tree.words[verb]), *links], True)


def _keeps_scope(union: GrowingUnion, top: int, anchor: int) -> bool:
    """As for a careful graft, except that a phrase may change its tense or lose its source."""
    ours = scopes(union.tree)[anchor]
    theirs = union.scope_of(top, ours)
    return ours.admits(theirs._replace(future=ours.future, reported=ours.reported))
