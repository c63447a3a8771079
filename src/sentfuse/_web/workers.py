"""The queue of requests that wait for a worker process."""

import asyncio
import traceback
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Self

from sentfuse._results.errors import LimitError, SentfuseError
from sentfuse._workers import WORKER_DIED, State, Workers

MAX_QUICK_JOBS = 64
MAX_LONG_JOBS = 24
# A job that nobody waits for may go on this long, since a new process costs about as much.
_GRACE_SECONDS = 3.0


class UnavailableError(SentfuseError):
    """The job was not done, and may succeed if it is sent again."""


class JobFailedError(SentfuseError):
    """A bug in a job. The message is the worker's traceback."""


class WorkerPool(Workers[State]):
    """Long jobs never take the last worker, so quick ones do not wait for them."""

    def __init__(
        self,
        load: Callable[[], State],
        size: int,
        *,
        max_quick_jobs: int = MAX_QUICK_JOBS,
        max_long_jobs: int = MAX_LONG_JOBS,
        max_job_seconds: float | None = None,
    ) -> None:
        super().__init__(load, size)
        self._slots = asyncio.Semaphore(size)
        self._long_slots = asyncio.Semaphore(max(size - 1, 1))
        self._capacity = {False: max_quick_jobs, True: max_long_jobs}
        self._admitted: Counter[bool] = Counter()
        self._max_job_seconds = max_job_seconds

    def __enter__(self) -> Self:
        """Returns once a worker has loaded, and raises what loading raised."""
        with ExitStack() as on_failure:
            on_failure.push(super().__enter__())
            try:
                self.submit(id).result()
            except WORKER_DIED:
                raise UnavailableError("a worker process stopped while it was loading the model") from None
            on_failure.pop_all()
        return self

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
        with ExitStack() as held:
            self._admitted[long] += 1
            held.callback(self._admitted.subtract, [long])
            for slots in [self._long_slots, self._slots] if long else [self._slots]:
                await slots.acquire()
                held.callback(slots.release)
            outcome = asyncio.wrap_future(self.submit(partial(_reporting_bugs, job), self._max_job_seconds))
            # The worker is free when it is done, which may be after its caller has gone.
            release = held.pop_all()
            outcome.add_done_callback(lambda _: release.close())
            # Otherwise asyncio would log an error that nobody waited for.
            outcome.add_done_callback(lambda done: done.cancelled() or done.exception())
        try:
            return await asyncio.shield(outcome)
        except asyncio.CancelledError:
            asyncio.get_running_loop().call_later(_GRACE_SECONDS, outcome.cancel)
            raise
        except TimeoutError:
            raise LimitError(f"the request ran past the limit of {self._max_job_seconds:g} seconds") from None
        except WORKER_DIED:
            raise UnavailableError("the worker stopped, perhaps for lack of memory: try again") from None


def _reporting_bugs(job: Callable[[State], bytes], state: State) -> bytes:
    try:
        return job(state)
    except SentfuseError:
        raise
    except Exception:  # Not every exception pickles.
        raise JobFailedError(traceback.format_exc()) from None
