"""Finding spaCy's English model, and fetching it once if it is not there."""

import asyncio
import hashlib
import importlib.util
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from platformdirs import user_cache_path

from sentfuse._results.errors import ModelError

NAME = "en_core_web_sm"
VERSION = "3.8.0"
_CHANNEL = "conda-forge"
_PACKAGE = f"spacy-model-{NAME} =={VERSION}"
_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
_TIMEOUT_SECONDS = 300


def cache_folder() -> Path:
    named = os.environ.get("SENTFUSE_CACHE")
    return Path(named).expanduser() if named else user_cache_path("sentfuse")


def locate() -> Path:
    """The model's folder: the one that the user names, an installed one, or the cached download."""
    if named := os.environ.get("SENTFUSE_SPACY_MODEL"):
        folder = _pipeline_in(Path(named).expanduser())
        if folder is None:
            raise ModelError(f"SENTFUSE_SPACY_MODEL names {named}, which holds no spaCy model")
        return folder
    installed = importlib.util.find_spec(NAME)
    if installed and installed.origin and (folder := _pipeline_in(Path(installed.origin).parent)):
        return folder
    cached = cache_folder() / f"{NAME}-{VERSION}"
    if not cached.is_dir():
        _fetch(cached)
    return cached


def identity() -> str:
    """A hash of the model's files, which is the same wherever they are."""
    folder, digest = locate(), hashlib.sha256()
    for name in sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()):
        digest.update((folder / name).read_bytes())
    return digest.hexdigest()


def _pipeline_in(folder: Path) -> Path | None:
    configs = [folder / "config.cfg", *sorted(folder.glob("*/config.cfg"))]
    return next((config.parent for config in configs if config.is_file()), None)


def _fetch(target: Path) -> None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        workplace = tempfile.TemporaryDirectory(dir=target.parent)
    except OSError as error:
        raise ModelError(
            f"spaCy's {NAME} cannot be stored in {target.parent} ({error.strerror}). "
            "Set SENTFUSE_CACHE to a folder that you can write to."
        ) from error
    print(f"First run: fetching spaCy's {NAME} (13 MB) from {_CHANNEL} into {target.parent}", file=sys.stderr)
    try:
        with workplace as scratch:
            # A thread of its own, because a notebook already runs an event loop.
            with ThreadPoolExecutor(1) as pool:
                archive = pool.submit(lambda: asyncio.run(_download(Path(scratch)))).result()
            _install(archive, target)
    except ModelError:
        raise
    except Exception as error:  # rattler's errors share no base class
        raise ModelError(
            f"could not fetch spaCy's {NAME} from {_CHANNEL} ({str(error).partition(chr(10))[0]}). "
            "The first run needs a network. To work offline, install that model, or set "
            "SENTFUSE_SPACY_MODEL to a folder that holds it."
        ) from error
    print("The model is ready. Later runs work offline.", file=sys.stderr)


async def _download(scratch: Path) -> Path:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_to_path

    client = Client(timeout=_TIMEOUT_SECONDS)
    gateway = Gateway(cache_dir=scratch / "index", client=client, show_progress=sys.stderr.isatty())
    found = await gateway.query([_CHANNEL], ["noarch"], [_PACKAGE], recursive=False)
    records = [record for records in found for record in records]
    pinned = [record for record in records if record.sha256 and record.sha256.hex() == _SHA256]
    if not pinned:
        raise LookupError(f"the channel does not list the expected build of {_PACKAGE}")
    print(f"Downloading {pinned[0].file_name}", file=sys.stderr)
    archive = scratch / "model.conda"
    await download_to_path(client, pinned[0].url, archive)
    return archive


def _install(archive: Path, target: Path) -> None:
    from rattler.package_streaming import extract

    # rattler's own `expected_sha` lets a wrong hash pass.
    if hashlib.sha256(archive.read_bytes()).hexdigest() != _SHA256:
        raise ModelError(f"the download of {NAME} has the wrong SHA-256 and was discarded. Try again.")
    unpacked = archive.with_name("unpacked")
    extract(archive, unpacked)
    try:
        (unpacked / "site-packages" / NAME / f"{NAME}-{VERSION}").rename(target)
    except OSError:
        if not target.is_dir():  # Otherwise another process got there first.
            raise
