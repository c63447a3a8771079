"""Passes of the encoder for one sentence against an article of 400 to 600 words.

python -m benchmarks.check_passes DATA
"""

import argparse
import random
import time
from pathlib import Path
from unittest.mock import patch

import numpy as np

import sentfuse
from benchmarks.check_examples import for_fitting
from benchmarks.check_quality import SETS
from sentfuse._compare.encoder import Encoder

_SIZE = 60


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder of data sets")
    fitting = [
        example
        for example in for_fitting(parser.parse_args().data)
        if example.set in SETS and 400 <= len(" ".join(example.documents).split()) <= 600
    ]
    sentfuse.check("The ferry left.", ["The boat sailed."])
    passes, start = [], time.process_time()
    for example in random.Random(0).sample(fitting, _SIZE):
        with patch.object(Encoder, "read", autospec=True, side_effect=Encoder.read) as counted:
            sentences = sentfuse.check(example.text, example.documents).sentences
        passes.append(counted.call_count / len(sentences))
    print(
        f"{_SIZE} texts: {np.mean(passes):.1f} passes a sentence, at most {max(passes):.0f}, "
        f"{np.mean(np.array(passes) <= 10):.0%} within ten, "
        f"{(time.process_time() - start) / _SIZE:.2f} s a text"
    )


if __name__ == "__main__":
    main()
