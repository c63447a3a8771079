"""Pairing words that differ but stand for the same thing, because they fill the same place."""

from sentfuse._models.default.claims import main_verb
from sentfuse._text.alignment import Alignment, argument, governor
from sentfuse._text.equivalence import are_opposed, is_content
from sentfuse._text.pronouns import antecedent, could_be, is_person, is_plural, pronoun_kind
from sentfuse._text.quantities import is_figure, is_time
from sentfuse._text.tree import VERBS, Tree

# With this many words in common, two statements tell of one event.
_SAME_EVENT = 4
_RELATED = 0.3


def pair_main_verbs(alignment: Alignment) -> bool:
    """Take the two main verbs for one predicate, if what surrounds them is the same."""
    one, other = alignment.one, alignment.other
    i, j = main_verb(one), main_verb(other)
    if i in alignment.forward or j in alignment.backward or are_opposed(one.words[i], other.words[j]):
        return False
    if one.words[i].pos not in VERBS or other.words[j].pos not in VERBS:
        return False
    shared = {
        role
        for role in ("agent", "patient")
        if (a := argument(one, i, role)) is not None
        and (b := argument(other, j, role)) is not None
        and alignment.forward.get(a) in other.phrases[b]
    }
    common = _shared_content(alignment)
    is_related = alignment.closeness[i, j] >= _RELATED
    if not is_related and "patient" not in shared and not _share_phrase(alignment, i, j):
        return False
    if common < _SAME_EVENT + 2 - is_related - (len(shared) == 2) or not shared:
        return False
    alignment.pair(i, j)
    return True


def _share_phrase(alignment: Alignment, i: int, j: int) -> bool:
    """Whether one noun follows both verbs, as object or after a preposition."""
    one, other = alignment.one, alignment.other
    following = [k for k in one.phrases[i] if k > i and governor(one, k)[0] == i and k in alignment.forward]
    return any(
        governor(other, alignment.forward[k])[0] == j
        and not is_time(one.words[k])
        and is_content(one.words[k])
        for k in following
    )


def pair_fillers(alignment: Alignment) -> None:
    """Pair the nouns and pronouns that fill one role of paired words."""
    one, other = alignment.one, alignment.other
    theirs: dict[tuple[int, str, str], int] = {}
    for j in range(len(other)):
        if _is_filler(other, j):
            theirs.setdefault(_place(other, j), j)
    for i in one.top_down:
        if i in alignment.forward or not _is_filler(one, i):
            continue
        head, role, preposition = _place(one, i)
        rival = theirs.get((alignment.forward.get(head, -2), role, preposition))
        if rival is not None and rival not in alignment.backward and _corefer(alignment, i, rival):
            alignment.pair(i, rival)


def _is_filler(tree: Tree, i: int) -> bool:
    is_nominal = tree.words[i].pos in ("NOUN", "PROPN") or pronoun_kind(tree, i) is not None
    return is_nominal and tree.deps[i] in ("nsubj", "nsubjpass", "dobj", "pobj", "poss", "attr")


def _place(tree: Tree, i: int) -> tuple[int, str, str]:
    head, role = governor(tree, i)
    return head, role, tree.norm(tree.heads[i]) if role == "oblique" else ""


def _shared_content(alignment: Alignment) -> int:
    return sum(is_content(alignment.one.words[i]) for i in alignment.forward)


def _corefer(alignment: Alignment, i: int, j: int) -> bool:
    one, other = alignment.one, alignment.other
    a, b = one.words[i], other.words[j]
    if kind := pronoun_kind(one, i):
        return could_be(other, j, kind) and _could_stand_for(one, i, alignment.forward, j)
    if kind := pronoun_kind(other, j):
        return could_be(one, i, kind) and _could_stand_for(other, j, alignment.backward, i)
    if are_opposed(a, b) or is_time(a) or is_time(b) or is_figure(a) or is_figure(b):
        return False
    if any(
        alignment.forward.get(k) in other.children[j] for k in one.children[i] if is_content(one.words[k])
    ):
        return _shared_content(alignment) >= _SAME_EVENT
    if a.pos == b.pos == "PROPN" or is_plural(one, i) != is_plural(other, j):
        return False
    role = governor(one, i)[1]
    if a.pos != b.pos:
        tree, noun, name = (one, i, b) if b.pos == "PROPN" else (other, j, a)
        is_definite = tree.dependent(noun, ["det", "poss"]) is not None
        fits = is_person(tree, noun) or name.entity != "PERSON"
        return is_definite and fits and (role != "oblique" or _shared_content(alignment) >= _SAME_EVENT + 2)
    is_close = alignment.closeness[i, j] >= _RELATED or (is_person(one, i) and is_person(other, j))
    return is_close and _shared_content(alignment) >= _SAME_EVENT


def _could_stand_for(tree: Tree, pronoun: int, paired: dict[int, int], noun: int) -> bool:
    own = antecedent(tree, pronoun)
    return own is None or paired.get(own) == noun
