"""Saying a chosen group in the words that are left."""

from sentfuse._digest.grouping import Group
from sentfuse._digest.passages import Passage
from sentfuse._digest.ranking import Ranking
from sentfuse._digest.referents import Lean, lean_of
from sentfuse._digest.writing import Citer, Entry, placed_conflicts, request
from sentfuse._fusion.engine import Engine
from sentfuse._results.errors import InputError
from sentfuse._results.fusion import Fusion, Mode
from sentfuse._text.similarity import plain_words

_WORDINGS_FUSED = 5
_SHORTENINGS = 2
"""Cutting a sentence costs a fusion, so only the best few that are too long get the chance."""
_SHORTEST_CUT = 0.6
_PRICE_OF_A_WORD = 0.7
"""What a word that a fusion saves is worth elsewhere, as a share of its worth in the central sentence."""
_TOLERANCE = 0.1
_LEAST_LENGTH = 0.8
"""Left free, an intersection is so bare that it loses what a reader of the digest needs."""


class Teller:
    """With no engine, each group is told by its central sentence."""

    def __init__(self, engine: Engine | None, citer: Citer, ranking: Ranking, mode: Mode) -> None:
        self._engine = engine
        self._citer = citer
        self._ranking = ranking
        self._mode = mode
        self._shortenings = _SHORTENINGS if engine else 0
        self._desperate = False

    def cut_at_any_cost(self) -> None:
        """For a limit below the length of every sentence."""
        self._shortenings = 2 * _SHORTENINGS if self._engine else 0
        self._desperate = True

    def may_fit(self, passage: Passage, room: int) -> bool:
        if passage.length <= room:
            return True
        return self._shortenings > 0 and (self._desperate or _SHORTEST_CUT * passage.length <= room)

    def tell(self, group: Group, room: int) -> Entry | None:
        """The fusion, or the central sentence where the fusion loses its point, or None if neither fits."""
        fits = group.centre.length <= room
        self._shortenings -= not fits
        fusion = self._fuse(group, room) if len(group.wordings) > 1 or not fits else None
        if fusion and self._is_usable(fusion, group, room):
            return self._citer.fused(group, fusion)
        entry = self._citer.whole(group, placed_conflicts(fusion, group) if fusion else ())
        return entry if entry.length <= room else None

    def _fuse(self, group: Group, room: int) -> Fusion | None:
        if self._engine is None:
            return None
        # A heading would lend the fusion its grammar.
        wordings = [
            c for c in group.wordings[:_WORDINGS_FUSED] if c[0].is_fragment <= group.centre.is_fragment
        ]
        may_overrun = sum(copies[0].length + 1 for copies in wordings) > room
        least = int(_LEAST_LENGTH * min(room, *(c[0].length for c in wordings))) or None
        (result,) = self._engine.run([request(wordings, self._mode, room if may_overrun else None, least)])
        return None if isinstance(result, InputError) else result

    def _is_usable(self, fusion: Fusion, group: Group, room: int) -> bool:
        centre, length = group.centre, len(fusion.text.split())
        if not 0 < length <= room or (
            lean_of(fusion.text) is not Lean.NOTHING and centre.lean is Lean.NOTHING
        ):
            return False
        if self._desperate:
            return True
        sources = [copies[0] for copies in group.wordings[:_WORDINGS_FUSED]]
        whole = self._ranking.worth(centre.words, sources)
        saved = _PRICE_OF_A_WORD * whole * (1 - length / centre.length)
        fused = self._ranking.worth(plain_words(fusion.text), sources)
        return not fusion.fallback and fused + saved >= (1 - _TOLERANCE) * whole
