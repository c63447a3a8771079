"""Static word vectors, for telling a paraphrase from a new fact."""

import zipfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sentfuse._results.errors import ModelError

TABLE = Path(__file__).parent.parent / "_data" / "vectors.npz"


@cache
def _table() -> tuple[dict[str, int], NDArray[np.float32]]:
    try:
        with np.load(TABLE, allow_pickle=False) as arrays:
            words = arrays["words"].tobytes().decode().split("\n")
            known = arrays["vectors"].astype(np.float32)
    except (OSError, ValueError, KeyError, zipfile.BadZipFile) as error:
        raise ModelError(f"the table {TABLE} cannot be read ({error}). Reinstall sentfuse.") from error
    known /= np.linalg.norm(known, axis=1, keepdims=True)
    return {word: row for row, word in enumerate(words)}, np.vstack([known, np.zeros_like(known[:1])])


def embed(lemmas: Sequence[str]) -> NDArray[np.float32]:
    """A unit vector for each lower-case lemma, and zeros for an unknown one."""
    rows, table = _table()
    return table[[rows.get(lemma, -1) for lemma in lemmas]]
