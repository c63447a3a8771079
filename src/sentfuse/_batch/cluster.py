"""Running chunks on a Dask distributed cluster."""

import asyncio
import multiprocessing.util
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import CancelledError
from contextlib import ExitStack
from typing import Any

from sentfuse._batch.chunks import Chunk, ChunkResult, Work
from sentfuse._batch.job import BatchError
from sentfuse._batch.processes import CHUNKS_AHEAD_PER_WORKER, Running
from sentfuse._results.errors import InputError
from sentfuse._results.installing import install_command
from sentfuse._workers import Workers

_CONNECT_SECONDS = 10
_POLL_SECONDS = 5


def run_on_cluster(
    work: Work, chunks: Iterable[Chunk], address: str, warn: Callable[[str], None]
) -> Generator[ChunkResult]:
    """The scheduler runs a dead worker's chunks again elsewhere, so only its own death stops the run."""
    client = _connect(address)
    from distributed import KilledWorker

    pending: deque[Any] = deque()
    try:
        for chunk in chunks:
            # Dask searches a task's arguments for futures, so they travel inside the callable.
            pending.append(client.submit(_Call(work, chunk), pure=False))
            while pending and (pending[0].done() or len(pending) >= _window(client)):
                yield _result(client, pending.popleft(), warn)
        while pending:
            yield _result(client, pending.popleft(), warn)
    except KilledWorker:
        raise BatchError("the same records killed several of the cluster's workers") from None
    except ImportError as error:
        raise BatchError(f"a worker cannot import what it needs ({error}). Install sentfuse there") from None
    except (CancelledError, OSError) as error:
        raise BatchError(f"the cluster at {address} stopped answering ({_first_line(error)})") from None
    finally:
        client.close()


class _Call:
    def __init__(self, work: Work, chunk: Chunk) -> None:
        self.__name__ = "sentfuse"
        self._work = work
        self._chunk = chunk

    def __call__(self) -> ChunkResult:
        return _host.run(self._work, self._chunk)


class _Host:
    """What a Dask worker keeps between chunks. Dask cannot stop a task, so a timed one runs in a child."""

    def __init__(self) -> None:
        # A Dask worker may have several threads, and a loaded model serves one at a time.
        self._running = threading.Lock()
        self._held = ExitStack()
        self._child: tuple[Work, Workers[None]] | None = None

    def run(self, work: Work, chunk: Chunk) -> ChunkResult:
        with self._running:
            return Running(self._child_for(work), work, chunk).result() if work.time_limit else work(chunk)

    def _child_for(self, work: Work) -> Workers[None]:
        if self._child is None or self._child[0] != work:
            self._child = None
            self._held.close()
            # Python lets no daemon have children, lest they be orphaned. Ours end with their parent.
            multiprocessing.current_process().daemon = False
            self._child = work, self._held.enter_context(Workers(work.job.load, 1))
            # Otherwise this process would wait for the child as it exits.
            multiprocessing.util.Finalize(None, self._held.close, exitpriority=0)
        return self._child[1]


_host = _Host()


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise InputError(f"--scheduler needs Dask. Install it with: {install_command('dask')}") from None
    dask: Any = distributed
    try:
        # A client that fails to connect can hang as it closes, so a bare call goes first.
        asyncio.run(asyncio.wait_for(_ask_identity(dask, address), _CONNECT_SECONDS))
        return dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except TimeoutError:
        raise InputError(
            f"no Dask scheduler answers at {address} within {_CONNECT_SECONDS} seconds"
        ) from None
    except Exception as error:  # Each transport has errors of its own.
        raise InputError(f"no Dask scheduler answers at {address} ({_first_line(error)})") from None


async def _ask_identity(dask: Any, address: str) -> None:
    arguments = dask.Security().get_connection_args("client")
    async with dask.rpc(address, connection_args=arguments) as peer:
        if (kind := (await peer.identity())["type"]) != "Scheduler":
            raise ConnectionError(f"it is a {kind}")


def _window(client: Any) -> int:
    """Workers may join and leave at any time."""
    return CHUNKS_AHEAD_PER_WORKER * max(1, _workers(client))


def _workers(client: Any) -> int:
    if client.status != "running":
        raise ConnectionError("the connection to the scheduler was lost")
    return len(client.nthreads())


def _result(client: Any, future: Any, warn: Callable[[str], None]) -> ChunkResult:
    warned = False
    while True:
        try:
            result: ChunkResult = future.result(timeout=_POLL_SECONDS)
        except TimeoutError:
            if future.status == "error":
                raise
            if not _workers(client) and not warned:
                warn("the cluster has no workers. Waiting for one to join")
                warned = True
        else:
            return result


def _first_line(error: BaseException) -> str:
    return str(error).partition("\n")[0] or type(error).__name__
