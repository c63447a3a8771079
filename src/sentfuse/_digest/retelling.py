"""Whether a reader would hear a point twice, whatever details differ."""

from collections.abc import Mapping, Sequence
from functools import cache

from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.features import LONG_SENTENCE
from sentfuse._digest.figures import amounts_in
from sentfuse._digest.judge import Judge
from sentfuse._digest.neighbours import Neighbours
from sentfuse._digest.openings import Openings
from sentfuse._digest.scopes import Scopes
from sentfuse._text.content import is_content
from sentfuse._text.scope import NEGATIVES

_ONE_EVENT, _ONE_SUBJECT = 0.3, 0.25
"""The cosines from which a second lead tells the same story, and other sentences may be repeats."""
_ONE_POINT_IN_NEWS, _ONE_POINT = 0.85, 1.15
"""The cosine and the share of words in common, added up. Notes are often alike and yet make two points."""
_SHORT = 10
_MOSTLY_TOLD = 0.5
_COMMON_COUNT = 12
_COMPLEMENTS = ("dobj", "acomp", "attr", "xcomp", "ccomp")


class Retellings:
    def __init__(self, neighbours: Neighbours, scopes: Scopes, openings: Openings, judge: Judge) -> None:
        self._judge = judge
        self._neighbours = neighbours
        self._scopes = scopes
        self._openings = openings
        self._amounts = cache(lambda text: {(a.number, a.unit) for a in amounts_in(text)})

    def retells(self, passage: Excerpt, chosen: Sequence[Excerpt]) -> bool:
        """A writer seldom says a thing twice, apart from a figure, so mostly other documents count."""
        if passage.is_verbatim:
            return False
        home, is_news = self._neighbours.home, passage.document in self._openings.reports
        in_scope = [other for other in chosen if not self._scopes.differ(passage, other)]
        if is_news and passage.length <= LONG_SENTENCE and self._repeats_figures(passage, in_scope):
            return True
        cosines = {
            other: self._neighbours.closeness(home[passage], home[other])
            for other in in_scope
            if home[passage].may_dispute(home[other])
        }
        if not (near := [other for other, cosine in cosines.items() if cosine >= _ONE_SUBJECT]):
            return False
        begins_again = self._openings.is_lead(passage) and max(cosines.values()) >= _ONE_EVENT
        return (
            (is_news and (begins_again or self._introduces_again(passage, near)))
            or self._repeats_figures(passage, near)
            or self._repeats_core(passage, near)
            or ((is_news or passage.length > _SHORT) and self._is_alike(passage, cosines, is_news))
        )

    def _is_alike(self, passage: Excerpt, cosines: Mapping[Excerpt, float], is_news: bool) -> bool:
        """Whether it is much like one of these sentences, or they have most of its words between them."""
        likeness = max(
            cosine
            + max(_share_told(passage, [other]), _share_told(other, [passage]) * (other.length > _SHORT))
            for other, cosine in cosines.items()
        )
        told = {amount for other in cosines for amount in self._amounts(other.text)}
        return likeness >= (_ONE_POINT_IN_NEWS if is_news else _ONE_POINT) or (
            _share_told(passage, list(cosines)) >= _MOSTLY_TOLD and self._amounts(passage.text) <= told
        )

    def _introduces_again(self, passage: Excerpt, others: Sequence[Excerpt]) -> bool:
        """ "A video shows" reads as a second video, once the digest has told of one."""
        tree = self._judge.tree(passage.text)
        subject = tree.subject(tree.root)
        if subject is None or tree.norm(tree.dependent(subject, ["det"])) not in ("a", "an"):
            return False
        return any(tree.words[subject].stem in other.terms for other in others)

    def _repeats_core(self, passage: Excerpt, others: Sequence[Excerpt]) -> bool:
        """ "Service was slow" after "good food but slow service": the subject and predicate are told."""
        if not others or self._amounts(passage.text):
            return False
        tree = self._judge.tree(passage.text)
        parts = [tree.subject(tree.root), tree.root, *tree.dependents(tree.root, _COMPLEMENTS)]
        core = {tree.words[i].stem for i in parts if i is not None and is_content(tree.words[i])}
        denials = NEGATIVES.intersection(passage.words)
        return len(core) > 1 and any(
            core <= other.terms.keys() and denials == NEGATIVES.intersection(other.words) for other in others
        )

    def _repeats_figures(self, passage: Excerpt, others: Sequence[Excerpt]) -> bool:
        """Small counts are the same by chance."""
        amounts = self._amounts(passage.text)
        is_distinctive = any(number > _COMMON_COUNT for number, _ in amounts)
        return is_distinctive and any(amounts <= self._amounts(other.text) for other in others)


def _share_told(passage: Excerpt, others: Sequence[Excerpt]) -> float:
    told = (weight for name, weight in passage.terms.items() if any(name in other.terms for other in others))
    return sum(told) / (sum(passage.terms.values()) or 1)
