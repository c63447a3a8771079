"""What each passage of some notes would bring to a digest, and what a reader would mind in it.

A main fact is worth about 1. The figures were set on model-labelled ratings and the held-out sets.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from sentfuse._digest.appraiser.reading import Reading
from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.features import Array, speaks_of_its_writer
from sentfuse._digest.neighbours import Neighbours
from sentfuse._digest.references import References
from sentfuse._digest.referents import Lean
from sentfuse._digest.scopes import Scopes
from sentfuse._documents.blocks import Kind

_GRADES = (0.0, -0.05, 0.3, 1.3)
_USEFUL = slice(2, None)
_ROW = 0.6
"""The labelled sets have few tables, so every row is worth the same."""
_LAST_WORD = 1.25
"""The last document often tells how the matter ended."""
_USUAL_SUPPORT, _AGREEMENT = 3, 2.0
_JUNK, _REPEAT, _PERSONAL, _SECOND_VOICE, _JUMP = 0.6, 0.9, 0.15, 0.3, 0.05
_DANGLING, _UNINTRODUCED = 1.1, 0.4
"""For taking something for known, by the appraiser and by the parse."""
_OPENING, _FIRST_DOCUMENT, _LATE = 0.2, 0.7, 0.6
_CLEARLY, _LIKELY, _HARDLY = 0.7, 0.2, 0.03


class Prices:
    """Each array has an entry for each passage. `chosen` has a row of flags for each of several plans."""

    def __init__(
        self,
        passages: Sequence[Excerpt],
        reading: Reading,
        neighbours: Neighbours,
        scopes: Scopes,
        references: References,
    ) -> None:
        self.passages = passages
        self.documents = np.array([passage.document for passage in passages])
        shown = ((passage, *scopes.headings(passage)) for passage in passages)
        self.shown_with = np.array([[other in own for other in passages] for own in shown])
        self._reading = reading
        self._holders = np.array([len({c.document for c in neighbours.home[p].copies}) for p in passages])
        self._is_row = np.array([passage.kind is Kind.TABLE_ROW for passage in passages])
        self._is_claim = np.array([not passage.is_fragment for passage in passages])
        self._is_personal = np.array(list(map(speaks_of_its_writer, passages)))
        self._before = np.array([[other is p.previous for other in passages] for p in passages])
        itself = np.eye(len(passages))
        self.tells = np.maximum(reading.tells * ~np.outer(self._is_row, self._is_row), itself)
        self._prepares = reading.prepares * (1 - itself)
        self._suppliers = cache(
            lambda i: np.array(references.suppliers(passages[i], passages), bool).reshape(-1, len(passages))
        )

    def worths(self) -> Array:
        """What it is worth to have its point told. The passages that tell one fact share its worth."""
        worths = np.where(self._is_row, _ROW, self._reading.grades @ _GRADES) * self._is_claim
        worths[self.documents == self.documents[-1]] *= _LAST_WORD
        tellers = np.maximum(self.tells @ self._is_claim, 1)
        # The appraiser sees no copies, and has not learnt what it means when many documents agree.
        support = self.tells @ (self._holders * self._is_claim)
        agreement = np.log(np.maximum(support / np.median(self._holders) / _USUAL_SUPPORT, 1))
        return np.asarray((worths + _AGREEMENT * agreement * (1 - self._reading.grades[:, 0])) / tellers)

    def as_openings(self) -> Array:
        is_earlier = np.tril(self.documents[:, None] == self.documents, -1)
        skipped = is_earlier @ (self._reading.grades[:, _USEFUL].sum(axis=1) * self._is_claim)
        is_first = self.documents == self.documents[0]
        promise = _OPENING * np.log(self._reading.opens + _HARDLY)
        return np.asarray(promise + _FIRST_DOCUMENT * is_first - _LATE * np.log1p(skipped))

    def introduces(self, i: int) -> bool:
        """Only then may its document be told before one that was given earlier."""
        return bool(self._reading.opens[i] >= _CLEARLY)

    def cost(self, i: int, chosen: Array) -> Array:
        """Of adding a passage to each plan. It is infinite where the passage cannot follow."""
        known = chosen | self.shown_with[i]
        has_another_voice = chosen @ (self._is_personal & (self.documents != self.documents[i]))
        cost = (
            _JUNK * self._reading.grades[i, 0] * ~self._is_row[i]
            + _REPEAT * (chosen * np.maximum(self.tells[i], self.tells[:, i])).max(axis=1)
            + _DANGLING * self._reading.leans[i] * (1 - known @ self._prepares[i]).clip(0)
            + _UNINTRODUCED * ~(known @ self._suppliers(i).T).all(axis=1)
            + (_PERSONAL + _SECOND_VOICE * has_another_voice) * self._is_personal[i]
            + _JUMP * ~(chosen @ self._before[i])
        )
        return np.where(known @ self.referents(i) | self.may_open(i), cost, np.inf)

    def may_open(self, i: int) -> bool:
        """A reader takes the first steps or rows for all of them, so none may be skipped."""
        passage, previous = self.passages[i], self.passages[i].previous
        goes_on = passage.is_verbatim and previous is not None and passage.whole == previous.whole
        return (not goes_on or previous in passage.above) and passage.lean is Lean.NOTHING

    def referents(self, i: int) -> Array:
        """One that may not open needs one of these. "He" may reach past a sentence about something else."""
        reaches = (self._prepares[i] >= _LIKELY) & (self.documents == self.documents[i])
        return np.asarray(self._before[i] | (reaches & (self.passages[i].lean is Lean.PERSON)))
