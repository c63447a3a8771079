"""Running a job over a file."""

import hashlib
import math
import os
from collections.abc import Generator, Iterable
from contextlib import closing
from pathlib import Path
from typing import Any, Protocol

from sentfuse._batch.chunks import Chunk, ChunkResult, Tally, Work, in_chunks
from sentfuse._batch.cluster import run_on_cluster
from sentfuse._batch.destination import open_destination
from sentfuse._batch.job import BatchError, Job
from sentfuse._batch.output import OutputFormat
from sentfuse._batch.processes import run_in_processes
from sentfuse._formats.atomic import is_stream
from sentfuse._formats.files import Source, open_source
from sentfuse._results.errors import InputError


class Observer(Protocol):
    def start(self, done: int, total: int) -> None: ...

    def advance(self, done: int) -> None: ...

    def warn(self, message: str) -> None: ...


def run_batch(
    job: Job[Any],
    input_path: Path,
    output: Path,
    observer: Observer,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    resume: bool = False,
    time_limit: float | None = None,
) -> Tally:
    """Write one output record for each input record, in order. Raises BatchError if the run is cut short.

    A record that takes more than `time_limit` seconds gets an error record.
    """
    if scheduler is not None and not scheduler.strip():
        raise InputError("--scheduler needs an address, such as tcp://127.0.0.1:8786")
    if scheduler and jobs > 1:
        raise InputError("give either --jobs or --scheduler: a cluster's size is set where it is started")
    if jobs > (cores := max(2, os.cpu_count() or jobs)):
        observer.warn(f"using {cores} jobs, since more would only take memory on this machine")
        jobs = cores
    advice = "" if is_stream(output) else ". Finished records are kept: run again with --resume"
    form = OutputFormat.for_file(output, job.csv_columns)
    with open_source(input_path) as source:
        digest = _sha256(source)
        # Reading costs little next to the work, and finds a broken file before any work is spent on it.
        total = sum(1 for _ in job.read(source))
        if not total:
            raise InputError(f"{source.name}: the file holds no records")
        settings = {"input_sha256": digest, "csv_columns": form.columns, **job.settings()}
        try:
            with open_destination(output, input_path, settings, total, resume) as destination:
                done = destination.saved.tally.records
                form = OutputFormat(tuple(destination.settings["csv_columns"]))
                observer.start(done, total)
                if destination.earlier_release and done:
                    observer.warn(
                        f"another release of sentfuse wrote the first {done:,} records. They are kept. "
                        "To have them all from this release, run again without --resume"
                    )
                chunks = in_chunks(job.read(source), job.chunk_size, skip=done)
                jobs = min(jobs, math.ceil((total - done) / job.chunk_size))
                results = _results(Work(job, form, time_limit), chunks, jobs, scheduler, observer)
                with closing(results):
                    for result in results if done < total else ():
                        header = b"" if destination.saved.size else form.header()
                        destination.append(ChunkResult(header + result.data, result.tally))
                        observer.advance(destination.saved.tally.records)
                if _sha256(source) != digest:
                    raise InputError(f"{source.name} changed during the run, so {output} was not written")
        except KeyboardInterrupt:
            observer.warn(f"interrupted{advice}")
            raise
        except (BatchError, MemoryError) as error:
            raise BatchError(f"{str(error) or 'out of memory'}{advice}") from error
    return destination.saved.tally


def _results(
    work: Work, chunks: Iterable[Chunk], jobs: int, scheduler: str | None, observer: Observer
) -> Generator[ChunkResult]:
    if scheduler:
        return run_on_cluster(work, chunks, scheduler, observer.warn)
    if jobs > 1 or work.time_limit:
        return run_in_processes(work, chunks, jobs)
    return (work(chunk) for chunk in chunks)


def _sha256(source: Source) -> str:
    digest, stream = hashlib.sha256(), source.rewound()
    while block := stream.read(1 << 20):
        digest.update(block)
    return digest.hexdigest()
