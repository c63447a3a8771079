"""Sentence vectors. They propose which texts are worth comparing, and decide nothing."""

import threading
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from zlib import crc32

import numpy as np

from sentfuse._compare import embedding_files
from sentfuse._compare.encoder import session
from sentfuse._compare.reading import Floats
from sentfuse._results.errors import ModelError
from sentfuse._results.fusion import Note
from sentfuse._text.normalise import plain
from sentfuse._text.similarity import plain_words, vector

_DIMENSIONS = 384
_MOST_TOKENS = 128
_MOST_CHARACTERS = 2000
_TEXTS_KEPT = 512
_loading = threading.Lock()


class _Embedder:
    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        try:
            self._tokenizer = Tokenizer.from_file(str(folder / embedding_files.TOKENIZER))
            self._network = session(folder / embedding_files.NETWORK)
        except Exception as error:  # Each library reports damage in its own way.
            raise ModelError(f"the embedding model in {folder} cannot be loaded ({error}).") from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)
        self.tokens = lru_cache(_TEXTS_KEPT)(self._tokens)

    def _tokens(self, text: str) -> Floats:
        """One text a call, since in int8 a batch would change its vectors."""
        ids = np.array([self._tokenizer.encode(plain(text[:_MOST_CHARACTERS])).ids])
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return np.asarray(self._network.run(None, inputs)[0][0])


def embed(texts: Sequence[str]) -> Floats:
    """A row of length 1 for each text. Without the model, texts are close if they share words."""
    embedder = _embedder()
    rows = np.zeros((len(texts), _DIMENSIONS), np.float32)
    for row, text in zip(rows, texts, strict=True):
        row[:] = _hashed_words(text) if isinstance(embedder, str) else embedder.tokens(text).mean(axis=0)
    return unit(rows)


def token_vectors(text: str) -> Floats:
    """The rows whose mean is the text's embedding. They need the model."""
    embedder = _embedder()
    if isinstance(embedder, str):
        raise ModelError(embedder)
    return embedder.tokens(text)


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9))


def missing_embeddings() -> Note | None:
    """The note for every result that is made without the model. The first call may fetch it."""
    embedder = _embedder()
    if isinstance(embedder, str):
        return Note("no_embeddings", f"Sentences were matched by their words alone, because {embedder}")
    return None


def _hashed_words(text: str) -> Floats:
    row = np.zeros(_DIMENSIONS, np.float32)
    for name, weight in vector(plain_words(text)).items():
        place, sign = divmod(crc32(name.encode(errors="replace")), 2)
        row[place % _DIMENSIONS] += weight if sign else -weight
    return row


def _embedder() -> _Embedder | str:
    with _loading:
        return _load()


@cache
def _load() -> _Embedder | str:
    """A failure is kept too, so that each digest does not wait for the network again."""
    try:
        return _Embedder(embedding_files.locate())
    except ModelError as error:
        return str(error)
