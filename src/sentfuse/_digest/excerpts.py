"""A document's passages, with what a digest needs to compare and rank them."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass, fields

from sentfuse._digest.labels import head_with_labels
from sentfuse._digest.referents import Lean, connective_length, lean_of
from sentfuse._documents.blocks import Kind
from sentfuse._documents.boilerplate import is_fragment
from sentfuse._documents.lines import Offsets, is_finished
from sentfuse._documents.passages import Passage, passages_of
from sentfuse._text.normalise import plain
from sentfuse._text.similarity import plain_words, vector


@dataclass(slots=True, eq=False, kw_only=True)
class Excerpt(Passage):
    """A passage among those of several documents."""

    document: int
    words: list[str]
    terms: dict[str, float]
    position: int
    """How many whole sentences come before it."""
    lean: Lean
    previous: Excerpt | None
    above: tuple[Excerpt, ...]
    """Its `headings`, as excerpts."""
    lost_its_opening: bool
    """A connective was cut from its start, or it was cut from a run-on."""
    setting: str
    """The text of a step's whole list, or of a row's header. Copies are copies only in the same setting."""

    @property
    def is_verbatim(self) -> bool:
        """It is never fused, cut or finished with a stop."""
        return self.kind in (Kind.CODE, Kind.TABLE_ROW, Kind.STEP)

    @property
    def length(self) -> int:
        return len(self.text.split()) + bool(self.marker)

    @property
    def spelling(self) -> str:
        """What copies have in common, however they are wrapped, encoded, quoted, opened and ended."""
        if self.is_verbatim:
            return self.text
        text = " ".join(unicodedata.normalize("NFC", plain(self.text)).split()).rstrip(". ")
        return text[:1].lower() + text[1:]


@dataclass(slots=True, eq=False)
class Wording:
    """The copies of one passage. The later ones may be pieces of it that a document's edge cut off."""

    copies: list[Excerpt]

    @property
    def first(self) -> Excerpt:
        return self.copies[0]

    @property
    def text(self) -> str:
        return self.first.text

    def may_dispute(self, other: Wording) -> bool:
        """A document that has both means two things or two times, and does not contradict itself."""
        return {copy.document for copy in self.copies}.isdisjoint(copy.document for copy in other.copies)


def excerpts_of(text: str, document: int, *, keep_connectives: bool) -> list[Excerpt]:
    excerpts: list[Excerpt] = []
    position = 0
    lists: dict[Offsets, str] = {}
    made: dict[Passage, Excerpt] = {}
    passages = passages_of(text)
    head_with_labels(text, passages)
    for passage in passages:
        is_prose = passage.kind in (Kind.SENTENCE, Kind.LIST_ITEM)
        if length := connective_length(passage.text) if is_prose and not keep_connectives else 0:
            passage.start, passage.text = passage.start + length, passage.text[length:]
            # What follows "hello," or "however," was not cut off by the document's edge, whatever its case.
            passage.is_fragment &= bool(excerpts) or not is_finished(passage.text)
            passage.is_fragment |= is_fragment(passage.text, punctuated=False)
        setting = ""
        if passage.kind is Kind.STEP and passage.whole:
            setting = lists.get(passage.whole) or lists.setdefault(
                passage.whole, " ".join(text[slice(*passage.whole)].split())
            )
        elif passage.kind is Kind.TABLE_ROW and passage.headings:
            setting = passage.headings[-1].text
        if words := plain_words(passage.text):
            excerpts.append(
                Excerpt(
                    **{field.name: getattr(passage, field.name) for field in fields(Passage)},
                    document=document,
                    words=words,
                    terms=vector(words),
                    position=position,
                    lean=lean_of(" ".join(passage.text.split())) if is_prose else Lean.NOTHING,
                    lost_its_opening=bool(length) or passage.is_from_run_on,
                    setting=setting,
                    previous=excerpts[-1] if excerpts else None,
                    above=tuple(made[heading] for heading in passage.headings if heading in made),
                )
            )
            made[passage] = excerpts[-1]
            position += not passage.is_fragment
    return excerpts
