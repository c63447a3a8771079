"""One pass of the encoder over a pair of texts."""

from __future__ import annotations

import os
import threading
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from sentfuse._compare import encoder_files
from sentfuse._compare.wording import Sameness, Wording
from sentfuse._results.errors import ModelError

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

_MOST_TOKENS = 512
_OPENING, _SEPARATOR = 1, 2
_loading = threading.Lock()

Inputs = dict[str, NDArray[np.float32]]


def session(path: Path) -> InferenceSession:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


@cache
def shipped_network(path: Path) -> InferenceSession:
    return session(path)


class Encoder:
    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        try:
            self._tokenizer = Tokenizer.from_file(str(folder / encoder_files.TOKENIZER))
            self._embeddings = np.load(folder / encoder_files.EMBEDDINGS, mmap_mode="r")
            self._network = session(folder / encoder_files.NETWORK)
        except Exception as error:  # Each library reports damage in its own way.
            raise ModelError(f"the encoder in {folder} cannot be loaded ({error})") from error

    def read(self, pair: Sameness) -> Inputs:
        """What the head takes. `pair.one` is the premise. In int8 a batch would change a pair's scores."""
        sides = (pair.one, pair.other_reworded)
        room = _MOST_TOKENS - 3
        ids, pooling = self._tokens(sides[0], room - len(sides[1]))
        their_ids, their_pooling = self._tokens(sides[1], room - len(ids))
        logits, states = self._run([*ids, _SEPARATOR, *their_ids])
        flat = states.reshape(len(states), -1)
        return {
            "premise": pooling @ flat[1 : len(ids) + 1],
            "hypothesis": their_pooling @ flat[len(ids) + 2 : -1],
            "summary": np.concatenate([logits, states[0, -1]]),
            "grid": np.stack([pair.equal, pair.same_stem, pair.implied]).astype(np.float32),
            "premise_unmatched": pair.unmatched[0].astype(np.float32),
            "hypothesis_unmatched": pair.unmatched[1].astype(np.float32),
        }

    def read_alone(self, wording: Wording) -> NDArray[np.float32]:
        ids, pooling = self._tokens(wording, _MOST_TOKENS - 2)
        return np.asarray(pooling @ self._run(ids)[1][1:-1].reshape(len(ids), -1))

    def _run(self, ids: list[int]) -> list[NDArray[np.float32]]:
        embeddings = self._embeddings[[_OPENING, *ids, _SEPARATOR]]
        return list(self._network.run(None, {"embeddings": embeddings.astype(np.float32)}))

    def _tokens(self, wording: Wording, room: int) -> tuple[list[int], NDArray[Any]]:
        """The ids, and a matrix that averages each word's tokens. Very long words lose their ends."""
        text = wording.text if wording.text.endswith((".", "!", "?")) else f"{wording.text}."
        encoded = self._tokenizer.encode(text, add_special_tokens=False)
        offsets, spans = np.array(encoded.offsets).reshape(-1, 2), np.array(wording.spans)
        owned = (offsets[:, 0] < spans[:, 1:]) & (offsets[:, 1] > spans[:, :1])
        depth = (owned.cumsum(axis=1) * owned).max(axis=0)
        kept = np.sort(np.argsort(depth, kind="stable")[:room])
        pooling = owned[:, kept].astype(np.float32)
        return np.array(encoded.ids, int)[kept].tolist(), pooling / pooling.sum(axis=1, keepdims=True).clip(1)


def encoder() -> Encoder:
    """Loaded once for each process. Raises ModelError if it cannot be had."""
    with _loading:
        found = _load()
    if isinstance(found, str):
        raise ModelError(found)
    return found


def identity() -> str:
    """What a resumed run must find unchanged. The first call may fetch the encoder."""
    try:
        encoder()
    except ModelError:
        return "no encoder"
    return encoder_files.BUILD


@cache
def _load() -> Encoder | str:
    """A failure is kept too, so that each sentence does not wait for the network again."""
    try:
        return Encoder(encoder_files.locate())
    except ModelError as error:
        return str(error)
