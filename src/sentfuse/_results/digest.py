"""A digest and its documents."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from sentfuse._results.fusion import Fusion, Mode, Note, Span

FORMAT_VERSION = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Document:
    """`text` is what offsets index: a string as the user gave it, or the text extracted from a file."""

    id: Any
    text: str = field(repr=False)
    meta: Mapping[str, Any] = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        return {"id": self.id, "text": self.text, "meta": dict(self.meta)}


@dataclass(frozen=True, slots=True, kw_only=True)
class DigestSentence(Fusion):
    """A fusion whose `source` and `support` index the documents, and whose `sentences` are their texts.

    `documents` lists the documents that it cites, and `inputs` the sentences in them that it stands for.
    `kind` is what it was there: "sentence", "heading", "list_item", "step", "table_row" or "code".
    """

    documents: tuple[int, ...] = ()
    inputs: tuple[Span, ...] = ()
    kind: str = "sentence"

    def to_dict(self) -> dict[str, Any]:
        return Fusion.to_dict(self) | {
            "kind": self.kind,
            "documents": list(self.documents),
            "inputs": [span.to_dict() for span in self.inputs],
        }


@dataclass(frozen=True, slots=True, kw_only=True)
class Digest:
    """Cited sentences in reading order. `notes` says what was skipped, and why a digest is empty."""

    sentences: tuple[DigestSentence, ...]
    documents: tuple[Document, ...]
    mode: Mode = "intersection"
    query: str | None = None
    notes: tuple[Note, ...] = ()
    id: Any = None
    meta: Mapping[str, Any] = field(default_factory=dict)

    @property
    def text(self) -> str:
        """The sentences, without citation marks. Steps, table rows and code have lines of their own."""
        joints = (
            "\n" if {left.kind, right.kind} & {"step", "table_row", "code"} else " "
            for left, right in pairwise(self.sentences)
        )
        return "".join(sentence.text + next(joints, "") for sentence in self.sentences)

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        from sentfuse._render.html import for_notebook, render_digest

        return for_notebook(render_digest(self))

    def to_dict(self) -> dict[str, Any]:
        """The record that `digest --json` prints and `digest --batch` writes."""
        return {
            "id": self.id,
            "mode": self.mode,
            "query": self.query,
            "text": self.text,
            "sentences": [sentence.to_dict() for sentence in self.sentences],
            "documents": [document.to_dict() for document in self.documents],
            "notes": [note.to_dict() for note in self.notes],
            "meta": dict(self.meta),
            "format_version": FORMAT_VERSION,
        }
