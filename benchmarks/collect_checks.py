"""How often each warning fires on right answers, and on answers to the other task.

python -m benchmarks.collect_checks tests/collect/data/fusions-held-out.jsonl DATA/fusion/union-test.jsonl

A record holds `sentences` with a `union` and an `intersection`, or with a `mode` and `references`.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

from sentfuse._collect.checks import check_answer
from sentfuse._formats.records import Record, read_records
from sentfuse._results.fusion import MODES


def measure(path: Path) -> None:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for record in read_records(path):
        assert isinstance(record, Record), record.message
        answers = {mode: record.get(mode) for mode in MODES if record.get(mode)}
        for written, text in (answers or {record.get("mode"): record.get("references")[0]}).items():
            for asked in MODES:
                codes = [note.code for note in check_answer(record.get("sentences"), asked, text)]
                counts[f"{written} written, {asked} asked"].update(["answers", *codes])
    print(path.stem)
    for label, found in counts.items():
        print(f"  {label}: " + ", ".join(f"{count} {code}" for code, count in sorted(found.items())))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    for file in parser.parse_args().files:
        measure(file)
