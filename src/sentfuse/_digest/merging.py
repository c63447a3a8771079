"""A union without a limit: every distinct fact, once."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.grouping import ClaimGroup, group_passages
from sentfuse._digest.referents import Lean, lean_of
from sentfuse._digest.writing import Citer, Entry, placed_conflicts, request
from sentfuse._fusion.fuser import Fuser
from sentfuse._results.errors import InputError
from sentfuse._results.fusion import Fusion, Span
from sentfuse._text.similarity import plain_words, term, vector

_WORDINGS_FUSED = 4
_LONGEST_ADDITION = 14
"""A union that adds more than this to its longest input is hard to read."""
_WORTH_FUSING = 0.85
"""Above this share of their words, the sentences read better apart."""
_NEAR_COPY = 0.65
_ACRONYM = re.compile(r"\b[A-Z]{2,}\b")
_CAPITALISED = re.compile(r"(?<=[\s\"“(-])[^\W\d_a-z][^\W\d_]+")


def merge(groups: Sequence[ClaimGroup], fuser: Fuser, citer: Citer) -> list[Entry]:
    """Each group's union where it keeps everything and saves words, and otherwise its sentences whole."""
    idle = {p.previous for group in groups for p in group.members if _repeats_its_heading(p)}
    parts = [
        ClaimGroup(group.wordings[first : first + _WORDINGS_FUSED])
        for group in groups
        if not idle.issuperset(group.members)
        for first in range(0, len(group.wordings), _WORDINGS_FUSED)
    ]
    return [
        entry
        for part, fusion in zip(parts, _unions(parts, fuser), strict=True)
        for entry in _entries(part, fusion, fuser, citer)
    ]


def _repeats_its_heading(passage: Excerpt) -> bool:
    return passage.previous is not None and passage.previous.is_heading_within(passage)


def _unions(groups: Sequence[ClaimGroup], fuser: Fuser) -> Iterator[Fusion | None]:
    results = fuser._fuse_each(
        request(group.wordings, "union") for group in groups if len(group.wordings) > 1
    )
    for group in groups:
        result = next(results) if len(group.wordings) > 1 else None
        yield None if isinstance(result, InputError) else result


def _entries(group: ClaimGroup, fusion: Fusion | None, fuser: Fuser, citer: Citer) -> list[Entry]:
    if fusion and _is_usable(fusion, group):
        return [citer.fused(group, fusion)]
    # One loosely related sentence must not keep two near copies apart.
    closer = group_passages(group.members, _NEAR_COPY) if len(group.wordings) > 2 else [group]
    entries = merge(closer, fuser, citer) if len(closer) > 1 else _in_part(group, fuser, citer)
    if fusion:
        shown = {conflict for entry in entries for conflict in entry.sentence.conflicts}
        for conflict in (c for c in placed_conflicts(fusion, group) if c not in shown):
            entry = next((e for e in entries if _holds(e, conflict.spans[0])), entries[0])
            entry.sentence = replace(entry.sentence, conflicts=(*entry.sentence.conflicts, conflict))
    return entries


def _in_part(group: ClaimGroup, fuser: Fuser, citer: Citer) -> list[Entry]:
    """Near copies that will not all fuse: the most of them that will, and then the others."""
    for size in range(len(group.wordings) - 1, 1, -1):
        for chosen in combinations(group.wordings, size):
            part = ClaimGroup(list(chosen))
            (fusion,) = _unions([part], fuser)
            if fusion and _is_usable(fusion, part):
                others = ClaimGroup([copies for copies in group.wordings if copies not in chosen])
                return [citer.fused(part, fusion), *merge([others], fuser, citer)]
    return [citer.whole(ClaimGroup([copies])) for copies in group.wordings]


def _holds(entry: Entry, span: Span) -> bool:
    return any(p.document == span.source and p.start <= span.start < p.end for p in entry.group.members)


def _is_usable(fusion: Fusion, group: ClaimGroup) -> bool:
    inputs = [copies[0] for copies in group.wordings]
    length = len(fusion.text.split())
    longest = max(passage.length for passage in inputs) + (0 if fusion.fallback else _LONGEST_ADDITION)
    if not 0 < length <= min(longest, _WORTH_FUSING * sum(passage.length for passage in inputs)):
        return False
    if lean_of(fusion.text) not in (Lean.NOTHING, group.centre.lean):
        return False
    # "12 or 14 were hurt" is one disputed fact, but with more in dispute these may be two facts.
    if len(fusion.conflicts) > 1 or any(c.kind not in ("number", "date") for c in fusion.conflicts):
        return False
    if any(vector(plain_words(inputs[span.source].text[span.start : span.end])) for span in fusion.omitted):
        return False
    acronyms = {word for p in inputs if not p.text.isupper() for word in _ACRONYM.findall(p.text)}
    if not acronyms <= set(_ACRONYM.findall(fusion.text)):
        return False
    said = {term(word)[0] for word in plain_words(fusion.text)}
    return all(_names_and_numbers(passage) <= said for passage in inputs)


def _names_and_numbers(passage: Excerpt) -> set[str]:
    capitalised = [] if passage.text.isupper() else _CAPITALISED.findall(passage.text)
    return set(vector(plain_words(" ".join(capitalised)))) | passage.numbers
