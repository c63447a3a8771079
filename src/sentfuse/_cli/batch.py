"""`sentfuse batch`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sentfuse._cli import options as shared

if TYPE_CHECKING:
    from sentfuse._batch.job import Job


def batch(
    input_path: Annotated[
        Path,
        typer.Argument(
            metavar="IN", help="A JSON Lines, JSON, CSV, TSV or xlsx file, or - for standard input."
        ),
    ],
    output: shared.OutputOption,
    mode: shared.ModeOption = shared.ModeChoice.intersection,
    strict: shared.StrictOption = False,
    model: shared.ModelOption = "default",
    decoder: shared.DecoderOption = shared.DecoderChoice.search,
    max_words: shared.MaxWordsOption = None,
    min_words: shared.MinWordsOption = None,
    keep: shared.KeepOption = None,
    top: shared.TopOption = 1,
    explain: shared.ExplainOption = False,
    jobs: shared.JobsOption = 1,
    scheduler: shared.SchedulerOption = None,
    resume: shared.ResumeOption = False,
    time_limit: shared.RecordTimeLimitOption = shared.TIME_LIMIT,
    timings: shared.TimingsOption = False,
    sentence_column: shared.SentenceColumnOption = None,
    group_column: shared.GroupColumnOption = None,
    id_column: shared.IdColumnOption = None,
    sheet: shared.SheetOption = None,
) -> None:
    """Fuse every group in a file, and write one record for each, in order."""
    from sentfuse._formats.atomic import refuse_overwriting
    from sentfuse._workers import one_thread_each

    refuse_overwriting(output, [model])
    # One job must round exactly as several do.
    with one_thread_each():
        from sentfuse._batch.fusing import FusionJob
        from sentfuse._batch.models import ModelChoice

        job = FusionJob(
            ModelChoice.of(model, decoder.decoder, only_fuses=True),
            shared.fusion_options(mode, strict, max_words, min_words, keep, top, explain),
            shared.named_columns(sentence_column, None, group_column, id_column, sheet),
            timings,
        )
        run_job(job, input_path, output, jobs=jobs, scheduler=scheduler, resume=resume, time_limit=time_limit)


def run_job(
    job: "Job[Any]",
    input_path: Path,
    output: Path,
    *,
    jobs: int,
    scheduler: str | None,
    resume: bool,
    time_limit: float,
) -> None:
    """Run with progress and a summary, and exit with status 1 if a record failed."""
    from sentfuse._batch.progress import Reporter
    from sentfuse._batch.runner import run_batch

    reporter = Reporter()
    with reporter.shown():
        tally = run_batch(
            job,
            input_path,
            output,
            reporter,
            jobs=jobs,
            scheduler=scheduler,
            resume=resume,
            time_limit=time_limit or None,
        )
    reporter.summarise(tally, "standard output" if str(output) == "-" else str(output))
    if tally.failed:
        raise typer.Exit(1)
