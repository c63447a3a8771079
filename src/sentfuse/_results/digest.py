"""A digest and its documents."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Literal

from sentfuse._results.fusion import Fusion, Mode, Note, Span

FORMAT_VERSION = 1

Position = Literal["says", "says_part", "says_otherwise", "silent"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Document:
    """`text` is what offsets index: a string as the user gave it, or the text extracted from a file."""

    id: Any
    text: str = field(repr=False)
    meta: Mapping[str, Any] = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        return {"id": self.id, "text": self.text, "meta": dict(self.meta)}


@dataclass(frozen=True, slots=True)
class Stance:
    """What one document has to say on a sentence of a digest. `spans` are the passages in which it does."""

    document: int
    position: Position
    spans: tuple[Span, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        spans = [span.to_dict() for span in self.spans]
        return {"document": self.document, "position": self.position, "spans": spans}


@dataclass(frozen=True, slots=True, kw_only=True)
class DigestSentence(Fusion):
    """A fusion whose `source` and `support` index the documents, and whose `sentences` are their texts.

    `documents` lists the documents that it cites, and `inputs` the sentences in them that it stands for.
    `kind` is what it was there: "sentence", "heading", "list_item", "step", "table_row" or "code".
    `headings` are those that it stands under, outermost first. `stances` leaves out the silent documents.
    """

    documents: tuple[int, ...] = ()
    inputs: tuple[Span, ...] = ()
    kind: str = "sentence"
    headings: tuple[Span, ...] = ()
    stances: tuple[Stance, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return Fusion.to_dict(self) | {
            "kind": self.kind,
            "documents": list(self.documents),
            "inputs": [span.to_dict() for span in self.inputs],
            "headings": [span.to_dict() for span in self.headings],
            "stances": [stance.to_dict() for stance in self.stances],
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
        """The sentences, without citation marks. Headings, steps, rows and code have lines of their own."""
        joints = (joint(left, right) for left, right in pairwise(self.sentences))
        return "".join(sentence.text + next(joints, "") for sentence in self.sentences)

    def table(self) -> Iterator[tuple[DigestSentence, tuple[Stance, ...]]]:
        """Who says what: each claim, with the stance of every document in order."""
        headings = {span for sentence in self.sentences for span in sentence.headings}
        for sentence in self.sentences:
            if headings.isdisjoint(sentence.inputs):
                known = {stance.document: stance for stance in sentence.stances}
                yield sentence, tuple(known.get(n) or Stance(n, "silent") for n in range(len(self.documents)))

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


def joint(left: DigestSentence, right: DigestSentence) -> str:
    """What stands between two sentences. An empty line opens a section or ends one."""
    if not {*right.headings}.isdisjoint(left.inputs):
        return "\n"
    if left.headings != right.headings or "heading" in (left.kind, right.kind):
        return "\n\n"
    return "\n" if {left.kind, right.kind} & {"step", "table_row", "code"} else " "
