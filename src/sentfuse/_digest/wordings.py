"""Gathering the copies of each passage, so that each wording is compared only once."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

from sentfuse._digest.chunk_edges import with_cut_copies
from sentfuse._digest.excerpts import Excerpt, Wording
from sentfuse._digest.referents import Lean
from sentfuse._digest.scopes import Scopes, Section
from sentfuse._documents.blocks import Kind

_SECTIONS_COMPARED = 20


def wordings_of(passages: Sequence[Excerpt], scopes: Scopes) -> list[Wording]:
    """In the order of their first copies. A copy with a heading leads those that have none."""
    copies: defaultdict[tuple[object, ...], dict[Section, list[Excerpt]]] = defaultdict(dict)
    for passage in passages:
        sections = copies[_key(passage)]
        near = (c for c in islice(sections.values(), _SECTIONS_COMPARED) if not scopes.differ(c[0], passage))
        section = scopes.section(passage)
        found = sections.get(section) or next(near, None) or sections.setdefault(section, [])
        found.insert(0 if section and found and not scopes.section(found[0]) else len(found), passage)
    wordings = [found for sections in copies.values() for found in sections.values()]
    wordings.sort(key=lambda found: min((passage.document, passage.start) for passage in found))
    return [Wording(found) for found in with_cut_copies(wordings)]


def _key(passage: Excerpt) -> tuple[object, ...]:
    # "He resigned" is the same sentence twice only after the same sentence.
    context = passage.previous.spelling if passage.lean is not Lean.NOTHING and passage.previous else ""
    # A list may have one step twice.
    step = passage.start - passage.whole[0] if passage.kind is Kind.STEP and passage.whole else None
    return passage.spelling, passage.setting, context, step
