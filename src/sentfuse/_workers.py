"""Worker processes, for batches and for the server. Each loads its models once and then runs jobs.

Threads would not do: the parser holds a lock, the rest holds the GIL, and a thread cannot be stopped.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, contextmanager
from functools import cache
from multiprocessing import resource_tracker
from typing import Any, Generic, Self, TypeVar

from pebble import ProcessExpired, ProcessPool

State = TypeVar("State")
Result = TypeVar("Result")

WORKER_DIED = (ProcessExpired, BrokenProcessPool)
"""What a job's future raises if its process is gone. One that ran out of time raises TimeoutError."""

_THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")

# Only workers set these.
_state: Callable[[], Any]
_load_errors: list[Exception] = []


class Workers(Generic[State]):
    """Runs `job(state)`, where `state` is what `load()` returned in a worker. Both must pickle."""

    def __init__(self, load: Callable[[], State], size: int) -> None:
        self._load = load
        self._size = size
        self._held = ExitStack()

    def __enter__(self) -> Self:
        with ExitStack() as held:
            held.enter_context(one_thread_each())
            self._pool = self._new_pool()
            held.callback(self._stop)
            self._start()
            self._held = held.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._held.close()

    def submit(self, job: Callable[[State], Result], seconds: float | None = None) -> Future[Result]:
        """`seconds` leaves out waiting and loading. A job that overruns or is cancelled costs its process."""
        if not self._pool.active:  # Pebble gives up on a pool if a worker dies while all are idle.
            self._stop()
            self._pool = self._new_pool()
            self._start()
        return self._pool.schedule(_run, [job], timeout=seconds)

    def _new_pool(self) -> ProcessPool:
        # A forked worker would inherit the lock on the output, and the locks of the parent's threads.
        context: Any = multiprocessing.get_context("spawn")
        return ProcessPool(self._size, initializer=_prepare, initargs=[self._load], context=context)

    def _start(self) -> None:
        # Ctrl-C reaches the whole process group. Workers inherit the deafness of the thread that starts them.
        with ThreadPoolExecutor(1, initializer=_block_interrupts) as starter:
            starter.submit(lambda: self._pool.active).result()

    def _stop(self) -> None:
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._pool.join()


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


def _block_interrupts() -> None:
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # Its start would unblock them again.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])


def _prepare(load: Callable[[], object]) -> None:
    global _state
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # Pebble's handler would wait for compiled code to return.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    _state = cache(load)
    try:
        _state()
    except Exception as error:  # Pebble would only log it. The next job reports it, and later ones try again.
        _load_errors.append(error)


def _run(job: Callable[[Any], Result]) -> Result:
    if _load_errors:
        raise _load_errors.pop()
    return job(_state())


def _exit_with_parent() -> None:
    """A parent that `kill -9` ends cannot end its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
