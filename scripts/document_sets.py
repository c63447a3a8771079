"""Reading the labelled sets of `document_sets/`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "document_sets"
_TAG = re.compile(r" ?\{([0-3])([~^]?)\}")


@dataclass(frozen=True)
class Label:
    end: int
    worth: int
    leans: bool
    opens: bool


@dataclass(frozen=True)
class DocumentSet:
    texts: list[str]
    labels: list[list[Label]]
    file: str

    def label(self, document: int, start: int, end: int) -> Label | None:
        """That of the sentence in which a span's middle lies. A heading has none."""
        found = next((label for label in self.labels[document] if 2 * label.end >= start + end), None)
        return found if found and "\n" not in self.texts[document][end : found.end] else None


def document_sets() -> Iterator[DocumentSet]:
    for file in sorted(FOLDER.glob("*.txt")):
        for block in re.split(r"(?m)^=== .*\n", file.read_text(encoding="utf-8"))[1:]:
            documents = re.split(r"(?m)^--- .*\n", block)[1:]
            yield DocumentSet([_TAG.sub("", d) for d in documents], list(map(_labels, documents)), file.name)


def _labels(tagged: str) -> list[Label]:
    return [
        Label(len(_TAG.sub("", tagged[: tag.start()])), int(tag[1]), tag[2] == "~", tag[2] == "^")
        for tag in _TAG.finditer(tagged)
    ]
