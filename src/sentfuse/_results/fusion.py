"""A fusion and its parts."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

Mode = Literal["intersection", "union"]
MODES: tuple[Mode, ...] = get_args(Mode)

FORMAT_VERSION = 1


@dataclass(frozen=True, slots=True)
class Span:
    """Characters `start` to `end` (exclusive) of input number `source`."""

    source: int
    start: int
    end: int

    def to_dict(self) -> dict[str, Any]:
        return {"source": self.source, "start": self.start, "end": self.end}


@dataclass(frozen=True, slots=True)
class Token:
    """An output word or mark. Glue has no `source`, `start` or `end`.

    `support` lists the inputs that have the word or an equivalent.
    """

    text: str
    source: int | None = None
    start: int | None = None
    end: int | None = None
    support: tuple[int, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        if self.source is None:
            return {"text": self.text, "source": None}
        return {
            "text": self.text,
            "source": self.source,
            "start": self.start,
            "end": self.end,
            "support": list(self.support),
        }


@dataclass(frozen=True, slots=True)
class Conflict:
    """Spans of the inputs that disagree with each other."""

    kind: str
    spans: tuple[Span, ...]

    def to_dict(self) -> dict[str, Any]:
        return {"kind": self.kind, "spans": [span.to_dict() for span in self.spans]}


@dataclass(frozen=True, slots=True)
class Note:
    """Something to know about a result. Programs can rely on `code`, but not on `message`."""

    code: str
    message: str

    def to_dict(self) -> dict[str, Any]:
        return {"code": self.code, "message": self.message}


@dataclass(frozen=True, slots=True)
class Alternative:
    """A further result of `top`."""

    text: str
    tokens: tuple[Token, ...]
    score: float | None

    def to_dict(self) -> dict[str, Any]:
        return {"text": self.text, "tokens": [token.to_dict() for token in self.tokens], "score": self.score}


@dataclass(frozen=True, slots=True, kw_only=True)
class Fusion:
    """One fused sentence, with where each word came from and what was left out.

    `sentences` holds the inputs that `source` indexes. `explanation` holds the features that mattered
    most, with their contributions, when `explain` was asked for.
    """

    text: str
    mode: Mode
    tokens: tuple[Token, ...] = ()
    score: float | None = None
    bound: float | None = None
    optimal: bool | None = None
    fallback: bool = False
    alternatives: tuple[Alternative, ...] = ()
    omitted: tuple[Span, ...] = ()
    conflicts: tuple[Conflict, ...] = ()
    notes: tuple[Note, ...] = ()
    id: Any = None
    meta: Mapping[str, Any] = field(default_factory=dict)
    sentences: tuple[str, ...] = field(default=(), repr=False)
    explanation: tuple[tuple[str, float], ...] = field(default=(), repr=False)
    decode_seconds: float = field(default=0.0, repr=False, compare=False)

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        from sentfuse._render.html import for_notebook, render_fusion

        return for_notebook(render_fusion(self))

    def to_dict(self) -> dict[str, Any]:
        """The record that `fuse --json` prints and `batch` writes."""
        record = {
            "id": self.id,
            "mode": self.mode,
            "text": self.text,
            "tokens": [token.to_dict() for token in self.tokens],
            "score": self.score,
            "bound": self.bound,
            "optimal": self.optimal,
            "fallback": self.fallback,
            "alternatives": [alternative.to_dict() for alternative in self.alternatives],
            "omitted": [span.to_dict() for span in self.omitted],
            "conflicts": [conflict.to_dict() for conflict in self.conflicts],
            "notes": [note.to_dict() for note in self.notes],
            "meta": dict(self.meta),
            "format_version": FORMAT_VERSION,
        }
        if self.explanation:
            record["explanation"] = [{"feature": name, "value": value} for name, value in self.explanation]
        return record
