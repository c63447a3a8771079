"""The job of `sentfuse check --batch`: one check for each record of a text and its documents."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from sentfuse._batch.documents import DocumentRecords, documents_of
from sentfuse._batch.job import Task
from sentfuse._batch.models import WARM_UP_SENTENCES, ModelChoice
from sentfuse._check import checker
from sentfuse._compare import encoder
from sentfuse._formats.files import Source
from sentfuse._formats.record import BadRecord, Record
from sentfuse._results.errors import InputError, ModelError

_RECORDS = DocumentRecords(("text",))


@dataclass(frozen=True, slots=True)
class CheckJob:
    models: dict[str, Any]
    complete: bool

    chunk_size: ClassVar[int] = 4
    csv_columns: ClassVar[tuple[str, ...]] = (
        *("id", "text", "verdict", "score", "error", "sentences", "missing", "notes", "meta"),
    )

    @classmethod
    def of(cls, *, complete: bool) -> CheckJob:
        return cls(_models(), complete)

    def settings(self) -> dict[str, Any]:
        return {"job": "check", **self.models, "complete": self.complete}

    def load(self) -> None:
        if _models() != self.models:
            raise ModelError("the models, or sentfuse itself, are not those that the run began with")
        checker.run(WARM_UP_SENTENCES[0], WARM_UP_SENTENCES[1:])

    def read(self, source: Source) -> Iterator[Task[Record] | BadRecord]:
        return _RECORDS.read(source)

    def run(self, tasks: Sequence[Task[Record]]) -> Iterator[dict[str, Any] | InputError]:
        for task in tasks:
            try:
                if (text := task.item.get("text")) is None:
                    raise InputError("the record has no 'text'")
                result = checker.run(text, documents_of(task.item), complete=self.complete)
            except InputError as error:
                yield error
            else:
                yield replace(result, id=task.id, meta=_RECORDS.meta(task.item)).to_dict()


def _models() -> dict[str, Any]:
    """The default model's fingerprint covers every shipped file, and so the scorer too."""
    return {**ModelChoice.of("default").settings(), "encoder": encoder.identity()}
