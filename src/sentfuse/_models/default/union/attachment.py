"""Signs that a graft will be read with the wrong word."""

from collections.abc import Iterator
from math import log1p
from typing import NamedTuple

from sentfuse._models.default.union.candidates import Merge
from sentfuse._models.default.union.verb_modifiers import EVENTFUL
from sentfuse._text.cutting import SEPARATORS, is_set_off
from sentfuse._text.tree import SUBJECTS, VERBS, Tree


class Strain(NamedTuple):
    """Each is summed over the grafts."""

    past_a_comma: float
    past_another_event: float
    added_distance: float
    changed_subject: float
    changed_head: float


def strain(merge: Merge) -> Strain:
    found = [_strain(merge.woven, top, merge.donor, own) for top, own in _grafts(merge)]
    return Strain(*map(sum, zip(Strain(0, 0, 0, 0, 0), *found, strict=True)))


def _grafts(merge: Merge) -> Iterator[tuple[int, int]]:
    """The top of each phrase that hangs on a word of the base, in the union and in the donor."""
    tree, donor = merge.woven, merge.donor
    for i, word in enumerate(tree.words):
        if word in donor.position and not word.is_punct and i != tree.root:
            own = donor.position[word]
            if tree.words[tree.heads[i]] in merge.base.position and own != donor.root:
                yield i, own


def _strain(tree: Tree, top: int, donor: Tree, own: int) -> Strain:
    now, was = _between(tree, top), _between(donor, own)
    head, their_head = tree.heads[top], donor.heads[own]
    is_clausal = any(tree.words[k].pos in VERBS for k in [top, *tree.dependents(top, ["pcomp"])])
    needs_subject = is_clausal and tree.words[head].pos in VERBS and tree.dependent(top, SUBJECTS) is None
    return Strain(
        any(tree.norm(k) in SEPARATORS for k in now[: len(now) - is_set_off(donor, own)]),
        top > head and any(tree.words[k].pos == "VERB" or tree.norm(k) in EVENTFUL for k in now),
        max(0.0, log1p(len(now)) - log1p(len(was))),
        needs_subject and _subject_stem(tree, head) != _subject_stem(donor, their_head),
        tree.words[head].stem != donor.words[their_head].stem,
    )


def _between(tree: Tree, top: int) -> range:
    (first, last), head = tree.span(top), tree.heads[top]
    return range(head + 1, first) if head < top else range(last + 1, head)


def _subject_stem(tree: Tree, verb: int) -> str:
    subject = tree.subject(verb)
    return "" if subject is None else tree.words[subject].stem
