"""Running chunks in worker processes on this machine."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from functools import partial

from sentfuse._batch.chunks import Chunk, ChunkResult
from sentfuse._batch.job import BatchError
from sentfuse._workers import WORKER_DIED, Workers

# Enough that one slow chunk does not idle the other workers, and few enough to keep memory flat.
CHUNKS_AHEAD_PER_WORKER = 4

Work = Callable[[Chunk], ChunkResult]


def run_in_processes(work: Work, chunks: Iterable[Chunk], jobs: int) -> Generator[ChunkResult]:
    pending: deque[Future[ChunkResult]] = deque()
    try:
        with Workers(object, jobs) as workers:
            for chunk in chunks:
                pending.append(workers.submit(partial(_run, work, chunk)))
                if len(pending) >= CHUNKS_AHEAD_PER_WORKER * jobs:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
    except WORKER_DIED:
        raise BatchError("a worker process died, perhaps for lack of memory") from None


def _run(work: Work, chunk: Chunk, _: object) -> ChunkResult:
    return work(chunk)
