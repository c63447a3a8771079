"""Cuts outputs and inputs into the pieces that the templates wrap.

Offsets count code points and a browser counts UTF-16 units, so all slicing happens here. The script only
matches keys.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from sentfuse._results.digest import Digest, DigestSentence
from sentfuse._results.fusion import Alternative, Fusion, Span, Token


@dataclass(frozen=True, slots=True)
class Run:
    """Neighbouring tokens from one input, or of glue, each with the space before it."""

    source: int | None
    space: str
    tokens: list[tuple[str, Token]]


@dataclass(frozen=True, slots=True)
class Segment:
    """A stretch of an input. `roles` say how it looks, and `keys` name the spans that it is part of."""

    text: str
    roles: list[str]
    keys: list[str]


def key(span: Span | Token) -> str:
    return f"{span.source}:{span.start}-{span.end}"


def runs_of(sentence: Fusion | Alternative) -> list[Run]:
    runs: list[Run] = []
    position = 0
    for token in sentence.tokens:
        start = sentence.text.index(token.text, position)
        space, position = sentence.text[position:start], start + len(token.text)
        if runs and runs[-1].source == token.source:
            runs[-1].tokens.append((space, token))
        else:
            runs.append(Run(token.source, space, [("", token)]))
    return runs


def first_citations(digest: Digest) -> list[Span]:
    """The first sentence that the digest cites from each document."""
    first = {
        span.source: span
        for sentence in reversed(digest.sentences)
        for span in sentence.inputs
        if span.source in sentence.documents
    }
    return [first[source] for source in sorted(first)]


def cut_sources(texts: Sequence[str], fusions: Sequence[Fusion]) -> list[list[Segment]]:
    marks: list[list[tuple[Span, str | None]]] = [[] for _ in texts]
    for fusion in fusions:
        for span, role in _marks(fusion, texts):
            marks[span.source].append((span, role))
    return [list(_segments(text, marked)) for text, marked in zip(texts, marks, strict=True)]


def _marks(fusion: Fusion, texts: Sequence[str]) -> Iterator[tuple[Span, str | None]]:
    used = _spans(fusion.tokens)
    yield from ((span, "used") for span in used)
    for left, right in pairwise(used):
        if left.source == right.source and texts[left.source][left.end : right.start].isspace():
            yield Span(left.source, left.end, right.start), "used"
    yield from ((span, "omitted") for span in fusion.omitted)
    yield from ((span, "conflict") for conflict in fusion.conflicts for span in conflict.spans)
    yield from ((span, None) for other in fusion.alternatives for span in _spans(other.tokens))
    if isinstance(fusion, DigestSentence):
        yield from ((span, "cited") for span in fusion.inputs)
        yield from ((span, None) for stance in fusion.stances for span in stance.spans)


def _spans(tokens: Sequence[Token]) -> list[Span]:
    return [
        Span(token.source, token.start, token.end)
        for token in tokens
        if token.source is not None and token.start is not None and token.end is not None
    ]


def _segments(text: str, marks: Sequence[tuple[Span, str | None]]) -> Iterator[Segment]:
    opening = defaultdict(list)
    for mark in marks:
        opening[mark[0].start].append(mark)
    active: list[tuple[Span, str | None]] = []
    for start, end in pairwise(sorted({0, len(text), *opening, *(span.end for span, _ in marks)})):
        active = [mark for mark in active + opening[start] if mark[0].end > start]
        roles = {role for _, role in active if role}
        if "used" in roles:  # One sentence of a digest may use what another left out.
            roles.discard("omitted")
        yield Segment(text[start:end], sorted(roles), sorted({key(span) for span, _ in active}))
