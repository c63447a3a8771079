"""The sets that the head learns from, each read by the encoder once and cached."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from sentfuse._compare.comparison import RELATIONS
from sentfuse._compare.encoder import encoder
from sentfuse._compare.wording import Sameness, Wording
from sentfuse._text.analysis import analyse
from sentfuse._training.comparer import public_sets
from sentfuse._training.comparer.generated import Changer
from sentfuse._training.comparer.labelled import UNKNOWN, LabelledPair
from sentfuse._training.comparer.written import marked, written

Example = dict[str, torch.Tensor]


class Source(NamedTuple):
    """`trust` weighs its labels of new words, which only the written and generated pairs state outright."""

    pairs: Callable[[], Iterable[LabelledPair]]
    trust: float


def sources(data: Path, own: Path) -> dict[str, Source]:
    """Names that end in "-dev" are for choosing, and the rest for training."""

    def aligned(name: str, *, paraphrases: bool, most: int | None = None) -> Iterator[LabelledPair]:
        pairs = public_sets.aligned(data / "alignment" / f"{name}.jsonl", paraphrases=paraphrases)
        return _alternating(islice(pairs, most))

    def real(*, dev: bool) -> Iterator[LabelledPair]:
        sets = [data / "fusion" / f"{name}-train.jsonl" for name in ("union", "pyramid")]
        return _both_ways(marked(own / "marks.jsonl", sets, dev=dev))

    return {
        "mtref": Source(lambda: aligned("mtref-train", paraphrases=True), 0.3),
        "edinburgh": Source(lambda: aligned("edinburgh-train", paraphrases=True), 0.3),
        "wiki": Source(lambda: aligned("wiki-train", paraphrases=False, most=800), 0.3),
        "rte": Source(lambda: aligned("rte-train", paraphrases=False), 0.3),
        "chunks": Source(
            lambda: _alternating(public_sets.chunked(data / "alignment/chunks-train.jsonl")), 0.6
        ),
        "synonyms": Source(lambda: public_sets.with_a_synonym(data / "alignment/mtref-train.jsonl"), 1),
        "union": Source(lambda: public_sets.united(data / "fusion/union-train.jsonl"), 0.3),
        "topics": Source(lambda: public_sets.on_one_topic(data / "fusion/pyramid-train.jsonl"), 0),
        "written": Source(lambda: _both_ways(written(own, dev=False)), 1),
        "generated": Source(lambda: _alternating(_generated(data, own)), 1),
        "marked": Source(lambda: real(dev=False), 1),
        "marked-dev": Source(lambda: real(dev=True), 1),
        "written-dev": Source(lambda: _both_ways(written(own, dev=True)), 1),
        "mtref-dev": Source(lambda: aligned("mtref-dev", paraphrases=True, most=400), 0.3),
    }


def _generated(data: Path, own: Path) -> Iterator[LabelledPair]:
    pairs = list(written(own, dev=False))
    news = public_sets.records(data / "auxiliary/compression.jsonl")
    texts = [
        record["references" if number % 3 else "sentences"][0] for number, record in enumerate(news[:1500])
    ]
    sentences = [pair.one for pair in pairs] + [parsed.words for parsed in analyse(texts, entities=False)]
    reworded = [(pair.one, pair.other) for pair in pairs if "same" in pair.relations]
    return Changer(sentences, seed=0).contrasts([(words, words) for words in sentences] + reworded * 2)


def _alternating(pairs: Iterable[LabelledPair]) -> Iterator[LabelledPair]:
    return (pair.flipped() if number % 2 else pair for number, pair in enumerate(pairs))


def _both_ways(pairs: Iterable[LabelledPair]) -> Iterator[LabelledPair]:
    return (way for pair in pairs for way in (pair, pair.flipped()))


def encoded(source: Source, cache: Path) -> list[Example]:
    if not cache.exists():
        cache.parent.mkdir(parents=True, exist_ok=True)
        torch.save([_example(pair) for pair in source.pairs()], partial := cache.with_suffix(".partial"))
        partial.rename(cache)
    return list(torch.load(cache, mmap=True))


def _example(pair: LabelledPair) -> Example:
    arrays = encoder().read(Sameness(Wording.of(pair.one), Wording.of(pair.other)))
    marks = [np.array([word.is_punct for word in words]) for words in (pair.one, pair.other)]
    labels = {
        "links": pair.links,
        "premise_new": np.where(marks[0], UNKNOWN, pair.new[0]),
        "hypothesis_new": np.where(marks[1], UNKNOWN, pair.new[1]),
        "entails": np.array([pair.entails[0]]),
        "relations": np.array([name in pair.relations or not pair.relations for name in RELATIONS]),
        "reworded": np.array([[a.norm != b.norm for b in pair.other] for a in pair.one]),
    }
    return {
        name: torch.tensor(array.copy(), dtype=torch.float16) for name, array in (arrays | labels).items()
    }
