"""From a claim to a cited sentence whose offsets index the documents."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from sentfuse._digest.claims import Claim
from sentfuse._digest.excerpts import Excerpt, Wording
from sentfuse._digest.judge import Judge
from sentfuse._digest.options import DigestOptions
from sentfuse._digest.stances import Testimony, span_of, testimony_on
from sentfuse._digest.verbatim import as_written
from sentfuse._results.digest import DigestSentence
from sentfuse._results.fusion import Fusion, Span, Token


@dataclass(slots=True, eq=False)
class Entry:
    """A sentence of the digest, and the claim that it makes."""

    claim: Claim
    sentence: DigestSentence

    @property
    def length(self) -> int:
        return len(self.sentence.text.split())


class Citer:
    def __init__(self, texts: tuple[str, ...], options: DigestOptions, judge: Judge) -> None:
        self.texts = texts
        self._mode = options.mode
        # What one sentence of a merge leaves out, another says.
        self._may_omit = options.limit is not None
        self._judge = judge

    def whole(self, claim: Claim) -> Entry:
        """The claim's central sentence as it was written."""
        text, tokens = as_written(claim.centre, self.texts[claim.centre.document])
        found = testimony_on(claim.centre.text, claim, self._judge, is_centres=True)
        places = [token.start or 0 for token in tokens]
        fusion = Fusion(text=text, mode=self._mode, tokens=tokens)
        return self._entry(claim, fusion, claim.centre.text, found, places)

    def alone(self, passage: Excerpt) -> Entry:
        return self.whole(Claim([Wording([passage])]))

    def fused(self, claim: Claim, fusion: Fusion) -> Entry:
        """`fusion` is of the claim's first wordings, in their order."""
        is_centres = {token.source for token in fusion.tokens} <= {0, None}
        found = testimony_on(fusion.text, claim, self._judge, is_centres=is_centres)
        return self._entry(claim, fusion, fusion.text, found, list(_places(fusion)))

    def stitched(self, claim: Claim, fusion: Fusion) -> Entry:
        """Each wording is a part of the sentence, and none has all of it."""
        found = Testimony()
        found.passages["says_part"] += claim.members
        entry = self._entry(claim, fusion, "", found, [0] * len(fusion.tokens))
        documents = tuple(sorted({passage.document for passage in claim.members}))
        return Entry(claim, replace(entry.sentence, documents=documents))

    def _entry(
        self, claim: Claim, fusion: Fusion, judged: str, found: Testimony, places: Sequence[int]
    ) -> Entry:
        """`places` are the offsets of the fusion's tokens in the text that was judged."""
        cited = found.cited
        tokens = tuple(
            _placed(token, claim, [*cited, *_having(found, place)])
            for token, place in zip(fusion.tokens, places, strict=True)
        )
        unsaid = (
            span_of(wording.first, part)
            for wording in claim.wordings
            if self._may_omit and judged != wording.text
            for part in self._judge.side(wording.text, judged).unsaid
        )
        sentence = DigestSentence(
            text=fusion.text,
            mode=self._mode,
            tokens=tokens,
            score=fusion.score,
            bound=fusion.bound,
            optimal=fusion.optimal,
            fallback=fusion.fallback,
            omitted=tuple(unsaid),
            conflicts=found.conflicts,
            notes=fusion.notes,
            sentences=self.texts,
            kind=claim.centre.kind.value,
            documents=cited,
            inputs=tuple(map(span_of, dict.fromkeys([*claim.members, *found.passages["says"]]))),
            stances=found.stances,
        )
        return Entry(claim, sentence)


def _places(fusion: Fusion) -> Iterator[int]:
    end = 0
    for token in fusion.tokens:
        yield (start := fusion.text.index(token.text, end))
        end = start + len(token.text)


def _having(found: Testimony, place: int) -> Iterator[int]:
    return (n for n, lacking in found.lacking.items() if not any(a <= place < b for a, b in lacking))


def _placed(token: Token, claim: Claim, support: Sequence[int]) -> Token:
    if token.source is None or token.start is None or token.end is None:
        return token
    span: Span = span_of(claim.wordings[token.source].first, (token.start, token.end))
    return Token(token.text, span.source, span.start, span.end, tuple(sorted({span.source, *support})))
