"""Training a model of the default kind from files."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from rich.console import Console

from sentfuse._evaluation.overlap import rouge
from sentfuse._formats.atomic import is_stream, prepare_target, refuse_overwriting
from sentfuse._formats.columns import GUESSED, Columns
from sentfuse._formats.instances import load_instances
from sentfuse._models.checks import check_group
from sentfuse._models.default.forest import Forest
from sentfuse._models.default.model import DefaultModel
from sentfuse._models.default.ranking import FEATURES
from sentfuse._models.default.strategy import DefaultStrategy
from sentfuse._models.files import SHIPPED, read_model, write_model
from sentfuse._models.options import Options
from sentfuse._models.writer import render
from sentfuse._results.errors import InputError
from sentfuse._results.fusion import MODES, Mode
from sentfuse._results.instance import Instance
from sentfuse._text.analysis import analyse_groups
from sentfuse._text.normalise import holds_words
from sentfuse._training.default_forests import Example, learn_intersection, learn_union
from sentfuse._training.progress import plain_console, track

_LEARNERS = {"intersection": learn_intersection, "union": learn_union}
_GROUPS_PARSED_TOGETHER = 64


def train_default(
    train: Sequence[Path],
    dev: Sequence[Path],
    output: Path,
    *,
    mode: Mode = "intersection",
    seed: int = 0,
    columns: Columns = GUESSED,
) -> DefaultModel:
    """`mode` is for records that name none. A mode that the data cannot teach keeps the shipped trees."""
    if is_stream(output):
        raise InputError(f"{output}: a model must be written to a file")
    refuse_overwriting(output, [*train, *dev])
    data = [[instance for path in paths for instance in _load(path, columns)] for paths in (train, dev)]
    prepare_target(output)
    console = plain_console()

    def tracked(examples: Sequence[Example], description: str) -> Iterable[Example]:
        return track(examples, description, len(examples), console)

    forests: dict[str, Forest] = {}
    record: dict[str, object] = {"seed": seed}
    held_out = {}
    for task in MODES:
        ours, theirs = (_parsed([i for i in side if (i.mode or mode) == task], console) for side in data)
        console.print(f"{task}: {len(ours)} training and {len(theirs)} dev groups")
        learnt = _LEARNERS[task](ours, theirs, seed, tracked) if ours else {}
        if not learnt:
            console.print(
                f"warning: TRAIN has no {task} to learn from, so that mode keeps the shipped weights"
            )
        forests |= learnt
        record[task] = {"groups": len(ours), "learnt": bool(learnt)}
        held_out[task] = theirs
    if forests.keys() != FEATURES.keys():
        shipped = DefaultModel.from_file(read_model(SHIPPED / "default.model"), FEATURES)
        forests = dict(shipped.forests) | forests
    model = DefaultModel(forests, FEATURES, record)
    write_model(output, model.to_file())
    for task, examples in held_out.items():
        if examples:
            console.print(f"{task}: dev ROUGE-2 {_dev_score(model, task, tracked(examples, 'Scoring')):.1f}")
    console.print(f"Wrote {output}")
    return model


def _load(path: Path, columns: Columns) -> list[Instance]:
    instances = load_instances(path, columns, need_references=True)
    for instance in instances:
        try:
            check_group(instance.sentences)
            if not _worded(instance):
                raise InputError("its sentences hold no words")
        except InputError as error:
            raise type(error)(f"{path}: record {instance.id}: {error}") from None
    return instances


def _worded(instance: Instance) -> list[str]:
    """Sorted, so that a file that lists the best sentence first teaches nothing by its order."""
    return sorted((text for text in instance.sentences if holds_words(text)), key=str.lower)


def _parsed(instances: list[Instance], console: Console) -> list[Example]:
    starts = range(0, len(instances), _GROUPS_PARSED_TOGETHER)
    examples = []
    for start in track(starts, "Parsing", len(starts), console):
        chunk = instances[start : start + _GROUPS_PARSED_TOGETHER]
        groups = analyse_groups([_worded(instance) for instance in chunk])
        examples += [Example(group, i.references) for group, i in zip(groups, chunk, strict=True)]
    return examples


def _dev_score(model: DefaultModel, mode: Mode, examples: Iterable[Example]) -> float:
    strategy = DefaultStrategy(model, "search")
    scores = []
    for example in examples:
        drafts = strategy.propose(example.sentences, Options(mode=mode)).drafts
        scores.append(
            rouge(render(drafts[0].pieces, example.sentences) if drafts else "", example.references)
        )
    return 100 * sum(scores) / len(scores)
