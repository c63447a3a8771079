"""Doing ahead of time all that a first run would do."""

from pathlib import Path

from sentfuse._compare import embedding_files, encoder_files
from sentfuse._compare.encoder import encoder
from sentfuse._fusion.fuser import fuse

_SAMPLE = ["The old ferry left the harbour at noon.", "At noon a ferry sailed from the harbour."]


def prepare_models() -> Path:
    """The encoder's folder. Unlike a fusion, this fails if a model cannot be had."""
    encoder()
    embedding_files.locate()
    for model in ("default", "paper"):
        fuse(_SAMPLE, model=model)
    return encoder_files.locate()
