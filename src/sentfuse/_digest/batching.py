"""The job of `sentfuse digest --batch`: one digest for each record of documents."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any, ClassVar

from sentfuse._batch.job import Task
from sentfuse._batch.models import ModelChoice
from sentfuse._digest.digester import Digester
from sentfuse._digest.options import DigestOptions
from sentfuse._formats.files import Source
from sentfuse._formats.json_values import parse_json
from sentfuse._formats.record import BadRecord, Record, column_key, default_id
from sentfuse._formats.records import read_records
from sentfuse._results.errors import InputError

_OWN_FIELD = re.compile(r"id|query|mode|documents|doc(?:ument)?\d+")


@dataclass(frozen=True, slots=True)
class DigestJob:
    model: ModelChoice
    options: DigestOptions

    chunk_size: ClassVar[int] = 4
    csv_columns: ClassVar[tuple[str, ...]] = ("id", "mode", "query", "text", "error", "notes", "meta")

    def settings(self) -> dict[str, Any]:
        return {"job": "digest", **self.model.settings(), **asdict(self.options)}

    def load(self) -> None:
        self.model.fuser()

    def read(self, source: Source) -> Iterator[Task[Record] | BadRecord]:
        for position, record in enumerate(read_records(source, known=_is_own), 1):
            given = record.id if isinstance(record, BadRecord) else record.get("id")
            identifier = default_id(position) if given in (None, "") else given
            if isinstance(record, BadRecord):
                yield replace(record, id=identifier)
            else:
                yield Task(identifier, record.place, record)

    def run(self, tasks: Sequence[Task[Record]]) -> Iterator[dict[str, Any] | InputError]:
        digester = Digester(self.model.fuser())
        for task in tasks:
            try:
                digest = digester.run(_documents(task.item), self._options_for(task.item))
            except InputError as error:
                yield error
            else:
                yield replace(digest, id=task.id, meta=_meta(task.item)).to_dict()

    def _options_for(self, record: Record) -> DigestOptions:
        """A record's own query and mode win over the options."""
        mode: Any = str(record.get("mode") or "").strip().lower() or self.options.mode
        return replace(self.options, query=record.get("query") or self.options.query, mode=mode)


def _is_own(name: str) -> bool:
    return bool(_OWN_FIELD.fullmatch(column_key(name)))


def _documents(record: Record) -> Any:
    """A list under `documents`, or one text under each of `document1`, `document2` and so on."""
    documents = record.get("documents")
    numbered = [
        value for name, value in record.fields.items() if _is_own(name) and column_key(name)[-1].isdigit()
    ]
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


def _meta(record: Record) -> dict[str, Any]:
    others = {name: value for name, value in record.fields.items() if not _is_own(name)}
    nested = others.pop("meta") if isinstance(others.get("meta"), dict) else {}
    return others | nested
