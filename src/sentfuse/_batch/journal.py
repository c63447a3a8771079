"""The record of a run that lets it be resumed: what was asked, and how much of the output is good."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO

from sentfuse._batch.chunks import ChunkResult, Tally
from sentfuse._formats.atomic import atomic_write
from sentfuse._results.errors import InputError

FORMAT_VERSION = 1
_BLOCK = 1 << 20


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """The output's first `size` bytes have this checksum and hold the tally's records."""

    size: int = 0
    checksum: int = 0
    tally: Tally = field(default_factory=Tally)

    def after(self, result: ChunkResult) -> "Checkpoint":
        checksum = zlib.crc32(result.data, self.checksum)
        return Checkpoint(self.size + len(result.data), checksum, self.tally + result.tally)


class Journal:
    """JSON Lines: the run's settings, then one checkpoint a line.

    Checkpoints are verified against the output, never trusted, so neither file needs to reach the disk
    before the other.
    """

    def __init__(self, path: Path) -> None:
        self.path = path

    def start(self, settings: dict[str, Any], checkpoint: Checkpoint) -> None:
        with atomic_write(self.path) as stream:
            stream.write(json.dumps({"format_version": FORMAT_VERSION, "settings": settings}) + "\n")
            stream.write(_line(checkpoint))

    def add(self, checkpoint: Checkpoint) -> None:
        with self.path.open("a", encoding="ascii") as stream:
            stream.write(_line(checkpoint))

    def settings(self) -> dict[str, Any] | None:
        """None if there is no journal that can be read."""
        try:
            with self.path.open("rb") as stream:
                header = json.loads(stream.readline())
            version, settings = header["format_version"], dict(header["settings"])
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return None
        if version != FORMAT_VERSION:
            raise InputError(f"{self.path}: the run was made by another version of sentfuse")
        return settings

    def last_true_checkpoint(self, output: BinaryIO) -> Checkpoint:
        good = Checkpoint()
        output.seek(0)
        for checkpoint in self._checkpoints():
            checksum, missing = good.checksum, checkpoint.size - good.size
            while missing > 0 and (block := output.read(min(missing, _BLOCK))):
                checksum, missing = zlib.crc32(block, checksum), missing - len(block)
            if missing or checksum != checkpoint.checksum:
                break
            good = checkpoint
        return good

    def _checkpoints(self) -> Iterator[Checkpoint]:
        with self.path.open("rb") as stream:
            stream.readline()
            for line in stream:
                try:
                    saved = json.loads(line)
                    tally = Tally(int(saved["records"]), int(saved["failed"]), dict(saved["notes"]))
                    yield Checkpoint(int(saved["size"]), int(saved["crc32"]), tally)
                except (ValueError, KeyError, TypeError):  # The run died while it wrote this line.
                    return


def _line(checkpoint: Checkpoint) -> str:
    tally = checkpoint.tally
    counts = {"records": tally.records, "failed": tally.failed, "notes": tally.notes}
    return json.dumps({"size": checkpoint.size, "crc32": checkpoint.checksum, **counts}) + "\n"
