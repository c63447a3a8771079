"""Saying a chosen claim in the words that are left."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sentfuse._digest.claims import Claim
from sentfuse._digest.excerpts import Excerpt, Wording
from sentfuse._digest.judge import Judge
from sentfuse._digest.ranking import Salience
from sentfuse._digest.referents import Lean, lean_of
from sentfuse._digest.writing import Citer, Entry
from sentfuse._fusion.engine import Request
from sentfuse._fusion.fuser import Fuser
from sentfuse._models.options import Options
from sentfuse._results.fusion import Fusion, Mode
from sentfuse._text.normalise import plain
from sentfuse._text.similarity import plain_words
from sentfuse._text.tree import Tree

_WORDINGS_FUSED = 3
_FUSIONS, _FUSIONS_AT_ANY_COST = 2, 10
"""A fusion costs as much as a dozen comparisons, so only the first claims that might gain get one."""
_SHORTEST_CUT = 0.7
_MOST_NEWS = 0.25
"""A sentence is cut down to what another says only if that leaves most of it."""
_PRICE_OF_A_WORD = 0.7
"""What a word that a fusion saves is worth elsewhere, as a share of its worth in the central sentence."""
_PRICE_OF_AGREEMENT = 0.15
"""The share of its worth that a sentence may give up, so that more documents say it."""


class Fitter:
    """With no fuser, each claim is told by its central sentence."""

    def __init__(
        self, fuser: Fuser | None, citer: Citer, judge: Judge, ranking: Salience, mode: Mode
    ) -> None:
        self._fuser = fuser
        self._citer = citer
        self._judge = judge
        self._ranking = ranking
        self._mode = mode
        self._fusions = _FUSIONS if fuser else 0
        self._desperate = False

    @contextmanager
    def cutting_at_any_cost(self) -> Iterator[None]:
        """For a limit below the length of the sentences that matter."""
        self._fusions, self._desperate = _FUSIONS_AT_ANY_COST if self._fuser else 0, True
        yield
        self._fusions, self._desperate = 0, False

    def may_fit(self, passage: Excerpt, room: int) -> bool:
        if passage.length <= room:
            return True
        may_be_cut = room > 0 and not passage.is_verbatim and self._fusions > 0
        return may_be_cut and (self._desperate or _SHORTEST_CUT * passage.length <= room)

    def tell(self, claim: Claim, room: int) -> Entry | None:
        """A fusion that more documents say, or the central sentence, or a cut of it. None if nothing fits."""
        whole = self._citer.whole(claim)
        if whole.length > room:
            return self._cut(whole, room)
        shared = self._shared(whole, room) if self._mode == "intersection" and self._fusions else None
        return shared or whole

    def _shared(self, whole: Entry, room: int) -> Entry | None:
        centre, *others = whole.claim.wordings
        partners = [
            other
            for other in others
            if other.first.document not in whole.sentence.documents
            and not other.first.is_fragment
            and self._judge.side(centre.text, other.text).news <= _MOST_NEWS
        ][: _WORDINGS_FUSED - 1]
        if not partners or whole.sentence.conflicts:
            return None
        least = int(_SHORTEST_CUT * whole.length) or None
        fusion = self._fuse([centre, *partners], Options(strict=True, max_words=room, min_words=least))
        if not fusion or fusion.fallback or not self._pays(fusion, [centre, *partners]):
            return None
        if not _keeps_the_subject(fusion, self._judge.tree(centre.text)):
            return None
        claim = Claim(list(dict.fromkeys([centre, *partners, *others])), whole.claim.related)
        entry = self._citer.fused(claim, fusion)
        cited = set(entry.sentence.documents)
        is_said = {token.source for token in entry.sentence.tokens} <= {*cited, None}
        return entry if is_said and cited > set(whole.sentence.documents) else None

    def _cut(self, whole: Entry, room: int) -> Entry | None:
        """The words in dispute stay as long as the claim does."""
        claim, centre = whole.claim, whole.claim.centre
        disputed = tuple(
            centre.text[span.start - centre.start : span.end - centre.start]
            for conflict in whole.sentence.conflicts
            for span in conflict.spans
            if span.source == centre.document and centre.start <= span.start < centre.end
        )
        fusion = self._fuse(claim.wordings[:1], Options(mode=self._mode, max_words=room, keep=disputed))
        if not fusion:
            return None
        is_safe = _cuts_only_at_marks(fusion) and self._pays(fusion, claim.wordings[:1])
        return self._citer.fused(claim, fusion) if is_safe or self._desperate else None

    def _fuse(self, wordings: Sequence[Wording], options: Options) -> Fusion | None:
        self._fusions -= 1
        request = Request(tuple(wording.text for wording in wordings), options)
        (result,) = self._fuser._fuse_each([request]) if self._fuser else [None]
        if not isinstance(result, Fusion) or not result.text:
            return None
        return result if lean_of(result.text) in (Lean.NOTHING, wordings[0].first.lean) else None

    def _pays(self, fusion: Fusion, wordings: Sequence[Wording]) -> bool:
        centre, sources = wordings[0].first, [wording.first for wording in wordings]
        whole = self._ranking.worth(centre.words, sources)
        saved = _PRICE_OF_A_WORD * whole * (1 - len(fusion.text.split()) / centre.length)
        needed = whole * (1 - _PRICE_OF_AGREEMENT * (len(wordings) > 1))
        return self._ranking.worth(plain_words(fusion.text), sources) + saved >= needed - 1e-9


def _keeps_the_subject(fusion: Fusion, centre: Tree) -> bool:
    """ "Two men" must not become "Men", nor "Ana Ruiz, the mayor," a stranger."""
    subject = centre.subject(centre.root)
    parts = [] if subject is None else centre.dependents(subject, ["nummod", "appos"])
    return all(centre.norm(i) in plain(fusion.text).lower() for i in parts)


def _cuts_only_at_marks(fusion: Fusion) -> bool:
    """With no second sentence to show what can go, only parts that the writer set off are safe to cut."""
    text = fusion.sentences[0]
    edges = [(text[: span.start].rstrip()[-1:], text[span.end :].lstrip()[:1]) for span in fusion.omitted]
    return all(before in ",;(—–-" and after in ",;.)—–-" for before, after in edges)
