"""Finding the embedding model, and fetching it once if it is not there."""

import os
import shutil
from pathlib import Path

from sentfuse._compare.hub import Published, sha256
from sentfuse._results.errors import ModelError
from sentfuse._text.spacy_model import cache_folder

TOKENIZER, NETWORK = "tokenizer.json", "onnx/model_quantized.onnx"
PUBLISHED = Published(
    role="the embedding model",
    variable="SENTFUSE_EMBEDDINGS",
    repository="Xenova/all-MiniLM-L6-v2",
    revision="751bff37182d3f1213fa05d7196b954e230abad9",
    hashes={
        TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
        NETWORK: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    },
    megabytes={TOKENIZER: 1, NETWORK: 23},
)


def locate() -> Path:
    """The folder that holds the published files, whole. Raises ModelError if they cannot be had."""
    if named := os.environ.get(PUBLISHED.variable):
        if not _is_whole(folder := Path(named).expanduser()):
            raise ModelError(
                f"{PUBLISHED.variable} names {named}, which does not hold undamaged copies of {TOKENIZER} "
                f"and {NETWORK} from revision {PUBLISHED.revision[:8]} of {PUBLISHED.repository}."
            )
        return folder
    target = cache_folder() / f"embeddings-{PUBLISHED.revision[:8]}"
    if not _is_whole(target):
        try:
            (target / NETWORK).parent.mkdir(parents=True, exist_ok=True)
            with PUBLISHED.locked(target):
                # Another process may have got there first. A copy that is cut short fails its hash.
                for name in () if _is_whole(target) else PUBLISHED.hashes:
                    shutil.copyfile(PUBLISHED.file(name, None), target / name)
        except OSError as error:
            raise PUBLISHED.unstorable(target.parent, error) from error
    return target


def _is_whole(folder: Path) -> bool:
    try:
        return all(sha256(folder / name) == pinned for name, pinned in PUBLISHED.hashes.items())
    except OSError:
        return False
