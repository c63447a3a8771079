"""Running chunks in worker processes on this machine."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing.connection import Connection, wait

from sentfuse._batch.chunks import Chunk, ChunkResult
from sentfuse._batch.job import BatchError

# Enough that one slow chunk does not idle the other workers, and few enough to keep memory flat.
CHUNKS_AHEAD_PER_WORKER = 4
_THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


def run_in_processes(
    work: Callable[[Chunk], ChunkResult], chunks: Iterable[Chunk], jobs: int
) -> Generator[ChunkResult]:
    # A forked worker would share the parent's threads' locks and the lock on the output.
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    pending: deque[Future[ChunkResult]] = deque()
    with (
        one_thread_each(),
        lifeline,
        held,
        ProcessPoolExecutor(jobs, context, _serve_while, (lifeline,)) as pool,
    ):
        try:
            for chunk in chunks:
                pending.append(pool.submit(work, chunk))
                while pending and (len(pending) >= CHUNKS_AHEAD_PER_WORKER * jobs or pending[0].done()):
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BrokenProcessPool:
            raise BatchError("a worker process died, perhaps for lack of memory") from None
        finally:
            held.close()


def _serve_while(lifeline: Connection) -> None:
    """End this worker as soon as the parent closes its end of the pipe, which even `kill -9` does."""

    def watch() -> None:
        wait([lifeline])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def one_thread_each() -> Iterator[None]:
    """Numerical libraries read these as they load, which is before a worker runs any code of ours."""
    before = {name: os.environ.get(name) for name in _THREAD_LIMITS}
    os.environ.update(dict.fromkeys(_THREAD_LIMITS, "1"))
    try:
        yield
    finally:
        for name, value in before.items():
            if value is None:
                del os.environ[name]
            else:
                os.environ[name] = value
