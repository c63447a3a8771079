"""The commands, and the exit status of each way in which one can end."""

import io
import os
import sys
from typing import Annotated

import typer

from sentfuse._cli import collect, corpus
from sentfuse._cli.batch import batch
from sentfuse._cli.check import CheckCommand, check
from sentfuse._cli.digest import digest
from sentfuse._cli.evaluate import evaluate
from sentfuse._cli.fuse import fuse
from sentfuse._cli.prepare import prepare
from sentfuse._cli.printing import print_messages
from sentfuse._cli.serve import serve
from sentfuse._cli.train import train
from sentfuse._results.errors import SentfuseError

# What a shell reports for a program that SIGPIPE ended.
_BROKEN_PIPE = 141

app = typer.Typer(
    help="Merge overlapping sentences into one, with every word traced to its source.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)
app.command()(fuse)
app.command()(evaluate)
app.add_typer(corpus.app, name="corpus")
app.command()(batch)
app.command()(serve)
app.command()(digest)
app.command(cls=CheckCommand)(check)
app.command()(train)
app.command()(prepare)
app.add_typer(collect.app, name="collect")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"sentfuse {version('sentfuse')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


def run() -> None:
    sys.stdout = sys.stdout or io.StringIO()  # A scheduler may start us with standard output closed.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        _run_app()
    except BrokenPipeError:
        _discard_output()
        sys.exit(_BROKEN_PIPE)
    except OSError as error:
        _discard_output()
        cause = error.strerror or str(error)
        print_messages([f"error: {error.filename}: {cause}" if error.filename else f"error: {cause}"])
        sys.exit(2)
    except SentfuseError as error:
        print_messages(f"error: {error}".split("\n"))
        sys.exit(2)


def _run_app() -> None:
    try:
        app(prog_name="sentfuse")
    except SystemExit as stop:
        # Typer and Rich turn a closed pipe into status 1, which here means something else.
        if isinstance(stop.__context__, BrokenPipeError):
            raise stop.__context__ from None
        raise
    finally:
        sys.stdout.flush()


def _discard_output() -> None:
    """Output that cannot be written would fail once more, with a traceback, as Python exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
