"""A corpus that has been built, with an account of what did not get into it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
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
    _copies: dict[str, int] = field(default_factory=dict)

    def add(self, id: str, sentences: Sequence[str], meta: Mapping[str, Any], label: str = "") -> None:
        """An id that is taken gets a number. A pyramid's label is the reference of an intersection."""
        base = id
        while id in self._copies:
            self._copies[base] += 1
            id = f"{base}~{self._copies[base]}"
        self._copies[id] = 1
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
