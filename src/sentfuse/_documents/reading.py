"""Reading documents from files, folders and uploaded bytes."""

import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from sentfuse._documents.formats import FORMATS, read_bytes
from sentfuse._results.digest import Document
from sentfuse._results.errors import InputError

MAX_FILE_BYTES = 50_000_000


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A file that gave no text. `message` names it and says why."""

    message: str


def read_documents(
    paths: Iterable[str | os.PathLike[str]], *, dash_is_stdin: bool = False
) -> Iterator[Document | Unreadable]:
    """Each file once. Folders are read to any depth in name order, without their hidden files."""
    seen: set[str] = set()
    for path in map(Path, paths):
        if dash_is_stdin and str(path) == "-":
            yield document_from_bytes(sys.stdin.buffer.read(MAX_FILE_BYTES + 1), "standard input")
            continue
        for file in _files_under(path) if os.path.isdir(path) else [path]:  # noqa: PTH112 (never raises)
            if isinstance(file, Unreadable):
                yield file
            elif (real := os.path.realpath(file)) not in seen:
                seen.add(real)
                yield _read(file)


def document_from_bytes(data: bytes, name: str) -> Document | Unreadable:
    """The document whose id is `name`. Its format comes from its first bytes, or else from its suffix."""
    try:
        if len(data) > MAX_FILE_BYTES:
            raise InputError(f"{name} is past the limit of {MAX_FILE_BYTES // 1_000_000} MB for a document")
        text, meta = read_bytes(data, name) if data else ("", {})
    except InputError as error:
        return Unreadable(str(error))
    if not any(char.isalnum() for char in text):
        return Unreadable(f"{name} holds no text")
    return Document(id=name, text=text, meta=meta)


def _read(path: Path) -> Document | Unreadable:
    name = _name(path)
    try:
        with path.open("rb") as file:
            return document_from_bytes(file.read(MAX_FILE_BYTES + 1), name)
    except OSError as error:
        return Unreadable(f"{name} cannot be read ({error.strerror})")


def _name(path: Path) -> str:
    """A file's name may hold bytes that are not text."""
    return os.fsencode(path).decode(errors="replace")


def _files_under(folder: Path) -> list[Path | Unreadable]:
    found: list[Path | Unreadable] = []

    def refuse(error: OSError) -> None:
        found.append(Unreadable(f"{_name(Path(error.filename))} cannot be read ({error.strerror})"))

    for parent, folders, names in os.walk(folder, onerror=refuse):
        # A browser saves a page's scripts and pictures in a folder beside it.
        assets = {f"{Path(name).stem}_files" for name in names if name.lower().endswith((".html", ".htm"))}
        for name in sorted(assets.intersection(folders)):
            found.append(Unreadable(f"{_name(Path(parent, name))} holds a saved page's scripts and pictures"))
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name not in assets)
        for path in (Path(parent, name) for name in sorted(names) if not name.startswith((".", "~$"))):
            if path.suffix.lower() not in ("", *FORMATS):
                found.append(Unreadable(f"{_name(path)} is not a document that can be read, by its name"))
            elif os.path.isfile(path):  # noqa: PTH113 (never raises)
                found.append(path)
            else:
                found.append(Unreadable(f"{_name(path)} is not a regular file"))
    return found or [Unreadable(f"the folder {_name(folder)} holds no documents")]
