"""The appraiser's view of a collection of any size. It reads a run of passages only when asked about one."""

from collections.abc import Container, Sequence
from functools import cache

from sentfuse._compare.embeddings import missing_embeddings
from sentfuse._digest.appraiser.reading import MOST_READ, Reading, read
from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.features import is_a_heap
from sentfuse._digest.neighbours import Neighbours
from sentfuse._digest.scopes import Scopes
from sentfuse._documents.blocks import Kind

_UNKNOWN = 0.9
_WORTHS = (0, 1 / 3, 2 / 3, 1)
_TWO_POINTS, _CONTEXT = 0.12, 5


class Appraisals:
    def __init__(
        self,
        documents: Sequence[Sequence[Excerpt]],
        neighbours: Neighbours,
        scopes: Scopes,
        foreign: Container[int],
    ) -> None:
        self.passages = [
            passage
            for number, document in enumerate(documents)
            if not (missing_embeddings() or number in foreign or is_a_heap(document))
            for passage in document
            if passage.kind is not Kind.CODE
            and (passage.is_fragment or neighbours.home[passage].first is passage)
        ]
        """Those that it reads. It has not learnt code, other languages, heaps or second copies."""
        self._sizes = list(map(len, documents))
        self._read = cache(lambda passages: read(passages, scopes))
        self._places = {passage: place for place, passage in enumerate(self.passages)}

    def together(self, passages: Sequence[Excerpt]) -> Reading:
        return self._read(tuple(passages))

    def worth(self, passage: Excerpt) -> float:
        """From 0 for a greeting or an advert to 1 for a fact that any digest must have."""
        if passage not in self._places:
            return _UNKNOWN
        reading, row = self._in_its_run(passage)
        return float(reading.grades[row] @ _WORTHS)

    def make_two_points(self, one: Excerpt, other: Excerpt) -> bool:
        """It can say so only of passages that it reads together, and with enough of their context."""
        if not all(p in self._places and self._sizes[p.document] >= _CONTEXT for p in (one, other)):
            return False
        (reading, i), (theirs, j) = self._in_its_run(one), self._in_its_run(other)
        return reading is theirs and max(reading.tells[i, j], reading.tells[j, i]) < _TWO_POINTS

    def _in_its_run(self, passage: Excerpt) -> tuple[Reading, int]:
        run, row = divmod(self._places[passage], MOST_READ)
        return self.together(self.passages[run * MOST_READ : (run + 1) * MOST_READ]), row
