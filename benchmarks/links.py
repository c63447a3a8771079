"""How well the comparer finds the links that people drew between words that differ.

python -m benchmarks.links DATA/alignment/mtref-dev.jsonl

A link joins one token of each sentence, and is reworded if the two differ in more than case. Counts are
summed over the file. The links that people marked as sure must be found, and those marked as possible count
neither way. A content word has a letter and is not a stop word.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np

from sentfuse._compare.comparer import support
from sentfuse._compare.encoder import encoder
from sentfuse._compare.links import LINKED
from sentfuse._text.similarity import STOP_WORDS
from sentfuse._training.comparer.public_sets import records, token_words

Aligner = Callable[[Sequence[str], Sequence[str]], Iterable[Sequence[int]]]


def comparer_links(a: Sequence[str], b: Sequence[str]) -> Iterable[Sequence[int]]:
    """As `compare` links words, which would need a parse of these very tokens."""
    one, other = token_words(a, 0), token_words(b, 1)
    affinity = (support(one, other).affinity + support(other, one).affinity.T) / 2
    return list(np.argwhere(affinity >= LINKED).tolist())


def is_content(token: str) -> bool:
    return token.lower() not in STOP_WORDS and any(map(str.isalpha, token))


def measure(path: Path, align: Aligner) -> None:
    counts: dict[str, Counter[str]] = {"content words": Counter(), "all tokens": Counter()}
    for record in records(path):
        a, b = record["a"], record["b"]
        found, sure, possible = (
            {(i, j) for i, j in links if a[i].lower() != b[j].lower()}
            for links in (align(a, b), record["sure"], record["possible"])
        )
        for i, j in sure | (found - possible):
            outcome = "wrong" if (i, j) not in sure else "right" if (i, j) in found else "missed"
            counts["all tokens"][outcome] += 1
            counts["content words"][outcome] += is_content(a[i]) and is_content(b[j])
    for name, count in counts.items():
        right, wanted, given = (
            count["right"],
            count["right"] + count["missed"],
            count["right"] + count["wrong"],
        )
        print(
            f"{path.stem}, {wanted} reworded links between {name}: precision {100 * right / given:.1f}, "
            f"recall {100 * right / wanted:.1f}, F1 {200 * right / (given + wanted):.1f}"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("alignments", type=Path)
    encoder()
    measure(parser.parse_args().alignments, comparer_links)
