"""A heading as the scope of what stands under it."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import islice, product

from sentfuse._compare.embeddings import embed
from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.figures import amounts_in
from sentfuse._digest.judge import Judge
from sentfuse._digest.labels import field_name
from sentfuse._documents.blocks import Kind

_LONGEST_LABEL = 4
_LONGEST_NAME = 2
_TITLES_COMPARED = 20
_FULL_OPENING = 15
_CLOSE, _ONE_STORY = 0.6, 0.3

Section = tuple[tuple[str, ...], ...]
"""The words of each heading that a passage stands under."""


class Scopes:
    def __init__(self, documents: Sequence[Sequence[Excerpt]], judge: Judge) -> None:
        self._judge = judge
        self._bodies = [
            {name for passage in passages if passage.kind is not Kind.HEADING for name in passage.terms}
            for passages in documents
        ]
        self._alternatives: dict[tuple[Excerpt, Excerpt], bool] = {}
        self._vector = cache(lambda text: embed([text])[0])
        titles = [passages[0] for passages in documents if _has_a_title(passages)]
        self._headlines = {title for title in titles if self._is_headline(title, titles)}
        self._headlines |= self._needless(documents, titles)
        self._headlines |= self._labels(documents, titles)

    def headings(self, passage: Excerpt) -> tuple[Excerpt, ...]:
        """Those that are shown with it, outermost first. A headline only sums its document up."""
        return tuple(heading for heading in passage.above if heading not in self._headlines)

    def section(self, passage: Excerpt) -> Section:
        return tuple(tuple(heading.words) for heading in self.headings(passage))

    def differ(self, one: Excerpt, other: Excerpt) -> bool:
        """Whether their headings make the two speak of different things, even in the same words."""
        ours, theirs = self.section(one), self.section(other)
        if ours == theirs or not (ours and theirs):
            return False
        if one.document == other.document:
            return True
        own = (
            [heading for heading in self.headings(passage) if tuple(heading.words) not in section]
            for passage, section in ((one, theirs), (other, ours))
        )
        return any(self._are_alternatives(a, b) for a, b in product(*own))

    def _is_headline(self, title: Excerpt, titles: Sequence[Excerpt]) -> bool:
        if len(title.words) <= _LONGEST_LABEL and not self._states_something(title):
            return False
        return not self._has_alternative(title, titles)

    def _has_alternative(self, title: Excerpt, titles: Sequence[Excerpt]) -> bool:
        others = islice((other for other in titles if other.words != title.words), _TITLES_COMPARED)
        return any(self._are_alternatives(title, other) for other in others)

    def _needless(self, documents: Sequence[Sequence[Excerpt]], titles: Sequence[Excerpt]) -> set[Excerpt]:
        """Titles over sections that another document has without them, which would be shown twice."""
        sections = {self.headings(p)[:2] for passages in documents for p in passages if p.above}
        tops = {tuple(section[0].words) for section in sections if section}
        covering = {passages[0] for passages in documents if passages and passages[0] in passages[-1].above}
        found = {s[0] for s in sections if len(s) > 1 and s[0] in covering and tuple(s[1].words) in tops}
        whole = [title for title in titles if title in covering]
        return {title for title in found if not self._has_alternative(title, whole)}

    def _labels(self, documents: Sequence[Sequence[Excerpt]], titles: Sequence[Excerpt]) -> set[Excerpt]:
        """A byline or "Press release" over a full opening, where an untitled document has the same story."""
        leads = [next((p for p in passages if not p.is_fragment), None) for passages in documents]
        untitled = [p for p in leads if p and not self.headings(p)][:_TITLES_COMPARED]
        spread = Counter(tuple(title.words) for title in titles)
        return {
            title
            for lead in leads
            if lead and lead.length >= _FULL_OPENING
            for title in self.headings(lead)
            if title.kind is Kind.HEADING
            and title in documents[lead.document][-1].above
            and spread[tuple(title.words)] <= 1
            and any(self._vector(lead.text) @ self._vector(other.text) >= _ONE_STORY for other in untitled)
            and not self._has_alternative(title, titles)
        }

    def _are_alternatives(self, one: Excerpt, other: Excerpt) -> bool:
        if (one, other) not in self._alternatives:
            self._alternatives[one, other] = self._look_like_alternatives(one, other) and not (
                one.words == other.words or self._mean_the_same(one, other)
            )
        return self._alternatives[one, other]

    def _look_like_alternatives(self, one: Excerpt, other: Excerpt) -> bool:
        """One pattern with a word or a figure changed, or two short names that the other's text lacks."""
        if Kind.TABLE_ROW in (one.kind, other.kind):
            return False
        if field_name(one.text) or field_name(other.text):
            names = [field_name(heading.text) or heading.text.lower() for heading in (one, other)]
            if names[0] == names[1] and any(_measures(heading) for heading in (one, other)):
                return False  # One plan at two prices is a disagreement.
        shared = len({*one.words} & {*other.words})
        longest = max(len(one.words), len(other.words))
        is_one_pattern = 2 * shared >= longest or (
            longest <= 2 * _LONGEST_LABEL and all(_figures(heading) for heading in (one, other))
        )
        are_names = all(
            len(ours.terms) <= _LONGEST_NAME
            and (not ours.terms or not ours.terms.keys() <= self._bodies[theirs.document])
            for ours, theirs in ((one, other), (other, one))
        )
        return (is_one_pattern or are_names) and not any(map(self._states_something, (one, other)))

    def _mean_the_same(self, one: Excerpt, other: Excerpt) -> bool:
        if _figures(one) != _figures(other) or self._vector(one.text) @ self._vector(other.text) < _CLOSE:
            return False
        sides = self._judge.side(one.text, other.text), self._judge.side(other.text, one.text)
        return all(side.news == 0 and not side.unsaid for side in sides)

    def _states_something(self, heading: Excerpt) -> bool:
        """The tagger takes every word with a capital for a name, so it reads the heading without them."""
        if len(heading.words) < 3:
            return False
        tree = self._judge.tree(heading.text.capitalize())
        return tree.is_clause(tree.root)


def _measures(heading: Excerpt) -> bool:
    return any(amount.unit.dimension for amount in amounts_in(heading.text))


def _has_a_title(passages: Sequence[Excerpt]) -> bool:
    """The first of several labels such as "Team: $12 a month" is none."""
    if not passages or passages[0].kind is not Kind.HEADING:
        return False
    is_one_of_several = any(
        p.kind is Kind.HEADING and field_name(p.text) and not p.above for p in passages[1:]
    )
    return not (field_name(passages[0].text) and is_one_of_several)


def _figures(heading: Excerpt) -> list[str]:
    return [word for word in heading.words if word[0].isdigit()]
