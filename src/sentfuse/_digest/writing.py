"""From a group to a cited sentence whose offsets index the documents."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.grouping import ClaimGroup
from sentfuse._digest.verbatim import as_written, words_and_marks
from sentfuse._fusion.engine import Request
from sentfuse._models.options import Options
from sentfuse._results.digest import DigestSentence
from sentfuse._results.fusion import Conflict, Fusion, Mode, Span, Token
from sentfuse._text.similarity import plain_words, term

_SHARE_THAT_EARNS_A_CITATION = 0.7
_NEGATIONS = frozenset(["not", "no", "never", "cannot", "without"])


@dataclass(slots=True, eq=False)
class Entry:
    """A sentence of the digest, and the group that it stands for."""

    group: ClaimGroup
    sentence: DigestSentence

    @property
    def length(self) -> int:
        return len(self.sentence.text.split())


def request(
    wordings: Sequence[Sequence[Excerpt]],
    mode: Mode,
    max_words: int | None = None,
    min_words: int | None = None,
) -> Request:
    return Request(
        tuple(copies[0].text for copies in wordings),
        Options(mode=mode, max_words=max_words, min_words=min_words),
    )


class Citer:
    """Turns offsets into a group's sentences into offsets into the documents."""

    def __init__(self, texts: tuple[str, ...], mode: Mode) -> None:
        self.texts = texts
        self._mode = mode

    def whole(self, group: ClaimGroup, conflicts: tuple[Conflict, ...] = ()) -> Entry:
        """The group's central sentence as it was written."""
        text, tokens = as_written(group.centre, self.texts[group.centre.document])
        entry = self.fused(group, Fusion(text=text, mode=self._mode, tokens=tokens))
        omitted = _unsaid(group, set(plain_words(text)))
        return Entry(group, replace(entry.sentence, conflicts=conflicts, omitted=omitted))

    def fused(self, group: ClaimGroup, fusion: Fusion) -> Entry:
        """`fusion` is of the group's first wordings, in their order."""
        holders: defaultdict[str, set[int]] = defaultdict(set)
        for passage in group.members:
            for word in passage.words:
                holders[term(word)[0]].add(passage.document)
        tokens = tuple(_placed_token(token, group, holders) for token in fusion.tokens)
        sentence = DigestSentence(
            text=fusion.text,
            mode=self._mode,
            tokens=tokens,
            score=fusion.score,
            bound=fusion.bound,
            optimal=fusion.optimal,
            fallback=fusion.fallback,
            omitted=tuple(_placed(span, group) for span in fusion.omitted),
            conflicts=placed_conflicts(fusion, group),
            notes=fusion.notes,
            sentences=self.texts,
            kind=group.centre.kind.value,
            documents=_cited(tokens, group),
            inputs=tuple(Span(p.document, p.start, p.end) for p in group.members),
        )
        return Entry(group, sentence)


def placed_conflicts(fusion: Fusion, group: ClaimGroup) -> tuple[Conflict, ...]:
    return tuple(
        Conflict(conflict.kind, tuple(sorted((_placed(span, group) for span in conflict.spans), key=_place)))
        for conflict in fusion.conflicts
    )


def _place(span: Span) -> tuple[int, int]:
    return span.source, span.start


def _placed(span: Span, group: ClaimGroup) -> Span:
    passage = group.wordings[span.source][0]
    return Span(passage.document, passage.start + span.start, passage.start + span.end)


def _placed_token(token: Token, group: ClaimGroup, holders: dict[str, set[int]]) -> Token:
    if token.source is None or token.start is None or token.end is None:
        return token
    span = _placed(Span(token.source, token.start, token.end), group)
    support = {span.source}
    if words := plain_words(token.text):
        support |= set.intersection(*(holders[term(word)[0]] for word in words))
    for source in token.support:
        first, *copies = group.wordings[source]
        support |= {first.document, *(copy.document for copy in copies if copy.words == first.words)}
    return Token(token.text, span.source, span.start, span.end, tuple(sorted(support)))


def _cited(tokens: Sequence[Token], group: ClaimGroup) -> tuple[int, ...]:
    """The documents that gave a word, and those that have nearly all the content and every number."""
    traced = [(token, plain_words(token.text)) for token in tokens if token.source is not None]
    weights: defaultdict[int, float] = defaultdict(float)
    negated = not _NEGATIONS.isdisjoint(word for _, words in traced for word in words)
    agreeing = {p.document for p in group.members if negated != _NEGATIONS.isdisjoint(p.words)}
    total = 0.0
    for token, words in traced:
        weight = sum(term(word)[1] for word in words)
        total += weight
        for document in token.support:
            weights[document] += weight
        if any(term(word)[0][0].isdigit() for word in words):
            agreeing &= set(token.support)
    cited = {document for document in agreeing if weights[document] >= _SHARE_THAT_EARNS_A_CITATION * total}
    return tuple(sorted(cited.union(token.source for token, _ in traced if token.source is not None)))


def _unsaid(group: ClaimGroup, said: set[str]) -> tuple[Span, ...]:
    stems = {term(word)[0] for word in said}
    return tuple(span for copies in group.wordings[1:] for span in _runs_outside(copies[0], stems))


def _runs_outside(passage: Excerpt, stems: set[str]) -> Iterator[Span]:
    run: list[re.Match[str]] = []
    for word in [*words_and_marks(passage.text), None]:
        terms = [term(part) for part in plain_words(word[0])] if word else []
        if word and any(weight and name not in stems for name, weight in terms):
            run.append(word)
        elif run and (word is None or any(weight for _, weight in terms)):
            yield Span(passage.document, passage.start + run[0].start(), passage.start + run[-1].end())
            run = []
