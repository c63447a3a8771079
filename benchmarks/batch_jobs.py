"""`--jobs 2` against one job, and against two separate processes that each take half of the file.

    python -m benchmarks.batch_jobs DATA [--model paper] [--records 6000] [--rounds 1]

This one needs two idle cores.
"""

import argparse
import tempfile
from itertools import cycle, islice
from pathlib import Path

from benchmarks.commands import Command, compare, measure, sentfuse


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", default="paper")
    parser.add_argument("--records", type=int, default=6000)
    parser.add_argument("--rounds", type=int, default=1)
    arguments = parser.parse_args()
    pool = (arguments.data / "fusion" / "pyramid-test.jsonl").read_bytes().splitlines()
    lines = list(islice(cycle(pool), arguments.records))
    with tempfile.TemporaryDirectory() as scratch:

        def batch(name: str, part: list[bytes], jobs: int = 1) -> Command:
            path = Path(scratch, name)
            path.write_bytes(b"\n".join(part))
            return sentfuse("batch", path, "-o", f"{path}.out", "--model", arguments.model, "--jobs", jobs)

        measure(batch("warm", lines[:1]))
        one, two, separate = compare(
            {
                "one job": [batch("one", lines)],
                "two jobs": [batch("two", lines, jobs=2)],
                "two separate processes": [batch("even", lines[0::2]), batch("odd", lines[1::2])],
            },
            arguments.rounds,
        )
        if Path(scratch, "one.out").read_bytes() != Path(scratch, "two.out").read_bytes():
            raise SystemExit("two jobs wrote other bytes than one")
    print(f"One job: {len(lines) / one.wall:.0f} records a second")
    print(f"Two jobs: {one.wall / two.wall:.2f} times that rate, with the same bytes")
    print(f"Two separate processes: {one.wall / separate.wall:.2f} times that rate")


if __name__ == "__main__":
    main()
