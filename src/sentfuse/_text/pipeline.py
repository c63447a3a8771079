"""The spaCy pipeline, loaded once for each process."""

from __future__ import annotations

import threading
from functools import cache
from typing import TYPE_CHECKING

from sentfuse._results.errors import ModelError
from sentfuse._text import spacy_model

if TYPE_CHECKING:
    from spacy.language import Language

_LONGEST_PEELED = 200
_END = 20

_loading = threading.Lock()


def pipeline() -> Language:
    with _loading:
        return _load()


@cache
def _load() -> Language:
    folder = spacy_model.locate()
    import spacy

    try:
        nlp = spacy.load(folder, exclude=["senter"])
    except Exception as error:  # spaCy reports a damaged folder in many ways
        raise ModelError(
            f"the spaCy model in {folder} cannot be loaded ({error}). Remove or replace that folder."
        ) from error
    nlp.tokenizer.token_match = _is_long_with_marks  # type: ignore[union-attr]
    return nlp


def _is_long_with_marks(piece: str) -> bool:
    """Such a piece, like a form's line of underscores, stays one token.

    spaCy peels marks off a piece's ends one by one, and searches the whole piece each time.
    """
    if len(piece) <= _LONGEST_PEELED:
        return False
    return any(2 * sum(map(str.isalnum, end)) <= len(end) for end in (piece[:_END], piece[-_END:]))
