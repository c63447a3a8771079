"""Worker processes that each load once and then run one job at a time.

Threads would not do: the parser holds a lock, and the rest holds the GIL.
"""

import asyncio
import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection
from typing import Any, Generic, Self, TypeVar

from sentfuse._results.errors import LimitError, SentfuseError

State = TypeVar("State")

MAX_QUICK_JOBS = 64
MAX_LONG_JOBS = 24
MAX_JOB_SECONDS = 600.0
# A job that nobody waits for may go on this long, since a new process costs about as much.
_GRACE_SECONDS = 3.0
_POLL_SECONDS = 0.1


class UnavailableError(SentfuseError):
    """The job was not done, and may succeed if it is sent again."""


class JobFailedError(SentfuseError):
    """A bug in a job. The message is the worker's traceback."""


class WorkerPool(Generic[State]):
    """Runs `job(state)`, where `state` is what `load()` returned in a worker. Both must pickle.

    Long jobs never take the last worker, so quick ones do not wait for them.
    """

    def __init__(
        self,
        load: Callable[[], State],
        size: int,
        *,
        max_quick_jobs: int = MAX_QUICK_JOBS,
        max_long_jobs: int = MAX_LONG_JOBS,
        max_job_seconds: float = MAX_JOB_SECONDS,
    ) -> None:
        self._workers = [_Worker(load, max_job_seconds) for _ in range(size)]
        self._idle = list(self._workers)
        self._slots = asyncio.Semaphore(size)
        self._long_slots = asyncio.Semaphore(max(size - 1, 1))
        self._capacity = {False: max_quick_jobs, True: max_long_jobs}
        self._admitted: Counter[bool] = Counter()
        self._threads = ThreadPoolExecutor(size)

    def __enter__(self) -> Self:
        with ExitStack() as on_failure:
            on_failure.push(self)
            # The first goes alone, because it may have to fetch a model or compile.
            self._workers[0].start()
            list(self._threads.map(_Worker.start, self._workers[1:]))
            on_failure.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        for worker in self._workers:
            worker.close()
        self._threads.shutdown()

    @property
    def jobs(self) -> int:
        """How many are running or waiting."""
        return self._admitted.total()

    async def run(self, job: Callable[[State], bytes], *, long: bool) -> bytes:
        """The job's result, or its error. Cancelling this call drops the job."""
        if self._admitted[long] >= self._capacity[long]:
            raise UnavailableError(
                f"the server is busy with {self._admitted[long]} {'long ' if long else ''}requests: try again"
            )
        abandoned = threading.Event()
        with ExitStack() as held:
            self._admitted[long] += 1
            held.callback(self._admitted.subtract, [long])
            for slots in [self._long_slots, self._slots] if long else [self._slots]:
                await slots.acquire()
                held.callback(slots.release)
            worker = self._idle.pop()
            held.callback(self._idle.append, worker)
            outcome = asyncio.get_running_loop().run_in_executor(self._threads, worker.run, job, abandoned)
            # The worker is free when it is done, which may be after its caller has gone.
            release = held.pop_all()
            outcome.add_done_callback(lambda _: release.close())
        try:
            result = await asyncio.shield(outcome)
        finally:
            abandoned.set()
        if isinstance(result, Exception):
            raise result
        return result


class _Worker:
    """One process, replaced when it dies or overruns. Used by one thread at a time, but for `close`."""

    def __init__(self, load: Callable[[], object], max_job_seconds: float) -> None:
        self._load = load
        self._max_job_seconds = max_job_seconds
        self._process: multiprocessing.process.BaseProcess | None = None
        self._closed = False
        self._replacing = threading.RLock()

    def start(self) -> None:
        with self._replacing:
            self._kill()
            if self._closed:
                raise UnavailableError("the server is shutting down")
            context = multiprocessing.get_context("spawn")
            self._pipe, far_end = context.Pipe()
            process = context.Process(target=_work, args=(self._load, far_end), daemon=True)
            process.start()
            self._process = process
            far_end.close()
        try:
            failure = self._pipe.recv()
        except (EOFError, OSError):
            failure = UnavailableError("a worker process stopped while it was loading the model")
        if failure is not None:
            self._kill()
            raise failure

    def close(self) -> None:
        self._closed = True
        self._kill()

    def run(self, job: Callable[[Any], bytes], abandoned: threading.Event) -> bytes | Exception:
        try:
            if self._process is None or not self._process.is_alive():
                self.start()
        except Exception as error:
            return error
        try:
            self._pipe.send(job)
            self._wait(abandoned)
            result: bytes | Exception = self._pipe.recv()
            return result
        except (EOFError, OSError):
            result = UnavailableError("the worker process stopped, perhaps for lack of memory: try again")
        except SentfuseError as error:
            result = error
        with suppress(Exception):  # The next job tries again, and reports why.
            self.start()
        return result

    def _wait(self, abandoned: threading.Event) -> None:
        started = time.monotonic()
        while not self._pipe.poll(_POLL_SECONDS):
            elapsed = time.monotonic() - started
            if elapsed > self._max_job_seconds:
                raise LimitError(f"the request ran past the limit of {self._max_job_seconds:g} seconds")
            if abandoned.is_set() and elapsed > _GRACE_SECONDS:
                raise UnavailableError("the client has gone")

    def _kill(self) -> None:
        with self._replacing:
            if self._process is not None:
                self._process.kill()
                self._process.join()
                self._process = None


def _work(load: Callable[[], object], pipe: Connection) -> None:
    # Ctrl-C reaches the whole process group, and stopping is the server's business.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        try:
            state = load()
        except Exception as error:
            return pipe.send(_portable(error))
        pipe.send(None)
        while True:
            pipe.send(_outcome(pipe.recv(), state))


def _outcome(job: Callable[[object], bytes], state: object) -> bytes | Exception:
    try:
        return job(state)
    except Exception as error:
        return _portable(error)


def _portable(error: Exception) -> Exception:
    """Not every exception pickles, and none takes its traceback along."""
    return error if isinstance(error, SentfuseError) else JobFailedError(traceback.format_exc())


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
