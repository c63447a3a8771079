"""`sentfuse digest`."""

from pathlib import Path
from typing import Annotated

import typer

from sentfuse._cli import options as shared
from sentfuse._cli.batch import run_job
from sentfuse._cli.printing import print_json, print_messages
from sentfuse._digest.options import DEFAULT_WORDS, DigestOptions
from sentfuse._results.errors import InputError


def digest(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="PATH...",
            help="Text, Markdown, HTML, PDF, DOCX, SRT, VTT or EML files, folders, or - for standard input.",
            readable=False,
        ),
    ] = None,
    words: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            help=f"At most N words. The default is {DEFAULT_WORDS}, or no limit for a union.",
        ),
    ] = None,
    query: Annotated[str | None, typer.Option(metavar="TEXT", help="A question to focus on.")] = None,
    mode: shared.ModeOption = shared.ModeChoice.intersection,
    model: shared.ModelOption = "default",
    as_json: Annotated[bool, typer.Option("--json", help="Print everything as one JSON object.")] = False,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write one self-contained page.")] = None,
    table: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write who says what, as .csv or .xlsx.")
    ] = None,
    batch: Annotated[
        Path | None, typer.Option(metavar="IN", help="Digest the 'documents' of each record in this file.")
    ] = None,
    output: Annotated[Path | None, shared.OUTPUT] = None,
    jobs: shared.JobsOption = 1,
    scheduler: shared.SchedulerOption = None,
    resume: shared.ResumeOption = False,
    time_limit: shared.RecordTimeLimitOption = shared.TIME_LIMIT,
) -> None:
    """Sum up documents in cited sentences, or merge them with --mode union."""
    options = DigestOptions(words=words, query=query, mode=mode.mode)
    if batch:
        if paths or as_json or html or table or not output:
            raise InputError("--batch needs -o OUT, and takes no PATH, --json, --html or --table")
        _digest_records(batch, output, options, model, jobs, scheduler, resume, time_limit)
    elif output or jobs > 1 or scheduler or resume or time_limit != shared.TIME_LIMIT:
        raise InputError("-o, --jobs, --scheduler, --resume and --time-limit go with --batch")
    elif not paths:
        raise InputError("name the files or folders to digest, or give --batch")
    elif as_json and html:
        raise InputError("give either --json or --html")
    else:
        _digest_files(paths, options, model, as_json, html, table)


def _digest_files(
    paths: list[Path],
    options: DigestOptions,
    model: str,
    as_json: bool,
    html: Path | None,
    table: Path | None,
) -> None:
    from sentfuse._digest.digester import load_digester
    from sentfuse._digest.table_files import check_table_name, write_table
    from sentfuse._documents.reading import read_documents
    from sentfuse._formats.atomic import atomic_write, refuse_overwriting
    from sentfuse._render.digest_text import report_lines
    from sentfuse._render.html import render_digest_page

    if table:
        check_table_name(table)
        if html and html.resolve() == table.resolve():
            raise InputError("--html and --table name the same file")
    for output in (file for file in (html, table) if file and file.is_file()):
        # A file of a folder is an input even if it is skipped.
        in_folders = (file for path in paths for file in path.rglob("*"))
        refuse_overwriting(output, [*paths, model, *in_folders])
    result = load_digester(model).run(read_documents(paths, dash_is_stdin=True), options)
    if table:
        write_table(result, table)
        print_messages([f"Wrote {table}"])
    if as_json:
        print_json(result.to_dict())
    elif html:
        with atomic_write(html) as page:
            page.write(render_digest_page(result))
        print_messages([f"Wrote {html}"])
    else:
        for line in report_lines(result):
            print(line)
    print_messages(f"warning: {note.message}" for note in result.notes)


def _digest_records(
    input_path: Path,
    output: Path,
    options: DigestOptions,
    model: str,
    jobs: int,
    scheduler: str | None,
    resume: bool,
    time_limit: float,
) -> None:
    from sentfuse._formats.atomic import refuse_overwriting
    from sentfuse._workers import one_thread_each

    refuse_overwriting(output, [model])
    with one_thread_each():
        from sentfuse._batch.models import ModelChoice
        from sentfuse._digest.batching import DigestJob

        job = DigestJob(ModelChoice.of(model), options)
        run_job(job, input_path, output, jobs=jobs, scheduler=scheduler, resume=resume, time_limit=time_limit)
