"""A corpus that has been built, with an account of what did not get into it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path
from typing import Any

from sentfuse._formats.atomic import refuse_overwriting
from sentfuse._formats.instances import write_instances
from sentfuse._results.instance import Instance


@dataclass(slots=True)
class Outcome:
    """`inputs` are the files that must not be overwritten. `skipped` names each that could not be used."""

    instances: list[Instance] = field(default_factory=list)
    inputs: list[Path] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    summary: list[tuple[int, str]] = field(default_factory=list)
    _ids: set[str] = field(default_factory=set)

    def add(self, id: str, sentences: Sequence[str], meta: Mapping[str, Any], label: str = "") -> None:
        """An id that is taken gets a number. A pyramid's label is the reference of an intersection."""
        id = next(name for name in chain([id], (f"{id}~{n}" for n in count(2))) if name not in self._ids)
        self._ids.add(id)
        self.instances.append(
            Instance(
                id=id,
                sentences=tuple(sentences),
                mode="intersection" if label else None,
                references=(label,) if label else (),
                meta=meta,
            )
        )

    def write(self, output: Path) -> None:
        refuse_overwriting(output, self.inputs)
        write_instances(output, self.instances)

    def messages(self) -> Iterator[str]:
        yield from (f"warning: skipped: {reason}" for reason in self.skipped)
        yield from (f"warning: {warning}" for warning in self.warnings)
        yield from (f"{number:>7,}  {what}" for number, what in self.summary)


def count_of(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
