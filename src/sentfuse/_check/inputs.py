"""From whatever the user passed as the text to a string."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from sentfuse._documents.other_libraries import as_text
from sentfuse._documents.reading import Unreadable, read_documents
from sentfuse._results.digest import Digest, Document
from sentfuse._results.errors import InputError, LimitError
from sentfuse._results.fusion import Fusion
from sentfuse._text.normalise import holds_words

MAX_TEXT_CHARACTERS = 1_000_000


def text_of(given: object) -> str:
    """Refuses at once what cannot be checked."""
    if isinstance(given, os.PathLike):
        given = read_text(Path(given))
    text = given.text if isinstance(given, Document | Digest | Fusion) else as_text(given)
    if not isinstance(text, str):
        raise InputError(f"the text to check must be text, not {type(text).__name__}")
    if len(text) > MAX_TEXT_CHARACTERS:
        raise LimitError(f"the text to check is past the limit of {MAX_TEXT_CHARACTERS:,} characters")
    if not holds_words(text):
        raise InputError("there is no text to check")
    return text


def read_text(path: Path, *, dash_is_stdin: bool = False) -> str:
    if os.path.isdir(path):  # noqa: PTH112 (never raises)
        raise InputError(f"{path} is a folder, and the text to check must be one file")
    (document,) = read_documents([path], dash_is_stdin=dash_is_stdin)
    if isinstance(document, Unreadable):
        raise InputError(document.message)
    return document.text


def without_file(documents: Iterable[Document | Unreadable], path: Path) -> Iterator[Document | Unreadable]:
    """A summary that is saved among its sources would bear itself out."""
    own = os.path.realpath(path)
    for document in documents:
        is_own = isinstance(document, Document) and os.path.realpath(document.id) == own
        yield Unreadable(f"{path} is the text that is being checked") if is_own else document
