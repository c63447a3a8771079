"""Opening the files that users name."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from sentfuse._results.errors import InputError

StrPath = str | os.PathLike[str]
STANDARD_STREAM = "-"


def display_name(path: StrPath) -> str:
    return "standard input" if os.fspath(path) == STANDARD_STREAM else os.fspath(path)


@contextmanager
def open_input(path: StrPath) -> Iterator[BinaryIO]:
    """The file's bytes, or standard input's for "-"."""
    if os.fspath(path) == STANDARD_STREAM:
        yield sys.stdin.buffer
        return
    try:
        opened = Path(path).open("rb")  # noqa: SIM115
    except FileNotFoundError:
        raise InputError(f"{path}: there is no such file") from None
    except OSError as error:
        cause = "it is a folder, not a file" if Path(path).is_dir() else error.strerror
        raise InputError(f"{path}: cannot be read: {cause}") from None
    with opened as stream:
        yield stream


class Source:
    """An input that can be read again and again. A pipe is first copied to a temporary file."""

    def __init__(self, name: str, stream: BinaryIO) -> None:
        self.name = name
        self.suffix = Path(name).suffix.lower()
        self._stream = stream

    def rewound(self) -> BinaryIO:
        """The bytes from the start. This ends any earlier reading."""
        self._stream.seek(0)
        return self._stream


@contextmanager
def open_source(path: StrPath | Source) -> Iterator[Source]:
    if isinstance(path, Source):
        yield path
        return
    with open_input(path) as stream:
        if stream.seekable() and stream.tell() == 0:
            yield Source(display_name(path), stream)
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(stream, copy)
            yield Source(display_name(path), copy)
