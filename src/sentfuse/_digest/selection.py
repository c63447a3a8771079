"""Choosing the claims that fill a word limit."""

import heapq
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from itertools import count, islice

import numpy as np

from sentfuse._digest.claims import Claim
from sentfuse._digest.excerpts import Excerpt, Wording
from sentfuse._digest.fitting import Fitter
from sentfuse._digest.flow import Flow
from sentfuse._digest.gathering import Gatherer
from sentfuse._digest.neighbours import Neighbours
from sentfuse._digest.planning import jumps, plan
from sentfuse._digest.ranking import Salience
from sentfuse._digest.referents import Lean, gives_the_floor, is_bare_quotation
from sentfuse._digest.scopes import Scopes, Section
from sentfuse._digest.writing import Entry
from sentfuse._text.similarity import STOP_WORDS, plain_words, vector

_ENTRIES_COMPARED = 2
_FILLER = 0.4
"""Near the limit, words go unused rather than to a sentence below this share of the average merit."""
_PLENTY_OF_NEWS, _PLENTY = 1.5, 4
"""Documents that are not this many times as long as the limit have no filler. Notes have less to spare."""
_USEFUL, _MUCH_LONGER = 0.5, 2
"""Notes that are so many times as long as the limit give spare words only to a sentence of this worth."""
_NEARLY_FULL = 0.6
_LAST_WORDS = 40
_OPENINGS_TRIED = 6
_TERMS_SPARED = 1
_SUBJECT_TERMS = 2
_CONTEXT_KEPT = 0.7


class Selection:
    """A greedy choice among wordings. Only one that is about to be chosen is compared with others."""

    def __init__(
        self,
        neighbours: Neighbours,
        scopes: Scopes,
        gatherer: Gatherer,
        flow: Flow,
        ranking: Salience,
        fitter: Fitter,
        limit: int,
    ) -> None:
        self._neighbours = neighbours
        self._scopes = scopes
        self._gatherer = gatherer
        self._flow = flow
        self._ranking = ranking
        self._fitter = fitter
        self._limit = self._room = limit
        length = sum(wording.first.length for wording in neighbours.wordings)
        self._must_choose = length > limit * (
            _PLENTY_OF_NEWS if ranking.reports or not ranking.is_general else _PLENTY
        )
        may_be_retold = len(ranking.reports) > 1 and not flow.keeps_details
        self._is_planned = ranking.is_general and (length > limit or may_be_retold)
        self._entries: dict[Wording, Entry] = {}
        self._taken: set[Wording] = set()
        self._is_chosen = np.zeros(len(neighbours.wordings), bool)
        self._sections: set[Section] = set()
        self._queue: list[tuple[float, int, Excerpt, Entry | None]] = []
        self._arrivals = count()
        self._followed: dict[Entry | None, int] = {}
        self._wanted: set[Excerpt] = set()
        self._least_worth = _USEFUL if length > _MUCH_LONGER * limit else 0.0
        self._total_merit = 0.0
        self._skips_courtesies = True

    def choose(self, wordings: Sequence[Wording]) -> list[Entry]:
        """Fragments, and sentences without their referents, are used only where there is nothing else."""
        candidates = [wording.first for wording in wordings]
        sentences = [passage for passage in candidates if not passage.is_fragment]
        if self._ranking.is_general:
            self._begin(sentences)
        self._fill(sentences, only_sequels=self._is_planned and self._is_nearly_full())
        if not self._is_nearly_full():
            # News that lacks its stop was nearly always cut off.
            news = self._ranking.reports if self._is_planned else ()
            self._fill([p for p in candidates if _lacks_only_its_stop(p) and p.document not in news])
        self._is_planned = self._skips_courtesies = False
        if not self._entries:
            self._fill(sentences)
        if not self._entries:
            with self._fitter.cutting_at_any_cost():
                self._fill(sentences, most=1)
        if not self._entries:
            self._fill([passage for passage in candidates if passage.is_fragment])
        if not self._entries:
            with self._fitter.cutting_at_any_cost():
                self._fill(candidates, allow_leaning=True)
        return list(self._entries.values())

    def _begin(self, sentences: Sequence[Excerpt]) -> None:
        leads = self._flow.openings.ranked(self._ranking, self._limit)
        firsts = (self._neighbours.home[lead].first for lead in leads)
        usable = (p for p in firsts if not p.is_fragment and self._may_join(p, []))
        openings = list(islice(usable, _OPENINGS_TRIED))
        opening = next((p for p in openings if p.length + self._length_of_headings(p) <= self._limit), None)
        if not opening:
            # A cut of the main point is better than a lesser point whole.
            with self._fitter.cutting_at_any_cost() if openings else nullcontext():
                self._fill(openings, most=1)
        if self._entries:
            return
        planned = (
            plan(opening, sentences, self._ranking, self._limit, self._may_join, self._scopes)
            if self._is_planned
            else ()
        )
        self._wanted = set(planned)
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
            else:
                for antecedent in self._antecedents(passage):
                    waiting[antecedent].append(passage)
        for earlier in self._entries.values():
            self._offer_followers(earlier, waiting)
        deferred: dict[Excerpt, Entry | None] = {}
        while self._queue and self._room and len(self._entries) != most:
            _, _, passage, anchor = heapq.heappop(self._queue)
            wording = self._neighbours.home[passage]
            room = self._room - self._length_of_headings(passage)
            is_crowded = self._followed.get(anchor, passage.document) != passage.document
            if wording in self._taken or is_crowded or not self._fitter.may_fit(passage, room):
                continue
            merit = self._ranking.merit(passage)
            if self._queue and merit < -self._queue[0][0]:
                heapq.heappush(self._queue, (-merit, next(self._arrivals), passage, anchor))
                continue
            if (
                self._must_choose
                and self._is_nearly_full()
                and merit * (self._limit - self._room) < _FILLER * self._total_merit
            ):
                break
            chosen = [wording.first for wording in self._entries]
            if (only_sequels and jumps(passage, chosen, self._ranking)) or self._must_wait(passage, chosen):
                deferred[passage] = anchor
                continue
            if self._jars(passage, chosen) or self._is_padding(passage, chosen):
                continue
            if not (entry := self._entry(wording, room)):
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
        if passage.lean is not Lean.NOTHING and not any(p in others for p in self._antecedents(passage)):
            return False
        return not self._jars(passage, others) and self._flow.is_prepared(passage, others)

    def _must_wait(self, passage: Excerpt, chosen: Sequence[Excerpt]) -> bool:
        if self._is_planned:
            return not self._flow.is_prepared(passage, chosen)
        # The question itself prepares the best answer.
        is_a_further_answer = bool(chosen) and not self._ranking.is_general
        return is_a_further_answer and not self._flow.references.is_complete(passage, chosen)

    def _antecedents(self, passage: Excerpt) -> list[Excerpt]:
        if not passage.previous or not _may_follow(passage):
            return []
        return self._flow.references.antecedents(passage) if self._is_planned else [passage.previous]

    def _jars(self, passage: Excerpt, chosen: Sequence[Excerpt]) -> bool:
        if self._is_planned:
            return self._flow.jars(passage, chosen)
        return self._skips_courtesies and self._flow.is_courtesy(passage)

    def _is_padding(self, passage: Excerpt, chosen: Sequence[Excerpt]) -> bool:
        ranking = self._ranking
        if not (self._is_planned and chosen and ranking.is_a_note(passage)) or passage in self._wanted:
            return False
        return ranking.appraisals[passage].worth * ranking.novelty(passage, chosen) < self._least_worth

    def _offer(self, passage: Excerpt, anchor: Entry | None) -> None:
        heapq.heappush(self._queue, (-self._ranking.merit(passage), next(self._arrivals), passage, anchor))

    def _offer_followers(self, entry: Entry, waiting: Mapping[Excerpt, Sequence[Excerpt]]) -> None:
        for member in entry.claim.members:
            if member in waiting and _keeps_subject(entry, member):
                for follower in waiting[member]:
                    self._offer(follower, entry)

    def _is_nearly_full(self) -> bool:
        return self._room < min(_LAST_WORDS, (1 - _NEARLY_FULL) * self._limit)

    def _length_of_headings(self, passage: Excerpt) -> int:
        """The words of those that are not shown yet."""
        section = self._scopes.section(passage)
        headings = enumerate(self._scopes.headings(passage), 1)
        return sum(heading.length for depth, heading in headings if section[:depth] not in self._sections)

    def _entry(self, wording: Wording, room: int) -> Entry | None:
        """Add its claim, unless the digest has it already or it does not fit."""
        near = list(islice(self._neighbours.near(wording, self._is_chosen), _ENTRIES_COMPARED))
        gatherer = self._gatherer
        if any(
            gatherer.repeats(wording, other) or gatherer.is_shown_beside(wording, other) for other in near
        ):
            return None
        section = self._scopes.section(wording.first)
        alike = (other for other in near if self._scopes.section(other.first) == section)
        outgrown = next((self._entries[o] for o in alike if gatherer.outgrows(wording, o)), None)
        # A plan has weighed the fuller wording already.
        if outgrown and (self._is_planned or wording.first.length > room + outgrown.length):
            return None
        claim = gatherer.claim(wording, self._taken)
        headed = None if section or outgrown else self._under_a_heading(claim)
        if headed and (entry := self._entry(headed, room - self._length_of_headings(headed.first))):
            self._taken.add(wording)
            return entry
        if outgrown:
            claim.wordings += outgrown.claim.wordings
            room += outgrown.length
        if not (entry := self._fitter.tell(claim, room)):
            return None
        self._entries[wording] = entry
        if outgrown:
            self._replace(outgrown.claim.wordings[0], wording)
        self._room = room - entry.length
        self._taken.update(claim.wordings)
        self._is_chosen[self._neighbours.rows[wording]] = True
        self._sections.update(section[: depth + 1] for depth in range(len(section)))
        self._ranking.say(plain_words(entry.sentence.text))
        return entry

    def _under_a_heading(self, claim: Claim) -> Wording | None:
        """A repeat that can be shown with the rest of its section."""
        headed = (w for w in claim.wordings[1:] if self._scopes.section(w.first) and not w.first.is_fragment)
        return next((w for w in headed if self._keeps_the_terms(w, claim.centre)), None)

    def _keeps_the_terms(self, wording: Wording, passage: Excerpt) -> bool:
        shown = {
            name for part in (wording.first, *self._scopes.headings(wording.first)) for name in part.terms
        }
        return wording.first.lean is Lean.NOTHING and len(passage.terms.keys() - shown) <= _TERMS_SPARED

    def _replace(self, old: Wording, new: Wording) -> None:
        """The new one takes the old one's turn."""
        turns = (new if wording is old else wording for wording in self._entries)
        self._entries = {wording: self._entries[wording] for wording in turns}
        self._is_chosen[self._neighbours.rows[old]] = False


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
