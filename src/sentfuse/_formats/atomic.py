"""Writing a file so that it is either whole or as it was before."""

import io
import os
import secrets
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from sentfuse._formats.files import STANDARD_STREAM, StrPath
from sentfuse._results.errors import InputError

_ANYONE_WRITES = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


@contextmanager
def atomic_write(path: StrPath, binary: bool = False) -> Iterator[IO[Any]]:
    """A stream whose content replaces `path` when the block ends without an error.

    Text is UTF-8, and its line ends are written as given. "-" is standard output.
    """
    if os.fspath(path) == STANDARD_STREAM:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
        yield sys.stdout.buffer if binary else sys.stdout
        sys.stdout.flush()
        return
    if is_stream(path):
        with _open(Path(path), "w", binary) as stream:
            yield stream
        return
    target = prepare_target(path)
    scratch = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.tmp")
    try:
        with _open(scratch, "x", binary) as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        replace(scratch, target)
    except OSError as error:
        if error.filename in (None, str(scratch)):
            error.filename = os.fspath(path)
        raise
    finally:
        with suppress(OSError):
            scratch.unlink()


def is_stream(path: StrPath) -> bool:
    """Whether `path` is standard output, a pipe or a device, none of which can be replaced."""
    file = Path(path)
    standard = os.fspath(path) in (STANDARD_STREAM, "/dev/stdout")
    return standard or file.is_fifo() or file.is_char_device()


def prepare_target(path: StrPath) -> Path:
    """The real file behind any link, with its folder made."""
    target = Path(path).resolve()
    if target.is_dir():
        raise InputError(f"{path}: cannot be written: it is a folder, not a file")
    # Replacing a file needs only its folder's permission. Root may write to anything, so the mode counts too.
    if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & _ANYONE_WRITES):
        raise InputError(f"{path}: cannot be written: it is read-only. Name another output, or delete it")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{path}: its folder cannot be made: {error.strerror}") from None
    return target


def replace(finished: Path, target: Path) -> None:
    """Put `finished` in the place of `target`, which keeps its permissions."""
    with suppress(FileNotFoundError):
        shutil.copymode(target, finished)
    finished.replace(target)


def refuse_overwriting(output: StrPath, inputs: Iterable[StrPath]) -> None:
    """Raise if `output` is one of the `inputs`, under any name."""
    for path in inputs:
        with suppress(OSError):
            if Path(output).is_file() and Path(output).samefile(
                "/dev/stdin" if str(path) == STANDARD_STREAM else path
            ):
                raise InputError(f"{output}: writing it would destroy the input. Name another output")


def _open(path: Path, mode: str, binary: bool) -> IO[Any]:
    if binary:
        return path.open(mode + "b")
    # Half of a surrogate pair has no UTF-8 form. Its backslash form is also its JSON escape.
    return path.open(mode, encoding="utf-8", errors="backslashreplace", newline="")
