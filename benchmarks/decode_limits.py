"""Decoding time and proofs under length limits, kept phrases and several results.

    python -m benchmarks.decode_limits DATA [--model paper] [--set pyramid-test]

Times are each fusion's `decode_seconds`, read from the CPU's clock so that a busy machine matters little.
"""

import argparse
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from unittest.mock import patch

import numpy as np

from sentfuse._formats.instances import load_instances
from sentfuse._fusion.engine import Request
from sentfuse._fusion.fuser import Fuser
from sentfuse._models.options import Options
from sentfuse._results.fusion import Fusion


def _longest_word(sentences: Sequence[str]) -> tuple[str]:
    return (max((word for word in sentences[-1].split() if word.isalpha()), key=len),)


_CASES: dict[str, Callable[[Sequence[str]], Options]] = {
    "no limit": lambda _: Options(),
    "--max-words 6": lambda _: Options(max_words=6),
    "--min-words 20": lambda _: Options(min_words=20),
    "--keep WORD --max-words 10": lambda sentences: Options(keep=_longest_word(sentences), max_words=10),
    "--top 5": lambda _: Options(top=5),
}


@patch("time.perf_counter", time.process_time)
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds fusion/")
    parser.add_argument("--model", default="paper")
    parser.add_argument("--set", default="pyramid-test")
    arguments = parser.parse_args()
    instances = load_instances(arguments.data / "fusion" / f"{arguments.set}.jsonl")
    fuser = Fuser(arguments.model)
    for name, options in _CASES.items():
        results = list(fuser._fuse_each(Request(tuple(i.sentences), options(i.sentences)) for i in instances))
        decoded = [result for result in results if isinstance(result, Fusion) and result.decode_seconds]
        refused = sum(not isinstance(result, Fusion) for result in results)
        unproven = sum(fusion.optimal is False for fusion in decoded)
        middle, high = np.percentile([1000 * fusion.decode_seconds for fusion in decoded], [50, 99])
        print(
            f"{name}: {len(decoded)} decoded, {unproven} unproven, {refused} refused; "
            f"{middle:.2f} ms at the median, {high:.1f} ms at the 99th percentile"
        )


if __name__ == "__main__":
    main()
