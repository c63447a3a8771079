"""What the three integrations share."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from sentfuse._digest.api import digest
from sentfuse._results.digest import Digest, DigestSentence
from sentfuse._results.fusion import Mode
from sentfuse._results.installing import install_command


@dataclass(frozen=True, slots=True)
class Merged:
    """One sentence of the digest. `cited` holds the positions of the passages that say it."""

    text: str
    metadata: dict[str, Any]
    cited: tuple[int, ...]

    def best(self, scores: Sequence[float | None]) -> float | None:
        """The highest score that the retriever gave to a passage which it cites."""
        return max((score for i in self.cited if (score := scores[i]) is not None), default=None)


@contextmanager
def needing(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ImportError(f"this integration needs its framework: {install_command(extra)}") from error


def merge(passages: Sequence[Any], query: str | None, words: int, mode: Mode) -> list[Merged]:
    """A retriever may find nothing, and that is no error."""
    if not passages:
        return []
    result = digest(passages, words=words, query=query, mode=mode)
    if not result.sentences:  # There is nothing to put the notes on.
        warnings.warn(" ".join(note.message for note in result.notes), stacklevel=3)
    return [
        Merged(sentence.text, _metadata(result, sentence), sentence.documents)
        for sentence in result.sentences
    ]


def _metadata(result: Digest, sentence: DigestSentence) -> dict[str, Any]:
    """What all its sources agree on stays at the top, where prompt templates and filters look for it."""
    cited = [result.documents[number] for number in sentence.documents]
    shared = {
        key: value
        for key, value in (cited[0].meta.items() if cited else ())
        if all(key in other.meta and _is_same(other.meta[key], value) for other in cited)
    }
    conflicts = [
        [
            {"id": document.id, "metadata": dict(document.meta), "text": document.text[span.start : span.end]}
            for span in conflict.spans
            for document in [result.documents[span.source]]
        ]
        for conflict in sentence.conflicts
    ]
    sources = [{"id": document.id, "metadata": dict(document.meta)} for document in cited]
    return shared | {"sources": sources, "conflicts": conflicts}


def _is_same(one: object, other: object) -> bool:
    """Arrays, such as embeddings, compare to an array."""
    return one is other or (one == other) is True
