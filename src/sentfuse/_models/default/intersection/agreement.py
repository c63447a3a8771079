"""Whether another statement makes the same claim as a candidate."""

from collections.abc import Sequence
from typing import NamedTuple

from sentfuse._compare.comparison import NEW
from sentfuse._models.default.alignment import Alignment
from sentfuse._models.default.claims import main_verb, predicate
from sentfuse._text.content import weight
from sentfuse._text.scope import NEGATIVES, Scope, scopes
from sentfuse._text.sentence import Word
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
    ours, theirs = _scopes(candidate, alignment)
    added = [alignment.other.words[j] for j in alignment.flipped().unsaid]
    unshared = [*added, *(word for word, chance in zip(candidate.words, new, strict=True) if chance >= NEW)]
    is_denied = is_denied or (theirs.negated != ours.negated and any(w.norm in NEGATIVES for w in unshared))
    is_of_another = comparison.relation == "distinct" and any(
        map(_has_own_subject, (alignment, alignment.flipped()))
    )
    leans = comparison.relation != "unrelated" and not (is_denied or is_of_another) and said >= _LEANING
    shares = leans and new[predicate(candidate)] < NEW and 2 * unsaid < sum(weights)
    return Agreement(shares, leans, unsaid, shares and _overstates(ours, theirs, added))


def _has_own_subject(alignment: Alignment) -> bool:
    tree = alignment.one
    subject = tree.subject(main_verb(tree))
    return subject is not None and not alignment.unsaid.isdisjoint(tree.phrases[subject])


def _scopes(candidate: Tree, alignment: Alignment) -> tuple[Scope, Scope]:
    """Of the candidate's claim, and of the other statement's version of it."""
    verb = main_verb(candidate)
    j = alignment.forward.get(alignment.one.position.get(candidate.words[verb], -1))
    ours = scopes(candidate)[verb]
    return ours, ours if j is None else scopes(alignment.other)[j]


def _overstates(ours: Scope, theirs: Scope, added: Sequence[Word]) -> bool:
    """The qualifier must be new: "agreed to pay" may say no more than "will pay"."""
    return (
        theirs.hedged > ours.hedged
        or (theirs.conditional > ours.conditional and any(word.pos in ("SCONJ", "VERB") for word in added))
        or (len(theirs.embedding) > len(ours.embedding) and any(w.stem in theirs.embedding for w in added))
    )
