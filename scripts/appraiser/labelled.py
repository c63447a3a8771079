"""Reading the labelled sets. `document_sets/README.md` gives their format."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from sentfuse._digest.excerpts import Excerpt

FOLDER = Path(__file__).parent.parent.parent / "document_sets"
MAIN = 3
_TAG = re.compile(r" ?\{([0-3])((?: [^{}\n]*)?)\}")


@dataclass(frozen=True, eq=False)
class Label:
    document: int
    number: int
    end: int
    worth: int
    facts: frozenset[str]
    needs: tuple[str, ...]
    opens: bool

    def prepares(self, later: "Label") -> bool:
        distance = str(later.number - self.number) if self.document == later.document else ""
        return any(need == distance or need in self.facts - {"h"} for need in later.needs)

    def leans(self, *, has_a_heading: bool) -> bool:
        return any(need != "h" or not has_a_heading for need in self.needs)


@dataclass(frozen=True)
class DocumentSet:
    texts: list[str]
    labels: list[list[Label]]

    @property
    def has_facts(self) -> bool:
        """Without their letters, a set does not say which sentences repeat or prepare each other."""
        return any(label.facts for labels in self.labels for label in labels)

    def within(self, document: int, start: int, end: int) -> list[Label]:
        """The labels of the sentences that end in a span. Closing marks may lie outside it."""
        text = self.texts[document]
        return [
            label
            for label in self.labels[document]
            if start < label.end and not any(c.isalnum() or c == "\n" for c in text[end : label.end])
        ]

    def labels_of(self, passages: Sequence[Excerpt]) -> list[list[Label]]:
        return [self.within(passage.document, passage.start, passage.end) for passage in passages]


def document_sets(name: str) -> Iterator[DocumentSet]:
    for block in re.split(r"(?m)^=== ", (FOLDER / f"{name}.txt").read_text(encoding="utf-8"))[1:]:
        _, *documents = re.split(r"(?m)^--- .*\n", block)
        labels = [list(_labels(number, tagged)) for number, tagged in enumerate(documents)]
        yield DocumentSet([_TAG.sub("", tagged) for tagged in documents], labels)


def _labels(document: int, tagged: str) -> Iterator[Label]:
    for number, tag in enumerate(_TAG.finditer(tagged)):
        fields = tag[2].split()
        facts = frozenset(c for field in fields if field[0] != "<" for c in field if c.isalpha())
        needs = tuple(need for field in fields if field[0] == "<" for need in re.findall(r"\d+|[^<]", field))
        end = len(_TAG.sub("", tagged[: tag.start()]))
        yield Label(document, number, end, int(tag[1]), facts, needs, "^" in fields)
