"""Finding the encoder, and fetching and quantising it once if it is not there."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from filelock import FileLock

from sentfuse._results.errors import ModelError
from sentfuse._text.spacy_model import cache_folder

REPOSITORY = "cross-encoder/nli-deberta-v3-xsmall"
REVISION = "a150876415327c80daeff35ca6f68f5ed8cf5c24"
LAYERS = (0, 3, 6, 8, 10, 12)
GRAPH = Path(__file__).parent.parent / "_data" / "encoder-graph.onnx"
WEIGHTS, TOKENIZER = "model.safetensors", "tokenizer.json"
NETWORK, EMBEDDINGS = "encoder.onnx", "embeddings.npy"
_SHA256 = {
    TOKENIZER: "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964",
    WEIGHTS: "4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9",
}
# The number changes whenever the graph or its quantising does.
BUILD = f"encoder-1-{REVISION[:8]}"


def locate() -> Path:
    """The folder of the encoder, ready to run. Raises ModelError if it cannot be had."""
    named = os.environ.get("SENTFUSE_ENCODER")
    source = Path(named).expanduser() if named else None
    if source and (source / NETWORK).is_file():
        return source
    if source and not all((source / name).is_file() for name in _SHA256):
        raise ModelError(f"SENTFUSE_ENCODER names {named}, which does not hold {WEIGHTS} and {TOKENIZER}")
    target = cache_folder() / BUILD
    if not target.is_dir():
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(target.with_suffix(".lock")):
                if not target.is_dir():  # Otherwise another process got there first.
                    _build(source, target)
        except OSError as error:
            raise ModelError(
                f"the encoder cannot be stored in {target.parent} ({error.strerror}). "
                "Set SENTFUSE_CACHE to a folder that you can write to."
            ) from error
    return target


def discard(folder: Path) -> bool:
    """Remove a damaged encoder, unless the folder is the user's own."""
    is_ours = folder == cache_folder() / BUILD
    if is_ours:
        shutil.rmtree(folder, ignore_errors=True)
    return is_ours


def _build(source: Path | None, target: Path) -> None:
    if source is None:
        print(f"First run: fetching the encoder {REPOSITORY} (292 MB)", file=sys.stderr)
    files = {name: _verified(name, source) for name in _SHA256}
    print(f"Preparing the encoder in {target}", file=sys.stderr)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        built = Path(scratch) / "encoder"
        built.mkdir()
        shutil.copyfile(files[TOKENIZER], built / TOKENIZER)
        # A child process gives back the memory that quantising takes.
        command = [sys.executable, "-m", "sentfuse._compare.quantising", str(files[WEIGHTS]), str(built)]
        child = subprocess.run(command, capture_output=True, text=True, check=False)
        if child.returncode:
            reason = child.stderr.strip().rpartition("\n")[2] or f"status {child.returncode}"
            raise ModelError(f"the encoder could not be prepared ({reason})")
        built.rename(target)
    print("The encoder is ready. Later runs work offline.", file=sys.stderr)


def _verified(name: str, source: Path | None) -> Path:
    if source is not None:
        path = source / name
    elif not _is_intact(path := _download(name, afresh=False), name):
        path = _download(name, afresh=True)
    if not _is_intact(path, name):
        raise ModelError(f"{path} has the wrong SHA-256: it is not revision {REVISION[:8]} of {REPOSITORY}")
    return path


def _is_intact(path: Path, name: str) -> bool:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest() == _SHA256[name]


def _download(name: str, *, afresh: bool) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(REPOSITORY, name, revision=REVISION, force_download=afresh))
    except Exception as error:  # The hub's errors share no base class.
        raise ModelError(
            f"could not fetch {REPOSITORY} ({str(error).partition(chr(10))[0]}). "
            "To work offline, set SENTFUSE_ENCODER to a folder that holds it."
        ) from error
