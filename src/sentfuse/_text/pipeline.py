"""The spaCy pipeline, loaded once for each process."""

from __future__ import annotations

import threading
from functools import cache
from typing import TYPE_CHECKING

from sentfuse._results.errors import ModelError
from sentfuse._text import spacy_model

if TYPE_CHECKING:
    from spacy.language import Language

_loading = threading.Lock()


def pipeline() -> Language:
    with _loading:
        return _load()


@cache
def _load() -> Language:
    folder = spacy_model.locate()
    import spacy

    try:
        return spacy.load(folder, exclude=["senter"])
    except Exception as error:  # spaCy reports a damaged folder in many ways
        raise ModelError(
            f"the spaCy model in {folder} cannot be loaded ({error}). Remove or replace that folder."
        ) from error
