"""Fusions that are stored as offsets into their inputs. `pairs/README.md` gives the format."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from sentfuse._models.default.compared_group import ComparedGroup
from sentfuse._text.analysis import analyse
from sentfuse._text.sentence import Sentence, Word
from sentfuse._text.statements import statements, whole
from sentfuse._text.tree import Tree, glue
from sentfuse._training.comparer.public_sets import records

_SETS = ("union-train", "pyramid-train", "pyramid-extended-train")
_SPAN = re.compile(r"([ab])(\d+)-(\d+)")

Row = dict[str, Any]


def pairs(data: Path, own: Path, name: str) -> Iterator[tuple[Row, ComparedGroup]]:
    """Each row of one of the project's files, with its two inputs."""
    paths = [own / "groups.jsonl", *(data / "fusion" / f"{name}.jsonl" for name in _SETS)]
    texts = {(path.stem, record["id"]): record["sentences"] for path in paths for record in records(path)}
    for path in own.glob("*.txt"):
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
            texts[path.stem, number] = re.sub("[⟦⟧]", "", line).split(" | ")[1:]
    for row in records(own / name):
        yield row, pair([texts[row["set"], row["id"]][k] for k in row["inputs"]])


def pair(texts: Sequence[str]) -> ComparedGroup:
    sentences = analyse(texts)
    return ComparedGroup(sentences, [_as_one_statement(sentence) for sentence in sentences])


def _as_one_statement(sentence: Sentence) -> Tree:
    first, *rest = statements(sentence)
    if not rest:
        return first
    tree = whole(sentence)
    return Tree(tree.links()[:-1]) if tree.words[-1].norm == "." else tree


def words(spans: str, group: ComparedGroup) -> list[Word]:
    found: list[Word] = []
    for piece in spans.split():
        if span := _SPAN.fullmatch(piece):
            own = group.trees["ab".index(span[1])].words
            found += [word for word in own if word.source >= 0 and int(span[2]) <= word.start < int(span[3])]
        else:
            found.append(glue(piece))
    return found
