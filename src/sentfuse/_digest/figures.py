"""Signs that two different figures can both be right."""

from collections.abc import Iterator, Sequence

from sentfuse._compare.disagreements import Rivals
from sentfuse._compare.literals import Amount, literals
from sentfuse._compare.wording import Sameness, Wording
from sentfuse._text.quantities import is_year
from sentfuse._text.tree import VERBS, Tree

_ROUNDING, _ROUGH_ROUNDING = 0.03, 0.15
_VAGUE_RANGE = 100
"""How many times its unit "thousands" may be."""


def amounts_in(text: str) -> set[Amount]:
    values = (literal.value for literal in literals(text) if literal.is_firm)
    return {value for value in values if isinstance(value, Amount) and not is_year(value.written)}


def amounts_at(wording: Wording, words: range) -> list[tuple[Amount, range]]:
    """Those that overlap these words, each with its own."""
    return [
        (found.value, place)
        for found, place in wording.literals
        if isinstance(found.value, Amount) and place.start < words.stop and words.start < place.stop
    ]


def are_compatible(pair: Sameness, rival: Rivals) -> bool:
    """ "$1.4 trillion" for "$1.37 trillion", or "over 60" for "about 64", is one figure told two ways."""
    if not (amounts := _amounts(pair, rival)):
        return False
    vague, exact = sorted(amounts, key=lambda amount: bool(amount.written))
    if exact.written and not vague.written and vague.number <= exact.number < _VAGUE_RANGE * vague.number:
        return True
    rough, fine = sorted(amounts, key=_precision, reverse=True)
    gap = abs(rough.number - fine.number)
    if gap == 0:
        bounds = {amount.bound for amount in amounts}
        return bool(bounds & {"about", "nearly"}) or bounds == {"", "more than"}
    margin = _ROUGH_ROUNDING if rough.bound else _ROUNDING * (abs(rough.number) >= 1e6)
    return gap < _precision(rough) and gap <= margin * abs(rough.number)


def can_both_hold(one: Tree, other: Tree, pair: Sameness, rivals: Sequence[Rivals]) -> bool:
    return _are_of_two_times(pair, rivals) or any(
        _is_a_part(pair, rival)
        or _is_forecast_and_outcome(one, other, rival)
        or _picks_out_subject(one, rival[1]) != _picks_out_subject(other, rival[2])
        for rival in rivals
    )


def _picks_out_subject(tree: Tree, words: range) -> bool:
    """ "Orders under $50 ship slowly" says which orders are meant, and not what an order costs."""
    noun = next((i for i in reversed(range(words[0])) if tree.words[i].pos != "ADP"), 0)
    opens_with_it = noun < words[0] and all(word.pos not in VERBS for word in tree.words[:noun])
    has_a_preposition = noun + 1 < words[0] or tree.words[words[0]].pos == "ADP"
    return (
        opens_with_it and has_a_preposition and tree.words[noun].tag == "NNS" and tree.norm(noun + 1) != "of"
    )


def _is_a_part(pair: Sameness, rival: Rivals) -> bool:
    """One sentence may give the parts of the other's total."""
    if not (amounts := _amounts(pair, rival)):
        return False
    small, large = sorted(abs(amount.number) for amount in amounts)
    others = (
        found.value.number
        for wording, words in zip((pair.one, pair.other), rival[1:], strict=True)
        for found, place in wording.literals
        if isinstance(found.value, Amount)
        and place != words
        and found.value.number == large - small
        and found.value.unit.dimension in ("", amounts[0].unit.dimension)
    )
    return any(others)


def _are_of_two_times(pair: Sameness, rivals: Sequence[Rivals]) -> bool:
    """Counts for two months or two years. Those of two days are more often one count revised."""
    if all(kind == "date" for kind, _, _ in rivals):
        return False
    ours, theirs = set(_periods(pair.one)), set(_periods(pair.other))
    return bool(ours - theirs and theirs - ours)


def _periods(wording: Wording) -> Iterator[str]:
    for found, _ in wording.literals:
        parts = [("", found.value.written)] if isinstance(found.value, Amount) else found.value
        yield from (value for part, value in parts if part == "month" or is_year(value))


def _is_forecast_and_outcome(one: Tree, other: Tree, rival: Rivals) -> bool:
    """ "Was expected to fall 12%" and "fell 16%"."""
    verbs = [(tree, tree.verb_above(words[0])) for tree, words in zip((one, other), rival[1:], strict=True)]
    forms = {"to" if tree.norm(verb - 1) == "to" else tree.words[verb].tag for tree, verb in verbs}
    return forms == {"to", "VBD"} and any(
        tree.deps[verb] == "ccomp" or tree.is_passive(tree.heads[verb])
        for tree, verb in verbs
        if tree.norm(verb - 1) == "to"
    )


def _amounts(pair: Sameness, rival: Rivals) -> tuple[Amount, Amount] | None:
    ours, theirs = (
        next(literal.value for literal, place in wording.literals if place == words)
        for wording, words in zip((pair.one, pair.other), rival[1:], strict=True)
    )
    if rival[0] == "number" and isinstance(ours, Amount) and isinstance(theirs, Amount):
        return (ours, theirs) if ours.unit == theirs.unit else None
    return None


def _precision(amount: Amount) -> float:
    """The place of its last digit that is not zero."""
    digits, exponent = f"{amount.number:.12e}".split("e")
    return float(10 ** (int(exponent) - len(digits.partition(".")[2].rstrip("0"))))
