"""An evaluation's results, as JSON or a table."""

from dataclasses import dataclass, field
from typing import Any

from sentfuse._evaluation.measures import TITLES, Scores
from sentfuse._evaluation.significance import PValues
from sentfuse._evaluation.systems import Kind
from sentfuse._render.terminal import inert

FORMAT_VERSION = 1
_SIGNIFICANT = 0.05
_SECTION_ENDS = frozenset(["rougeL", "ngram4_cased", "relation_f1"])


@dataclass(frozen=True, slots=True)
class SystemScores:
    """`p_values` compares each measure with the report's first system. `failed` outputs count as empty."""

    name: str
    kind: Kind
    scores: Scores
    p_values: dict[str, PValues] = field(default_factory=dict)
    failed: int = 0

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "kind": self.kind,
            "failed": self.failed,
            "scores": {name: self.scores[name] for name in TITLES if name in self.scores},
            "p_values": {name: p._asdict() for name, p in self.p_values.items()},
        }

    def cell(self, measure: str) -> str:
        score, p = self.scores.get(measure), self.p_values.get(measure)
        if score is None:
            return ""
        marks = "".join(mark for mark, value in zip("*+", p or (), strict=False) if value < _SIGNIFICANT)
        return f"{score:.2f}{marks:<2}"


@dataclass(frozen=True, slots=True)
class Report:
    instances: int
    systems: tuple[SystemScores, ...]
    signature: str
    warnings: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {
            "format_version": FORMAT_VERSION,
            "instances": self.instances,
            "signature": self.signature,
            "systems": [system.to_dict() for system in self.systems],
        }

    def to_text(self) -> str:
        """A row for each measure and a column for each system. No number is ever cut to fit a terminal."""
        # Two spaces after a name stand above the marks of significance.
        rows = [[f"{self.instances:,} instances", *(f"{inert(system.name)}  " for system in self.systems)]]
        for measure, title in TITLES.items():
            if measure in self.systems[0].scores:
                rows.append([title, *(system.cell(measure) for system in self.systems)])
            if measure in _SECTION_ENDS:
                rows.append([""] * len(rows[0]))
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        lines = [" ".join([title.ljust(first), *map(str.rjust, cells, widths)]) for title, *cells in rows]
        legend = (
            f"Differs from {inert(self.systems[0].name)} with p < {_SIGNIFICANT}: "
            "* Wilcoxon's test, + paired t-test."
        )
        return "\n".join([*map(str.rstrip, lines), "", legend, f"Signature: {inert(self.signature)}"])
