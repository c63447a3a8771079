"""Choosing and fusing the groups that fill a word limit."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Sequence

from sentfuse._digest.grouping import Group
from sentfuse._digest.passages import Passage
from sentfuse._digest.ranking import Concept, Ranking, concepts
from sentfuse._digest.referents import Lean, lean_of
from sentfuse._digest.writing import Citer, Entry, placed_conflicts, request
from sentfuse._fusion.engine import Engine
from sentfuse._results.errors import InputError
from sentfuse._results.fusion import Fusion, Mode
from sentfuse._text.similarity import plain_words, vector

_WORDINGS_FUSED = 5
_REPEAT = 0.7
"""A sentence is a repeat when one that was chosen has this share of its content."""
_ENTRIES_COMPARED = 30
_FILLER = 0.25
"""The last words go unused rather than to a sentence this much weaker than one that did not fit."""
_SHORTEST_FUSION = 0.45
"""The share of the central sentence's content below which a fusion has lost the point."""
_SHORTENINGS = 2
_SUBJECT_TERMS = 2


class Selection:
    """A greedy choice. A group is fused only once it is chosen. With no engine, none is."""

    def __init__(self, engine: Engine | None, citer: Citer, ranking: Ranking, mode: Mode, limit: int) -> None:
        self.entries: list[Entry] = []
        self._engine = engine
        self._citer = citer
        self._ranking = ranking
        self._mode = mode
        self._room = limit
        self._shortenings = _SHORTENINGS
        self._said: set[Concept] = set()
        self._holders: defaultdict[str, list[Entry]] = defaultdict(list)

    def fill(self, groups: Sequence[Group], *, allow_leaning: bool = False) -> None:
        """A sentence that leans on the one before it waits until that one is chosen."""
        waiting: defaultdict[Passage, list[int]] = defaultdict(list)
        queue = []
        for number, group in enumerate(groups):
            if allow_leaning or group.centre.lean is Lean.NOTHING:
                queue.append((-self._ranking.merit(group, self._said), number))
            elif _may_follow(group.centre) and group.centre.previous:
                waiting[group.centre.previous].append(number)
        heapq.heapify(queue)
        followed: set[Entry] = set()
        anchors: dict[int, Entry] = {}
        best_unplaced = 0.0
        while queue and self._room:
            _, number = heapq.heappop(queue)
            group = groups[number]
            merit = self._ranking.merit(group, self._said)
            if queue and merit < -queue[0][0]:
                heapq.heappush(queue, (-merit, number))
                continue
            if self.entries and merit < _FILLER * best_unplaced and self._room < 2 * group.centre.length:
                break
            if anchors.get(number) in followed or self._repeats(group.centre):
                continue
            entry = self._write(group)
            if entry is None:
                best_unplaced = max(best_unplaced, merit)
                continue
            self._add(entry)
            if number in anchors:
                followed.add(anchors[number])
            for passage in group.members:
                for follower in waiting[passage] if _keeps_subject(entry, passage) else ():
                    anchors[follower] = entry
                    heapq.heappush(queue, (-self._ranking.merit(groups[follower], self._said), follower))

    def _add(self, entry: Entry) -> None:
        words = plain_words(entry.sentence.text)
        self.entries.append(entry)
        self._room -= entry.length
        self._said.update(concepts(words))
        for name in vector(words):
            self._holders[name].append(entry)

    def _repeats(self, passage: Passage) -> bool:
        shared: Counter[Entry] = Counter()
        for name, weight in passage.terms.items():
            for entry in self._holders[name][-_ENTRIES_COMPARED:]:
                shared[entry] += round(100 * weight)
        return bool(shared) and max(shared.values()) > _REPEAT * 100 * sum(passage.terms.values())

    def _write(self, group: Group) -> Entry | None:
        """The fusion, or else the central sentence whole, or None where neither fits."""
        fits = group.centre.length <= self._room
        if not fits:
            # Cutting costs a fusion, so it is tried only for the best few that are not far too long.
            if not self._shortenings or (
                self.entries and group.centre.length * _SHORTEST_FUSION > self._room
            ):
                return None
            self._shortenings -= 1
        fusion = self._fuse(group) if len(group.wordings) > 1 or not fits else None
        if fusion and self._is_usable(fusion, group):
            return self._citer.fused(group, fusion)
        entry = self._citer.whole(group, placed_conflicts(fusion, group) if fusion else ())
        return entry if entry.length <= self._room else None

    def _fuse(self, group: Group) -> Fusion | None:
        if self._engine is None:
            return None
        wordings = group.wordings[:_WORDINGS_FUSED]
        may_overrun = sum(copies[0].length + 1 for copies in wordings) > self._room
        (result,) = self._engine.run([request(wordings, self._mode, self._room if may_overrun else None)])
        return None if isinstance(result, InputError) else result

    def _is_usable(self, fusion: Fusion, group: Group) -> bool:
        centre = group.centre
        if not fusion.text or len(fusion.text.split()) > self._room:
            return False
        if lean_of(fusion.text) is not Lean.NOTHING and centre.lean is Lean.NOTHING:
            return False
        if not self.entries and centre.length > self._room:
            return True
        content = sum(vector(plain_words(fusion.text)).values())
        return not fusion.fallback and content >= _SHORTEST_FUSION * sum(centre.terms.values())


def _may_follow(passage: Passage) -> bool:
    """ "It" at the head of a paragraph or review seldom means something in the sentence before."""
    return passage.lean is Lean.PERSON or not passage.opens_paragraph


def _keeps_subject(entry: Entry, passage: Passage) -> bool:
    """Whether the fused sentence still names what the passage's follower may point to."""
    said = vector(plain_words(entry.sentence.text))
    kept = sum(weight for name, weight in passage.terms.items() if name in said)
    opening = list(passage.terms)[:_SUBJECT_TERMS]
    return all(name in said for name in opening) and kept >= _REPEAT * sum(passage.terms.values())
