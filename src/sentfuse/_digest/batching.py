"""The job of `sentfuse digest --batch`: one digest for each record of documents."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, ClassVar

from sentfuse._batch.documents import DocumentRecords, documents_of
from sentfuse._batch.job import Task
from sentfuse._batch.models import ModelChoice
from sentfuse._compare.comparer import missing_encoder
from sentfuse._compare.embeddings import missing_embeddings
from sentfuse._digest.digester import Digester
from sentfuse._digest.options import DigestOptions
from sentfuse._formats.files import Source
from sentfuse._formats.record import BadRecord, Record
from sentfuse._results.errors import InputError

_RECORDS = DocumentRecords(("query", "mode"))


@dataclass(frozen=True, slots=True)
class DigestJob:
    model: ModelChoice
    options: DigestOptions

    chunk_size: ClassVar[int] = 4
    csv_columns: ClassVar[tuple[str, ...]] = ("id", "mode", "query", "text", "error", "notes", "meta")

    def settings(self) -> dict[str, Any]:
        models = {**self.model.settings(), "embeddings": missing_embeddings() is None}
        return {"job": "digest", **models, **asdict(self.options)}

    def load(self) -> None:
        self.model.fuser()
        # Fetching them must not count against a record's time limit.
        missing_encoder()
        missing_embeddings()

    def read(self, source: Source) -> Iterator[Task[Record] | BadRecord]:
        return _RECORDS.read(source)

    def run(self, tasks: Sequence[Task[Record]]) -> Iterator[dict[str, Any] | InputError]:
        digester = Digester(self.model.fuser())
        for task in tasks:
            try:
                digest = digester.run(documents_of(task.item), self._options_for(task.item))
            except InputError as error:
                yield error
            else:
                yield replace(digest, id=task.id, meta=_RECORDS.meta(task.item)).to_dict()

    def _options_for(self, record: Record) -> DigestOptions:
        """A record's own query and mode win over the options."""
        mode: Any = str(record.get("mode") or "").strip().lower() or self.options.mode
        return replace(self.options, query=record.get("query") or self.options.query, mode=mode)
