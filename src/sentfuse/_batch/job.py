"""What the runner needs from a job."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from sentfuse._formats.files import Source
from sentfuse._formats.record import BadRecord
from sentfuse._results.errors import InputError, SentfuseError

Item = TypeVar("Item")


class BatchError(SentfuseError):
    """A run stopped for a cause outside its input, such as a dead worker or a full disk."""


@dataclass(frozen=True, slots=True)
class Task(Generic[Item]):
    """One record's work. `place` says where the record is, for its error message."""

    id: Any
    place: str
    item: Item


class Job(Protocol[Item]):
    """A job is pickled and sent to workers, so it holds settings and loads its models on first use."""

    chunk_size: ClassVar[int]
    """Records that are run, and saved, together."""
    csv_columns: ClassVar[tuple[str, ...]]

    def settings(self) -> dict[str, Any]:
        """Everything but the input that can change the output, as JSON values."""

    def load(self) -> None:
        """Load the models now, so that the time does not count against a record's limit."""

    def read(self, source: Source) -> Iterator[Task[Item] | BadRecord]: ...

    def run(self, tasks: Sequence[Task[Item]]) -> Iterable[dict[str, Any] | InputError]:
        """One output record, or one error, for each task."""
