"""ROUGE-2 of digests against LexRank and leading sentences, and what a union saves.

    python -m benchmarks.digest_quality DATA/documents

It needs the `benchmarks` extra. Selection was tuned on the even-numbered records, so the odd ones are
also shown alone. Every system gets the same word limit and takes only whole sentences.
"""

import argparse
import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from statistics import mean, stdev
from typing import Any

from sentfuse._digest.digester import Digester
from sentfuse._digest.options import DigestOptions
from sentfuse._documents.splitting import body_sentences, split_sentences
from sentfuse._evaluation.overlap import rouge
from sentfuse._formats.text import read_text
from sentfuse._fusion.fuser import Fuser
from sentfuse._results.digest import Digest, DigestSentence

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]{2,}")

Splitter = Callable[[str], list[tuple[int, int]]]


@dataclass(frozen=True)
class Event:
    documents: list[str]
    references: list[str]


def load_events(folder: Path, name: str) -> list[Event]:
    file = "opinosis-references.jsonl" if name == "opinosis" else f"{name}.jsonl"
    records = [json.loads(line) for line in (folder / file).read_bytes().splitlines()]
    return [
        Event(
            record.get("documents") or [read_text(folder / name / f"{record['id']}.txt")],
            record["references"],
        )
        for record in records
    ]


def within(sentences: Iterable[str], words: int) -> list[str]:
    """Each sentence in turn that still fits."""
    taken = []
    for sentence in sentences:
        if (length := len(sentence.split())) <= words:
            taken.append(sentence)
            words -= length
    return taken


def leading(documents: Sequence[str], words: int, split: Splitter) -> str:
    rows = zip_longest(*([text[start:end] for start, end in split(text)] for text in documents))
    return " ".join(within((sentence for row in rows for sentence in row if sentence), words))


class _Tokenizer:
    """sumy's own tokenizer needs NLTK's downloaded data, so it gets sentfuse's sentence splitter."""

    language = "english"

    def to_words(self, sentence: str) -> list[str]:
        return re.findall(r"[^\W\d_](?:[^\W\d_]|['-])*", sentence)


def lexrank(documents: Sequence[str], words: int) -> str:
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
    from sumy.nlp.stemmers import Stemmer
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from sumy.utils import get_stop_words

    sentences = [Sentence(text[a:b], _Tokenizer()) for text in documents for a, b in split_sentences(text)]
    summarizer = LexRankSummarizer(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    ranked: list[str] = []

    def keep_ranking(rated: Sequence[Any]) -> Sequence[Any]:
        ranked.extend(str(item.sentence) for item in rated)
        return rated

    summarizer(ObjectDocumentModel([Paragraph(sentences)]), keep_ranking)
    return " ".join(within(ranked, words))


def inputs_used(sentence: DigestSentence) -> int:
    """How many input sentences gave at least one word that is not a mark."""
    words = [token for token in sentence.tokens if any(char.isalnum() for char in token.text)]
    return sum(
        any(word.source == span.source and span.start <= (word.start or 0) < span.end for word in words)
        for span in sentence.inputs
    )


def report_shape(digests: Sequence[Digest]) -> None:
    sentences = [sentence for digest in digests for sentence in digest.sentences]
    print(
        f"  {len(sentences)} sentences: "
        f"{mean(len(s.inputs) > 1 for s in sentences):.0%} stand for several inputs, "
        f"{mean(len(s.documents) > 1 for s in sentences):.0%} cite several documents, "
        f"{mean(inputs_used(s) > 1 for s in sentences):.0%} take words from several inputs"
    )


def compare(events: Sequence[Event], words: int, fuser: Fuser) -> None:
    options = DigestOptions(words=words)
    digests = [Digester(fuser).run(event.documents, options) for event in events]
    outputs = {
        "sentfuse": [digest.text for digest in digests],
        "the same, unfused": [Digester(fuser, fuse=False).run(e.documents, options).text for e in events],
        "LexRank": [lexrank(event.documents, words) for event in events],
        "leads in turn": [leading(event.documents, words, split_sentences) for event in events],
        "leads, no boilerplate": [leading(event.documents, words, body_sentences) for event in events],
    }
    scored = {
        system: [100 * rouge(text, event.references) for text, event in zip(texts, events, strict=True)]
        for system, texts in outputs.items()
    }
    for (system, texts), scores in zip(outputs.items(), scored.values(), strict=True):
        length = mean(len(text.split()) for text in texts)
        print(f"  {system:22} all {mean(scores):5.1f}   odd {mean(scores[1::2]):5.1f}   {length:4.0f} words")
    gains = [ours - lead for ours, lead in zip(scored["sentfuse"], scored["leads in turn"], strict=True)]
    for name, part in (("all", gains), ("odd", gains[1::2])):
        print(
            f"  gain on leads, {name}: {mean(part):.1f}, standard error {stdev(part) / len(part) ** 0.5:.1f}"
        )
    report_shape(digests)


def report_union(events: Sequence[Event], fuser: Fuser) -> None:
    digests = [Digester(fuser).run(event.documents, DigestOptions(mode="union")) for event in events]
    before = sum(len(text.split()) for event in events for text in event.documents)
    after = sum(len(digest.text.split()) for digest in digests)
    print(f"  union without a limit: {before:,} words become {after:,}, {1 - after / before:.1%} saved")
    wanted = [names_and_numbers(event.documents) for event in events]
    kept = [{word.lower() for word in _WORD.findall(digest.text)} for digest in digests]
    lost = sum(len(names - words) for names, words in zip(wanted, kept, strict=True))
    print(f"  {lost} of {sum(map(len, wanted)):,} numbers and capitalised words of the body text are missing")


def names_and_numbers(documents: Sequence[str]) -> set[str]:
    sentences = [text[start:end] for text in documents for start, end in body_sentences(text)]
    words = [word for sentence in sentences for word in _WORD.findall(sentence)[1:]]
    return {word.lower() for word in words if word[0].isdigit() or word[0].isupper()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    fuser = Fuser()
    for name, words in (("multinews-dev", 220), ("allsides-dev", 80), ("opinosis", 25)):
        events = load_events(folder, name)
        print(f"{name}: {len(events)} records at {words} words", flush=True)
        compare(events, words, fuser)
        if name != "opinosis":
            report_union(events, fuser)


if __name__ == "__main__":
    main()
