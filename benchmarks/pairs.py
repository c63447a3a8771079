"""The share of unsuitable pairs from `corpus pairs`, with and without its checks.

python -m benchmarks.pairs DATA

pair_labels.json holds a model's label for each pair in the band, by a hash of its two sentences. The checks
were designed on the clusters at even positions of each file, and the others were held out.
"""

import argparse
import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from sentfuse._corpus.clusters import Cluster, read_clusters
from sentfuse._corpus.pairs import PairRule, build_pair_corpus
from sentfuse._results.instance import Instance

LABELS = Path(__file__).with_name("pair_labels.json")


def key(sentences: Sequence[str]) -> str:
    return hashlib.sha256("\n".join(sorted(sentences)).encode()).hexdigest()[:10]


def describe(pairs: Sequence[Instance], labels: dict[str, str]) -> str:
    counts = Counter(labels.get(key(pair.sentences), "unlabelled") for pair in pairs)
    unsuitable = counts["contained"] + counts["no_claim"]
    share = unsuitable / (unsuitable + counts["suitable"])
    return f"{len(pairs):3} pairs, {share:.1%} unsuitable {dict(sorted(counts.items()))}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    files = [
        parser.parse_args().data / "documents" / f"{name}-dev.jsonl" for name in ("allsides", "multinews")
    ]
    labels = {
        pair: label for label, pairs in json.loads(LABELS.read_text()).items() for pair in pairs.split()
    }
    held_out = {
        cluster.id
        for file in files
        for cluster in list(read_clusters([file]))[1::2]
        if isinstance(cluster, Cluster)
    }
    for name, rule in (("plain rule", PairRule(plain=True)), ("default", PairRule())):
        pairs = build_pair_corpus(files, rule).instances
        print(f"{name:10}  all       {describe(pairs, labels)}")
        print(f"{name:10}  held out  {describe([p for p in pairs if p.meta['cluster'] in held_out], labels)}")


if __name__ == "__main__":
    main()
