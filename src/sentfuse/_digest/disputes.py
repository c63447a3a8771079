"""Which of the comparer's signs of a conflict a digest reports.

A fusion's inputs are known to be about one thing. A digest's pairs were only found near each other, so the
words around a disagreement must show that both sentences speak of the same matter.
"""

from collections.abc import Collection

from sentfuse._compare.comparer import support
from sentfuse._compare.comparison import NEW, Comparison, Disagreement
from sentfuse._compare.disagreements import Rivals, disagreements, rival_literals
from sentfuse._compare.literals import Amount
from sentfuse._compare.reading import Floats
from sentfuse._compare.wording import Sameness, Wording
from sentfuse._text.content import is_content, weight
from sentfuse._text.quantities import is_ordinal
from sentfuse._text.roles import governor
from sentfuse._text.tree import SUBJECTS, VERBS, Tree

# In content words. Both sentences may add a little beside the point in dispute, or one of them more.
_MOST_BESIDE, _MOST_BESIDE_ONE = 3.0, 8.0
_POSSIBLY, _CONTRADICTED, _SURELY = 0.3, 0.5, 0.9
_ROUNDING, _ROUGH_ROUNDING = 0.03, 0.15
_MOST_IN_A_REWORDING = 1.5
# Between sentences that each add much, only figures that are close are likely to be one count revised.
_WIDEST_RATIO, _WIDEST_REVISION = 20, 1.5


def disputes(one: Tree, other: Tree, comparison: Comparison) -> list[Disagreement]:
    pair = Sameness(Wording.of(one.words), Wording.of(other.words))
    rivals = rival_literals(pair, comparison.affinity)
    real = [rival for rival in rivals if not _is_rounding(pair, rival)]
    if rivals and not real:
        return []
    is_shorthand = len(rivals) == 1 and _is_shorthand(one, other, comparison)
    if comparison.relation == "unrelated" or (comparison.relation == "distinct" and not is_shorthand):
        return []
    found = [Disagreement(*real[0], is_detail=True)] if is_shorthand else list(comparison.disagreements)
    if not real and not any(at_odds.kind == "role" for at_odds in found):
        least, most = sorted(_contradictions(one, other))
        if least < _CONTRADICTED or (not found and most < _SURELY):
            return []
        found = found or disagreements(
            one, other, [], [], comparison.links, comparison.new, comparison.affinity
        )
    if found and _add_little(one, other, comparison, found):
        return found
    return [
        Disagreement(kind, ours, theirs, is_detail=True)
        for kind, ours, theirs in real
        if _fill_one_slot(one, other, comparison, pair, (kind, ours, theirs))
    ]


def _is_shorthand(one: Tree, other: Tree, comparison: Comparison) -> bool:
    """A note that is no clause has no subject, so that cannot be what makes its fact distinct."""
    is_note = any(not tree.is_clause(tree.root) for tree in (one, other))
    return is_note and comparison.relations["conflict"] >= _POSSIBLY


def _contradictions(one: Tree, other: Tree) -> list[float]:
    """The encoder's own view, each way. The comparison has made both passes already."""
    return [support(a.words, b.words).contradiction for a, b in ((one, other), (other, one))]


def _add_little(one: Tree, other: Tree, comparison: Comparison, found: list[Disagreement]) -> bool:
    least, most = sorted(
        [
            _new_content(one, comparison.new[0], {i for at_odds in found for i in at_odds.one}),
            _new_content(other, comparison.new[1], {j for at_odds in found for j in at_odds.other}),
        ]
    )
    if comparison.relation != "conflict":
        return least == 0 and most <= _MOST_BESIDE
    return most <= _MOST_BESIDE or (least == 0 and most <= _MOST_BESIDE_ONE)


def _new_content(tree: Tree, new: Floats, disputed: Collection[int]) -> float:
    return sum(weight(word) for i, word in enumerate(tree.words) if new[i] >= NEW and i not in disputed)


def _fill_one_slot(one: Tree, other: Tree, comparison: Comparison, pair: Sameness, rival: Rivals) -> bool:
    """Whether the two literals count or date the same thing, whatever else their sentences go on to say."""
    kind, *places = rival
    sides = list(zip((one, other), comparison.new, places, strict=True))
    frames = [_frame(tree, words) for tree, _, words in sides]
    news = [sum(new[i] >= NEW for i in frame) for frame, new in zip(frames, comparison.new, strict=True)]
    if not all(frames) or min(news) > 0 or max(news) > 1 or not _count_alike(one, other, comparison, rival):
        return False
    is_reworded = min(_new_content(*side) for side in sides) <= _MOST_IN_A_REWORDING
    if kind != "number":
        # Two reports on two days are no disagreement.
        verbs = [(tree, tree.verb_above(words[0])) for tree, _, words in sides]
        return is_reworded and not any(tree.dependent(verb, ["ccomp"]) is not None for tree, verb in verbs)
    if any(is_ordinal(tree.norm(words[0])) for tree, _, words in sides):
        return False
    if not (amounts := _amounts(pair, rival)):
        return is_reworded
    small, large = sorted(abs(amount.number) for amount in amounts)
    if (
        small == large
        or not all(amount.written for amount in amounts)
        or _has_a_third_figure(pair, rival, small, large)
    ):
        return False
    return large < (_WIDEST_RATIO if is_reworded else _WIDEST_REVISION) * small


def _has_a_third_figure(pair: Sameness, rival: Rivals, small: float, large: float) -> bool:
    """One sentence may give the parts of the other's total."""
    ours, theirs = (
        {
            found.value.number
            for found, place in wording.literals
            if isinstance(found.value, Amount) and place != words
        }
        for wording, words in zip((pair.one, pair.other), rival[1:], strict=True)
    )
    return any(small / 2 <= number <= large for number in ours ^ theirs)


def _count_alike(one: Tree, other: Tree, comparison: Comparison, rival: Rivals) -> bool:
    return all(
        new[i] < NEW
        for tree, new, words in zip((one, other), comparison.new, rival[1:], strict=True)
        if tree.deps[top := _top(tree, words)] == "nummod"
        for i in [tree.heads[top]]
    )


def _top(tree: Tree, words: range) -> int:
    return next(i for i in tree.top_down if i in words)


def _frame(tree: Tree, words: range) -> list[int]:
    """The words that say what a literal is of: those between it and its verb, with the verb's main parts."""
    path = [top := _top(tree, words)]
    while tree.words[path[-1]].pos not in VERBS and (head := governor(tree, path[-1])[0]) >= 0:
        path.append(head)
    parts = tree.dependents(path[-1], {*SUBJECTS, "dobj", "attr"})
    counted = tree.heads[top] if tree.deps[top] == "nummod" else top
    kinds = [k for i in (top, counted) for of in tree.dependents(i, ["prep"]) for k in tree.children[of]]
    return [i for i in {*path, *parts, *kinds} if i not in words and is_content(tree.words[i])]


def _amounts(pair: Sameness, rival: Rivals) -> tuple[Amount, Amount] | None:
    ours, theirs = (
        next(literal.value for literal, place in wording.literals if place == words)
        for wording, words in zip((pair.one, pair.other), rival[1:], strict=True)
    )
    if rival[0] == "number" and isinstance(ours, Amount) and isinstance(theirs, Amount):
        return (ours, theirs) if ours.unit == theirs.unit else None
    return None


def _is_rounding(pair: Sameness, rival: Rivals) -> bool:
    """ "$1.4 trillion" for "$1.37 trillion", or "over 60" for "about 64", is one figure told two ways."""
    if not (amounts := _amounts(pair, rival)):
        return False
    rough, fine = sorted(amounts, key=_precision, reverse=True)
    gap = abs(rough.number - fine.number)
    if gap == 0:
        return any(amount.bound in ("about", "nearly") for amount in amounts)
    margin = _ROUGH_ROUNDING if rough.bound else _ROUNDING * (abs(rough.number) >= 1e6)
    return gap < _precision(rough) and gap <= margin * abs(rough.number)


def _precision(amount: Amount) -> float:
    """The place of its last digit that is not zero."""
    digits, exponent = f"{amount.number:.12e}".split("e")
    return float(10 ** (int(exponent) - len(digits.partition(".")[2].rstrip("0"))))
