"""`sentfuse evaluate`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sentfuse._cli import options as shared
from sentfuse._cli.printing import print_json, print_messages

# Not the encoder that chooses the default model's outputs, which would judge its own work.
_NLI_MODEL = "facebook/bart-large-mnli"


def evaluate(
    data: Annotated[Path, Argument(metavar="DATA", help="Groups of sentences, with references.")],
    model: Annotated[
        list[str] | None,
        Option(
            metavar="default|paper|PATH",
            help="A model to score. Repeatable. MODEL@contributors fuses the records' contributors.",
        ),
    ] = None,
    predictions: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Another system's outputs to score. Repeatable.")
    ] = None,
    mode: shared.ModeOption = shared.ModeChoice.intersection,
    strict: shared.StrictOption = False,
    decoder: shared.DecoderOption = shared.DecoderChoice.search,
    max_words: shared.MaxWordsOption = None,
    min_words: shared.MinWordsOption = None,
    entailment: Annotated[
        bool, Option("--entailment", help="Also judge the outputs with an NLI model. Needs the nli extra.")
    ] = False,
    nli_model: Annotated[
        str | None,
        Option(metavar="NAME|FOLDER", help=f"Judge entailment with this model, not {_NLI_MODEL}."),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON, with every p-value.")] = False,
    sentence_column: shared.SentenceColumnOption = None,
    reference_column: shared.ReferenceColumnOption = None,
    group_column: shared.GroupColumnOption = None,
    id_column: shared.IdColumnOption = None,
    sheet: shared.SheetOption = None,
) -> None:
    """Score models or predictions against references, beside simple baselines."""
    from sentfuse._evaluation.evaluate import evaluate
    from sentfuse._formats.instances import load_instances

    columns = shared.named_columns(sentence_column, reference_column, group_column, id_column, sheet)
    report = evaluate(
        load_instances(data, columns, need_references=True),
        shared.fusion_options(mode, strict, max_words, min_words),
        models=model or (),
        predictions=predictions or (),
        decoder=decoder.decoder,
        nli_model=nli_model or (_NLI_MODEL if entailment else None),
    )
    if as_json:
        print_json(report.to_dict())
    else:
        print(report.to_text())
    print_messages(report.warnings)
