"""Whether documents are notes, and which of their passages a digest is composed from."""

from collections.abc import Sequence

from sentfuse._digest.appraiser.reading import MOST_READ
from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.neighbours import Neighbours
from sentfuse._digest.ranking import Salience

_COPIES = 3


def are_notes(
    documents: Sequence[Sequence[Excerpt]], appraised: Sequence[Excerpt], ranking: Salience
) -> bool:
    """Most documents are in short sentences, and of a kind that the appraiser can read."""
    notes = {passage.document for passage in appraised if not passage.is_fragment} - ranking.reports
    return 2 * len(notes) > sum(map(bool, documents))


def shortlist(passages: Sequence[Excerpt], ranking: Salience, neighbours: Neighbours) -> list[Excerpt]:
    """Of too many to read together, those that the others echo most, each with its context."""
    if len(passages) <= MOST_READ:
        return list(passages)
    claims = (p for p in passages if p in neighbours.home[p].copies[:_COPIES] and not p.is_fragment)
    kept: set[Excerpt | None] = set()
    for passage in sorted(claims, key=ranking.merit, reverse=True):
        if len(wider := kept.union([passage, passage.previous], passage.above)) > MOST_READ:
            break
        kept = wider
    return [passage for passage in passages if passage in kept]
