"""Choosing the groups that fill a word limit."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.fitting import Fitter
from sentfuse._digest.grouping import ClaimGroup
from sentfuse._digest.ranking import Salience
from sentfuse._digest.referents import Lean
from sentfuse._digest.writing import Entry
from sentfuse._text.similarity import STOP_WORDS, plain_words, vector

_REPEAT = 0.6
"""A sentence is a repeat when one that was chosen has this share of its content."""
_ENTRIES_COMPARED = 30
_FILLER = 0.4
"""Near the limit, words go unused rather than to a sentence below this share of the average merit."""
_NEARLY_FULL = 0.6
_LAST_WORDS = 40
_SUPPORT_POWER = 0.2
_WORTH_OF_AN_OPENING = 2.0
"""A digest needs an opening, so a document's first sentence counts for more as the first choice."""
_SUBJECT_TERMS = 2
_CONTEXT_KEPT = 0.7


class Selection:
    """A greedy choice among sentences. The best of a group stands for it, and only then is it fused."""

    def __init__(self, groups: Sequence[ClaimGroup], ranking: Salience, fitter: Fitter, limit: int) -> None:
        self._homes = {passage: group for group in groups for passage in group.members}
        self._candidates = [min(copies, key=_place) for group in groups for copies in group.wordings]
        self._support: dict[ClaimGroup, float] = {
            group: len(group.members) ** _SUPPORT_POWER for group in groups
        }
        self._ranking = ranking
        self._fitter = fitter
        self._limit = self._room = limit
        self._entries: dict[ClaimGroup, Entry] = {}
        self._holders: defaultdict[str, list[Entry]] = defaultdict(list)
        self._queue: list[tuple[float, int, Excerpt, Entry | None]] = []
        self._arrivals = count()
        self._weights: dict[Entry, float] = {}
        self._followed: set[Entry] = set()

    def choose(self) -> list[Entry]:
        """Headings, and sentences without their referents, are used only where there is nothing else."""
        sentences = [passage for passage in self._candidates if not passage.is_fragment]
        self._fill(sentences)
        if not self._is_nearly_full():
            self._fill([passage for passage in self._candidates if _lacks_only_its_stop(passage)])
        if not self._entries:
            self._fitter.cut_at_any_cost()
            self._fill(sentences)
        if not self._entries:
            self._fill([passage for passage in self._candidates if passage.is_fragment])
        if not self._entries and all(passage.lean is not Lean.NOTHING for passage in sentences):
            self._fill(self._candidates, allow_leaning=True)
        return [self._filled_out(entry) for entry in self._entries.values()]

    def _filled_out(self, entry: Entry) -> Entry:
        fuller = self._fitter.fill_out(entry, self._room) if self._room else entry
        if entry in self._followed and not _content(entry).keys() <= _content(fuller).keys():
            return entry
        self._room -= fuller.length - entry.length
        return fuller

    def _fill(self, passages: Sequence[Excerpt], *, allow_leaning: bool = False) -> None:
        """A sentence that leans on the one before it waits until that one is chosen."""
        waiting: defaultdict[Excerpt, list[Excerpt]] = defaultdict(list)
        for passage in passages:
            if allow_leaning or passage.lean is Lean.NOTHING:
                self._offer([passage], None)
            elif passage.previous and _may_follow(passage):
                waiting[passage.previous].append(passage)
        total_merit = 0.0
        while self._queue and self._room:
            _, _, passage, anchor = heapq.heappop(self._queue)
            group = self._homes[passage]
            if (
                group in self._entries
                or anchor in self._followed
                or not self._fitter.may_fit(passage, self._room)
            ):
                continue
            merit = self._merit(passage)
            if self._queue and merit < -self._queue[0][0]:
                heapq.heappush(self._queue, (-merit, next(self._arrivals), passage, anchor))
                continue
            if self._is_nearly_full() and merit < _FILLER * total_merit / (self._limit - self._room):
                break
            if self._repeats(passage) or not (entry := self._fitter.tell(group.led_by(passage), self._room)):
                continue
            total_merit += self._ranking.merit(passage) * entry.length
            self._add(group, entry)
            if anchor:
                self._followed.add(anchor)
            for member in group.members:
                if member in waiting and _keeps_subject(entry, member):
                    self._offer(waiting[member], entry)

    def _offer(self, passages: Iterable[Excerpt], anchor: Entry | None) -> None:
        for passage in passages:
            heapq.heappush(self._queue, (-self._merit(passage), next(self._arrivals), passage, anchor))

    def _merit(self, passage: Excerpt) -> float:
        merit = self._ranking.merit(passage) * self._support[self._homes[passage]]
        return merit * _WORTH_OF_AN_OPENING if self._ranking.opens(passage) and not self._entries else merit

    def _is_nearly_full(self) -> bool:
        return self._room < min(_LAST_WORDS, (1 - _NEARLY_FULL) * self._limit)

    def _add(self, group: ClaimGroup, entry: Entry) -> None:
        words = plain_words(entry.sentence.text)
        self._entries[group] = entry
        self._room -= entry.length
        self._ranking.say(words)
        self._weights[entry] = sum(vector(words).values())
        for name in vector(words):
            self._holders[name].append(entry)

    def _repeats(self, passage: Excerpt) -> bool:
        shared: defaultdict[Entry, float] = defaultdict(float)
        for name, weight in passage.terms.items():
            for entry in self._holders[name][-_ENTRIES_COMPARED:]:
                shared[entry] += weight
        own = sum(passage.terms.values())
        # With a figure in common, saying a chosen sentence again is a repeat whatever is added to it.
        same_figure = {
            entry for number in passage.numbers for entry in self._holders[number][-_ENTRIES_COMPARED:]
        }
        return any(
            weight > _REPEAT * (min(own, self._weights[entry]) if entry in same_figure else own)
            for entry, weight in shared.items()
        )


def _content(entry: Entry) -> dict[str, float]:
    return vector(plain_words(entry.sentence.text))


def _place(passage: Excerpt) -> tuple[bool, int]:
    return passage.is_fragment, passage.position


def _lacks_only_its_stop(passage: Excerpt) -> bool:
    """A paragraph's last words are no heading, but may have been cut off, so they get only spare room."""
    ends_well = passage.text[-1].isalnum() and passage.words[-1] not in STOP_WORDS
    return passage.is_fragment and not passage.opens_paragraph and ends_well and passage.length > 3


def _may_follow(passage: Excerpt) -> bool:
    """A paragraph or review that opens with "it" seldom means something in the sentence before."""
    return passage.lean is Lean.PERSON or not passage.opens_paragraph


def _keeps_subject(entry: Entry, passage: Excerpt) -> bool:
    """Whether the fused sentence still names what the passage's follower may point to."""
    said = _content(entry)
    kept = sum(weight for name, weight in passage.terms.items() if name in said)
    opening = list(passage.terms)[:_SUBJECT_TERMS]
    return all(name in said for name in opening) and kept >= _CONTEXT_KEPT * sum(passage.terms.values())
