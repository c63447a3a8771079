"""Whether digests flag disagreements, answer reworded questions and merge overlapping passages.

    python -m benchmarks.digest_claims [--part dev] [--show]

The sets in `digest_sets/` are model-written. Thresholds were chosen on the `dev` part of each. The
disagreements missed in `held-out` were then studied, so `fresh` has new ones.
semhash, from the `benchmarks` extra, gets the same sentences and the same embeddings as sentfuse.
"""

import argparse
import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import sentfuse
from sentfuse._compare.embeddings import embed
from sentfuse._documents.passages import passages_of

_SETS = Path(__file__).parent / "digest_sets"
_PARTS = ("dev", "held-out", "fresh")
_ANSWER_WORDS = 60
_SEMHASH_THRESHOLDS = (0.9, 0.8, 0.7)

Record = dict[str, Any]


def load(name: str, part: str) -> list[Record]:
    records = map(json.loads, (_SETS / f"{name}.jsonl").read_bytes().splitlines())
    return [record for record in records if record["part"] == part]


def is_flagged(digest: sentfuse.Digest, pair: Sequence[str], conflict: sentfuse.Conflict) -> bool:
    starts = [digest.documents[number].text.index(sentence) for number, sentence in enumerate(pair)]
    return all(
        any(
            span.source == number and start <= span.start < start + len(pair[number])
            for span in conflict.spans
        )
        for number, start in enumerate(starts)
    )


def report_disagreements(topics: Sequence[Record], show: bool, **options: Any) -> None:
    missed: list[object] = []
    false: list[object] = []
    for topic in topics:
        digest = sentfuse.digest(topic["documents"], **options)
        conflicts = [conflict for sentence in digest.sentences for conflict in sentence.conflicts]
        planted = topic["disagreements"]
        missed += (pair for pair in planted if not any(is_flagged(digest, pair, c) for c in conflicts))
        false += (
            [topic["documents"][span.source][span.start : span.end] for span in conflict.spans]
            for conflict in conflicts
            if not any(is_flagged(digest, pair, conflict) for pair in planted)
        )
    total = sum(len(topic["disagreements"]) for topic in topics)
    print(f"  disagreements, {options}: {total - len(missed)} of {total} flagged, and {len(false)} others")
    listed([*missed, *false], show)


def report_questions(topics: Sequence[Record], show: bool) -> None:
    """Each question is put to the documents of all the topics together."""
    documents = [text for topic in topics for text in topic["documents"]]
    questions = [question for topic in topics for question in topic["questions"]]
    digests = [sentfuse.digest(documents, query=q["query"], words=_ANSWER_WORDS) for q in questions]
    missed = [(q, d.text) for q, d in zip(questions, digests, strict=True) if q["answer"] not in d.text]
    first = sum(q["answer"] in d.sentences[0].text for q, d in zip(questions, digests, strict=True))
    print(f"  questions: {len(questions) - len(missed)} of {len(questions)} answered, {first} of them first")
    listed(missed, show)


def without_copies(record: Record) -> list[str]:
    return list(dict.fromkeys(p.text for text in record["documents"] for p in passages_of(text)))


class _Embeddings:
    def encode(self, inputs: Sequence[str], **_: Any) -> Any:
        return embed(inputs)


def by_semhash(record: Record, threshold: float) -> str:
    from semhash import SemHash

    index = SemHash.from_records(records=without_copies(record), model=_Embeddings())
    return " ".join(map(str, index.self_deduplicate(threshold=threshold).selected))


def report_union(name: str, sets: Sequence[Record], texts: Sequence[str], show: bool) -> None:
    before = sum(len(sentence.split()) for record in sets for sentence in without_copies(record))
    saved = 1 - sum(len(text.split()) for text in texts) / before
    facts = [(fact, text) for record, text in zip(sets, texts, strict=True) for fact in record["facts"]]
    lost = [(fact, text) for fact, text in facts if not re.search(fact, text, re.IGNORECASE)]
    print(
        f"  {name}: {saved:.1%} fewer words than without exact copies, {len(lost)} of {len(facts)} facts lost"
    )
    listed(lost, show)


def listed(failures: Iterable[object], show: bool) -> None:
    for failure in failures if show else ():
        print(f"      {failure}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--part", choices=_PARTS)
    parser.add_argument("--show", action="store_true", help="list the failures")
    arguments = parser.parse_args()
    for part in [arguments.part] if arguments.part else _PARTS:
        print(part)
        topics, sets = load("topics", part), load("overlaps", part)
        report_disagreements(topics, arguments.show, mode="union")
        report_disagreements(topics, arguments.show, words=100)
        if not sets:
            continue
        report_questions(topics, arguments.show)
        unions = [sentfuse.digest(record["documents"], mode="union").text for record in sets]
        report_union("union", sets, unions, arguments.show)
        for threshold in _SEMHASH_THRESHOLDS:
            report_union(
                f"semhash at {threshold}", sets, [by_semhash(r, threshold) for r in sets], show=False
            )


if __name__ == "__main__":
    main()
