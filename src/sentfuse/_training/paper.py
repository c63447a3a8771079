"""Training the paper's model: epochs, the choice among them, and the checkpoint."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from rich.console import Console

from sentfuse._formats.atomic import is_stream, prepare_target, refuse_overwriting
from sentfuse._formats.columns import GUESSED, Columns
from sentfuse._formats.instances import load_instances
from sentfuse._models.files import ModelFile, damaged, read_model, write_model
from sentfuse._models.paper import layout
from sentfuse._models.paper.examples import Example, inputs_of, make_examples
from sentfuse._models.paper.features import Floats
from sentfuse._models.paper.model import PaperModel
from sentfuse._results.errors import InputError
from sentfuse._results.instance import Instance
from sentfuse._text.arpa import read_arpa
from sentfuse._training.paper_tuning import dev_scores, with_tuned_length
from sentfuse._training.perceptron import Perceptron, by_relaxation, by_search
from sentfuse._training.progress import plain_console, track

_CHECKPOINT_KIND = "paper-checkpoint"


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    epochs: int = 10
    seed: int = 0
    relaxed: bool = False
    support: bool = True
    contributors: bool = False
    tune_length: bool = True


@dataclass(slots=True)
class _Run:
    """All that a checkpoint holds. `history` has each finished epoch's dev scores."""

    fingerprint: str
    perceptron: Perceptron
    best_weights: Floats
    history: list[dict[str, float]] = field(default_factory=list)

    @property
    def best_epoch(self) -> int:
        return 1 + int(np.argmax([scores["unigram_f1"] + scores["bigram_f1"] for scores in self.history]))


def train_paper(
    train: Path,
    dev: Path,
    output: Path,
    settings: Settings,
    *,
    columns: Columns = GUESSED,
    language_model: Path | None = None,
    resume: bool = False,
) -> PaperModel:
    """Write the weights of the epoch that scores best on `dev`. Progress goes to standard error."""
    if is_stream(output):
        raise InputError(f"{output}: a model must be written to a file")
    refuse_overwriting(output, [train, dev, *filter(None, [language_model])])
    console = plain_console()
    data = [_load(path, columns, settings.contributors, console) for path in (train, dev)]
    own_language_model = read_arpa(language_model) if language_model else None
    model = PaperModel(uses_support=settings.support, own_language_model=own_language_model)
    prepare_target(output)
    checkpoint = output.with_name(output.name + ".checkpoint")
    run = _start(_fingerprint(data, settings, model), checkpoint, resume)
    if len(run.history) > settings.epochs:
        raise InputError(f"{checkpoint} is already at epoch {len(run.history)}, past --epochs")

    if resume:
        console.print(
            f"Resuming after epoch {len(run.history)}." if run.history else "No checkpoint: starting anew."
        )
    examples = _prepare("train", data[0], model, settings, console)
    dev_examples = _prepare("dev", data[1], model, settings, console)
    usable = [example for example in examples if example.target.nodes]
    if not usable:
        raise InputError(f"{train}: no reference shares a word with its inputs, so there is nothing to learn")
    while len(run.history) < settings.epochs:
        _run_epoch(run, usable, dev_examples, settings, console)
        _save(run, checkpoint)

    record: dict[str, Any] = asdict(settings) | {
        "examples": len(examples),
        "unreachable": sum(example.target.missing > 0 for example in examples),
        "best_epoch": run.best_epoch,
        "dev": run.history,
    }
    model = replace(model, weights=run.best_weights, training=record)
    write_model(output, model.to_file())
    checkpoint.unlink(missing_ok=True)
    console.print(f"Wrote the weights of epoch {run.best_epoch} to {output}")
    return model


def _load(path: Path, columns: Columns, contributors: bool, console: Console) -> list[Instance]:
    records = load_instances(path, columns, need_references=True)
    instances = [instance for instance in records if instance.mode != "union"]
    if not instances:
        raise InputError(f"{path}: every record is a union, and the paper's model learns only intersections")
    if unions := len(records) - len(instances):
        console.print(f"warning: {path}: left out {unions} of {len(records)} records, which are unions")
    try:
        for instance in instances:
            inputs_of(instance, contributors)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return instances


def _prepare(
    name: str, instances: Sequence[Instance], model: PaperModel, settings: Settings, console: Console
) -> list[Example]:
    made = make_examples(instances, model, settings.contributors)
    examples = list(track(made, f"Parsing {name}", len(instances), console))
    unreachable = sum(example.target.missing > 0 for example in examples)
    unrelated = sum(not example.target.nodes for example in examples)
    console.print(
        f"{name}: {len(examples)} instances, {unreachable} with an unreachable reference "
        f"({unrelated} with no usable word)"
    )
    return examples


def _run_epoch(
    run: _Run, examples: Sequence[Example], dev: Sequence[Example], settings: Settings, console: Console
) -> None:
    epoch = len(run.history) + 1
    infer = by_relaxation if settings.relaxed else by_search
    steps = run.perceptron.run_epoch(examples, infer, (settings.seed, epoch))
    for _ in track(steps, f"Epoch {epoch}", len(examples), console):
        pass
    weights = run.perceptron.averaged()
    if settings.tune_length:
        weights = with_tuned_length(weights, dev)
    scores = dev_scores(weights, dev)
    run.history.append(scores)
    if run.best_epoch == epoch:
        run.best_weights = weights
    console.print(
        "epoch {0}: dev unigram F1 {unigram_f1:.2f}, bigram F1 {bigram_f1:.2f}, "
        "{words:.1f} words against {reference_words:.1f}".format(epoch, **scores)
    )


def _fingerprint(data: Sequence[Sequence[Instance]], settings: Settings, model: PaperModel) -> str:
    """Of all that decides the weights. The number of epochs only decides when to stop."""
    texts = [[(inputs_of(i, settings.contributors), i.references) for i in instances] for instances in data]
    digest = hashlib.sha256(ascii((layout.VERSION, replace(settings, epochs=0), texts)).encode())
    for array in model.to_file().arrays.values():
        digest.update(array.tobytes())
    return digest.hexdigest()


def _save(run: _Run, checkpoint: Path) -> None:
    metadata = {"fingerprint": run.fingerprint, "steps": run.perceptron.steps, "history": run.history}
    arrays = {"weights": run.perceptron.weights, "summed": run.perceptron.summed, "best": run.best_weights}
    write_model(checkpoint, ModelFile(_CHECKPOINT_KIND, metadata, arrays))


def _start(fingerprint: str, checkpoint: Path, resume: bool) -> _Run:
    if not (resume and checkpoint.exists()):
        weights, summed, best = np.zeros((3, layout.SIZE))
        return _Run(fingerprint, Perceptron(weights, summed), best)
    file = read_model(checkpoint)
    try:
        if file.metadata["fingerprint"] != fingerprint:
            raise InputError(f"{checkpoint} was made with other data or options. Train without --resume.")
        perceptron = Perceptron(file.arrays["weights"], file.arrays["summed"], file.metadata["steps"])
        return _Run(fingerprint, perceptron, file.arrays["best"], file.metadata["history"])
    except KeyError as error:
        raise damaged(checkpoint, error) from error
