"""Digests of the held-out labelled sets: the main facts that they tell, and the faults that they have.

python -m benchmarks.digest_notes
"""

from collections.abc import Iterator
from statistics import mean

import sentfuse
from scripts.appraiser.labelled import DocumentSet, Label, document_sets

_WORDS = 90


def told_labels(labelled: DocumentSet) -> Iterator[tuple[Label, bool]]:
    """Those of the digest's sentences in turn, each with whether it is shown under a heading."""
    for sentence in sentfuse.digest(labelled.texts, words=_WORDS).sentences:
        if sentence.kind == "heading":
            continue
        span = sentence.inputs[0]
        yield from (
            (label, bool(sentence.headings)) for label in labelled.within(span.source, span.start, span.end)
        )


def measures(labelled: DocumentSet) -> dict[str, float]:
    main = {fact for labels in labelled.labels for label in labels for fact in label.facts if fact.isupper()}
    earlier: list[Label] = []
    dangles = repeats = False
    for label, has_a_heading in told_labels(labelled):
        dangles |= label.leans(has_a_heading=has_a_heading) and not any(e.prepares(label) for e in earlier)
        repeats |= any(label.facts & other.facts for other in earlier)
        earlier.append(label)
    return {
        "main facts told": len(main & {fact for label in earlier for fact in label.facts}) / len(main),
        "opens with the subject": any(label.opens for label in earlier[:1]),
        "has a dangling reference": dangles,
        "tells a point twice": repeats,
        "has junk": any(label.worth == 0 for label in earlier),
    }


def main() -> None:
    rows = list(map(measures, document_sets("held-out")))
    print(f"{len(rows)} sets")
    for name in rows[0]:
        print(f"{name:26}{mean(row[name] for row in rows):5.0%}")


if __name__ == "__main__":
    main()
