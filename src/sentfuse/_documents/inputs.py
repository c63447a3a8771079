"""From whatever the user passed to documents."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from sentfuse._documents.formats import read_string
from sentfuse._documents.other_libraries import as_record, as_records
from sentfuse._documents.passages import Passage
from sentfuse._documents.reading import Unreadable, read_documents
from sentfuse._results.digest import Document
from sentfuse._results.errors import InputError, LimitError
from sentfuse._results.fusion import Note
from sentfuse._text.language import looks_foreign

MAX_CHARACTERS = 30_000_000
_SKIPPED_FILES_NAMED = 10
_FILE_NAME = re.compile(r"\S{1,200}\.(?:txt|md|html?|pdf|docx|srt|vtt|eml)")
_LANGUAGE_SAMPLE = 1000

Source = str | os.PathLike[str] | Mapping[str, Any] | Document
Sources = Source | Iterable[Source | Unreadable]


def gather(sources: Sources, purpose: str = "digest") -> tuple[tuple[Document, ...], list[Note]]:
    """The documents, and a note for each that is skipped. Only a file that fails loses its place."""
    documents: list[Document] = []
    notes: list[Note] = []
    characters = 0
    for position, item in enumerate(_with_files_read(as_records(sources))):
        if isinstance(item, Unreadable):
            notes.append(Note("skipped_document", f"Skipped: {item.message}."))
            continue
        document = _document(as_record(item), position)
        characters += len(document.text)
        if characters > MAX_CHARACTERS:
            raise LimitError(f"the documents are past the limit of {MAX_CHARACTERS:,} characters in all")
        try:
            # A `Document` has been read already, and a second reading could take its text for markup.
            text, meta = (
                (document.text, {})
                if isinstance(item, Document)
                else read_string(document.text, f"document {position + 1}")
            )
        except InputError as error:
            notes.append(Note("skipped_document", f"Skipped: {error}."))
            text, meta = "", {}
        documents.append(replace(document, text=text, meta={**meta, **document.meta}))
    if not documents:
        reasons = "".join(f"\n{note.message}" for note in notes[:_SKIPPED_FILES_NAMED])
        raise InputError(f"there are no documents to {purpose}{'.' if reasons else ''}{reasons}")
    return tuple(documents), notes


def document_note(position: int, document: Document, passages: Sequence[Passage]) -> Note | None:
    """What a user should know about how a document was read."""
    name = document.id if isinstance(document.id, str) else f"document {position + 1}"
    if note := file_name_note(document.text):
        return note
    if not passages:
        return Note("skipped_document", f"Skipped: {name} holds no sentences.")
    if looks_foreign(document.text[:_LANGUAGE_SAMPLE]):
        return Note(
            "not_english", f"The text of {name} does not look like English. Its sentences stay whole."
        )
    if 2 * sum(passage.is_from_run_on for passage in passages) > len(passages):
        return Note("no_full_stops", f"The text of {name} lacks full stops, so its sentences are a guess.")
    return None


def file_name_note(text: str) -> Note | None:
    if not _FILE_NAME.fullmatch(text):
        return None
    return Note("file_name_as_text", f"{text} was taken as text. To read a file, pass a Path.")


def _with_files_read(sources: Sources) -> Iterator[object]:
    if isinstance(sources, Mapping) and "text" not in sources:
        raise InputError("documents must be a list. Give ids as records: [{'id': ..., 'text': ...}]")
    items = [sources] if isinstance(sources, str | os.PathLike | Mapping | Document) else sources
    if isinstance(items, bytes) or not isinstance(items, Iterable):
        raise InputError(f"documents must be a list, not {type(items).__name__}")
    for are_paths, run in groupby(items, key=lambda item: isinstance(item, os.PathLike)):
        batch: Iterator[Any] = run
        yield from read_documents(batch) if are_paths else batch


def _document(item: object, position: int) -> Document:
    name = f"document {position + 1}"
    if isinstance(item, str):
        return Document(id=position, text=item)
    if isinstance(item, Document):
        item = {"id": item.id, "text": item.text, "meta": item.meta}
    if not isinstance(item, Mapping):
        raise InputError(f"{name} must be text or a record with 'text', not {type(item).__name__}")
    if "text" not in item:
        raise InputError(f"{name} has no 'text' field")
    if not isinstance(item["text"], str):
        raise InputError(f"{name}: 'text' must be text, not {type(item['text']).__name__}")
    meta = {} if item.get("meta") is None else item["meta"]
    if not isinstance(meta, Mapping):
        raise InputError(f"{name}: 'meta' must be an object, not {type(meta).__name__}")
    others = {key: value for key, value in item.items() if key not in ("id", "text", "meta")}
    identifier = position if item.get("id") is None else item["id"]
    return Document(id=identifier, text=item["text"], meta={**others, **meta})
