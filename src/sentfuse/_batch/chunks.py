"""The unit of work: a run of records, turned into the bytes of their output."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from sentfuse._batch.job import Job, Task
from sentfuse._batch.output import OutputFormat, error_record
from sentfuse._formats.record import BadRecord
from sentfuse._results.errors import InputError, SentfuseError

Chunk = list[Task[Any] | BadRecord]

_ERRORS_KEPT = 5


@dataclass(frozen=True, slots=True)
class Tally:
    """`notes` counts the records that have each note code."""

    records: int = 0
    failed: int = 0
    notes: dict[str, int] = field(default_factory=dict)
    first_errors: tuple[str, ...] = ()

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.records + other.records,
            self.failed + other.failed,
            dict(Counter(self.notes) + Counter(other.notes)),
            (self.first_errors + other.first_errors)[:_ERRORS_KEPT],
        )


@dataclass(frozen=True, slots=True)
class ChunkResult:
    data: bytes
    tally: Tally


def in_chunks(records: Iterable[Task[Any] | BadRecord], size: int, skip: int) -> Iterator[Chunk]:
    """A parser's rounding depends on a sentence's neighbours, so every run cuts at the same places."""
    rest = islice(records, skip, None)
    while chunk := list(islice(rest, size)):
        yield chunk


@dataclass(frozen=True, slots=True)
class Work:
    """All that a worker needs to run any chunk. Whoever runs the worker enforces `time_limit`."""

    job: Job[Any]
    output: OutputFormat
    time_limit: float | None

    def __call__(self, chunk: Chunk) -> ChunkResult:
        outcomes = iter(_outcomes(self.job, [task for task in chunk if isinstance(task, Task)]))
        records, errors = [], []
        for task in chunk:
            outcome = task.cause if isinstance(task, BadRecord) else next(outcomes)
            if isinstance(outcome, str):
                errors.append(f"{task.place}: {outcome}")
                outcome = error_record(task.id, errors[-1])
            records.append(outcome)
        notes = Counter(code for each in records for code in {note["code"] for note in each.get("notes", ())})
        tally = Tally(len(records), len(errors), dict(notes), tuple(errors[:_ERRORS_KEPT]))
        return ChunkResult(self.output.encode(records), tally)


def _outcomes(job: Job[Any], tasks: Sequence[Task[Any]]) -> list[dict[str, Any] | str]:
    """Each task's record, or the cause of its failure. A bug that one record meets costs only that record."""
    if not tasks:
        return []
    try:
        return [str(result) if isinstance(result, InputError) else result for result in job.run(tasks)]
    except (SentfuseError, OSError, MemoryError, ImportError):
        raise
    except Exception as error:
        if len(tasks) == 1:
            return [f"internal error, which is a bug in sentfuse ({type(error).__name__}: {error})"]
        return [outcome for task in tasks for outcome in _outcomes(job, [task])]
