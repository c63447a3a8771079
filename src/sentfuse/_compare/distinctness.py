"""Signs in the wording that two statements are about different things, so that both can hold."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

import numpy as np

from sentfuse._compare.comparison import NEW
from sentfuse._compare.disagreements import ONE_SLOT, Rivals
from sentfuse._compare.literals import Amount
from sentfuse._compare.reading import Floats
from sentfuse._compare.wording import Sameness
from sentfuse._text.scope import is_condition
from sentfuse._text.tree import NOUNS, Tree

_LONGEST_SLOT = _MOST_SLOTS = 3
_DOUBT = 0.2
# Two addresses, calls or flags are two things, where two values or versions would be rivals.
_NAMES_A_THING = re.compile(r"/|\(|^`?--?[A-Za-z]")


def are_distinct(
    one: Tree, other: Tree, rivals: Sequence[Rivals], new: tuple[Floats, Floats], affinity: Floats
) -> bool:
    if _only_owns(one, other, new[1], affinity) or _only_owns(other, one, new[0], affinity.T):
        return True
    if any(kind == "code" and _NAMES_A_THING.search(one.words[words[0]].text) for kind, words, _ in rivals):
        return True
    ours = _conditions(one, [words for _, words, _ in rivals])
    theirs = _conditions(other, [words for _, _, words in rivals])
    if rivals and ours and theirs and max(new[0][ours].max(), new[1][theirs].max()) >= NEW:
        return True
    slots = _changed_slots(one, other)
    differing = [(a, b) for a, b in slots if min(new[0][a].max(), new[1][b].max()) >= NEW]
    if any(_labels_subject(one, a.start) or _labels_subject(other, b.start) for a, b in differing):
        return True
    # Another value is a conflict, unless what it belongs to has changed as well.
    literal = {i for _, words, _ in rivals for i in words}
    values = sum(not literal.isdisjoint(range(a.start, a.stop)) for a, _ in differing)
    subject = one.subject(one.root)
    has_other_subject = subject not in literal and any(
        a.start == subject and new[0][a].max() >= _DOUBT for a, _ in slots
    )
    return values > 0 and (has_other_subject or values < len(differing) == len(slots) <= _MOST_SLOTS)


def differ_only_in_a_measure(pair: Sameness, rivals: Sequence[Rivals], new: tuple[Floats, Floats]) -> bool:
    """Then nothing says that the two amounts belong to different things."""
    if len(rivals) != 1:
        return False
    amounts = [literal.value for literal, words in pair.one.literals if words == rivals[0][1]]
    is_measure = any(isinstance(amount, Amount) and amount.unit.dimension for amount in amounts)
    return is_measure and all(
        np.delete(side, words).max(initial=0) < NEW for side, words in zip(new, rivals[0][1:], strict=True)
    )


def _conditions(tree: Tree, values: Sequence[range]) -> list[int]:
    """The words of the conditions that stand beside the disputed values."""
    conditions = [tree.phrases[i] for i in tree.children[tree.root] if is_condition(tree, i)]
    return [i for words in conditions if all(value[0] not in words for value in values) for i in words]


def _only_owns(one: Tree, other: Tree, their_new: Floats, affinity: Floats) -> bool:
    """Whether the subject of `one` only owns the subject of `other`: "the tenant" and "the tenant's son"."""
    ours, theirs = one.subject(one.root), other.subject(other.root)
    owner = None if theirs is None else other.dependent(theirs, ["poss"])
    if ours is None or theirs is None or owner is None or their_new[theirs] < NEW:
        return False
    a, b = one.words[ours], other.words[owner]
    is_owner = affinity[ours, owner] >= ONE_SLOT or a.stem == b.stem or a.pos == b.pos == "PRON"
    return bool(is_owner and affinity[one.root, other.root] >= ONE_SLOT)


def _changed_slots(one: Tree, other: Tree) -> list[tuple[slice, slice]]:
    """The places where two statements differ, if they are one frame with a few words exchanged."""
    stems = [[word.stem for word in tree.words] for tree in (one, other)]
    if abs(len(one) - len(other)) > _LONGEST_SLOT:
        return []
    changes = [
        change for change in SequenceMatcher(None, stems[0], stems[1]).get_opcodes() if change[0] != "equal"
    ]
    if any(kind != "replace" or max(i2 - i1, j2 - j1) > _LONGEST_SLOT for kind, i1, i2, j1, j2 in changes):
        return []
    return [(slice(i1, i2), slice(j1, j2)) for _, i1, i2, j1, j2 in changes]


def _labels_subject(tree: Tree, i: int) -> bool:
    """A number, letter or id that follows a noun of the subject, as in "ward 4"."""
    text, subject = tree.words[i].text, tree.subject(tree.root)
    is_label = any(map(str.isdigit, text)) or (len(text) == 1 and text.isupper())
    return is_label and subject is not None and 0 < i < tree.root and tree.words[i - 1].pos in NOUNS
