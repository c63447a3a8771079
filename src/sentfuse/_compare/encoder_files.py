"""Finding the encoder, and fetching and quantising it once if it is not there."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from sentfuse._compare.hub import Published, sha256
from sentfuse._results.errors import ModelError
from sentfuse._text.spacy_model import cache_folder

REPOSITORY = "cross-encoder/nli-deberta-v3-xsmall"
REVISION = "a150876415327c80daeff35ca6f68f5ed8cf5c24"
LAYERS = (0, 3, 6, 8, 10, 12)
GRAPH = Path(__file__).parent.parent / "_data" / "encoder-graph.onnx"
WEIGHTS, TOKENIZER = "model.safetensors", "tokenizer.json"
NETWORK, EMBEDDINGS = "encoder.onnx", "embeddings.npy"
PUBLISHED = Published(
    role="the encoder",
    variable="SENTFUSE_ENCODER",
    repository=REPOSITORY,
    revision=REVISION,
    hashes={
        TOKENIZER: "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964",
        WEIGHTS: "4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9",
    },
    megabytes={TOKENIZER: 9, WEIGHTS: 283},
)
_CHECKSUMS = "SHA256SUMS"
# The number changes whenever the graph or its quantising does.
BUILD = f"encoder-1-{REVISION[:8]}"


def locate() -> Path:
    """The folder of the encoder, whole and ready to run. Raises ModelError if it cannot be had."""
    named = os.environ.get(PUBLISHED.variable)
    source = Path(named).expanduser() if named else None
    if source and _is_whole(source):
        return source
    if source and not all(os.path.isfile(source / name) for name in PUBLISHED.hashes):  # noqa: PTH113
        raise ModelError(
            f"SENTFUSE_ENCODER names {named}, which holds neither {WEIGHTS} and {TOKENIZER} "
            "nor an undamaged copy of the folder that `sentfuse prepare` makes."
        )
    target = cache_folder() / BUILD
    if not _is_whole(target):
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with PUBLISHED.locked(target):
                if not _is_whole(target):  # Otherwise another process got there first.
                    _build(source, target)
        except OSError as error:
            raise PUBLISHED.unstorable(target.parent, error) from error
    return target


def _is_whole(folder: Path) -> bool:
    """Damaged weights can load without an error, and then compare wrongly."""
    try:
        return (folder / _CHECKSUMS).read_bytes().split() == _checksums(folder).split()
    except OSError:
        return False


def _checksums(folder: Path) -> bytes:
    """As `sha256sum` writes them. None is pinned, since ONNX Runtime's releases quantise differently."""
    return "".join(f"{sha256(folder / name)}  {name}\n" for name in (TOKENIZER, EMBEDDINGS, NETWORK)).encode()


def _build(source: Path | None, target: Path) -> None:
    if target.exists():
        print(f"The encoder in {target} is damaged, and is built again.", file=sys.stderr)
    files = {name: PUBLISHED.file(name, source) for name in PUBLISHED.hashes}
    print(f"Preparing the encoder in {target}", file=sys.stderr)
    partial = target.with_suffix(".partial")  # One name, so that what a killed run left is cleared.
    try:
        partial.mkdir(exist_ok=True)
        shutil.copyfile(files[TOKENIZER], partial / TOKENIZER)
        _quantise(files[WEIGHTS], partial)
        (partial / _CHECKSUMS).write_bytes(_checksums(partial))
        shutil.rmtree(target, ignore_errors=True)
        partial.rename(target)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
    print("The encoder is ready. Later runs work offline.", file=sys.stderr)


def _quantise(weights: Path, folder: Path) -> None:
    """A child process gives back the memory that this takes. -P keeps the user's own modules out of it."""
    command = [sys.executable, "-P", "-m", "sentfuse._compare.quantising", str(weights), str(folder)]
    environment = {"ORT_DISABLE_TELEMETRY": "1", **os.environ}
    child = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if child.returncode:
        reason = (
            child.stderr.strip().rpartition("\n")[2] or "its process was ended, perhaps for lack of memory"
        )
        raise ModelError(f"the encoder could not be prepared ({reason}).")
