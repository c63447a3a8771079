"""A whole `sentfuse batch` on one core, against only parsing its sentences with spaCy's full pipeline.

    python -m benchmarks.batch_speed DATA [--model paper] [--mode intersection] [--rounds 3]

Both sides are whole processes. A run on one record shows how much of each is start-up.
"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.commands import compare, measure, only_spacy, print_ratio, sentfuse

TEST_SETS = {"intersection": "pyramid-test.jsonl", "union": "union-test.jsonl"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", default="paper")
    parser.add_argument("--mode", choices=TEST_SETS, default="intersection")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    whole = arguments.data / "fusion" / TEST_SETS[arguments.mode]
    with tempfile.TemporaryDirectory() as scratch:
        first = Path(scratch, "first.jsonl")
        first.write_bytes(whole.read_bytes().splitlines()[0])
        options = ["-o", Path(scratch, "out.jsonl"), "--model", arguments.model, "--mode", arguments.mode]
        measure(sentfuse("batch", first, *options))  # Fills the caches.
        batch, parsing, batch_start, parsing_start = compare(
            {
                "batch": [sentfuse("batch", whole, *options)],
                "parsing": [only_spacy(whole)],
                "batch, one record": [sentfuse("batch", first, *options)],
                "parsing, one record": [only_spacy(first)],
            },
            arguments.rounds,
        )
    print_ratio("Batch against parsing", batch, parsing)
    running = (batch.cpu - batch_start.cpu) / (parsing.cpu - parsing_start.cpu)
    print(f"Without start-up: {running:.2f} in CPU time")


if __name__ == "__main__":
    main()
