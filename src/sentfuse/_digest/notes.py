"""Whether documents are notes, and which of their passages a digest is composed from."""

from collections.abc import Sequence

from sentfuse._digest.appraiser.reading import MOST_READ
from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.neighbours import Neighbours
from sentfuse._digest.ranking import Salience


def are_notes(appraised: Sequence[Excerpt], neighbours: Neighbours, ranking: Salience) -> bool:
    """Most documents are in short sentences, and of a kind that the appraiser can read."""
    readable = {copy.document for p in appraised if not p.is_fragment for copy in neighbours.home[p].copies}
    return 2 * len(readable - ranking.reports) > len({passage.document for passage in neighbours.home})


def shortlist(passages: Sequence[Excerpt], ranking: Salience) -> list[Excerpt]:
    """Of too many to read together, those that the others echo most, each with its context."""
    if len(passages) <= MOST_READ:
        return list(passages)
    kept: set[Excerpt | None] = set()
    for passage in sorted((p for p in passages if not p.is_fragment), key=ranking.merit, reverse=True):
        if len(wider := kept.union([passage, passage.previous], passage.above)) > MOST_READ:
            break
        kept = wider
    return [passage for passage in passages if passage in kept]
