"""A whole evaluation: run the models, add the baselines, score them all and sign the result."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from importlib.metadata import version

from rich.console import Console
from rich.progress import Progress

from sentfuse._evaluation.entailment import NliJudge
from sentfuse._evaluation.predictions import read_predictions
from sentfuse._evaluation.report import Report
from sentfuse._evaluation.scoring import score
from sentfuse._evaluation.systems import ModelRun, System, baselines
from sentfuse._formats.files import StrPath
from sentfuse._models.options import Decoder, Options
from sentfuse._results.instance import Instance
from sentfuse._text.pipeline import pipeline


def evaluate(
    instances: Sequence[Instance],
    options: Options,
    *,
    models: Sequence[str] = (),
    predictions: Sequence[StrPath] = (),
    decoder: Decoder = "search",
    nli_model: str | None = None,
) -> Report:
    """With neither models nor predictions, the default model is evaluated."""
    instances = [replace(instance, mode=instance.mode or options.mode) for instance in instances]
    # All that can be refused is loaded first, before any long run.
    given = [read_predictions(path, instances) for path in predictions]
    runs = [ModelRun(name, instances, options, decoder) for name in models or ([] if given else ["default"])]
    judge = NliJudge(nli_model) if nli_model else None
    signature = _signature(instances, options, decoder if runs else None, nli_model)
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:

        def stage(title: str) -> Callable[[], None]:
            return partial(progress.advance, progress.add_task(title, total=len(instances)))

        systems = [*(run.run(stage("Fusing")) for run in runs), *given, *baselines(instances)]
        scores = score(systems, instances, judge, stage("Scoring"))
    return Report(len(instances), tuple(scores), signature, tuple(_warnings(systems)))


def _warnings(systems: Sequence[System]) -> Iterator[str]:
    for system in systems:
        if failed := system.outputs.count(None):
            example = f" ({system.first_failure})" if system.first_failure else ""
            yield f"warning: {system.name} failed on {failed:,} of the instances, scored as empty{example}"


def _signature(
    instances: Sequence[Instance], options: Options, decoder: Decoder | None, nli_model: str | None
) -> str:
    """The settings that two reports must share to be comparable."""
    content = json.dumps([(instance.sentences, instance.references) for instance in instances])
    parser = pipeline().meta
    settings = {
        "sentfuse": version("sentfuse"),
        "data": hashlib.sha256(content.encode()).hexdigest()[:8],
        "n": len(instances),
        "mode": "+".join(sorted({str(instance.mode) for instance in instances})),
        "refs": "best",
        "ngram": "nopunct",
        "rouge": f"{version('rouge-score')}-stem",
        "parser": f"{parser['lang']}_{parser['name']}-{parser['version']}",
        "decoder": decoder,
        "strict": "yes" if options.strict else None,
        "min": options.min_words,
        "max": options.max_words,
        "nli": nli_model,
    }
    return "|".join(f"{name}:{value}" for name, value in settings.items() if value is not None)
