"""Whether fusions and digests tell same from different, on pairs whose relation is known.

python -m benchmarks.contrast_pairs benchmarks/pairs_held_out.jsonl [--show]

A line holds two `sentences`, their `relation`, and the `differences`, one phrase from each.
"""

import argparse
import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

import sentfuse

_SPARE_WORDS = 3


def holds(text: str, phrase: str) -> bool:
    """The phrase must stand whole, and only its first letter may change case."""
    pattern = rf"(?<![\w+-])(?i:{re.escape(phrase[0])}){re.escape(phrase[1:])}(?![\w=]|\.\d)"
    return re.search(pattern, text) is not None


def faults(pair: dict[str, Any]) -> dict[str, bool]:
    """Each measure that applies to the pair, and whether the pair fails it."""
    sentences, sides = pair["sentences"], pair.get("differences")
    union = sentfuse.fuse(sentences, mode="union")
    if pair["relation"] == "conflict":
        found = {"missed conflict": not union.conflicts}
    else:
        found = {"false conflict": bool(union.conflicts)}
    if pair["relation"] == "same":
        longest = max(len(sentence.split()) for sentence in sentences)
        return found | {"said twice": len(union.text.split()) > longest + _SPARE_WORDS}
    shared, digest = sentfuse.fuse(sentences).text, sentfuse.digest(sentences, mode="union")
    assert sides
    return found | {
        "lost in the union": not all(holds(union.text, side) for side in sides),
        "lost in the digest": not all(holds(digest.text, side) for side in sides),
        "false citation": any(
            len(cited.documents) > 1 and sum(holds(cited.text, side) for side in sides) == 1
            for cited in digest.sentences
        ),
        "false agreement": any(
            holds(shared, side) and not holds(other, side)
            for side, other in zip(sides, reversed(sentences), strict=True)
        ),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path)
    parser.add_argument("--show", action="store_true", help="print each pair that fails")
    arguments = parser.parse_args()
    failed: Counter[str] = Counter()
    tried: Counter[str] = Counter()
    for line in arguments.pairs.read_text(encoding="utf-8").splitlines():
        found = faults(pair := json.loads(line))
        tried.update(found.keys())
        failed.update(names := [name for name, fails in found.items() if fails])
        if names and arguments.show:
            print(f"{', '.join(names)}: {' | '.join(pair['sentences'])}")
    for name, count in sorted(tried.items()):
        print(f"{name}: {failed[name]} of {count}")


if __name__ == "__main__":
    main()
