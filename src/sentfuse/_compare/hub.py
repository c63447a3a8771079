"""The files of a published model, from the hub or from a folder, checked against pinned hashes."""

import hashlib
import sys
from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from sentfuse._results.errors import ModelError


@dataclass(frozen=True, slots=True, kw_only=True)
class Published:
    """`role` names the model in messages. `variable` names a folder that holds it, for working offline."""

    role: str
    variable: str
    repository: str
    revision: str
    hashes: Mapping[str, str]
    megabytes: Mapping[str, int]

    def file(self, name: str, source: Path | None) -> Path:
        """Without a `source` folder, it is fetched unless the hub's cache has it."""
        path = source / name if source else self._in_hub_cache(name)
        if path and sha256(path) == self.hashes[name]:
            return path
        if not source:
            path = self._download(name, afresh=path is not None)
            if sha256(path) == self.hashes[name]:
                return path
        raise ModelError(
            f"{path} has the wrong SHA-256: it is not revision {self.revision[:8]} of {self.repository}."
        )

    def locked(self, target: Path) -> AbstractContextManager[object]:
        lock = FileLock(target.with_suffix(".lock"))
        try:
            return lock.acquire(blocking=False)
        except Timeout:
            print(f"Waiting for another process to prepare {self.role}", file=sys.stderr)
            return lock.acquire()

    def unstorable(self, folder: Path, error: OSError) -> ModelError:
        return ModelError(
            f"{self.role} cannot be stored in {folder} ({error.strerror}). "
            "Set SENTFUSE_CACHE to a folder that you can write to."
        )

    def _in_hub_cache(self, name: str) -> Path | None:
        from huggingface_hub import try_to_load_from_cache

        found = try_to_load_from_cache(self.repository, name, revision=self.revision)
        return Path(found) if isinstance(found, str) else None

    def _download(self, name: str, *, afresh: bool) -> Path:
        from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

        model = f"{self.role} {self.repository}"
        try:
            # This fails at once without a network, where the download would keep trying on every run.
            get_hf_file_metadata(hf_hub_url(self.repository, name, revision=self.revision))
            print(f"Fetching {name} ({self.megabytes[name]} MB) of {model}", file=sys.stderr)
            return Path(hf_hub_download(self.repository, name, revision=self.revision, force_download=afresh))
        except Exception as error:  # The hub's errors share no base class.
            cause = str(error).partition("\n")[0] or type(error).__name__
            raise ModelError(
                f"{model} could not be fetched ({cause}). "
                f"To work offline, set {self.variable} to a folder that holds it."
            ) from error


def sha256(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
