"""What each sentence is worth to a reader and whether it can stand alone, found only when it is asked for."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cache

from sentfuse._compare.embeddings import missing_embeddings
from sentfuse._digest.appraiser.reading import MOST_READ, Reading, read
from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.features import is_a_heap
from sentfuse._digest.scopes import Scopes
from sentfuse._documents.blocks import Kind


@dataclass(frozen=True, slots=True)
class Appraisal:
    worth: float
    """From 0 for a greeting or an advert to 1 for a fact that any digest must have."""
    leaning: float
    """The chance that a reader would not understand it without its context."""


_UNKNOWN = Appraisal(worth=0.9, leaning=0.0)
_WORTHS = (0, 1 / 3, 2 / 3, 1)
_TWO_POINTS, _CONTEXT = 0.12, 5


class Appraisals:
    def __init__(
        self, documents: Sequence[Sequence[Excerpt]], scopes: Scopes, foreign: Container[int]
    ) -> None:
        self.passages = [
            passage
            for number, document in enumerate(documents)
            if not (missing_embeddings() or number in foreign or is_a_heap(document))
            for passage in document
            if passage.kind is not Kind.CODE
        ]
        """Those that it can read. The labelled sets hold no code, other languages or heaps."""
        self._sizes = list(map(len, documents))
        self._read = cache(lambda passages: read(passages, scopes))
        self._places = {passage: place for place, passage in enumerate(self.passages)}

    def together(self, passages: Sequence[Excerpt]) -> Reading:
        return self._read(tuple(passages))

    def __getitem__(self, passage: Excerpt) -> Appraisal:
        if passage not in self._places:
            return _UNKNOWN
        reading, row = self._in_its_run(passage)
        return Appraisal(float(reading.grades[row] @ _WORTHS), float(reading.leans[row]))

    def make_two_points(self, one: Excerpt, other: Excerpt) -> bool:
        """It can say so only of passages that it reads together, and with enough of their context."""
        if not all(p in self._places and self._sizes[p.document] >= _CONTEXT for p in (one, other)):
            return False
        (reading, i), (theirs, j) = self._in_its_run(one), self._in_its_run(other)
        return reading is theirs and max(reading.tells[i, j], reading.tells[j, i]) < _TWO_POINTS

    def _in_its_run(self, passage: Excerpt) -> tuple[Reading, int]:
        run, row = divmod(self._places[passage], MOST_READ)
        return self.together(self.passages[run * MOST_READ : (run + 1) * MOST_READ]), row
