"""Whether another statement makes the same claim as a candidate."""

from typing import NamedTuple

from sentfuse._models.default.alignment import Alignment
from sentfuse._models.default.claims import main_verb, predicate
from sentfuse._text.content import weight
from sentfuse._text.scope import scopes
from sentfuse._text.tree import SUBJECTS, Tree

_LEANING = 0.3


class Agreement(NamedTuple):
    shares: bool
    """It says the predicate, and most of the rest."""
    leans: bool
    """It says more than the subject."""
    unsaid: float
    """The expected weight of the words that it does not say."""
    overstated: bool
    """It only supposes, or attributes to someone, what the candidate asserts."""


def agreement(candidate: Tree, alignment: Alignment) -> Agreement:
    """`candidate` is a shortening of the alignment's first statement. Borrowed words count as said."""
    new = [
        0.0 if (i := alignment.one.position.get(w)) is None else float(alignment.new[i])
        for w in candidate.words
    ]
    weights = [weight(word) for word in candidate.words]
    subject = candidate.dependent(main_verb(candidate), SUBJECTS)
    claim = set(range(len(candidate))).difference(candidate.phrases[subject] if subject is not None else ())
    said = sum(weights[k] * (1 - new[k]) for k in claim) / (sum(weights[k] for k in claim) + 1e-9)
    unsaid = sum(w * chance for w, chance in zip(weights, new, strict=True))
    comparison = alignment.comparison
    is_denied = any(
        not found.is_detail and any(alignment.one.words[i] in candidate.position for i in found.one)
        for found in comparison.disagreements
    )
    is_of_another = comparison.relation == "distinct" and any(
        map(_has_own_subject, (alignment, alignment.flipped()))
    )
    leans = comparison.relation != "unrelated" and not (is_denied or is_of_another) and said >= _LEANING
    shares = leans and new[predicate(candidate)] < 0.5 and 2 * unsaid < sum(weights)
    return Agreement(shares, leans, unsaid, shares and _overstates(candidate, alignment))


def _has_own_subject(alignment: Alignment) -> bool:
    tree = alignment.one
    subject = tree.subject(main_verb(tree))
    return subject is not None and not alignment.unsaid.isdisjoint(tree.phrases[subject])


def _overstates(candidate: Tree, alignment: Alignment) -> bool:
    verb = main_verb(candidate)
    j = alignment.forward.get(alignment.one.position.get(candidate.words[verb], -1))
    if j is None:
        return False
    ours, theirs = scopes(candidate)[verb], scopes(alignment.other)[j]
    return (
        theirs.hedged > ours.hedged
        or theirs.conditional > ours.conditional
        or len(theirs.embedding) > len(ours.embedding)
    )
