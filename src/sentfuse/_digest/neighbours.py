"""Which wordings are worth a comparison. Embeddings propose them, and the judge decides."""

from collections.abc import Collection, Iterator, Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from sentfuse._compare.embeddings import embed, unit
from sentfuse._compare.literals import Amount, literals
from sentfuse._compare.reading import Floats
from sentfuse._digest.excerpts import Excerpt, Wording
from sentfuse._digest.referents import Lean
from sentfuse._digest.scopes import Scopes
from sentfuse._documents.blocks import Kind

# Cosines. Short sentences can disagree with few words in common, and long ones about a figure.
ONE_POINT = 0.55
_SHORT_RIVALS, _LONG_FIGURES = 0.25, 0.35
_ONE_WRITER = 0.7
_ONE_SUBJECT, _ONE_REFERENT = 0.4, 0.3
_REACH = 2
_SHORT = 14
_SURROUNDINGS = 4
_CANDIDATES = 200


class Neighbours:
    def __init__(self, wordings: Sequence[Wording], scopes: Scopes, foreign: Collection[int]) -> None:
        """The models read only English, so the `foreign` documents have no neighbours."""
        self.wordings = wordings
        self.home = {passage: wording for wording in wordings for passage in wording.copies}
        self.rows = {wording: row for row, wording in enumerate(wordings)}
        self.vectors = embed([wording.text for wording in wordings])
        self._scopes = scopes
        self._documents = np.array([wording.first.document for wording in wordings])
        self._is_prose = np.array(
            [
                w.first.kind not in (Kind.CODE, Kind.TABLE_ROW) and w.first.document not in foreign
                for w in wordings
            ]
        )

    def closeness(self, one: Wording, other: Wording) -> float:
        return float(self.vectors[self.rows[one]] @ self.vectors[self.rows[other]])

    def vector(self, passage: Excerpt) -> Floats:
        return np.asarray(self.vectors[self.rows[self.home[passage]]])

    def surroundings(self, wording: Wording) -> Floats:
        """What its part of its document is about."""
        row = self.rows[wording]
        rows = slice(max(row - _SURROUNDINGS, 0), row + _SURROUNDINGS + 1)
        return unit(self.vectors[rows][self._documents[rows] == self._documents[row]].sum(axis=0))

    def near(self, wording: Wording, among: NDArray[np.bool_] | None = None) -> Iterator[Wording]:
        """Those that may make its point or dispute it, closest first. `among` has a flag for each row."""
        row = self.rows[wording]
        if not self._is_prose[row]:
            return
        cosines = self.vectors @ self.vectors[row]
        allowed = self._is_prose & (cosines >= _SHORT_RIVALS)
        rows = np.flatnonzero(allowed if among is None else allowed & among)
        for found in rows[np.argsort(-cosines[rows], kind="stable")[:_CANDIDATES]].tolist():
            other = self.wordings[found]
            if found != row and self._may_meet(wording, other, float(cosines[found])):
                yield other

    def _may_meet(self, one: Wording, other: Wording, cosine: float) -> bool:
        a, b = one.first, other.first
        if not one.may_dispute(other):
            # A writer seldom says one thing twice.
            if cosine < _ONE_WRITER or a.is_verbatim or b.is_verbatim:
                return False
        elif cosine < ONE_POINT and not self._may_be_rivals(one, other, cosine):
            return False
        return self._share_referents(a, b) and self._share_referents(b, a) and not self._scopes.differ(a, b)

    def _may_be_rivals(self, one: Wording, other: Wording, cosine: float) -> bool:
        have_like_figures = not _figures(one).isdisjoint(_figures(other))
        if max(one.first.length, other.first.length) > _SHORT:
            is_candidate = have_like_figures and cosine >= _LONG_FIGURES
        else:
            is_candidate = have_like_figures or self._is_closest(one, other) or self._is_closest(other, one)
        return is_candidate and float(self.surroundings(one) @ self.surroundings(other)) >= _ONE_SUBJECT

    def _is_closest(self, wording: Wording, other: Wording) -> bool:
        """Whether no wording of the other's document is closer."""
        rows = np.flatnonzero(self._documents == other.first.document)
        return int(rows[(self.vectors[rows] @ self.vectors[self.rows[wording]]).argmax()]) == self.rows[other]

    def _share_referents(self, one: Excerpt, other: Excerpt) -> bool:
        """ "He resigned" is about whoever the sentence before it names."""
        if one.lean is Lean.NOTHING or one.previous is None:
            return True
        # One pronoun may reach further back. Where both have one, nothing else tells their referents apart.
        reach = _REACH if other.lean is Lean.NOTHING else 1
        theirs = [*[other] * (other.lean is Lean.NOTHING), *_before(other, reach)]
        return any(
            self.closeness(self.home[a], self.home[b]) >= _ONE_REFERENT
            for a, b in product(_before(one, reach), theirs)
        )


def _before(passage: Excerpt, count: int) -> list[Excerpt]:
    return [passage.previous, *_before(passage.previous, count - 1)] if passage.previous and count else []


def _figures(wording: Wording) -> set[str]:
    """What its numbers and dates measure."""
    return {
        literal.value.unit.dimension if isinstance(literal.value, Amount) else literal.kind
        for literal in literals(wording.text)
        if literal.is_firm and literal.kind != "code"
    }
