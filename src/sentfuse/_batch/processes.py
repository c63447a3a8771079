"""Running chunks in worker processes on this machine, where a record that takes too long can be stopped."""

from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future
from functools import partial

from sentfuse._batch.chunks import Chunk, ChunkResult, Tally, Work
from sentfuse._batch.job import BatchError
from sentfuse._formats.record import BadRecord
from sentfuse._workers import WORKER_DIED, Workers

# Enough that one slow chunk does not idle the other workers, and few enough to keep memory flat.
CHUNKS_AHEAD_PER_WORKER = 4


def run_in_processes(work: Work, chunks: Iterable[Chunk], jobs: int) -> Generator[ChunkResult]:
    pending: deque[Running] = deque()
    with Workers(work.job.load, jobs) as workers:
        for chunk in chunks:
            pending.append(Running(workers, work, chunk))
            if len(pending) >= CHUNKS_AHEAD_PER_WORKER * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


class Running:
    """A chunk that has been sent to the workers.

    The whole chunk gets one record's time. If it overruns, each of its records is run again alone.
    """

    def __init__(self, workers: Workers[None], work: Work, chunk: Chunk) -> None:
        self._workers = workers
        self._work = work
        self._chunk = chunk
        self._future: Future[ChunkResult] = workers.submit(partial(_run, work, chunk), work.time_limit)

    def result(self) -> ChunkResult:
        try:
            return self._future.result()
        except WORKER_DIED:
            raise BatchError("a worker process died, perhaps for lack of memory") from None
        except TimeoutError:
            if self._work.time_limit is None:
                raise
        if len(self._chunk) == 1:
            (task,) = self._chunk
            cause = f"the record ran past the limit of {self._work.time_limit:g} seconds (--time-limit)"
            return self._work(
                [task if isinstance(task, BadRecord) else BadRecord(0, task.place, cause, task.id)]
            )
        singles = [Running(self._workers, self._work, [task]) for task in self._chunk]
        results = [single.result() for single in singles]
        return ChunkResult(
            b"".join(one.data for one in results), sum((one.tally for one in results), Tally())
        )


def _run(work: Work, chunk: Chunk, _: None) -> ChunkResult:
    return work(chunk)
