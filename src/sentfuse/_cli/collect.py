"""`sentfuse collect`: gathering fusions from people."""

from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from sentfuse._cli.options import (
    GroupColumnOption,
    IdColumnOption,
    ModeChoice,
    SentenceColumnOption,
    SheetOption,
    named_columns,
)
from sentfuse._cli.printing import print_json, print_messages

if TYPE_CHECKING:
    from sentfuse._collect.selection import Method

app = typer.Typer(help="Gather fusions from people, and turn them into a corpus.", no_args_is_help=True)

FORMAT_VERSION = 1


class MethodChoice(StrEnum):
    default = "default"
    paper = "paper"

    @property
    def method(self) -> "Method":
        return self.value


class FormatChoice(StrEnum):
    corpus = "corpus"
    responses = "responses"
    label_studio = "label-studio"


StudyArgument = Annotated[Path, Argument(metavar="STUDY", help="The study's file.")]
MethodOption = Annotated[
    MethodChoice, Option("--method", case_sensitive=False, help="How to choose each case's representative.")
]
JsonOption = Annotated[bool, Option("--json", help="Print JSON.")]


def _output(help: str, metavar: str = "OUT") -> Any:
    return Option("--output", "-o", metavar=metavar, help=help)


def _mode(help: str) -> Any:
    return Option("--mode", case_sensitive=False, help=help)


@app.command()
def create(
    pairs: Annotated[Path, Argument(metavar="PAIRS", help="Pairs of sentences, as from 'corpus pairs'.")],
    output: Annotated[Path, _output("The study's file, which must not exist.", "STUDY")],
    mode: Annotated[ModeChoice | None, _mode("Ask for this task only, and not for both.")] = None,
    responses: Annotated[int, Option(min=1, max=500, metavar="N", help="For each pair and task.")] = 5,
    minutes: Annotated[
        float, Option(metavar="N", help="How long a task is held before it goes to another worker.")
    ] = 30,
    tasks_per_worker: Annotated[
        int | None, Option(min=1, max=10**9, metavar="N", help="End each worker's turn after N answers.")
    ] = None,
    completion_code: Annotated[
        str | None, Option(metavar="CODE", help="Prolific's code, shown when a worker has finished.")
    ] = None,
    accept_all: Annotated[bool, Option("--accept-all", help="Skip the owner's review of pairs.")] = False,
    sentence_column: SentenceColumnOption = None,
    group_column: GroupColumnOption = None,
    id_column: IdColumnOption = None,
    sheet: SheetOption = None,
) -> None:
    """Create a study from pairs of sentences."""
    from sentfuse._collect.pairs import create_study
    from sentfuse._collect.study import Settings
    from sentfuse._formats.instances import load_instances

    instances = load_instances(pairs, named_columns(sentence_column, None, group_column, id_column, sheet))
    settings = Settings(responses, minutes, tasks_per_worker, completion_code)
    count = create_study(output, instances, settings, mode.mode if mode else None, accept_all)
    _tell(f"Pairs in {output}: {count}, {'accepted' if accept_all else 'waiting for your review'}")
    if count < len(instances):
        _tell(f"Repeated pairs merged: {len(instances) - count}")
    if completion_code and not tasks_per_worker:
        _tell(
            "warning: without --tasks-per-worker, a worker gets the code only when no task is left for them"
        )
    if completion_code and not accept_all:
        _tell("Review every pair before workers start: one who runs out of tasks earlier gets no code")
    _tell(f"Next: sentfuse collect serve {output}")


@app.command()
def serve(
    study: StudyArgument,
    host: Annotated[str, Option(help="The address to listen on. 0.0.0.0 lets others in.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 takes a free one.")] = 8000,
) -> None:
    """Serve the workers' and the owner's pages, and print their links."""
    from sentfuse._collect.site.app import serve_study

    serve_study(study, host, port, lambda links: print(links, flush=True))


@app.command()
def progress(
    study: StudyArgument,
    workers: Annotated[
        bool, Option("--workers", help="Also list the workers, and who finished short.")
    ] = False,
    json: JsonOption = False,
) -> None:
    """Show how far a study has come."""
    from rich.console import Console, Group

    from sentfuse._collect.progress import measure_progress
    from sentfuse._collect.study import Study

    with Study(study) as opened:
        found = measure_progress(opened)
    if json:
        _print_json(asdict(found))
    else:
        Console().print(Group(*found.tables(), *(found.worker_tables() if workers else [])))


@app.command("import")
def import_(
    study: Annotated[Path, Argument(metavar="STUDY", help="The study's file. Made if it does not exist.")],
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Files of results.")],
    mode: Annotated[ModeChoice | None, _mode("The task, where the files do not name it.")] = None,
    sentence_column: SentenceColumnOption = None,
    answer_column: Annotated[
        str | None,
        Option(metavar="NAME", help="Holds the answer.", rich_help_panel="Columns (guessed unless named)"),
    ] = None,
) -> None:
    """Add results from Mechanical Turk or Label Studio. Importing twice adds nothing."""
    from sentfuse._collect.importing import import_files
    from sentfuse._collect.submissions import Choices

    choices = Choices(mode.mode if mode else None, sentence_column or (), answer_column)
    result = import_files(study, files, choices)
    if result.created:
        _tell(f"Created the study {study}")
    print("\n".join(result.summary()))
    _finish(result.errors)


@app.command()
def select(
    source: Annotated[Path, Argument(metavar="IN", help="A study, or JSON Lines with 'responses'.")],
    output: Annotated[Path, _output("A .jsonl file, or - for standard output.")],
    method: MethodOption = MethodChoice.default,
    mode: Annotated[ModeChoice | None, _mode("The task of records that name none.")] = None,
) -> None:
    """Choose one representative response for each case."""
    from sentfuse._collect.case_files import select_file

    result = select_file(source, output, method.method, mode.mode if mode else None)
    if result.without_mode:
        _tell(f"warning: records that name no mode were checked as intersections: {result.without_mode}")
    _tell(f"Representatives written: {result.cases}")
    _finish(result.errors)


@app.command()
def report(
    study: StudyArgument,
    method: MethodOption = MethodChoice.default,
    html: Annotated[Path | None, Option(metavar="FILE", help="Also save it as a page.")] = None,
    json: JsonOption = False,
) -> None:
    """Report accuracy, errors and agreement from the study's judgements."""
    from rich.console import Console

    from sentfuse._collect.report import judged_report
    from sentfuse._collect.report_views import for_terminal, write_page

    found = judged_report(study, method.method)
    if html:
        write_page(found, html)
    if json:
        _print_json(asdict(found))
    else:
        Console().print(for_terminal(found))


@app.command()
def export(
    study: StudyArgument,
    output: Annotated[Path, _output("A .jsonl or .csv file, or .json for Label Studio.")],
    format: Annotated[
        FormatChoice,
        Option(case_sensitive=False, help="Training data, every response, or tasks and their config."),
    ] = FormatChoice.corpus,
    dev: Annotated[
        Path | None,
        Option(metavar="FILE", help="Write a fifth of the corpus here instead, for 'train --dev'."),
    ] = None,
    method: MethodOption = MethodChoice.default,
) -> None:
    """Write a corpus for 'train' and 'evaluate', all responses, or tasks for Label Studio."""
    from sentfuse._collect import exporting
    from sentfuse._collect.study import Study

    if dev and format is not FormatChoice.corpus:
        raise typer.BadParameter("it goes with --format corpus only", param_hint="--dev")
    with Study(study) as opened:
        match format:
            case FormatChoice.corpus:
                _tell(*exporting.export_corpus(opened, output, method.method, dev))
            case FormatChoice.responses:
                _tell(exporting.export_responses(opened, output))
            case FormatChoice.label_studio:
                _tell(exporting.export_label_studio(opened, output))


def _tell(*lines: str) -> None:
    print_messages(lines)


def _print_json(fields: dict[str, Any]) -> None:
    print_json(fields | {"format_version": FORMAT_VERSION})


def _finish(errors: list[str]) -> None:
    print_messages(f"error: {error}" for error in errors)
    if errors:
        raise typer.Exit(1)
