"""Fusing a group of 50 sentences with the paper's model, against only parsing it with spaCy.

python -m benchmarks.paper_speed DATA

Times are CPU seconds, and the two sides take turns, so that a busy machine disturbs the ratios little.
"""

import argparse
import time
from pathlib import Path
from statistics import median

from sentfuse import Fuser
from sentfuse._formats.instances import load_instances
from sentfuse._text.pipeline import pipeline

_GROUPS = 10
_SIZE = 50


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds fusion/pyramid-test.jsonl")
    instances = load_instances(parser.parse_args().data / "fusion" / "pyramid-test.jsonl")
    sentences = [sentence for instance in instances for sentence in instance.sentences]
    fuser, nlp = Fuser("paper"), pipeline()
    fuser.fuse(instances[0].sentences)
    ratios, fused = [], 0
    for at in range(0, _GROUPS * _SIZE, _SIZE):
        group = sentences[at : at + _SIZE]
        started = time.process_time()
        list(nlp.pipe(group))
        parsed = time.process_time()
        fused += bool(fuser.fuse(group).text)
        ratios.append((time.process_time() - parsed) / (parsed - started))
    print(f"{fused} of {_GROUPS} groups of {_SIZE} sentences gave a fusion")
    print(f"time against parsing: median {median(ratios):.2f}, worst {max(ratios):.2f}")


if __name__ == "__main__":
    main()
