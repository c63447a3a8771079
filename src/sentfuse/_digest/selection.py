"""Choosing the claims that fill a word limit."""

import heapq
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from itertools import count, islice

from sentfuse._digest.composition import Composer
from sentfuse._digest.draft import Draft
from sentfuse._digest.excerpts import Excerpt, Wording
from sentfuse._digest.fitting import Fitter
from sentfuse._digest.flow import Flow
from sentfuse._digest.neighbours import Neighbours
from sentfuse._digest.planning import jumps, plan
from sentfuse._digest.ranking import Salience
from sentfuse._digest.referents import Lean, gives_the_floor, is_bare_quotation
from sentfuse._digest.scopes import Scopes
from sentfuse._digest.writing import Entry
from sentfuse._text.similarity import STOP_WORDS, plain_words, vector

_FILLER = 0.4
"""Near the limit, words go unused rather than to a sentence below this share of the average merit."""
_PLENTY_OF_NEWS, _PLENTY = 1.5, 4
"""Documents that are not this many times as long as the limit have no filler. Notes have less to spare."""
_OPENINGS_TRIED = 6
_SUBJECT_TERMS = 2
_CONTEXT_KEPT = 0.7


class Selection:
    """A greedy choice among wordings."""

    def __init__(
        self,
        neighbours: Neighbours,
        scopes: Scopes,
        flow: Flow,
        ranking: Salience,
        fitter: Fitter,
        draft: Draft,
    ) -> None:
        self._neighbours = neighbours
        self._scopes = scopes
        self._flow = flow
        self._ranking = ranking
        self._fitter = fitter
        self._draft = draft
        limit = draft.limit
        self._length = length = sum(wording.first.length for wording in neighbours.wordings)
        self._must_choose = length > limit * (
            _PLENTY_OF_NEWS if ranking.reports or not ranking.is_general else _PLENTY
        )
        may_be_retold = len(ranking.reports) > 1 and not flow.keeps_details
        self._is_planned = ranking.is_general and (length > limit or may_be_retold)
        self._queue: list[tuple[float, int, Excerpt, Entry | None]] = []
        self._arrivals = count()
        self._followed: dict[Entry | None, int] = {}
        self._total_merit = 0.0
        self._skips_courtesies = True

    def choose(self, wordings: Sequence[Wording]) -> list[Entry]:
        if self._ranking.is_general:
            self._begin([wording.first for wording in wordings if not wording.first.is_fragment])
        return self._complete(wordings)

    def follow(self, composer: Composer, wordings: Sequence[Wording]) -> list[Entry]:
        """Take the composer's plan. Where words are plenty, what it leaves goes to the best of the rest."""
        draft, self._is_planned = self._draft, False
        if not (planned := composer.plan(draft.limit)):
            with self._fitter.cutting_at_any_cost():
                self._fill(composer.openings(), most=1)
        for passage in planned:
            told = (member for entry in draft.entries.values() for member in entry.claim.members)
            has_its_referent = passage.lean is Lean.NOTHING or not composer.referents(passage).isdisjoint(
                told
            )
            if has_its_referent and (wording := self._neighbours.home[passage]) not in draft.taken:
                draft.add(wording, may_replace=True)
        has_unread = self._length > composer.length
        is_roomy = self._length <= draft.limit or (has_unread and not draft.is_nearly_full)
        goes_on = is_roomy or self._flow.keeps_details or not draft.entries
        return self._complete(wordings) if goes_on else list(draft.entries.values())

    def _complete(self, wordings: Sequence[Wording]) -> list[Entry]:
        """Fragments, and sentences without their referents, are used only where there is nothing else."""
        candidates = [wording.first for wording in wordings]
        sentences = [passage for passage in candidates if not passage.is_fragment]
        self._fill(sentences, only_sequels=self._is_planned and self._draft.is_nearly_full)
        if not self._draft.is_nearly_full:
            # News that lacks its stop was nearly always cut off.
            news = self._ranking.reports if self._is_planned else ()
            self._fill([p for p in candidates if _lacks_only_its_stop(p) and p.document not in news])
        self._is_planned = self._skips_courtesies = False
        if not self._draft.entries:
            self._fill(sentences)
        if not self._draft.entries:
            with self._fitter.cutting_at_any_cost():
                self._fill(sentences, most=1)
        if not self._draft.entries:
            self._fill([passage for passage in candidates if passage.is_fragment])
        if not self._draft.entries:
            with self._fitter.cutting_at_any_cost():
                self._fill(candidates, allow_leaning=True)
        return list(self._draft.entries.values())

    def _begin(self, sentences: Sequence[Excerpt]) -> None:
        leads = self._flow.openings.ranked(self._ranking, self._draft.limit)
        firsts = (self._neighbours.home[lead].first for lead in leads)
        usable = (p for p in firsts if not p.is_fragment and self._may_join(p, []))
        openings = list(islice(usable, _OPENINGS_TRIED))
        opening = next(
            (p for p in openings if p.length + self._draft.length_of_headings(p) <= self._draft.limit), None
        )
        if not opening:
            # A cut of the main point is better than a lesser point whole.
            with self._fitter.cutting_at_any_cost() if openings else nullcontext():
                self._fill(openings, most=1)
        if self._draft.entries:
            return
        planned = (
            plan(opening, sentences, self._ranking, self._draft.limit, self._may_join, self._scopes)
            if self._is_planned
            else ()
        )
        self._fill([opening] if opening else [])
        self._fill(planned)

    def _fill(
        self,
        passages: Sequence[Excerpt],
        *,
        allow_leaning: bool = False,
        most: int | None = None,
        only_sequels: bool = False,
    ) -> None:
        """A sentence that leans on another, or takes something for known, waits for it to be chosen."""
        waiting: defaultdict[Excerpt, list[Excerpt]] = defaultdict(list)
        for passage in passages:
            if allow_leaning or passage.lean is Lean.NOTHING:
                self._offer(passage, None)
            elif passage.previous and _may_follow(passage):
                waiting[passage.previous].append(passage)
        for earlier in self._draft.entries.values():
            self._offer_followers(earlier, waiting)
        deferred: dict[Excerpt, Entry | None] = {}
        while self._queue and self._draft.room and len(self._draft.entries) != most:
            _, _, passage, anchor = heapq.heappop(self._queue)
            wording = self._neighbours.home[passage]
            room = self._draft.room - self._draft.length_of_headings(passage)
            is_crowded = self._followed.get(anchor, passage.document) != passage.document
            if wording in self._draft.taken or is_crowded or not self._fitter.may_fit(passage, room):
                continue
            merit = self._ranking.merit(passage)
            if self._queue and merit < -self._queue[0][0]:
                heapq.heappush(self._queue, (-merit, next(self._arrivals), passage, anchor))
                continue
            if (
                self._must_choose
                and self._draft.is_nearly_full
                and merit * (self._draft.limit - self._draft.room) < _FILLER * self._total_merit
            ):
                break
            chosen = [wording.first for wording in self._draft.entries]
            if (only_sequels and jumps(passage, chosen, self._ranking)) or self._must_wait(passage, chosen):
                deferred[passage] = anchor
                continue
            if self._jars(passage, chosen):
                continue
            # A plan has weighed the fuller wording already.
            if not (entry := self._draft.add(wording, may_replace=not self._is_planned)):
                continue
            self._total_merit += merit * entry.length
            if anchor:
                self._followed[anchor] = passage.document
            for later in [
                p
                for p in deferred
                if p.previous is passage or (not only_sequels and self._flow.references.prepares(passage, p))
            ]:
                self._offer(later, deferred.pop(later))
            self._offer_followers(entry, waiting)
        self._queue.clear()

    def _may_join(self, passage: Excerpt, others: Sequence[Excerpt]) -> bool:
        """What can be told of a plan without the comparer."""
        if passage.lean is not Lean.NOTHING and not (passage.previous in others and _may_follow(passage)):
            return False
        return not self._jars(passage, others) and self._flow.is_prepared(passage, others)

    def _must_wait(self, passage: Excerpt, chosen: Sequence[Excerpt]) -> bool:
        if self._is_planned:
            return not self._flow.is_prepared(passage, chosen)
        # The question itself prepares the best answer.
        is_a_further_answer = bool(chosen) and not self._ranking.is_general
        return is_a_further_answer and not self._flow.references.is_complete(passage, chosen)

    def _jars(self, passage: Excerpt, chosen: Sequence[Excerpt]) -> bool:
        if self._is_planned:
            return self._flow.jars(passage, chosen)
        return self._skips_courtesies and self._flow.is_courtesy(passage)

    def _offer(self, passage: Excerpt, anchor: Entry | None) -> None:
        heapq.heappush(self._queue, (-self._ranking.merit(passage), next(self._arrivals), passage, anchor))

    def _offer_followers(self, entry: Entry, waiting: Mapping[Excerpt, Sequence[Excerpt]]) -> None:
        for member in entry.claim.members:
            if member in waiting and _keeps_subject(entry, member):
                for follower in waiting[member]:
                    self._offer(follower, entry)


def _lacks_only_its_stop(passage: Excerpt) -> bool:
    """A paragraph's last words are no heading, but may have been cut off, so they get only spare room."""
    ends_well = passage.text[-1].isalnum() and passage.words[-1] not in STOP_WORDS
    return passage.is_fragment and not passage.opens_paragraph and ends_well and passage.length > 3


def _may_follow(passage: Excerpt) -> bool:
    """A paragraph or review that opens with "it" seldom means something in the sentence before."""
    if is_bare_quotation(passage.text) and passage.previous:
        return gives_the_floor(passage.previous.text) and not passage.opens_paragraph
    return passage.lean is Lean.PERSON or not passage.opens_paragraph


def _keeps_subject(entry: Entry, passage: Excerpt) -> bool:
    """Whether the written sentence still names what the passage's follower may point to."""
    said = vector(plain_words(entry.sentence.text))
    kept = sum(weight for name, weight in passage.terms.items() if name in said)
    opening = list(passage.terms)[:_SUBJECT_TERMS]
    return all(name in said for name in opening) and kept >= _CONTEXT_KEPT * sum(passage.terms.values())
