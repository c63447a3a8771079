"""What a merge fails to say, and what it says twice."""

from collections.abc import Collection
from typing import NamedTuple

from sentfuse._models.default.claims import main_verb, predicate
from sentfuse._models.default.union.growing_union import GrowingUnion
from sentfuse._text.alignment import governor
from sentfuse._text.equivalence import NEAR, is_content, is_kind_of, weight
from sentfuse._text.quantities import is_figure
from sentfuse._text.scope import LIMITING, is_reporting, scopes
from sentfuse._text.sentence import Word
from sentfuse._text.statements import is_headline
from sentfuse._text.tree import SUBJECTS, VERBS


class Losses(NamedTuple):
    content: float
    """The weight of the donor's words that are not said. A near synonym in the base halves a word."""
    names: int
    """How many of those are names or numbers."""
    hedges: int
    """Claims that the donor qualifies or denies, and the merge states outright."""
    repeated: float
    """Relations between two words that stand in both the base's and the donor's wording."""


def measure(weave: GrowingUnion, written: Collection[Word]) -> Losses:
    donor, alignment = weave.donor, weave.alignment
    absent = [i for i, word in enumerate(donor.words) if is_content(word) and word not in written]
    lost = [i for i in absent if i not in weave.said or _is_blurred(weave, i)]
    nearness = alignment.closeness.max(axis=1)
    claim = set(donor.phrases[main_verb(donor)])
    has_names = not is_headline(donor)
    return Losses(
        sum(weight(donor.words[i]) * (0.5 if nearness[i] >= NEAR else 1) for i in lost),
        sum(
            (donor.words[i].pos == "PROPN" and has_names) or is_figure(donor.words[i])
            for i in lost
            if i in claim
        ),
        sum(_loses_hedge(weave, i) for i in absent if i in alignment.forward),
        _repeated(weave, written),
    )


def _is_blurred(weave: GrowingUnion, i: int) -> bool:
    """Whether the base has only a more general word."""
    j = weave.alignment.forward.get(i)
    return j is not None and is_kind_of(weave.donor.words[i], weave.base.words[j])


def _loses_hedge(weave: GrowingUnion, i: int) -> bool:
    if weave.donor.words[i].pos not in VERBS:
        return False
    theirs, ours = scopes(weave.donor)[i], scopes(weave.base)[weave.alignment.forward[i]]
    is_bolder = theirs.hedged > ours.hedged or theirs.conditional > ours.conditional
    is_unlimited = bool(LIMITING.intersection(theirs.embedding).difference(ours.embedding))
    is_unembedded = bool(theirs.embedding) and not ours.embedding and i == predicate(weave.donor)
    return is_bolder or is_unlimited or is_unembedded or theirs.negated != ours.negated


def _repeated(weave: GrowingUnion, written: Collection[Word]) -> float:
    donor, base = weave.donor, weave.base
    twice = {
        i: j
        for i, j in weave.alignment.forward.items()
        if is_content(donor.words[i]) and donor.words[i] in written and base.words[j] in written
    }
    total = float(predicate(donor) in twice and predicate(base) == twice[predicate(donor)])
    for i, j in twice.items():
        head = governor(donor, i)[0]
        if head in twice and (twice[head] in base.ancestors(j) or j in base.ancestors(twice[head])):
            is_name = donor.deps[i] in ("compound", "amod", "nummod")
            total += 0.2 if is_name or is_reporting(donor, head) else 1.0
        elif donor.words[i].pos == "VERB" and not is_reporting(donor, i):
            total += 0.7
        elif donor.deps[i] not in SUBJECTS and donor.words[i].entity != "PERSON":
            total += 0.3
    return total
