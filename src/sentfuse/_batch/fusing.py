"""The job of `sentfuse batch`: one fusion for each group."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, ClassVar

from sentfuse._batch.job import Task
from sentfuse._batch.models import ModelChoice
from sentfuse._formats.columns import Columns
from sentfuse._formats.files import Source
from sentfuse._formats.instances import read_placed
from sentfuse._formats.record import BadRecord
from sentfuse._fusion.engine import Request
from sentfuse._models.options import Options
from sentfuse._results.errors import InputError
from sentfuse._results.instance import Instance


@dataclass(frozen=True, slots=True)
class FusionJob:
    model: ModelChoice
    options: Options
    columns: Columns
    timings: bool = False

    chunk_size: ClassVar[int] = 32
    csv_columns: ClassVar[tuple[str, ...]] = (
        *("id", "mode", "text", "error", "score", "bound", "optimal", "fallback", "notes", "conflicts"),
        *("meta", "omitted", "alternatives", "tokens", "explanation", "decode_seconds"),
    )

    def settings(self) -> dict[str, Any]:
        return {
            **self.model.settings(),
            **asdict(self.options),
            "columns": asdict(self.columns),
            "timings": self.timings,
        }

    def load(self) -> None:
        self.model.fuser()

    def read(self, source: Source) -> Iterator[Task[Instance] | BadRecord]:
        for item in read_placed(source, self.columns, with_references=False):
            yield item if isinstance(item, BadRecord) else Task(item[1].id, *item)

    def run(self, tasks: Sequence[Task[Instance]]) -> Iterator[dict[str, Any] | InputError]:
        instances = [task.item for task in tasks]
        requests = [
            Request(instance.sentences, replace(self.options, mode=instance.mode or self.options.mode))
            for instance in instances
        ]
        for instance, result in zip(instances, self.model.fuser()._fuse_each(requests), strict=True):
            if isinstance(result, InputError):
                yield result
                continue
            record = replace(result, id=instance.id, meta=instance.meta).to_dict()
            yield record | {"decode_seconds": result.decode_seconds} if self.timings else record
