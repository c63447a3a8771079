"""Merge overlapping sentences into one, with every word traced to its source.

The names in `__all__` are the public interface. Packages that start with an underscore are private.
"""

from sentfuse._digest.api import digest
from sentfuse._fusion.fuser import Fuser, fuse
from sentfuse._results.digest import Digest, DigestSentence, Document
from sentfuse._results.errors import (
    ImpossibleRequestError,
    InputError,
    LimitError,
    ModelError,
    SentfuseError,
)
from sentfuse._results.fusion import Alternative, Conflict, Fusion, Note, Span, Token

__all__ = [
    "Alternative",
    "Conflict",
    "Digest",
    "DigestSentence",
    "Document",
    "Fuser",
    "Fusion",
    "ImpossibleRequestError",
    "InputError",
    "LimitError",
    "ModelError",
    "Note",
    "SentfuseError",
    "Span",
    "Token",
    "digest",
    "fuse",
]
