"""The paper's model against spaCy alone: many groups, a group of 50 sentences, and a cold start.

python -m benchmarks.paper_speed DATA

Times are CPU seconds, and the two sides take turns, so that a busy machine disturbs the ratios little.
"""

import argparse
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median

from sentfuse import Fuser
from sentfuse._formats.instances import load_instances
from sentfuse._text.pipeline import pipeline
from sentfuse._text.spacy_model import locate

_ROUNDS = 3
_LARGE_GROUP = 50


def _cpu_seconds(work: Callable[[], object]) -> float:
    before = sum(os.times()[:4])
    work()
    return sum(os.times()[:4]) - before


def _compare(name: str, ours: Callable[[], object], baseline: Callable[[], object]) -> None:
    rounds = [(_cpu_seconds(ours), _cpu_seconds(baseline)) for _ in range(_ROUNDS)]
    fusing, parsing = (median(side) for side in zip(*rounds, strict=True))
    print(f"{name}: {fusing:.2f} s against {parsing:.2f} s, {fusing / parsing:.2f} times")


def _python(*arguments: str) -> None:
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds fusion/pyramid-test.jsonl")
    instances = load_instances(parser.parse_args().data / "fusion" / "pyramid-test.jsonl")
    groups = [instance.sentences for instance in instances]
    sentences = [sentence for group in groups for sentence in group]
    large = [sentences[at : at + _LARGE_GROUP] for at in range(0, 10 * _LARGE_GROUP, _LARGE_GROUP)]
    fuser, nlp = Fuser("paper"), pipeline()
    fuser.fuse(groups[0])
    _compare(
        f"{len(groups)} groups", lambda: list(fuser.fuse_many(groups)), lambda: list(nlp.pipe(sentences))
    )
    _compare(
        f"{len(large)} groups of {_LARGE_GROUP} sentences",
        lambda: [fuser.fuse(group) for group in large],
        lambda: [list(nlp.pipe(group)) for group in large],
    )
    _compare(
        "a cold start",
        lambda: _python(
            "-m", "sentfuse", "fuse", "--model", "paper", "The ferry left.", "A ferry left Oban."
        ),
        lambda: _python("-c", f"import spacy; spacy.load({str(locate())!r})"),
    )


if __name__ == "__main__":
    main()
