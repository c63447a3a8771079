"""Peak memory and time of `sentfuse batch` on a file, against one a tenth of its size.

    python -m benchmarks.batch_scale [--model paper] [--records 100000] [--short]

The sentences are generated. Each record has two new names, so any cache of words or sentences would grow.
"""

import argparse
import random
import string
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.commands import compare, measure, print_ratio, sentfuse
from sentfuse._formats.instances import write_instances
from sentfuse._results.instance import Instance

VERBS = "bought sold ordered repaired leased shipped inspected returned".split()
THINGS = "trucks ferries engines cranes pumps buses turbines tractors".split()
DAYS = "Monday Tuesday Wednesday Thursday Friday".split()


def generated(count: int) -> Iterator[Instance]:
    rng = random.Random(0)
    for number in range(count):
        firm, town = ("".join(rng.choices(string.ascii_lowercase, k=8)).title() for _ in range(2))
        event = f"{firm} {rng.choice(VERBS)} {number + 2} {rng.choice(THINGS)}"
        yield Instance(id=number, sentences=(f"{event} on {rng.choice(DAYS)}.", f"{event} in {town}."))


def shortest(count: int) -> Iterator[Instance]:
    """One new name in the fewest words, said twice, which the default model fuses without the encoder."""
    for instance in generated(count):
        yield Instance(id=instance.id, sentences=(f"{instance.sentences[0].split()[0]} left",) * 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="paper")
    parser.add_argument("--records", type=int, default=100_000)
    parser.add_argument("--short", action="store_true", help="use sentences of two words, to save time")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        sides = {}
        for count in (1, arguments.records // 10, arguments.records):
            path = Path(scratch, f"{count}.jsonl")
            write_instances(path, (shortest if arguments.short else generated)(count))
            sides[f"{count:,} records"] = [
                sentfuse("batch", path, "-o", f"{path}.out", "--model", arguments.model)
            ]
        measure(*sides.pop("1 records"))  # Fills the caches.
        small, large = compare(sides, rounds=1)
    print(f"Peak memory: {large.peak_megabytes / small.peak_megabytes:.2f} times")
    print_ratio("Time", large, small)


if __name__ == "__main__":
    main()
