"""ROUGE-2 of each way to choose a response, on files with `responses` and `references`.

python -m benchmarks.collect_selection DATA/crowd/crowdwsa-j1.jsonl DATA/crowd/crowdwsa-t1.jsonl
"""

import argparse
from pathlib import Path
from statistics import fmean

from scipy.stats import sem
from scipy.stats import t as student

from sentfuse._collect.case_files import read_cases
from sentfuse._collect.cases import Case
from sentfuse._collect.selection import Method, select
from sentfuse._evaluation.overlap import rouge
from sentfuse._formats.records import Record, read_records


def measure(path: Path) -> None:
    references = {
        row.get("id"): row.get("references") for row in read_records(path) if isinstance(row, Record)
    }
    cases = [case for case in read_cases(path) if isinstance(case, Case)]

    def scores(method: Method) -> list[float]:
        chosen = zip(cases, select(cases, method), strict=True)
        return [100 * rouge(response.text, references[case.id]) for case, response in chosen]

    average = fmean(
        fmean(100 * rouge(item.text, references[case.id]) for item in case.responses) for case in cases
    )
    paper, default = scores("paper"), scores("default")
    gains = [ours - theirs for ours, theirs in zip(default, paper, strict=True)]
    low, high = student.interval(0.95, len(gains) - 1, fmean(gains), sem(gains))
    print(
        f"{path.stem}: {len(cases)} items, average response {average:.1f}, paper {fmean(paper):.1f}, "
        f"default {fmean(default):.1f}, gain {fmean(gains):+.1f} (95% interval {low:+.1f} to {high:+.1f})"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    for file in parser.parse_args().files:
        measure(file)
