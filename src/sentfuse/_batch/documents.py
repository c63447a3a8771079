"""Records that hold documents, as the batches of `digest` and `check` read them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from sentfuse._batch.job import Task
from sentfuse._formats.files import Source
from sentfuse._formats.json_values import parse_json
from sentfuse._formats.record import BadRecord, Record, column_key, default_id
from sentfuse._formats.records import read_records
from sentfuse._results.errors import InputError

_NUMBERED = re.compile(r"doc(?:ument)?\d+")


@dataclass(frozen=True, slots=True)
class DocumentRecords:
    """`fields` are those that a job reads beside the id and the documents. Any others are metadata."""

    fields: tuple[str, ...]

    def read(self, source: Source) -> Iterator[Task[Record] | BadRecord]:
        for position, record in enumerate(read_records(source, known=self._is_own), 1):
            given = record.id if isinstance(record, BadRecord) else record.get("id")
            identifier = default_id(position) if given in (None, "") else given
            if isinstance(record, BadRecord):
                yield replace(record, id=identifier)
            else:
                yield Task(identifier, record.place, record)

    def meta(self, record: Record) -> dict[str, Any]:
        others = {name: value for name, value in record.fields.items() if not self._is_own(name)}
        nested = others.pop("meta") if isinstance(others.get("meta"), dict) else {}
        return others | nested

    def _is_own(self, name: str) -> bool:
        key = column_key(name)
        return key in ("id", "documents", *self.fields) or bool(_NUMBERED.fullmatch(key))


def documents_of(record: Record) -> Any:
    """A list under `documents`, or one text under each of `document1`, `document2` and so on."""
    documents = record.get("documents")
    numbered = [value for name, value in record.fields.items() if _NUMBERED.fullmatch(column_key(name))]
    if documents in (None, ""):
        if not numbered:
            raise InputError("the record has no 'documents'")
        return [value for value in numbered if value not in (None, "")]
    if any(numbered):
        raise InputError("the record has both 'documents' and numbered documents. Keep one of the two")
    if record.from_table and documents.lstrip().startswith(('["', "[{")):
        with suppress(ValueError):
            return parse_json(documents)
        raise InputError("'documents' starts like a JSON list, but is not valid JSON")
    return documents
