"""Finding the encoder, and fetching and quantising it once if it is not there."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import AcquireReturnProxy, FileLock, Timeout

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
_MEGABYTES = {TOKENIZER: 9, WEIGHTS: 283}
_CHECKSUMS = "SHA256SUMS"
# The number changes whenever the graph or its quantising does.
BUILD = f"encoder-1-{REVISION[:8]}"


def locate() -> Path:
    """The folder of the encoder, whole and ready to run. Raises ModelError if it cannot be had."""
    named = os.environ.get("SENTFUSE_ENCODER")
    source = Path(named).expanduser() if named else None
    if source and _is_whole(source):
        return source
    if source and not all(os.path.isfile(source / name) for name in _SHA256):  # noqa: PTH113 - it never raises
        raise ModelError(
            f"SENTFUSE_ENCODER names {named}, which holds neither {WEIGHTS} and {TOKENIZER} "
            "nor an undamaged copy of the folder that `sentfuse prepare` makes."
        )
    target = cache_folder() / BUILD
    if not _is_whole(target):
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with _locked(target):
                if not _is_whole(target):  # Otherwise another process got there first.
                    _build(source, target)
        except OSError as error:
            raise ModelError(
                f"the encoder cannot be stored in {target.parent} ({error.strerror}). "
                "Set SENTFUSE_CACHE to a folder that you can write to."
            ) from error
    return target


def _is_whole(folder: Path) -> bool:
    """Damaged weights can load without an error, and then compare wrongly."""
    try:
        return (folder / _CHECKSUMS).read_bytes().split() == _checksums(folder).split()
    except OSError:
        return False


def _checksums(folder: Path) -> bytes:
    """As `sha256sum` writes them. None is pinned, since ONNX Runtime's releases quantise differently."""
    return "".join(
        f"{_sha256(folder / name)}  {name}\n" for name in (TOKENIZER, EMBEDDINGS, NETWORK)
    ).encode()


def _sha256(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _locked(target: Path) -> AcquireReturnProxy:
    lock = FileLock(target.with_suffix(".lock"))
    try:
        return lock.acquire(blocking=False)
    except Timeout:
        print("Waiting for another process to prepare the encoder", file=sys.stderr)
        return lock.acquire()


def _build(source: Path | None, target: Path) -> None:
    if target.exists():
        print(f"The encoder in {target} is damaged, and is built again.", file=sys.stderr)
    files = {name: _verified(name, source) for name in _SHA256}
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


def _verified(name: str, source: Path | None) -> Path:
    path = source / name if source else _in_hub_cache(name)
    if path and _sha256(path) == _SHA256[name]:
        return path
    if not source and _sha256(path := _download(name, afresh=path is not None)) == _SHA256[name]:
        return path
    raise ModelError(f"{path} has the wrong SHA-256: it is not revision {REVISION[:8]} of {REPOSITORY}.")


def _in_hub_cache(name: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    found = try_to_load_from_cache(REPOSITORY, name, revision=REVISION)
    return Path(found) if isinstance(found, str) else None


def _download(name: str, *, afresh: bool) -> Path:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

    try:
        # This fails at once without a network, where the download would keep trying on every run.
        get_hf_file_metadata(hf_hub_url(REPOSITORY, name, revision=REVISION))
        print(f"Fetching {name} ({_MEGABYTES[name]} MB) of the encoder {REPOSITORY}", file=sys.stderr)
        return Path(hf_hub_download(REPOSITORY, name, revision=REVISION, force_download=afresh))
    except Exception as error:  # The hub's errors share no base class.
        cause = str(error).partition("\n")[0] or type(error).__name__
        raise ModelError(
            f"the encoder {REPOSITORY} could not be fetched ({cause}). "
            "To work offline, set SENTFUSE_ENCODER to a folder that holds it."
        ) from error
