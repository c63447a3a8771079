"""The command line: arguments to library calls.

Commands import the library inside their bodies, so that `--help` stays quick. This file imports nothing
before it can catch Ctrl-C.
"""

# What a shell reports for a program that SIGINT ended.
_INTERRUPTED = 130


def main() -> None:
    try:
        from sentfuse._cli.commands import run

        run()
    except KeyboardInterrupt:
        raise SystemExit(_INTERRUPTED) from None
