"""`sentfuse fuse`."""

import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from sentfuse._cli import options as shared
from sentfuse._cli.printing import print_json, print_messages
from sentfuse._formats.columns import Columns
from sentfuse._results.errors import InputError
from sentfuse._results.instance import Instance


def fuse(
    sentences: Annotated[
        list[str] | None,
        Argument(metavar="SENTENCE...", help="Each in quotes. Without any, standard input is read."),
    ] = None,
    file: Annotated[
        Path | None, Option("--file", "-f", metavar="FILE", help="Read the sentences from here, one a line.")
    ] = None,
    mode: shared.ModeOption = shared.ModeChoice.intersection,
    strict: shared.StrictOption = False,
    model: shared.ModelOption = "default",
    decoder: shared.DecoderOption = shared.DecoderChoice.search,
    max_words: shared.MaxWordsOption = None,
    min_words: shared.MinWordsOption = None,
    keep: shared.KeepOption = None,
    top: shared.TopOption = 1,
    explain: shared.ExplainOption = False,
    as_json: Annotated[bool, Option("--json", help="Print the whole result as one line of JSON.")] = False,
    sentence_column: shared.SentenceColumnOption = None,
    sheet: shared.SheetOption = None,
) -> None:
    """Fuse sentences into one. The exit status is 1 if they have nothing in common."""
    from rich.console import Console

    from sentfuse._fusion.engine import Request
    from sentfuse._fusion.fuser import Fuser
    from sentfuse._render import terminal

    options = shared.fusion_options(mode, strict, max_words, min_words, keep, top, explain)
    group = _given(sentences or [], file, shared.named_columns(sentence_column, sheet=sheet))
    request = Request(group.sentences, replace(options, mode=group.mode or options.mode))
    (fusion,) = Fuser(model, decoder=decoder.decoder)._fuse_each([request])
    if isinstance(fusion, InputError):
        raise fusion
    if as_json:
        print_json(replace(fusion, id=group.id, meta=group.meta).to_dict())
    else:
        for text in [fusion.text, *(other.text for other in fusion.alternatives)] if fusion.text else []:
            print(terminal.inert(text))
        if explain:
            Console().print(terminal.explanation(fusion))
    print_messages(terminal.warnings(fusion))
    if not fusion.text:
        raise Exit(1)


def _given(arguments: list[str], file: Path | None, columns: Columns) -> Instance:
    from sentfuse._formats.group import read_group
    from sentfuse._formats.text import decode_bytes, is_undecodable

    if arguments and file:
        raise InputError("give the sentences as arguments or with --file, not both")
    if not arguments and not file and (sys.stdin is None or sys.stdin.isatty()):
        raise InputError("there are no sentences to fuse. Give them as arguments, with --file or in a pipe")
    if arguments in ([], ["-"]):
        return read_group(file or "-", columns)
    if all(os.path.isfile(argument) for argument in arguments):  # noqa: PTH113 (never raises)
        raise InputError(f"{arguments[0]} is a file, not a sentence. Read its lines with --file")
    sentences = (
        decode_bytes(os.fsencode(text), f"sentence {position}") if is_undecodable(text) else text
        for position, text in enumerate(arguments, 1)
    )
    return Instance(id=None, sentences=tuple(sentences))
