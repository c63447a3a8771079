"""Whether a sentence would read well after those that a digest has so far."""

from collections.abc import Sequence
from functools import cache

from sentfuse._digest.appraiser.appraisals import Appraisals
from sentfuse._digest.asides import is_aside, is_junk
from sentfuse._digest.courtesies import is_courtesy, is_worth_little
from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.features import has_a_lead, is_in_the_first_person, speaks_of_its_writer
from sentfuse._digest.judge import Judge
from sentfuse._digest.neighbours import Neighbours
from sentfuse._digest.openings import Openings
from sentfuse._digest.references import References
from sentfuse._digest.retelling import Retellings
from sentfuse._digest.scopes import Scopes
from sentfuse._digest.studies import Studies
from sentfuse._documents.blocks import Kind
from sentfuse._documents.lines import is_finished

_ON_THE_STORY = 0.5


class Flow:
    """`chosen` are a digest's sentences so far, and the first is its opening."""

    def __init__(
        self,
        documents: Sequence[Sequence[Excerpt]],
        neighbours: Neighbours,
        scopes: Scopes,
        appraisals: Appraisals,
        judge: Judge,
        *,
        keeps_details: bool,
    ) -> None:
        self.openings = Openings(documents, neighbours)
        self.keeps_details = keeps_details
        self._neighbours = neighbours
        self._appraisals = appraisals
        self._judge = judge
        self._studies = Studies(documents, judge)
        self.references = References(documents, self.openings.reports, neighbours, self._studies, judge)
        self._retellings = Retellings(neighbours, scopes, self.openings, judge)
        self._cut_off = {
            last
            for passages in documents
            for last in passages[-1:]
            if last.document in self.openings.reports
            and not (is_finished(last.text) or last.is_from_run_on or last.kind is not Kind.SENTENCE)
        }
        self._essays = {n for n in self.openings.reports if not has_a_lead(documents[n])}
        self._is_idle = cache(self._tells_nothing)

    def is_courtesy(self, passage: Excerpt) -> bool:
        """It goes even where there is room. The appraiser alone would take terse facts too."""
        if passage.kind is not Kind.SENTENCE:
            return False
        vector = self._neighbours.vector(passage)
        is_greeted = passage.lost_its_opening or bool(
            passage.previous and passage.previous.text.endswith(",")
        )
        looks_like_one = is_courtesy(
            self._judge.tree(passage.text), vector, follows_a_greeting=is_greeted and not passage.position
        )
        # The appraiser comes last, since it must read a whole run of passages to answer for one.
        return looks_like_one and is_worth_little(vector, self._appraisals.worth(passage))

    def jars(self, passage: Excerpt, chosen: Sequence[Excerpt]) -> bool:
        """No further sentence could mend this."""
        return (
            (not self.keeps_details and self._retellings.retells(passage, chosen))
            or self._precedes_the_opening(passage, chosen)
            or self._sets_the_scene_again(passage, chosen)
            or self._digresses(passage, chosen)
            or self._changes_voice(passage, chosen)
            or self._is_idle(passage)
        )

    def is_prepared(self, passage: Excerpt, chosen: Sequence[Excerpt]) -> bool:
        """The opening's document is told first, and each document in its own order."""
        earlier = [
            other
            for other in chosen
            if (
                other.start < passage.start
                if other.document == passage.document
                else other.document == chosen[0].document
            )
        ]
        return self.references.are_known(passage, earlier)

    def _tells_nothing(self, passage: Excerpt) -> bool:
        if (
            passage in self._cut_off
            or is_junk(passage, self._appraisals.worth(passage))
            or self.is_courtesy(passage)
        ):
            return True
        return passage.document in self.openings.reports and is_aside(passage, self._judge.tree(passage.text))

    def _precedes_the_opening(self, passage: Excerpt, chosen: Sequence[Excerpt]) -> bool:
        return any(
            self.openings.is_lead(first)
            and first.document == passage.document
            and passage.start < first.start
            for first in chosen[:1]
        )

    def _sets_the_scene_again(self, passage: Excerpt, chosen: Sequence[Excerpt]) -> bool:
        return any(
            first.document != passage.document
            and self._studies.method(first.document)
            and self._studies.is_background(passage)
            for first in chosen[:1]
        )

    def _digresses(self, passage: Excerpt, chosen: Sequence[Excerpt]) -> bool:
        """An essay or a memo has anecdotes, which a reader takes for part of the news that opened."""
        vector = self._neighbours.vector
        return passage.document in self._essays and any(
            self.openings.is_lead(first) and vector(first) @ vector(passage) < _ON_THE_STORY
            for first in chosen[:1]
        )

    def _changes_voice(self, passage: Excerpt, chosen: Sequence[Excerpt]) -> bool:
        """A reader takes every "I" of a digest for one writer, and for the writer of its opening."""
        if not chosen or not is_in_the_first_person(passage):
            return False
        is_elsewhere = self.openings.is_lead(chosen[0]) and chosen[0].document != passage.document
        if is_elsewhere and passage.document in self.openings.reports:
            return passage is not self._studies.method(passage.document)
        # In notes and letters, "we" is the team or the firm that they are all about.
        if not speaks_of_its_writer(passage):
            return False
        return is_elsewhere or any(speaks_of_its_writer(p) and p.document != passage.document for p in chosen)
