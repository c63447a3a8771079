import errno
import json
import os
import subprocess
import sys
from importlib.metadata import version

import pytest

from sentfuse._fusion import fuser


def command(*arguments, stdout=subprocess.PIPE, **environment):
    return subprocess.run(
        [sys.executable, *arguments], stdout=stdout, stderr=subprocess.PIPE, env=os.environ | environment
    )


def test_version_is_that_of_the_package(run):
    assert run("--version").out == f"sentfuse {version('sentfuse')}\n"


def test_help_loads_neither_the_parser_nor_the_compiler():
    result = command("-X", "importtime", "-m", "sentfuse", "--help")
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.decode().splitlines()}
    assert "typer" in imported
    assert not imported & {"spacy", "numba", "scipy", "nltk"}


INTERRUPTED_IMPORT = """
import runpy, signal, sys

def interrupt(event, arguments):
    if event == "import" and "sentfuse" in sys.modules and arguments[0] not in entry:
        signal.raise_signal(signal.SIGINT)

entry = ["sentfuse", "sentfuse._cli"]
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(interrupt)
runpy.run_module("sentfuse", run_name="__main__")
"""


def test_ctrl_c_at_the_first_import_gives_no_traceback():
    result = command("-c", INTERRUPTED_IMPORT, "--version")
    assert (result.returncode, result.stdout, result.stderr) == (130, b"", b"")


@pytest.mark.parametrize(
    "program",
    [
        "from sentfuse import *; fuse, Check",
        "import sentfuse; assert {'fuse', 'Check'} <= set(dir(sentfuse))",
        "import sentfuse; assert not hasattr(sentfuse, 'absent'); assert sentfuse.Span.__name__ == 'Span'",
    ],
)
def test_the_public_names_load_when_they_are_first_used(program):
    assert command("-c", program).returncode == 0


@pytest.mark.parametrize("argument", ["--version", "--help"])
def test_a_closed_pipe_ends_the_command_quietly(argument):
    reader, writer = os.pipe()
    os.close(reader)
    result = command("-m", "sentfuse", argument, stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


def test_an_ascii_terminal_gets_valid_json():
    text = "Музей откроется в мае 🎉."
    result = command("-m", "sentfuse", "fuse", text, "--json", PYTHONIOENCODING="ascii")
    assert json.loads(result.stdout)["text"] == text


def test_an_ascii_terminal_gets_escapes_for_what_it_cannot_show():
    result = command("-m", "sentfuse", "fuse", "Le musée est fermé.", "--explain", PYTHONIOENCODING="ascii")
    assert result.returncode == 0
    assert result.stdout.startswith(rb"Le mus\xe9e est ferm\xe9.")


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        (KeyboardInterrupt(), 130, ""),
        (OSError(errno.ENOSPC, "No space left", "out.jsonl"), 2, "error: out.jsonl: No space left"),
    ],
)
def test_interruptions_and_system_errors_give_no_traceback(run, monkeypatch, error, status, message):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr(fuser, "Fuser", fail)
    result = run("fuse", "The ferry left.")
    assert (result.status, result.err.strip()) == (status, message)
