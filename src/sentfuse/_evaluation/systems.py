"""Each system's outputs for a list of instances."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from sentfuse._evaluation.baselines import BASELINES
from sentfuse._fusion.engine import Request
from sentfuse._fusion.fuser import Fuser
from sentfuse._models.options import Decoder, Options
from sentfuse._results.errors import InputError
from sentfuse._results.instance import Instance

Kind = Literal["model", "predictions", "baseline", "references"]

_ON_CONTRIBUTORS = "@contributors"


@dataclass(frozen=True, slots=True)
class System:
    """An output is None where the system failed. `first_failure` names the first such instance, and why."""

    name: str
    kind: Kind
    outputs: Sequence[str | None]
    first_failure: str = ""


class ModelRun:
    """A model, ready to fuse. "MODEL@contributors" fuses the annotated spans in place of the sentences."""

    def __init__(self, name: str, instances: Sequence[Instance], options: Options, decoder: Decoder) -> None:
        self._name = name
        self._fuser = Fuser(name.removesuffix(_ON_CONTRIBUTORS), decoder=decoder)
        self._ids = [instance.id for instance in instances]
        self._requests = [
            Request(
                _contributors(instance) if name.endswith(_ON_CONTRIBUTORS) else instance.sentences,
                replace(options, mode=instance.mode or options.mode),
            )
            for instance in instances
        ]

    def run(self, advance: Callable[[], None]) -> System:
        outputs = []
        first_failure = ""
        for id, result in zip(self._ids, self._fuser._fuse_each(self._requests), strict=True):
            if isinstance(result, InputError):
                first_failure = first_failure or f"{id}: {result}"
            outputs.append(None if isinstance(result, InputError) else result.text)
            advance()
        return System(self._name, "model", outputs, first_failure)


def baselines(instances: Sequence[Instance]) -> Iterator[System]:
    """Those that suit the instances' modes."""
    groups = [[sentence for sentence in instance.sentences if sentence.strip()] for instance in instances]
    for mode, rules in BASELINES.items():
        if any(instance.mode == mode for instance in instances):
            yield from (System(name, "baseline", list(map(rule, groups))) for name, rule in rules.items())


def _contributors(instance: Instance) -> tuple[str, ...]:
    spans = instance.meta.get("contributors")
    if not isinstance(spans, list) or not all(isinstance(span, str) for span in spans):
        raise InputError(f"{_ON_CONTRIBUTORS} needs a list 'contributors', which {instance.id} lacks")
    return tuple(" ".join(span.replace("...", " ").split()) for span in spans)
