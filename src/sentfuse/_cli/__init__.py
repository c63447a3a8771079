"""The command line: arguments to library calls.

Commands import the library inside their bodies, so that `--help` stays quick.
"""

import sys

import typer

from sentfuse._results.errors import SentfuseError

app = typer.Typer(
    help="Merge overlapping sentences into one, with every word traced to its source.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@app.callback()
def _root() -> None:
    pass


def main() -> None:
    try:
        app()
    except (SentfuseError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
