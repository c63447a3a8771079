"""A digest's time against parsing its documents, and how time and memory grow with their number.

    python -m benchmarks.digest_speed DATA/documents

Times are CPU seconds, with the two sides interleaved. The large collections are the sets' own distinct
sentences. They hold fewer than 20,000, so the rest are those sentences with a third of the words
swapped for others, which leaves near neighbours to be grouped.
"""

import argparse
import random
import resource
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from benchmarks.digest_quality import Event, load_events
from scripts.appraiser.labelled import document_sets
from sentfuse._digest.digester import Digester
from sentfuse._digest.options import DigestOptions
from sentfuse._documents.splitting import body_sentences
from sentfuse._fusion.fuser import Fuser
from sentfuse._text.pipeline import pipeline

_SENTENCES_IN_A_DOCUMENT = 20
_RECORDS_TIMED = 20
_MOST_PARSES = 12


def seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def parse(documents: Sequence[str]) -> None:
    list(pipeline().pipe(documents))


def against_parsing(events: Sequence[Event], digester: Digester, options: DigestOptions) -> str:
    times = [
        (seconds(partial(digester.run, event.documents, options)), seconds(partial(parse, event.documents)))
        for event in events
    ]
    overall = sum(digest for digest, _ in times) / sum(parsing for _, parsing in times)
    slow = sum(digest > _MOST_PARSES * parsing for digest, parsing in times)
    return f"{overall:.2f} times the parse; {slow} of {len(times)} records above {_MOST_PARSES}"


def collection(sentences: Sequence[str], size: int) -> list[str]:
    rng = random.Random(size)
    vocabulary = [word for sentence in sentences for word in sentence.split() if word.isalpha()]

    def varied(sentence: str) -> str:
        first, *middle, last = sentence.split()
        return " ".join(
            [first, *(rng.choice(vocabulary) if rng.random() < 1 / 3 else w for w in middle), last]
        )

    chosen = list(sentences[:size])
    chosen += [varied(sentences[i % len(sentences)]) for i in range(size - len(chosen))]
    step = _SENTENCES_IN_A_DOCUMENT
    return ["\n".join(chosen[first : first + step]) for first in range(0, size, step)]


def report_growth(sentences: Sequence[str], digester: Digester, options: DigestOptions) -> None:
    small, large = (partial(digester.run, collection(sentences, size), options) for size in (2_000, 20_000))
    first, second = seconds(small), seconds(large)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"2,000 sentences {first:.2f} s, 20,000 {second:.2f} s: {second / first:.1f} times")
    print(f"peak memory of the process: {peak:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    digester = Digester(Fuser())
    sets = {name: load_events(folder, name) for name in ("multinews-dev", "allsides-dev", "opinosis")}
    timed = sets | {"notes": [Event(labelled.texts, []) for labelled in document_sets("held-out")]}
    for mode in (DigestOptions(), DigestOptions(mode="union")):
        against_parsing(sets["multinews-dev"][:2], digester, mode)  # Loads the models.
    for name, options in (
        ("multinews-dev", DigestOptions(words=220)),
        ("allsides-dev", DigestOptions(words=80)),
        ("opinosis", DigestOptions(words=25)),
        ("notes", DigestOptions(words=90)),
        ("multinews-dev", DigestOptions(mode="union")),
        ("allsides-dev", DigestOptions(mode="union")),
    ):
        verdict = against_parsing(timed[name][:_RECORDS_TIMED], digester, options)
        print(f"{name}, {options.mode}: {verdict}", flush=True)
    texts = [text for events in sets.values() for event in events for text in event.documents]
    sentences = [" ".join(text[a:b].split()) for text in texts for a, b in body_sentences(text)]
    report_growth([s for s in dict.fromkeys(sentences) if " " in s], digester, DigestOptions(words=220))


if __name__ == "__main__":
    main()
