"""How often each warning fires on right answers, and on answers that were made wrong in three ways.

python -m benchmarks.collect_checks tests/collect/data/fusions-held-out.jsonl DATA/fusion/union-test.jsonl

A wrong answer is one given to the other task, one given to another record, or a union less a clause.
A record holds `sentences` with a `union` and an `intersection`, or with a `mode` and `references`.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

from sentfuse._collect.checks import check_answer
from sentfuse._formats.records import Record, read_records
from sentfuse._results.fusion import MODES
from sentfuse._text.analysis import analyse
from sentfuse._text.content import is_content
from sentfuse._text.statements import whole
from sentfuse._text.tree import VERBS

CLAUSES = ("acl", "advcl", "conj", "relcl")
LEAST_CONTENT_WORDS = 2


def without_a_clause(text: str) -> str | None:
    """The text less its last subordinate or coordinated clause that has content of its own."""
    [sentence] = analyse([text], entities=False)
    tree = whole(sentence)
    for i in reversed(range(len(tree))):
        if tree.deps[i] in CLAUSES and tree.words[i].pos in VERBS:
            clause = tree.phrases[i]
            words = tree.words[clause[0] : clause[-1] + 1]
            own = {w.stem for w in words if is_content(w)} - {w.stem for w in tree.words if w not in words}
            if len(own) >= LEAST_CONTENT_WORDS:
                return text[: words[0].start].rstrip() + text[words[-1].end :]
    return None


def measure(path: Path) -> None:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    records = list(read_records(path))
    for at, record in enumerate(records):
        # Neighbours are often about one event.
        other = records[at - len(records) // 2]
        assert isinstance(record, Record)
        assert isinstance(other, Record)
        answers = {mode: record.get(mode) for mode in MODES if record.get(mode)}
        for written, text in (answers or {record.get("mode"): record.get("references")[0]}).items():
            trials = {f"{written} written, {asked} asked": (record, asked, text) for asked in MODES}
            trials[f"{written} of another record"] = other, written, text
            if written == "union" and (cut := without_a_clause(text)):
                trials["union less a clause"] = record, written, cut
            for label, (task, asked, answer) in trials.items():
                codes = [note.code for note in check_answer(task.get("sentences"), asked, answer)]
                counts[label].update(["answers", *codes])
    print(path.stem)
    for label, found in counts.items():
        print(f"  {label}: " + ", ".join(f"{count} {code}" for code, count in sorted(found.items())))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    for file in parser.parse_args().files:
        measure(file)
