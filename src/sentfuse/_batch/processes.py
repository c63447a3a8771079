"""Running chunks in worker processes on this machine."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import cast

from sentfuse._batch.chunks import Chunk, ChunkResult
from sentfuse._batch.job import BatchError

# Enough that one slow chunk does not idle the other workers, and few enough to keep memory flat.
CHUNKS_AHEAD_PER_WORKER = 4
_THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


Work = Callable[[Chunk], ChunkResult]


def run_in_processes(work: Work, chunks: Iterable[Chunk], jobs: int) -> Generator[ChunkResult]:
    """Each worker has a pipe of its own. The standard pools share one, and hang if a worker dies writing."""
    with ExitStack() as workers:
        idle = [workers.enter_context(_worker(work)) for _ in range(jobs)]
        busy: dict[Connection, int] = {}
        finished: dict[int, ChunkResult] = {}
        waiting = iter(chunks)
        sent = given = 0
        while True:
            while idle and sent - given < CHUNKS_AHEAD_PER_WORKER * jobs and (chunk := next(waiting, None)):
                busy[pipe := idle.pop()] = sent
                with _death_reported():
                    pipe.send(chunk)
                sent += 1
            if given in finished:
                yield finished.pop(given)
                given += 1
            elif not busy:
                return
            else:
                for pipe in cast(list[Connection], wait(list(busy))):
                    finished[busy.pop(pipe)] = _receive(pipe)
                    idle.append(pipe)


def _receive(pipe: Connection) -> ChunkResult:
    with _death_reported():
        result: ChunkResult | Exception = pipe.recv()
    if isinstance(result, Exception):
        raise result
    return result


@contextmanager
def _death_reported() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise BatchError("a worker process died, perhaps for lack of memory") from None


@contextmanager
def _worker(work: Work) -> Iterator[Connection]:
    # A forked worker would inherit the lock on the output, and the locks of the parent's threads.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(work, theirs))
    with ours:
        with theirs, one_thread_each():
            process.start()
        try:
            yield ours
        finally:
            process.kill()
            process.join()


def _serve(work: Work, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            chunk = pipe.recv()
            try:
                result: ChunkResult | Exception = work(chunk)
            except Exception as error:
                result = error
            pipe.send(result)


def _exit_with_parent() -> None:
    """A parent that `kill -9` ends cannot end its workers."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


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
