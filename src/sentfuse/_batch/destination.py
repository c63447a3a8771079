"""Where output goes: a file that appears only when whole, or a stream."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, BinaryIO, Protocol

from sentfuse._batch.chunks import ChunkResult
from sentfuse._batch.job import BatchError
from sentfuse._batch.journal import Checkpoint, Journal
from sentfuse._batch.settings import differences, is_other_release
from sentfuse._formats.atomic import atomic_write, is_stream, prepare_target, refuse_overwriting, replace
from sentfuse._results.errors import InputError, ModelError


class Destination(Protocol):
    saved: Checkpoint
    settings: dict[str, Any]
    earlier_release: bool
    """Whether another release wrote the saved records."""

    def append(self, result: ChunkResult) -> None: ...


@contextmanager
def open_destination(
    output: Path, input_path: Path, settings: dict[str, Any], total: int, resume: bool
) -> Iterator[Destination]:
    """`saved` says how much an earlier run left. The output is finished when the block ends normally."""
    if is_stream(output):
        if resume:
            raise InputError("--resume needs an output that is a file")
        with atomic_write(output, binary=True) as stream:
            yield _Stream(stream, settings)
        return
    target = prepare_target(output)
    partial = target.with_name(f"{target.name}.partial")
    for path in (output, partial):
        refuse_overwriting(path, [input_path])
    was_begun = partial.exists()
    with _locked(partial) as stream:
        file = _File(target, partial, stream, json.loads(json.dumps(settings)))
        try:
            if resume and not was_begun and file.is_finished(total):
                file.tidy()
                yield file
                return
            file.begin(resume)
            yield file
            file.finish()
        except (InputError, ModelError):
            # After any other failure, even an empty file tells --resume that OUT is not this run's.
            if not was_begun:
                file.tidy()
            raise


class _Stream:
    def __init__(self, stream: IO[bytes], settings: dict[str, Any]) -> None:
        self._stream = stream
        self.settings = settings
        self.earlier_release = False
        self.saved = Checkpoint()

    def append(self, result: ChunkResult) -> None:
        self._stream.write(result.data)
        self._stream.flush()
        self.saved = self.saved.after(result)


class _File:
    """Records gather in OUT.partial, which becomes OUT at the end. Until then, an earlier OUT stays."""

    def __init__(self, target: Path, partial: Path, stream: BinaryIO, settings: dict[str, Any]) -> None:
        self._target = target
        self._partial = partial
        self._stream = stream
        self.settings = settings
        self.earlier_release = False
        self._journal = Journal(target.with_name(f".{target.name}.journal"))
        self.saved = Checkpoint()

    def is_finished(self, total: int) -> bool:
        if not self._target.exists() or not self._target.stat().st_size:
            return False
        self._check_same_run(self._target)
        with self._target.open("rb") as stream:
            saved = self._journal.last_true_checkpoint(stream)
        if saved.tally.records == total and saved.size == self._target.stat().st_size:
            self.saved = saved
        return self.saved is saved

    def begin(self, resume: bool) -> None:
        if not self._partial.stat().st_size:
            return
        if not resume:
            raise InputError(
                f"{self._partial} holds an unfinished run. "
                "Add --resume to go on with it, or delete that file to start again"
            )
        before = self._check_same_run(self._partial)
        self.earlier_release = is_other_release(before, self.settings)
        self.settings["csv_columns"] = before.get("csv_columns", self.settings["csv_columns"])
        self.saved = self._journal.last_true_checkpoint(self._stream)
        self._stream.truncate(self.saved.size)
        self._journal.start(self.settings, self.saved)

    def append(self, result: ChunkResult) -> None:
        with self._writing():
            # An earlier run's journal stays until this one has something to show.
            if not self.saved.size:
                self._journal.start(self.settings, self.saved)
            unwritten = memoryview(result.data)
            while unwritten:
                unwritten = unwritten[self._stream.write(unwritten) :]
            self.saved = self.saved.after(result)
            self._journal.add(self.saved)

    def finish(self) -> None:
        with self._writing():
            os.fsync(self._stream.fileno())
            self._journal.start(self.settings, self.saved)
            if sys.platform == "win32":  # It cannot rename an open file.
                self._stream.close()
            replace(self._partial, self._target)

    def tidy(self) -> None:
        with suppress(OSError, ValueError):
            if not os.fstat(self._stream.fileno()).st_size:
                self._partial.unlink()

    def _check_same_run(self, file: Path) -> dict[str, Any]:
        """Returns the earlier run's settings."""
        remedy = "Delete that file" if file == self._partial else "Leave out --resume to replace it"
        before = self._journal.settings()
        if before is None:
            raise InputError(
                f"cannot resume {file}: its journal, {self._journal.path.name}, is missing. {remedy}"
            )
        if changed := "; ".join(differences(before, self.settings)):
            raise InputError(f"cannot resume {file}: {changed}. {remedy}, or repeat the same command")
        return before

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise BatchError(f"{self._target} cannot be written: {error.strerror or error}") from error


@contextmanager
def _locked(partial: Path) -> Iterator[BinaryIO]:
    """The file, open for appending. The system frees the lock however the process ends."""
    try:
        opened = partial.open("a+b", buffering=0)
    except OSError as error:
        raise InputError(f"{partial}: cannot be written: {error.strerror}") from None
    with opened as stream:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
                taken = not os.path.samestat(os.fstat(stream.fileno()), partial.stat())
            except (BlockingIOError, FileNotFoundError):
                taken = True
            except OSError:  # Some network file systems have no locks.
                taken = False
            if taken:
                raise InputError(f"another run is writing {partial}")
        yield stream
