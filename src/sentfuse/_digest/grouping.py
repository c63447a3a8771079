"""Gathering the sentences that state the same thing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from sentfuse._digest.chunk_edges import with_cut_copies
from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.referents import Lean
from sentfuse._documents.blocks import Kind
from sentfuse._text.similarity import cosine, similar_pairs

SAME_POINT = 0.38
_SAME_POINT_IN_ONE_DOCUMENT = 0.55
_LOOSEST_MEMBER = 0.8
"""The share of the threshold that members of a group must reach with each other, on average."""
_MEMBERS_COMPARED = 6


@dataclass(slots=True, eq=False)
class ClaimGroup:
    """`wordings` holds the copies of each distinct sentence, the most central first."""

    wordings: list[list[Excerpt]]

    @property
    def centre(self) -> Excerpt:
        return self.wordings[0][0]

    @property
    def members(self) -> list[Excerpt]:
        return [passage for copies in self.wordings for passage in copies]

    def led_by(self, passage: Excerpt) -> "ClaimGroup":
        """The same group around another centre, with the closest wordings next."""
        own = next(copies for copies in self.wordings if passage in copies)
        others = [copies for copies in self.wordings if copies is not own]
        others.sort(key=lambda copies: (copies[0].is_fragment, -cosine(passage.terms, copies[0].terms)))
        return ClaimGroup([[passage, *(copy for copy in own if copy is not passage)], *others])


def group_passages(passages: Sequence[Excerpt], threshold: float = SAME_POINT) -> list[ClaimGroup]:
    """Average-link clustering over near neighbours. Groups come in the order of their first sentences."""
    wordings = with_cut_copies(_copies(passages))
    terms = [copies[0].terms for copies in wordings]
    clusters = {i: [i] for i in range(len(wordings))}
    home = list(clusters)
    for similarity, i, j in similar_pairs(terms, threshold):
        small, large = sorted((home[i], home[j]), key=lambda name: len(clusters[name]))
        if small == large or not _may_pair(wordings[i], wordings[j], similarity):
            continue
        links = [
            cosine(terms[a], terms[b])
            for a in clusters[small][:_MEMBERS_COMPARED]
            for b in clusters[large][:_MEMBERS_COMPARED]
        ]
        if sum(links) >= _LOOSEST_MEMBER * threshold * len(links):
            for moved in clusters[small]:
                home[moved] = large
            clusters[large] += clusters.pop(small)
    return [_group([wordings[i] for i in sorted(cluster)]) for cluster in sorted(clusters.values(), key=min)]


def _copies(passages: Sequence[Excerpt]) -> list[list[Excerpt]]:
    """ "He resigned" is the same sentence twice only after the same sentence."""
    copies: dict[tuple[object, ...], list[Excerpt]] = {}
    for passage in passages:
        context = passage.previous.words if passage.lean is not Lean.NOTHING and passage.previous else ()
        signs = tuple(char for char in passage.text if char in "$£€¥₹<>+−?")
        key = (
            (passage.text, passage.setting)
            if passage.is_verbatim
            else (tuple(passage.words), signs, tuple(context))
        )
        # A list may have one step twice.
        step = passage.start - passage.whole[0] if passage.kind is Kind.STEP and passage.whole else None
        copies.setdefault((*key, step), []).append(passage)
    return list(copies.values())


def _may_pair(first: list[Excerpt], second: list[Excerpt], similarity: float) -> bool:
    a, b = first[0], second[0]
    if a.is_verbatim or b.is_verbatim or a.kind is b.kind is Kind.HEADING:
        return False
    if len(a.terms.keys() & b.terms.keys()) < 2:
        return False
    if Lean.NOTHING not in (a.lean, b.lean) and not _same_context(a, b):
        return False
    # A writer seldom says one thing twice, so two sentences of one document need more in common.
    one_writer = a.document == b.document and first[-1].document == second[-1].document
    if not one_writer:
        return True
    return similarity >= _SAME_POINT_IN_ONE_DOCUMENT and not (a.numbers - b.numbers and b.numbers - a.numbers)


def _same_context(a: Excerpt, b: Excerpt) -> bool:
    return not (a.previous and b.previous) or cosine(a.previous.terms, b.previous.terms) >= SAME_POINT / 2


def _group(wordings: list[list[Excerpt]]) -> ClaimGroup:
    if len(wordings) > 1:
        centroid: Counter[str] = Counter()
        for copies in wordings:
            for name in copies[0].terms:
                centroid[name] += len(copies)

        def merit(copies: list[Excerpt]) -> tuple[bool, bool, float]:
            passage = copies[0]
            shared = sum(weight * (centroid[name] - 1) for name, weight in passage.terms.items())
            closeness = shared / sum(passage.terms.values()) ** 0.5
            return not passage.is_fragment, passage.lean is Lean.NOTHING, closeness

        wordings.sort(key=merit, reverse=True)
        # A heading that adds no word to the central sentence is only another copy of it.
        for copies in wordings[1:]:
            if copies[0].is_heading_within(wordings[0][0]):
                wordings[0] += copies
                copies.clear()
    return ClaimGroup([copies for copies in wordings if copies])
