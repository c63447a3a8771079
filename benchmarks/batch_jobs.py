"""`--jobs 2` against one job, and against two separate processes that each take half of the file.

    python -m benchmarks.batch_jobs DATA [--model paper] [--records 6000] [--rounds 1]
    python -m benchmarks.batch_jobs --short --model default --records 100000

This one needs two idle cores. Peak memory is that of a run's largest process.
"""

import argparse
import filecmp
import tempfile
from itertools import cycle, islice
from pathlib import Path

from benchmarks.batch_scale import shortest
from benchmarks.commands import Command, compare, measure, sentfuse
from sentfuse._formats.instances import write_instances


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("data", type=Path, nargs="?")
    source.add_argument(
        "--short", action="store_true", help="generate sentences of two words, and run no separate processes"
    )
    parser.add_argument("--model", default="paper")
    parser.add_argument("--records", type=int, default=6000)
    parser.add_argument("--rounds", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:

        def batch(name: str, part: list[bytes], jobs: int = 1) -> Command:
            path = Path(scratch, name)
            path.write_bytes(b"\n".join(part))
            return sentfuse("batch", path, "-o", f"{path}.out", "--model", arguments.model, "--jobs", jobs)

        if arguments.short:
            write_instances(pool := Path(scratch, "pool.jsonl"), shortest(arguments.records))
        else:
            pool = arguments.data / "fusion" / "pyramid-test.jsonl"
        lines = list(islice(cycle(pool.read_bytes().splitlines()), arguments.records))
        sides = {"one job": [batch("one", lines)], "two jobs": [batch("two", lines, jobs=2)]}
        if not arguments.short:
            sides["two separate processes"] = [batch("even", lines[0::2]), batch("odd", lines[1::2])]
        measure(batch("warm", lines[:1]))
        one, two, *others = compare(sides, arguments.rounds)
        if not filecmp.cmp(Path(scratch, "one.out"), Path(scratch, "two.out"), shallow=False):
            raise SystemExit("two jobs wrote other bytes than one")
    print(f"One job: {len(lines) / one.wall:.0f} records a second")
    print(f"Two jobs: {one.wall / two.wall:.2f} times that rate, with the same bytes")
    print(f"Peak memory of a process: {two.peak_megabytes / one.peak_megabytes:.2f} times")
    for separate in others:
        print(f"Two separate processes: {one.wall / separate.wall:.2f} times that rate")


if __name__ == "__main__":
    main()
