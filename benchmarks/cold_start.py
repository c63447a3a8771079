"""One `sentfuse fuse` in a new process, after its first run, against only loading spaCy's model.

python -m benchmarks.cold_start [--model paper] [--rounds 7]
"""

import argparse
import subprocess
import sys

from benchmarks.commands import compare, measure, only_spacy, print_ratio, sentfuse

SENTENCES = [
    "The ferry left Oban at noon with ninety passengers on board.",
    "A crowded ferry left Oban at noon despite the storm warning.",
]


def imported_by_help() -> set[str]:
    command = [sys.executable, "-X", "importtime", "-m", "sentfuse", "--help"]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return {line.rpartition("|")[2].strip() for line in report.splitlines()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="paper")
    parser.add_argument("--rounds", type=int, default=7)
    arguments = parser.parse_args()
    fuse = sentfuse("fuse", *SENTENCES, "--model", arguments.model)
    measure(fuse)
    sides = {"fuse": [fuse], "loading spaCy's model": [only_spacy()], "--help": [sentfuse("--help")]}
    fusing, loading, _ = compare(sides, arguments.rounds)
    print_ratio("Cold start against loading", fusing, loading)
    heavy = imported_by_help() & {"spacy", "numba"}
    print(f"--help imports {' and '.join(sorted(heavy)) or 'neither spaCy nor numba'}")


if __name__ == "__main__":
    main()
