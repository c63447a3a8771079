"""A job without a model, which can be held at one record so that a test can break the run right there."""

import os
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from sentfuse import InputError, SentfuseError
from sentfuse._batch.job import Task
from sentfuse._batch.progress import Reporter
from sentfuse._batch.runner import run_batch
from sentfuse._formats.records import BadRecord, read_records


@dataclass(frozen=True)
class Shout:
    ending: str = "!"

    chunk_size: ClassVar[int] = 4
    csv_columns: ClassVar[tuple[str, ...]] = ("id", "text", "neighbours")

    def settings(self):
        return {"ending": self.ending}

    def load(self):
        time.sleep(float(os.environ.get("SECONDS_TO_LOAD", 0)))

    def read(self, source):
        for row in read_records(source):
            yield row if isinstance(row, BadRecord) else Task(row.get("id"), row.place, row.fields)

    def run(self, tasks):
        for task in tasks:
            if gate := task.item.get("gate"):
                wait_at(Path(gate))
            text = os.environ.get(task.item["variable"]) if "variable" in task.item else task.item["text"]
            # Like a parser's rounding, the output depends on where the chunks are cut.
            record = {"id": task.id, "text": text.upper() + self.ending, "neighbours": [t.id for t in tasks]}
            yield record if text else InputError("nothing to shout")


def wait_at(gate):
    if gate.exists():
        gate.with_suffix(".new").write_text(str(os.getpid()))
        gate.with_suffix(".new").replace(gate.with_suffix(".pid"))
    while gate.exists():
        time.sleep(0.02)


def main():
    source, output, jobs, *size_limit = sys.argv[1:]
    if size_limit:
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (int(size_limit[0]),) * 2)
    try:
        run_batch(Shout(), Path(source), Path(output), Reporter(), jobs=int(jobs))
    except SentfuseError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
