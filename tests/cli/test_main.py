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
