"""A union without a limit: every distinct fact, once."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

import numpy as np

from sentfuse._digest.claims import Claim
from sentfuse._digest.excerpts import Wording
from sentfuse._digest.judge import Judge
from sentfuse._digest.neighbours import ONE_POINT, Neighbours
from sentfuse._digest.referents import Lean
from sentfuse._digest.scopes import Scopes
from sentfuse._text.sentence import Word
from sentfuse._text.similarity import plain_words, vector

_COMPARED = 2
_PARSED_TOGETHER = 256


class Merger:
    """The fullest wordings are kept first. Each later one goes only if those that are kept entail it."""

    def __init__(self, neighbours: Neighbours, scopes: Scopes, judge: Judge) -> None:
        self._neighbours = neighbours
        self._scopes = scopes
        self._judge = judge
        self._claims: dict[Wording, Claim] = {}
        self._is_kept = np.zeros(len(neighbours.wordings), bool)
        self._said: Counter[str] = Counter()

    def merge(self, wordings: Sequence[Wording]) -> list[Claim]:
        queue = sorted(wordings, key=self._precedence)
        for position, wording in enumerate(queue):
            if position % _PARSED_TOGETHER == 0:
                ahead = queue[position : position + _PARSED_TOGETHER]
                self._judge.parse(other.text for other in ahead if not other.first.is_verbatim)
            self._place(wording)
        claims = sorted(self._claims.values(), key=lambda claim: self._neighbours.rows[claim.wordings[0]])
        for claim in claims:
            # A rival's version is also that of everyone who agrees with it.
            rivals = [w for w in claim.related if self._judge.side(claim.centre.text, w.text).disputed]
            claim.related += (
                w for rival in rivals if rival in self._claims for w in self._claims[rival].wordings
            )
        return claims

    def _precedence(self, wording: Wording) -> tuple[bool, bool, bool, float]:
        passage = wording.first
        is_loose = passage.lean is not Lean.NOTHING
        return passage.is_fragment, not self._scopes.section(passage), is_loose, -sum(passage.terms.values())

    def _place(self, wording: Wording) -> None:
        near: list[Wording] = []
        for kept in islice(self._neighbours.near(wording, self._is_kept), _COMPARED):
            near.append(kept)
            if self._may_replace(kept, wording) and self._judge.side(wording.text, kept.text).is_said:
                self._claims[kept].wordings.append(wording)
                return
        if self._is_said_by(near, wording):
            self._claims[near[0]].wordings.append(wording)
            self._claims[near[1]].related.append(wording)
            return
        claim = Claim([wording])
        for kept in near:
            if self._may_replace(wording, kept) and self._judge.side(kept.text, wording.text).is_said:
                claim.wordings += self._claims[kept].wordings
                claim.related += self._claims.pop(kept).related
                self._is_kept[self._neighbours.rows[kept]] = False
                self._said.subtract(kept.first.terms.keys())
            else:
                claim.related.append(kept)
                self._claims[kept].related.append(wording)
        self._claims[wording] = claim
        self._is_kept[self._neighbours.rows[wording]] = True
        self._said.update(wording.first.terms.keys())

    def _may_replace(self, kept: Wording, wording: Wording) -> bool:
        """A name or a number must stay somewhere, even if "the minister" or "an hour" entails it."""
        ours, theirs = kept.first, wording.first
        if ours.is_verbatim or theirs.is_verbatim or ours.is_fragment > theirs.is_fragment:
            return False
        if self._scopes.section(theirs) and not self._scopes.section(ours):
            return False
        words = self._judge.tree(wording.text).words
        wanted = vector(plain_words(" ".join(word.text for word in words if _is_name_or_number(word))))
        own = wording in self._claims
        stay = all(name in ours.terms or self._said[name] > own for name in wanted)
        return stay and self._neighbours.closeness(kept, wording) >= ONE_POINT

    def _is_said_by(self, near: Sequence[Wording], wording: Wording) -> bool:
        texts = [kept.text for kept in near]
        return (
            len(near) > 1
            and all(self._may_replace(kept, wording) for kept in near)
            and all(self._judge.side(wording.text, text).news < 1 for text in texts)
            and self._judge.cover(wording.text, texts)
            and self._judge.is_said_by(wording.text, texts)
        )


def _is_name_or_number(word: Word) -> bool:
    return (word.pos == "PROPN" and word.text[0].isupper()) or any(map(str.isdigit, word.text))
