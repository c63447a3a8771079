"""Retrain the editor, and write it over the shipped one."""

import argparse
from pathlib import Path

import torch

from sentfuse._compare.vectors import after, before
from sentfuse._models.default.compared_group import ComparedGroup
from sentfuse._models.default.editor.choices import END, GLUE, Choices
from sentfuse._models.default.editor.search import POINTER, READER
from sentfuse._training import written
from sentfuse._training.descent import compact
from sentfuse._training.editor.export import export
from sentfuse._training.editor.fitting import Example, fit, text
from sentfuse._training.editor.network import Editor

_EPOCHS = 7


def example(row: written.Row, group: ComparedGroup) -> Example:
    editing = group.editing(0, 1)
    size, second = len(editing.words), editing.second
    texts = []
    for field, cut in (("union", None), ("a", range(len(GLUE), second)), ("b", range(second, size))):
        chosen = editing.numbered(written.words(row[field], group)) if field in row else [END]
        texts.append(None if END in chosen else text(chosen, size, second, cut))
    one, other = (tree.words for tree in group.trees)
    vectors = [[compact(before(a, b)), compact(after(b, a))] for a, b in ((one, other), (other, one))]
    return Example(vectors, Choices(*(compact(array) for array in editing.choices)), texts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of data sets")
    parser.add_argument("--pairs", type=Path, default=Path("pairs"), help="the project's own pairs")
    arguments = parser.parse_args()
    examples = [example(*pair) for pair in written.pairs(arguments.data, arguments.pairs, "fusions.jsonl")]
    torch.manual_seed(0)
    editor = Editor(examples[0].vectors[0][0].shape[1])
    for epoch in fit(editor, examples, _EPOCHS):
        print(f"epoch {epoch + 1} of {_EPOCHS}", flush=True)
    export(editor, examples[0], READER, POINTER)


if __name__ == "__main__":
    main()
