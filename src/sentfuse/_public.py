"""The public names, which `sentfuse` loads when the first one is used."""

from sentfuse._check.api import check
from sentfuse._digest.api import digest
from sentfuse._fusion.fuser import Fuser, fuse
from sentfuse._results.check import Check, CheckedSentence, MissingClaim, TextSpan
from sentfuse._results.digest import Digest, DigestSentence, Document, Stance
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
    "Check",
    "CheckedSentence",
    "Conflict",
    "Digest",
    "DigestSentence",
    "Document",
    "Fuser",
    "Fusion",
    "ImpossibleRequestError",
    "InputError",
    "LimitError",
    "MissingClaim",
    "ModelError",
    "Note",
    "SentfuseError",
    "Span",
    "Stance",
    "TextSpan",
    "Token",
    "check",
    "digest",
    "fuse",
]
