"""Showing each sentence under its headings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from sentfuse._digest.claims import Claim
from sentfuse._digest.excerpts import Excerpt, Wording
from sentfuse._digest.figures import amounts_in
from sentfuse._digest.labels import field_name
from sentfuse._digest.neighbours import Neighbours
from sentfuse._digest.scopes import Scopes, Section
from sentfuse._digest.stances import span_of
from sentfuse._digest.writing import Citer, Entry
from sentfuse._documents.blocks import Kind
from sentfuse._text.similarity import plain_words

_COMPARED = 4


def by_section(entries: Sequence[Entry], scopes: Scopes, *, loose_first: bool) -> list[Entry]:
    """Each section's entries together, and before its subsections, so that a heading is said once.

    With `loose_first`, entries without a heading come before all sections. Otherwise they keep their turn.
    """
    firsts: dict[Section, int] = {}

    def place(turn: int, passage: Excerpt) -> list[tuple[bool, int]]:
        section, headings = scopes.section(passage), scopes.headings(passage)
        steps = [
            (
                heading.kind is Kind.HEADING and (loose_first or depth > 1),
                firsts.setdefault(section[:depth], turn),
            )
            for depth, heading in enumerate(headings, 1)
        ]
        return [*steps, (False, turn)]

    places = {entry: place(turn, entry.claim.centre) for turn, entry in enumerate(entries)}
    return sorted(entries, key=places.__getitem__)


def with_headings(
    entries: Sequence[Entry], scopes: Scopes, neighbours: Neighbours, citer: Citer
) -> Iterator[Entry]:
    shown: list[Excerpt] = []
    for entry in entries:
        for depth, heading in enumerate(headings := scopes.headings(entry.claim.centre)):
            if depth >= len(shown) or shown[depth].words != heading.words:
                del shown[depth:]
                copies = dict.fromkeys([heading, *neighbours.home[heading].copies])
                claim = Claim([Wording(list(copies))], _bearing_on(heading, neighbours))
                yield _under(citer.whole(claim), shown)
                shown.append(heading)
        del shown[len(headings) :]
        yield _under(entry, shown)


def _bearing_on(heading: Excerpt, neighbours: Neighbours) -> list[Wording]:
    """ "Team: $12 a month" is a claim too, which another document's figure for that name may dispute."""
    name = set(plain_words(field_name(heading.text)))
    if not name or not amounts_in(heading.text):
        return []
    near = neighbours.near(neighbours.home[heading])
    return list(islice((w for w in near if name.issubset(w.first.words) and amounts_in(w.text)), _COMPARED))


def _under(entry: Entry, headings: Sequence[Excerpt]) -> Entry:
    return Entry(entry.claim, replace(entry.sentence, headings=tuple(map(span_of, headings))))
