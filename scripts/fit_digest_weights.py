"""Fit the weights of `sentfuse._digest.ranking` and print them as its table.

    python -m scripts.fit_digest_weights DATA/documents/multinews-dev.jsonl DATA/documents/allsides-dev.jsonl

It is a logistic regression: does the record's reference hold this pair of words? Only even-numbered
records are used, so the odd ones are left for measuring.
"""

import argparse
import json
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from sentfuse._compare.embeddings import embed
from sentfuse._digest.excerpts import excerpts_of
from sentfuse._digest.features import Array, PairTable, pair_table
from sentfuse._text.similarity import plain_words, term

# The weights for long collections are those for short ones plus a difference, which is held small.
_PENALTY, _PENALTY_ON_DIFFERENCES = 1.0, 10.0
_NEWTON_STEPS = 10


def labelled(record: dict[str, Any]) -> tuple[PairTable, Array]:
    documents = [excerpts_of(text, i, keep_connectives=False) for i, text in enumerate(record["documents"])]
    table = pair_table(documents, embed([passage.text for passages in documents for passage in passages]))
    stems = [table.stems.get(term(word)[0]) for word in plain_words(record["references"][0])]
    used = [a * len(table.stems) + b for a, b in pairwise(stems) if a is not None and b is not None]
    return table, np.isin(table.pairs, used)


def fit(examples: list[tuple[PairTable, Array]]) -> dict[str, tuple[float, float]]:
    names = list(examples[0][0].features)
    blocks = [(np.column_stack(list(table.features.values())), table.longness) for table, _ in examples]
    x = np.vstack([np.hstack([block, longness * block]) for block, longness in blocks])
    y = np.concatenate([labels for _, labels in examples])
    penalty = np.repeat([_PENALTY, _PENALTY_ON_DIFFERENCES], len(names))
    weights = np.zeros(len(penalty))
    for _ in range(_NEWTON_STEPS):
        chance = 1 / (1 + np.exp(-x @ weights))
        curvature = (x.T * chance * (1 - chance)) @ x + np.diag(penalty)
        weights += np.linalg.solve(curvature, x.T @ (y - chance) - penalty * weights)
    short, difference = weights.reshape(2, -1).tolist()
    return {name: (a, a + b) for name, a, b in zip(names, short, difference, strict=True)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", type=Path, nargs="+")
    lines = [line for file in parser.parse_args().files for line in file.read_bytes().splitlines()[::2]]
    print("WEIGHTS = {")
    for name, (short, long) in fit([labelled(json.loads(line)) for line in lines]).items():
        print(f'    "{name}": ({short:.2f}, {long:.2f}),')
    print("}")


if __name__ == "__main__":
    main()
