"""A text as checked against its documents."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from sentfuse._results.digest import Document
from sentfuse._results.fusion import Note, Span

Verdict = Literal["supported", "partly_supported", "unsupported", "contradicted"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
"""From best to worst."""

FORMAT_VERSION = 1


@dataclass(frozen=True, slots=True)
class TextSpan:
    """Characters `start` to `end` (exclusive) of the checked text."""

    start: int
    end: int

    def to_dict(self) -> dict[str, Any]:
        return {"start": self.start, "end": self.end}


@dataclass(frozen=True, slots=True, kw_only=True)
class CheckedSentence:
    """Characters `start` to `end` of the checked text.

    `unsupported` holds its doubtful words, `evidence` the documents' sentences that it was judged by, and
    `against` the words in them that contradict it.
    """

    start: int
    end: int
    verdict: Verdict
    score: float
    unsupported: tuple[TextSpan, ...] = ()
    evidence: tuple[Span, ...] = ()
    against: tuple[Span, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {
            "start": self.start,
            "end": self.end,
            "verdict": self.verdict,
            "score": self.score,
            "unsupported": [span.to_dict() for span in self.unsupported],
            "evidence": [span.to_dict() for span in self.evidence],
            "against": [span.to_dict() for span in self.against],
        }


@dataclass(frozen=True, slots=True)
class MissingClaim(Span):
    """A sentence of a document that the text does not say in full. `unsaid` holds the words that it lacks."""

    unsaid: tuple[Span, ...]

    def to_dict(self) -> dict[str, Any]:
        return Span.to_dict(self) | {"unsaid": [span.to_dict() for span in self.unsaid]}


@dataclass(frozen=True, slots=True, kw_only=True)
class Check:
    """Each sentence of `text` with its verdict. `missing` is filled only if the check `is_complete`."""

    text: str
    sentences: tuple[CheckedSentence, ...]
    documents: tuple[Document, ...]
    missing: tuple[MissingClaim, ...] = ()
    is_complete: bool = False
    notes: tuple[Note, ...] = ()
    id: Any = None
    meta: Mapping[str, Any] = field(default_factory=dict)

    @property
    def verdict(self) -> Verdict:
        """That of the worst sentence."""
        return max((sentence.verdict for sentence in self.sentences), key=VERDICTS.index)

    @property
    def score(self) -> float:
        """The lowest of its sentences, from 0 to 1."""
        return min(sentence.score for sentence in self.sentences)

    def _repr_html_(self) -> str:
        from sentfuse._render.html import for_notebook, render_check

        return for_notebook(render_check(self))

    def to_dict(self) -> dict[str, Any]:
        """The record that `check --json` prints and `check --batch` writes."""
        return {
            "id": self.id,
            "text": self.text,
            "verdict": self.verdict,
            "score": self.score,
            "sentences": [sentence.to_dict() for sentence in self.sentences],
            "missing": [claim.to_dict() for claim in self.missing],
            "documents": [document.to_dict() for document in self.documents],
            "notes": [note.to_dict() for note in self.notes],
            "meta": dict(self.meta),
            "format_version": FORMAT_VERSION,
        }
