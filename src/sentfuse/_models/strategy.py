"""What a kind of model must provide for the fuser to fuse with it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from sentfuse._models.options import Options
from sentfuse._results.fusion import Conflict, Note
from sentfuse._text.sentence import Sentence, Word

Piece = Word | str
"""An input word, or glue."""


@dataclass(slots=True)
class Draft:
    """A sentence before its spacing, first capital and full stop."""

    pieces: Sequence[Piece]
    score: float | None = None
    fallback: bool = False
    notes: Sequence[Note] = ()
    explanation: Sequence[tuple[str, float]] = ()
    is_spare: bool = False
    """Fit to follow a draft that passes the gate, but not to take its place."""


@dataclass(slots=True, kw_only=True)
class Proposal:
    """Drafts, best first. With none, a note says why."""

    drafts: Sequence[Draft] = ()
    support: Mapping[Word, tuple[int, ...]] = field(default_factory=dict)
    """The inputs that have each word or an equivalent. A missing word has only its own."""
    covered: frozenset[Word] = frozenset()
    """Words that the best draft says through an equivalent, and so does not omit."""
    bound: float | None = None
    optimal: bool | None = None
    conflicts: Sequence[Conflict] = ()
    notes: Sequence[Note] = ()
    decode_seconds: float = 0.0


class Strategy(Protocol):
    needs_entities: bool
    needs_encoder: bool
    """Whether it judges meaning. If so, the gate checks its drafts and works out what they cover."""

    def propose(self, sentences: Sequence[Sentence], options: Options) -> Proposal:
        """Fuse one or more sentences that each hold a word. Raises ImpossibleRequestError."""
