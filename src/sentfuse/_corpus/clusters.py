"""Reading clusters of articles from folders, files and tables."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sentfuse._documents.reading import Unreadable, read_documents
from sentfuse._formats.files import STANDARD_STREAM, display_name
from sentfuse._formats.json_values import parse_json
from sentfuse._formats.records import BadRecord, Record, column_key, default_id, read_records
from sentfuse._results.digest import Document
from sentfuse._results.errors import InputError

_TABLES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".xlsx")
_GROUP_FIELDS = ("cluster", "clusterid", "group", "groupid")
_TEXT_FIELDS = ("text", "article", "document")
_NUMBERED = re.compile(r"(?:text|article|document)\d+")
_LOOSE_FILES = "articles"


@dataclass(frozen=True, slots=True)
class Cluster:
    """Articles on one event. `files` are those that it was read from."""

    id: Any
    documents: list[Document]
    files: list[Path]


def read_clusters(paths: Iterable[Path]) -> Iterator[Cluster | Unreadable]:
    """A folder's own documents are one cluster, and so are all the documents that are named one by one."""
    loose = []
    for path in dict.fromkeys(paths):
        if path.is_dir():
            yield from _from_files([path], by_folder=True)
        elif path.suffix.lower() in _TABLES or str(path) == STANDARD_STREAM:
            try:
                yield from _from_table(path)
            except InputError as error:
                yield Unreadable(str(error))
        else:
            loose.append(path)
    yield from _from_files(loose, by_folder=False)


def _from_files(paths: list[Path], by_folder: bool) -> Iterator[Cluster | Unreadable]:
    folders: dict[Path | None, list[Document]] = {}
    for document in read_documents(paths):
        if isinstance(document, Unreadable):
            yield document
        else:
            folders.setdefault(Path(document.id).parent if by_folder else None, []).append(document)
    for folder, documents in folders.items():
        name = folder.resolve().name if folder else _LOOSE_FILES
        yield Cluster(name, documents, [Path(document.id) for document in documents])


def _from_table(path: Path) -> Iterator[Cluster | Unreadable]:
    """One cluster a record, or one article a record with a field that names its cluster."""
    grouped: dict[str, Cluster] = {}
    position = 0
    for position, record in enumerate(read_records(path, known=_is_known), 1):
        if isinstance(record, BadRecord):
            yield Unreadable(f"{display_name(path)}: {record.message}")
            continue
        group, id = _first(record, _GROUP_FIELDS), _first(record, ["id"])
        try:
            if (listed := _listed(record)) is not None:
                documents = [_document(item, number) for number, item in enumerate(listed)]
                name = next(name for name in (id, group, default_id(position)) if name is not None)
                yield Cluster(name, documents, [path])
            elif group is not None and (text := _first(record, _TEXT_FIELDS)) is not None:
                cluster = grouped.setdefault(str(group), Cluster(group, [], [path]))
                cluster.documents.append(_document({"id": id, "text": text}, len(cluster.documents)))
            else:
                raise ValueError("a record needs 'documents', or else 'cluster' and 'text'")
        except ValueError as error:
            yield Unreadable(f"{display_name(path)}: {record.place}: {error}")
    if not position:
        raise InputError(f"{display_name(path)}: the file holds no records")
    yield from grouped.values()


def _is_known(name: str) -> bool:
    key = column_key(name)
    return key in ("id", "documents", *_GROUP_FIELDS, *_TEXT_FIELDS) or bool(_NUMBERED.fullmatch(key))


def _first(record: Record, names: Iterable[str]) -> Any:
    values = (value.strip() if isinstance(value, str) else value for value in map(record.get, names))
    return next((value for value in values if value not in (None, "")), None)


def _listed(record: Record) -> list[Any] | None:
    """The articles in `documents`, or in `document1`, `document2` and so on."""
    listed = _first(record, ["documents"])
    if listed is None:
        numbered = [value for name, value in record.fields.items() if _NUMBERED.fullmatch(column_key(name))]
        return [value or "" for value in numbered] or None
    if record.from_table and listed.startswith("["):
        listed = parse_json(listed)
    if not isinstance(listed, list) or not listed:
        raise ValueError("'documents' must be a list of one or more articles")
    return listed


def _document(item: Any, position: int) -> Document:
    fields = item if isinstance(item, Mapping) else {"text": item}
    if not isinstance(fields.get("text"), str):
        raise ValueError(f"document {position + 1} must be text, or a record with 'text'")
    return Document(id=position if fields.get("id") is None else fields["id"], text=fields["text"])
