"""A model by name, in a form that can be sent to workers and recognised when a run is resumed."""

import hashlib
import os
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from sentfuse._compare.encoder import identity as encoder_identity
from sentfuse._fusion.fuser import Fuser
from sentfuse._fusion.loading import load_strategy
from sentfuse._models.files import SHIPPED
from sentfuse._models.options import Decoder
from sentfuse._results.errors import InputError, ModelError
from sentfuse._results.fusion import MODES
from sentfuse._text import spacy_model

WARM_UP_SENTENCES = ("The ferry left the island at noon.", "The old ferry left at noon in heavy rain.")
_SHIPPED_NAMES = ("default", "paper")


@dataclass(frozen=True, slots=True)
class ModelChoice:
    model: str
    decoder: Decoder
    sha256: str
    parser: str
    encoder: str | None
    """None if the run does not use it."""
    release: str

    @classmethod
    def of(cls, model: str, decoder: Decoder = "search", *, only_fuses: bool = False) -> "ModelChoice":
        """A job that `only_fuses` needs the encoder only if its model does."""
        if model not in _SHIPPED_NAMES:
            path = Path(os.path.expanduser(model))  # noqa: PTH111 - Path's raises on an unknown user
            if not path.is_file():
                Fuser(model, decoder=decoder)  # The loader knows best what to say.
            model = str(path.resolve())
        needs_encoder = not only_fuses or load_strategy(model, decoder).needs_encoder
        encoder = encoder_identity() if needs_encoder else None
        return cls(model, decoder, _fingerprint(model), spacy_model.identity(), encoder, version("sentfuse"))

    def settings(self) -> dict[str, Any]:
        """A model file is known by its content, so it may move."""
        is_shipped = self.model in _SHIPPED_NAMES
        return {
            "model": self.model if is_shipped else "a file",
            "shipped_model_sha256" if is_shipped else "model_sha256": self.sha256,
            "parser_sha256": self.parser,
            "encoder": self.encoder,
            "decoder": self.decoder,
            "sentfuse": self.release,
        }

    def fuser(self) -> Fuser:
        """Loaded once in each process."""
        return _load(self)


@lru_cache(maxsize=2)
def _load(choice: ModelChoice) -> Fuser:
    fuser = Fuser(choice.model, decoder=choice.decoder)
    if ModelChoice.of(choice.model, choice.decoder, only_fuses=choice.encoder is None) != choice:
        raise ModelError(
            f"the model {choice.model!r}, the parser, the encoder or sentfuse is not the one that the run "
            "began with. None may change during a run, or differ between a cluster's machines"
        )
    warm_up(fuser)
    return fuser


def warm_up(fuser: Fuser) -> None:
    """Fetch, load and compile what a first fusion would, so that it takes no longer than the rest."""
    for mode in MODES:
        with suppress(InputError):  # A model may lack a mode.
            fuser.fuse(WARM_UP_SENTENCES, mode=mode)


def _fingerprint(model: str) -> str:
    files = sorted(SHIPPED.glob("*.*")) if model in _SHIPPED_NAMES else [Path(model)]
    digest = hashlib.sha256()
    for file in files:
        digest.update(file.read_bytes())
    return digest.hexdigest()
