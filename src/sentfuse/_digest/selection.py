"""Choosing the claims that fill a word limit."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count, islice

import numpy as np

from sentfuse._digest.claims import Claim
from sentfuse._digest.excerpts import Excerpt, Wording
from sentfuse._digest.features import speaks_of_its_writer
from sentfuse._digest.fitting import Fitter
from sentfuse._digest.gathering import Gatherer
from sentfuse._digest.introductions import unintroduced
from sentfuse._digest.neighbours import Neighbours
from sentfuse._digest.planning import plan
from sentfuse._digest.ranking import Salience
from sentfuse._digest.referents import Lean
from sentfuse._digest.scopes import Scopes, Section
from sentfuse._digest.writing import Entry
from sentfuse._text.similarity import STOP_WORDS, plain_words, vector

_ENTRIES_COMPARED = 2
_FILLER = 0.4
"""Near the limit, words go unused rather than to a sentence below this share of the average merit."""
_PLENTY = 1.5
"""Documents that are not this many times as long as the limit have no filler."""
_NEARLY_FULL = 0.6
_LAST_WORDS = 40
_WORTH_OF_AN_OPENING = 2.0
"""A digest needs an opening, so a document's first sentence counts for more as the first choice."""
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
        ranking: Salience,
        fitter: Fitter,
        limit: int,
    ) -> None:
        self._neighbours = neighbours
        self._scopes = scopes
        self._gatherer = gatherer
        self._ranking = ranking
        self._fitter = fitter
        self._limit = self._room = limit
        length = sum(wording.first.length for wording in neighbours.wordings)
        self._must_choose = length > _PLENTY * limit
        self._is_planned = ranking.is_general and length > limit
        self._entries: dict[Wording, Entry] = {}
        self._taken: set[Wording] = set()
        self._is_chosen = np.zeros(len(neighbours.wordings), bool)
        self._sections: set[Section] = set()
        self._queue: list[tuple[float, int, Excerpt, Entry | None]] = []
        self._arrivals = count()
        self._followed: set[Entry] = set()
        self._named: set[str] = set()
        self._unintroduced = unintroduced(ranking.documents)
        self._is_choosy = self._must_choose and ranking.is_general
        self._skips_courtesies = True

    def choose(self, wordings: Sequence[Wording]) -> list[Entry]:
        """Fragments, and sentences without their referents, are used only where there is nothing else."""
        candidates = [wording.first for wording in wordings]
        sentences = [passage for passage in candidates if not passage.is_fragment]
        openings = [passage for passage in sentences if self._ranking.opens(passage)]
        if openings and all(p.length > self._limit or self._is_aside(p) for p in openings):
            # A cut of the main point is better than a lesser point whole.
            with self._fitter.cutting_at_any_cost():
                self._fill(openings, most=1)
        if self._is_planned and not self._entries:
            self._fill(plan(sentences, self._ranking, self._limit, self._may_join))
        self._fill(sentences)
        if not self._is_nearly_full():
            self._fill([passage for passage in candidates if _lacks_only_its_stop(passage)])
        self._is_choosy = self._skips_courtesies = False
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

    def _fill(
        self, passages: Sequence[Excerpt], *, allow_leaning: bool = False, most: int | None = None
    ) -> None:
        """A sentence that leans on the one before it waits until that one is chosen."""
        waiting: defaultdict[Excerpt, list[Excerpt]] = defaultdict(list)
        for passage in passages:
            if allow_leaning or passage.lean is Lean.NOTHING:
                self._offer([passage], None)
            elif passage.previous and _may_follow(passage):
                waiting[passage.previous].append(passage)
        awaiting: defaultdict[str, list[tuple[Excerpt, Entry | None]]] = defaultdict(list)
        total_merit = 0.0
        while self._queue and self._room and len(self._entries) != most:
            _, _, passage, anchor = heapq.heappop(self._queue)
            wording = self._neighbours.home[passage]
            room = self._room - self._length_of_headings(passage)
            if wording in self._taken or anchor in self._followed or not self._fitter.may_fit(passage, room):
                continue
            merit = self._merit(passage)
            if self._queue and merit < -self._queue[0][0]:
                heapq.heappush(self._queue, (-merit, next(self._arrivals), passage, anchor))
                continue
            if (
                self._must_choose
                and self._is_nearly_full()
                and merit * (self._limit - self._room) < _FILLER * total_merit
            ):
                break
            if strangers := self._strangers(passage):
                awaiting[plain_words(min(strangers))[-1]].append((passage, anchor))
                continue
            if self._is_aside(passage) or self._changes_voice(passage):
                continue
            if not (entry := self._entry(wording, room)):
                continue
            for name in dict.fromkeys(plain_words(entry.sentence.text)):
                self._named.add(name)
                for follower, its_anchor in awaiting.pop(name, ()):
                    self._offer([follower], its_anchor)
            total_merit += self._ranking.merit(passage) * entry.length
            if anchor:
                self._followed.add(anchor)
            for member in entry.claim.members:
                if member in waiting and _keeps_subject(entry, member):
                    self._offer(waiting[member], entry)
        self._queue.clear()

    def _may_join(self, passage: Excerpt, others: Sequence[Excerpt]) -> bool:
        """What can be told of a plan without the comparer."""
        if passage.lean is not Lean.NOTHING and not (passage.previous in others and _may_follow(passage)):
            return False
        names = self._unintroduced.get(passage, ())
        if any(all(plain_words(name)[-1] not in other.words for other in others) for name in names):
            return False
        home = self._neighbours.home
        return not any(self._sound_alike(home[passage], home[other]) for other in others)

    def _sound_alike(self, one: Wording, other: Wording) -> bool:
        retells = self._gatherer.retells
        return (retells(one, other) or retells(other, one)) and not self._scopes.differ(
            one.first, other.first
        )

    def _offer(self, passages: Iterable[Excerpt], anchor: Entry | None) -> None:
        for passage in passages:
            heapq.heappush(self._queue, (-self._merit(passage), next(self._arrivals), passage, anchor))

    def _merit(self, passage: Excerpt) -> float:
        merit = self._ranking.merit(passage)
        return merit * _WORTH_OF_AN_OPENING if self._ranking.opens(passage) and not self._entries else merit

    def _is_nearly_full(self) -> bool:
        return self._room < min(_LAST_WORDS, (1 - _NEARLY_FULL) * self._limit)

    def _strangers(self, passage: Excerpt) -> set[str]:
        names = self._unintroduced.get(passage, set()) if self._is_choosy else set()
        return {name for name in names if not self._named.issuperset(plain_words(name))}

    def _is_aside(self, passage: Excerpt) -> bool:
        return (self._is_choosy and self._gatherer.is_aside(passage)) or (
            self._skips_courtesies and self._gatherer.is_courtesy(passage)
        )

    def _changes_voice(self, passage: Excerpt) -> bool:
        """A reader takes every "I" of a digest for one writer."""
        speakers = (
            wording.first.document for wording in self._entries if speaks_of_its_writer(wording.first)
        )
        return (
            self._is_planned
            and speaks_of_its_writer(passage)
            and any(n != passage.document for n in speakers)
        )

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
        if self._is_planned and any(self._sound_alike(wording, other) for other in self._entries):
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
    return passage.lean is Lean.PERSON or not passage.opens_paragraph


def _keeps_subject(entry: Entry, passage: Excerpt) -> bool:
    """Whether the written sentence still names what the passage's follower may point to."""
    said = vector(plain_words(entry.sentence.text))
    kept = sum(weight for name, weight in passage.terms.items() if name in said)
    opening = list(passage.terms)[:_SUBJECT_TERMS]
    return all(name in said for name in opening) and kept >= _CONTEXT_KEPT * sum(passage.terms.values())
