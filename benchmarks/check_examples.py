"""Labelled texts with their documents, for fitting and measuring `check`.

In `check_cases/`, an empty line parts the stories. A line that opens with ">" is a document, and one with
">>" a further paragraph of it. Any other is "kind | text", where ⟦ ⟧ encloses the unsupported words.
A language model wrote and labelled them.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sentfuse._check.cutting import all_passages
from sentfuse._check.examining import Examined, examined
from sentfuse._check.search import Index

CASES = Path(__file__).with_name("check_cases")
PAIRS = Path(__file__).parent.parent / "pairs"
_BRACKET = re.compile("[⟦⟧]")
_BINDS_LEFT = re.compile(r"[.,;:!?)%-]|'s|n't")
_UNSEEN_EVERY = 10


@dataclass(frozen=True, slots=True)
class Example:
    """`marks` holds the offsets of the unsupported words, where the set gives them."""

    set: str
    text: str
    documents: tuple[str, ...]
    is_supported: bool
    marks: tuple[range, ...] | None = None
    kind: str = ""

    def examine(self) -> list[Examined]:
        return list(examined(all_passages(self.text), Index(map(all_passages, self.documents))))


def for_fitting(data: Path) -> list[Example]:
    folder = data / "checking"
    return [*_judged(folder), *_marked_tokens(folder), *_pairs(), *cases("dev")]


def cases(name: str) -> Iterator[Example]:
    for story in (CASES / f"{name}.txt").read_text("utf-8").split("\n\n"):
        lines = story.replace("\n>> ", r"\n\n").splitlines()
        documents = tuple(line[2:].replace(r"\n", "\n") for line in lines if line.startswith("> "))
        for line in lines[len(documents) :]:
            kind, text = line.split(" | ")
            yield _bracketed("cases", text, documents, kind)


def _judged(folder: Path) -> Iterator[Example]:
    for record in [*_records(folder / "wice-dev.jsonl"), *_records(folder / "qags-dev.jsonl")]:
        name = "-".join(record["id"].split("-")[:2]) if record["id"].startswith("qags") else "wice"
        yield Example(name, record["text"], tuple(record["documents"]), record["label"] == "supported")


def _marked_tokens(folder: Path) -> Iterator[Example]:
    for record in _records(folder / "wice-tokens.jsonl"):
        text = ""
        for i, token in enumerate(record["tokens"]):
            is_bound = not text or _BINDS_LEFT.fullmatch(token) or text.rstrip("⟧").endswith(("(", "$", "-"))
            text += " " * (not is_bound) + (f"⟦{token}⟧" if i in record["unsupported"] else token)
        yield _bracketed("wice-tokens", text, ("\n\n".join(record["evidence"]),))


def _pairs() -> Iterator[Example]:
    """Those of the project's own pairs that the comparer's head was not trained on, each way round."""
    lines = [line for path in sorted(PAIRS.glob("*.txt")) for line in path.read_text("utf-8").splitlines()]
    for line in lines[::_UNSEEN_EVERY]:
        relation, one, other = line.split(" | ")
        for text, document in ((one, other), (other, one)):
            yield _bracketed("pairs", text, (_BRACKET.sub("", document),), relation)


def _bracketed(name: str, marked: str, documents: tuple[str, ...], kind: str = "") -> Example:
    text, marks = "", []
    for number, part in enumerate(_BRACKET.split(marked)):
        marks += [range(len(text), len(text) + len(part))] * (number % 2)
        text += part
    return Example(name, text, documents, not marks, tuple(marks), kind)


def _records(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]
