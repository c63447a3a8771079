"""Which words of two statements are at odds."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, groupby

import numpy as np
from numpy.typing import NDArray

from sentfuse._compare.comparison import NEW, Disagreement, Link
from sentfuse._compare.literals import Amount, Literal
from sentfuse._compare.reading import Floats
from sentfuse._compare.wording import Sameness
from sentfuse._text.content import is_content
from sentfuse._text.quantities import is_year
from sentfuse._text.roles import governor
from sentfuse._text.scope import NEGATIVES, is_attribution, is_reporting
from sentfuse._text.tree import VERBS, Tree

ONE_SLOT = 0.3
_MOST_MOVED = 12
# Statements with fewer words in common than this share may be reworded, where a place tells nothing.
_NEAR_COPY = 0.8

Rivals = tuple[str, range, range]
"""A kind of literal, and the words of one in each statement."""


def rival_literals(pair: Sameness, affinity: Floats) -> list[Rivals]:
    """Literals of one kind that fill one slot, of which neither implies the other."""
    ours, theirs = (
        [(literal, words) for literal, words in wording.literals if unmatched[words[0]]]
        for wording, unmatched in zip((pair.one, pair.other), pair.unmatched, strict=True)
    )
    owner = {j: entry for entry in theirs for j in entry[1]}
    found: list[Rivals] = []
    for literal, words in ours:
        scores = affinity[words.start : words.stop].max(axis=0)
        for j in sorted(
            (j for j in np.flatnonzero(scores >= ONE_SLOT).tolist() if j in owner), key=lambda j: -scores[j]
        ):
            rival, place = owner[j]
            if _are_comparable(literal, rival):
                are_years = all(_is_year(entry) for entry in (literal, rival))
                found.append(("date" if are_years else literal.kind, words, place))
                break
    return found


def _is_year(literal: Literal) -> bool:
    return (
        isinstance(literal.value, Amount)
        and literal.end - literal.start == 4
        and is_year(literal.value.written)
    )


def _are_comparable(one: Literal, other: Literal) -> bool:
    """A weekday may fall in any month, and a sum of money may equal any share."""
    a, b = one.value, other.value
    if isinstance(a, Amount) and isinstance(b, Amount):
        return a.unit.dimension == b.unit.dimension or (a.number == b.number and a.bound == b.bound)
    if isinstance(a, Amount) or isinstance(b, Amount):
        return False
    return any(dict(b).get(part, value) != value for part, value in a)


def swapped(one: Tree, other: Tree, pair: Sameness) -> list[tuple[int, int]]:
    """Places where two words have changed over, as in "killed 3 and injured 12". Encoders overlook this."""
    counts = [Counter(wording.stems) for wording in (pair.one, pair.other)]
    if (counts[0] & counts[1]).total() < _NEAR_COPY * min(len(one), len(other)):
        return []
    where = {stem: j for j, stem in enumerate(pair.other.stems)}
    twins = [
        (i, where[word.stem])
        for i, word in enumerate(one.words)
        if counts[0][word.stem] == counts[1][word.stem] == 1 and is_content(word) and word.pos not in VERBS
    ]
    for place in (_place, _counted):
        places = [(i, j, place(one, i), place(other, j)) for i, j in twins]
        moved = [entry for entry in places if entry[2] != entry[3] and all(entry[2:])][:_MOST_MOVED]
        for (i, j, was, now), (k, m, other_was, other_now) in combinations(moved, 2):
            if (was, now) == (other_now, other_was):
                return [(i, m), (k, j)]
    return []


def _counted(tree: Tree, i: int) -> tuple[str, ...]:
    return (tree.words[tree.heads[i]].stem,) if tree.deps[i] in ("nummod", "amod", "compound") else ()


def _place(tree: Tree, i: int) -> tuple[str, ...]:
    """The word's governor, its role there and any preposition. A number stands where its noun does."""
    if tree.deps[i] == "nummod":
        i = tree.heads[i]
    head, role = governor(tree, i)
    while tree.deps[i] == "conj":
        i = tree.heads[i]
    preposition = tree.norm(tree.heads[i]) if role == "oblique" else ""
    if preposition or role in ("agent", "patient"):
        head = head if tree.words[head].pos in VERBS else tree.verb_above(head)
    is_equation = head < 0 or tree.words[head].lemma == "be"
    return ("", "", preposition) if is_equation else (tree.words[head].stem, role, preposition)


def disagreements(
    one: Tree,
    other: Tree,
    rivals: Sequence[Rivals],
    swaps: Sequence[tuple[int, int]],
    links: Sequence[Link],
    new: tuple[Floats, Floats],
    affinity: Floats,
) -> list[Disagreement]:
    """For statements that conflict: the surest sign of where they do."""
    if swaps:
        ours, theirs = (range(min(side), max(side) + 1) for side in zip(*swaps, strict=True))
        return [Disagreement("role", ours, theirs, is_detail=False)]
    if rivals:
        return [Disagreement(kind, ours, theirs, is_detail=True) for kind, ours, theirs in rivals]
    if denial := _denial(one, other, new[0], new[1], affinity):
        return [Disagreement("negation", *denial, is_detail=False)]
    if denial := _denial(other, one, new[1], new[0], affinity.T):
        return [Disagreement("negation", denial[1], denial[0], is_detail=False)]
    runs = _new_runs(one, new[0] * ~_names_source(one)), _new_runs(other, new[1] * ~_names_source(other))
    different = [link for link in links if link.kind == "different"]
    ours, theirs = max(
        ((a, b) for a in runs[0] for b in runs[1]),
        key=lambda run: float(affinity[np.ix_(*run)].max()) + 0.001 * min(map(len, run)),
    )
    inside = [link for link in different if link.one[0] in ours and link.other[0] in theirs]
    if len(inside) == 1 and max(len(ours), len(theirs)) > 4:
        ours, theirs = inside[0].one, inside[0].other
    is_detail = not (_is_claim(one, ours) or _is_claim(other, theirs))
    return [Disagreement(_kind(one, ours, other, theirs), ours, theirs, is_detail)]


def _denial(
    tree: Tree, other: Tree, new: Floats, their_new: Floats, affinity: Floats
) -> tuple[range, range] | None:
    """A negator that only this statement has, with the word that it denies, and that word in the other."""
    if any(word.norm in NEGATIVES and their_new[j] >= NEW for j, word in enumerate(other.words)):
        return None
    for i, word in enumerate(tree.words):
        if word.norm in NEGATIVES and new[i] >= NEW and (word.opens_sentence or word.text.islower()):
            denied = tree.heads[i] if i != tree.root and tree.deps[i] != "prep" else i
            first = min(i - word.binds_left, denied)
            ours = range(first, max(i, denied) + 1)
            j = int((affinity[ours.start : ours.stop].max(axis=0) + 0.2 * their_new).argmax())
            return ours, next((run for run in _new_runs(other, their_new) if j in run), range(j, j + 1))
    return None


def _names_source(tree: Tree) -> NDArray[np.bool_]:
    """The words that say who reports the claim. Two sources are no disagreement."""
    found = np.zeros(len(tree), bool)
    for i in range(len(tree)):
        if is_attribution(tree, i):
            found[tree.phrases[i]] = True
        elif is_reporting(tree, i) and (speaker := tree.subject(i)) is not None:
            found[[i, *tree.phrases[speaker]]] = True
    return found


def _new_runs(tree: Tree, new: Floats) -> list[range]:
    """The runs of words that the other statement does not say, or else the word likeliest to be one."""
    runs = [list(run) for is_new, run in groupby(range(len(tree)), lambda i: new[i] >= NEW) if is_new]
    return [range(run[0], run[-1] + 1) for run in runs or [[int(new.argmax())]]]


def _is_claim(tree: Tree, words: range) -> bool:
    return any(
        tree.words[i].pos in (*VERBS, "SCONJ")
        or tree.deps[i] in ("ROOT", "acomp", "attr", "oprd", "nsubj", "nsubjpass", "dobj")
        for i in words
    )


def _kind(one: Tree, ours: range, other: Tree, theirs: range) -> str:
    tags = {one.words[i].pos for i in ours} | {other.words[j].pos for j in theirs}
    if "NUM" in tags:
        return "number"
    if tags - {"ADP", "DET"} == {"PROPN"}:
        return "name"
    return "opposite" if len(ours) == len(theirs) == 1 else "claim"
