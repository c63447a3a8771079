"""A digest under a word limit, as its claims are added one by one."""

from itertools import islice

import numpy as np

from sentfuse._digest.claims import Claim
from sentfuse._digest.excerpts import Excerpt, Wording
from sentfuse._digest.fitting import Fitter
from sentfuse._digest.gathering import Gatherer
from sentfuse._digest.neighbours import Neighbours
from sentfuse._digest.ranking import Salience
from sentfuse._digest.referents import Lean
from sentfuse._digest.scopes import Scopes, Section
from sentfuse._digest.writing import Entry
from sentfuse._text.similarity import plain_words

_ENTRIES_COMPARED = 2
_TERMS_SPARED = 1
_NEARLY_FULL, _LAST_WORDS = 0.6, 40


class Draft:
    """Only a wording that is about to be added is compared with others."""

    def __init__(
        self,
        neighbours: Neighbours,
        scopes: Scopes,
        gatherer: Gatherer,
        ranking: Salience,
        fitter: Fitter,
        limit: int,
    ) -> None:
        self.limit = self.room = limit
        self.entries: dict[Wording, Entry] = {}
        self.taken: set[Wording] = set()
        """The wordings that its entries stand for."""
        self._neighbours = neighbours
        self._scopes = scopes
        self._gatherer = gatherer
        self._ranking = ranking
        self._fitter = fitter
        self._is_chosen = np.zeros(len(neighbours.wordings), bool)
        self._sections: set[Section] = set()

    @property
    def is_nearly_full(self) -> bool:
        return self.room < min(_LAST_WORDS, (1 - _NEARLY_FULL) * self.limit)

    def length_of_headings(self, passage: Excerpt) -> int:
        """The words of those that are not shown yet."""
        section = self._scopes.section(passage)
        headings = enumerate(self._scopes.headings(passage), 1)
        return sum(heading.length for depth, heading in headings if section[:depth] not in self._sections)

    def add(self, wording: Wording, *, may_replace: bool) -> Entry | None:
        """Add its claim, unless the digest has it already or it does not fit.

        With `may_replace`, it takes the place of a sentence that it makes needless.
        """
        room = self.room - self.length_of_headings(wording.first)
        near = list(islice(self._neighbours.near(wording, self._is_chosen), _ENTRIES_COMPARED))
        gatherer = self._gatherer
        if any(
            gatherer.repeats(wording, other) or gatherer.is_shown_beside(wording, other) for other in near
        ):
            return None
        section = self._scopes.section(wording.first)
        alike = (other for other in near if self._scopes.section(other.first) == section)
        outgrown = next((self.entries[o] for o in alike if gatherer.outgrows(wording, o)), None)
        if outgrown and (not may_replace or wording.first.length > room + outgrown.length):
            return None
        claim = gatherer.claim(wording, self.taken)
        headed = None if section or outgrown else self._under_a_heading(claim)
        if headed and (entry := self.add(headed, may_replace=may_replace)):
            self.taken.add(wording)
            return entry
        if outgrown:
            claim.wordings += outgrown.claim.wordings
            room += outgrown.length
        if not (entry := self._fitter.tell(claim, room)):
            return None
        self.entries[wording] = entry
        if outgrown:
            self._replace(outgrown.claim.wordings[0], wording)
        self.room = room - entry.length
        self.taken.update(claim.wordings)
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
        turns = (new if wording is old else wording for wording in self.entries)
        self.entries = {wording: self.entries[wording] for wording in turns}
        self._is_chosen[self._neighbours.rows[old]] = False
