"""`sentfuse check`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from sentfuse._cli import options as shared
from sentfuse._cli.batch import run_job
from sentfuse._cli.printing import print_json, print_messages
from sentfuse._results.errors import InputError


class CheckCommand(TyperCommand):
    """An option takes one value, so each further path after --against is given its own."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        spread: list[str] = []
        for argument in args:
            if spread[-2:-1] == ["--against"] and (argument == "-" or not argument.startswith("-")):
                spread.append("--against")
            spread.append(argument)
        return super().parse_args(ctx, spread)


def check(
    path: Annotated[
        Path | None,
        typer.Argument(metavar="FILE", help="The text to check. - is standard input.", readable=False),
    ] = None,
    against: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH...", help="The files or folders that it should rest on.", readable=False),
    ] = None,
    complete: Annotated[
        bool, typer.Option("--complete", help="Also list the documents' claims that it leaves out.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print everything as one JSON object.")] = False,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write one self-contained page.")] = None,
    batch: Annotated[
        Path | None,
        typer.Option(metavar="IN", help="Check the 'text' of each record against its 'documents'."),
    ] = None,
    output: Annotated[Path | None, shared.OUTPUT] = None,
    jobs: shared.JobsOption = 1,
    scheduler: shared.SchedulerOption = None,
    resume: shared.ResumeOption = False,
    time_limit: shared.RecordTimeLimitOption = shared.TIME_LIMIT,
) -> None:
    """Check a text against its sources. Exits with 1 unless every sentence is supported."""
    if batch:
        if path or against or as_json or html or not output:
            raise InputError("--batch needs -o OUT, and takes no FILE, --against, --json or --html")
        from sentfuse._workers import one_thread_each

        with one_thread_each():
            from sentfuse._check.batching import CheckJob

            job = CheckJob.of(complete=complete)
            run_job(job, batch, output, jobs=jobs, scheduler=scheduler, resume=resume, time_limit=time_limit)
    elif output or jobs > 1 or scheduler or resume or time_limit != shared.TIME_LIMIT:
        raise InputError("-o, --jobs, --scheduler, --resume and --time-limit go with --batch")
    elif not path or not against:
        raise InputError("name the text and its documents, as in: check FILE --against PATH...")
    elif as_json and html:
        raise InputError("give either --json or --html")
    else:
        _check_file(path, against, complete, as_json, html)


def _check_file(path: Path, against: list[Path], complete: bool, as_json: bool, html: Path | None) -> None:
    from rich.console import Console

    from sentfuse._check.checker import run
    from sentfuse._check.inputs import read_text, without_file
    from sentfuse._documents.reading import read_documents
    from sentfuse._formats.atomic import atomic_write, refuse_overwriting
    from sentfuse._render.check_text import check_lines
    from sentfuse._render.html import render_check_page

    if [str(named) for named in (path, *against)].count("-") > 1:
        raise InputError("standard input can be read only once")
    text = read_text(path, dash_is_stdin=True)
    result = run(text, without_file(read_documents(against, dash_is_stdin=True), path), complete=complete)
    if as_json:
        print_json(result.to_dict())
    elif html:
        refuse_overwriting(html, [path, *against, *(document.id for document in result.documents)])
        with atomic_write(html) as page:
            page.write(render_check_page(result))
        print_messages([f"Wrote {html}"])
    else:
        console = Console(soft_wrap=True)
        for line in check_lines(result):
            console.print(line)
    print_messages(f"warning: {note.message}" for note in result.notes)
    if result.verdict != "supported":
        raise typer.Exit(1)
