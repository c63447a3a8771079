"""What a merge fails to say, and what it says twice."""

from collections.abc import Collection
from typing import NamedTuple

from sentfuse._models.default.alignment import Alignment
from sentfuse._models.default.claims import predicate
from sentfuse._text.content import is_content, weight
from sentfuse._text.quantities import is_figure
from sentfuse._text.roles import governor
from sentfuse._text.scope import LIMITING, is_reporting, scopes
from sentfuse._text.sentence import Word
from sentfuse._text.tree import SUBJECTS, VERBS


class Losses(NamedTuple):
    content: float
    """The expected weight of the inputs' words that are neither written nor said."""
    surest: float
    """The chance that the likeliest of them is lost."""
    names: int
    """How many names or numbers are lost."""
    hedges: int
    """Claims that the donor qualifies or denies, and the merge states outright."""
    repeated: float
    """Relations between two words that stand in both the base's and the donor's wording."""
    restated: float
    """The expected weight of the donor's written words that the base's written words say too."""
    restated_verbs: float


def measure(alignment: Alignment, written: Collection[Word]) -> Losses:
    donor, base, comparison = alignment.one, alignment.other, alignment.comparison
    absent = [
        (word, float(chance))
        for tree, new in zip((donor, base), comparison.new, strict=True)
        for word, chance in zip(tree.words, new, strict=True)
        if is_content(word) and word not in written
    ]
    again = [
        (i, 1 - float(alignment.new[i]))
        for i, word in enumerate(donor.words)
        if is_content(word) and word in written
        if i not in alignment.forward or base.words[alignment.forward[i]] in written
    ]
    return Losses(
        sum(weight(word) * chance for word, chance in absent),
        max((chance for _, chance in absent), default=0.0),
        sum(chance >= 0.5 and (word.pos == "PROPN" or is_figure(word)) for word, chance in absent),
        sum(_loses_hedge(alignment, i) for i in alignment.forward if donor.words[i] not in written),
        _repeated(alignment, written),
        sum(weight(donor.words[i]) * chance for i, chance in again),
        sum(chance for i, chance in again if donor.words[i].pos == "VERB" and not is_reporting(donor, i)),
    )


def _loses_hedge(alignment: Alignment, i: int) -> bool:
    donor = alignment.one
    if donor.words[i].pos != "VERB":
        return False
    theirs, ours = scopes(donor)[i], scopes(alignment.other)[alignment.forward[i]]
    is_bolder = theirs.hedged > ours.hedged or theirs.conditional > ours.conditional
    is_unlimited = bool(LIMITING.intersection(theirs.embedding).difference(ours.embedding))
    is_unembedded = bool(theirs.embedding) and not ours.embedding and i == predicate(donor)
    return is_bolder or is_unlimited or is_unembedded or theirs.negated != ours.negated


def _repeated(alignment: Alignment, written: Collection[Word]) -> float:
    donor, base = alignment.one, alignment.other
    twice = {
        i: j
        for i, j in alignment.forward.items()
        if is_content(donor.words[i]) and donor.words[i] in written and base.words[j] in written
    }
    total = float(predicate(donor) in twice and predicate(base) == twice[predicate(donor)])
    for i, j in twice.items():
        head = governor(donor, i)[0]
        if head in twice and (twice[head] in base.ancestors(j) or j in base.ancestors(twice[head])):
            is_name = donor.deps[i] in ("compound", "amod", "nummod")
            total += 0.2 if is_name or is_reporting(donor, head) else 1.0
        elif donor.words[i].pos in VERBS and not is_reporting(donor, i):
            total += 0.7
        elif donor.deps[i] not in SUBJECTS and donor.words[i].entity != "PERSON":
            total += 0.3
    return total
