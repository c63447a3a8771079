"""`sentfuse train`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sentfuse._cli import options as shared
from sentfuse._results.errors import InputError

_PAPER = "The paper's model"


class Kind(StrEnum):
    default = "default"
    paper = "paper"


class Inference(StrEnum):
    search = "search"
    lp = "lp"


def train(
    data: Annotated[list[Path], Argument(metavar="TRAIN...", help="Groups of sentences with references.")],
    dev: Annotated[
        list[Path], Option("--dev", metavar="DEV", help="Held-out groups, to choose settings on. Repeatable.")
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="MODEL", help="The model file to write.")],
    kind: Annotated[Kind, Option("--kind", help="The kind of model.")] = Kind.default,
    mode: shared.ModeOption = shared.ModeChoice.intersection,
    seed: Annotated[
        int, Option("--seed", min=0, metavar="N", help="The same seed gives the same model.")
    ] = 0,
    epochs: Annotated[
        int, Option("--epochs", min=1, metavar="N", help="Passes over TRAIN.", rich_help_panel=_PAPER)
    ] = 10,
    resume: Annotated[
        bool, Option("--resume", help="Go on from MODEL.checkpoint.", rich_help_panel=_PAPER)
    ] = False,
    inference: Annotated[
        Inference,
        Option(
            "--inference", help="The search, or the paper's slower LP relaxation.", rich_help_panel=_PAPER
        ),
    ] = Inference.search,
    compression: Annotated[
        bool,
        Option("--compression", help="The baseline without support groups.", rich_help_panel=_PAPER),
    ] = False,
    contributors: Annotated[
        bool,
        Option("--contributors", help="Take each record's 'contributors' as inputs.", rich_help_panel=_PAPER),
    ] = False,
    tune_length: Annotated[
        bool, Option(help="Set the word penalty so that lengths match DEV's.", rich_help_panel=_PAPER)
    ] = True,
    language_model: Annotated[
        Path | None,
        Option("--language-model", metavar="ARPA", help="Use this language model.", rich_help_panel=_PAPER),
    ] = None,
    sentence_column: shared.SentenceColumnOption = None,
    reference_column: shared.ReferenceColumnOption = None,
    group_column: shared.GroupColumnOption = None,
    id_column: shared.IdColumnOption = None,
    sheet: shared.SheetOption = None,
) -> None:
    """Learn a model from your own examples, for use with --model."""
    columns = shared.named_columns(sentence_column, reference_column, group_column, id_column, sheet)
    from sentfuse._training.paper import Settings, train_paper

    settings = Settings(
        epochs=epochs,
        seed=seed,
        relaxed=inference is Inference.lp,
        support=not compression,
        contributors=contributors,
        tune_length=tune_length,
    )
    if kind is Kind.paper:
        if len(data) > 1 or len(dev) > 1 or mode.mode == "union":
            raise InputError(
                "--kind paper takes one TRAIN file and one DEV file, and learns only intersections"
            )
        train_paper(
            data[0], dev[0], output, settings, columns=columns, language_model=language_model, resume=resume
        )
    elif settings != Settings(seed=seed) or resume or language_model:
        raise InputError("an option that you gave is for the paper's model. Add --kind paper, or see --help")
    else:
        from sentfuse._training.default import train_default

        train_default(data, dev, output, mode=mode.mode, seed=seed, columns=columns)
