"""Saying a chosen group in the words that are left."""

from dataclasses import replace

from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.grouping import ClaimGroup
from sentfuse._digest.ranking import Salience
from sentfuse._digest.referents import Lean, lean_of
from sentfuse._digest.writing import Citer, Entry, placed_conflicts, request
from sentfuse._fusion.engine import Request
from sentfuse._fusion.fuser import Fuser
from sentfuse._results.errors import InputError
from sentfuse._results.fusion import Fusion, Mode
from sentfuse._text.similarity import cosine, plain_words, term, vector

_WORDINGS_FUSED = 5
_SHORTENINGS = 1
"""Cutting a sentence costs a fusion, so only the best one that is too long gets the chance."""
_SHORTENINGS_AT_ANY_COST = 4
_SHORTEST_CUT = 0.7
_LEAST_LENGTH = 0.8
"""Left free, an intersection is so bare that it loses what a reader of the digest needs."""
_PRICE_OF_A_WORD = 0.7
"""What a word that a fusion saves is worth elsewhere, as a share of its worth in the central sentence."""
_COST_OF_TAKING_SIDES = 0.25
"""The share of its worth that a sentence gives up to leave out a detail that is in dispute."""
_SLIGHT_CUT = 3
_LONGEST_ADDITION = 10
_NEAR_COPY = 0.8


class Fitter:
    """With no fuser, each group is told by its central sentence."""

    def __init__(self, fuser: Fuser | None, citer: Citer, ranking: Salience, mode: Mode) -> None:
        self._fuser = fuser
        self._citer = citer
        self._ranking = ranking
        self._mode = mode
        self._shortenings = _SHORTENINGS if fuser else 0
        self._desperate = False

    def cut_at_any_cost(self) -> None:
        """For a limit below the length of every sentence."""
        self._shortenings = _SHORTENINGS_AT_ANY_COST if self._fuser else 0
        self._desperate = True

    def may_fit(self, passage: Excerpt, room: int) -> bool:
        if passage.length <= room:
            return True
        return (
            not passage.is_verbatim
            and self._shortenings > 0
            and (self._desperate or _SHORTEST_CUT * passage.length <= room)
        )

    def tell(self, group: ClaimGroup, room: int) -> Entry | None:
        """The fusion, or the central sentence where the fusion loses its point, or None if neither fits."""
        fits = group.centre.length <= room
        self._shortenings -= not fits
        fusion = self._fuse(self._request(group, room)) if len(group.wordings) > 1 or not fits else None
        if fusion and _is_sound(fusion, group, room) and (self._desperate or self._pays(fusion, group)):
            return self._citer.fused(group, fusion)
        entry = self._citer.whole(group, placed_conflicts(fusion, group) if fusion else ())
        return entry if entry.length <= room else None

    def fill_out(self, entry: Entry, spare: int) -> Entry:
        """Spend words that no further sentence wanted on the details that the group has to offer.

        The central sentence takes in a detail from its closest neighbour where it can. A cut stays if it
        steered round a disagreement, or won a citation and is more than slight.
        """
        group, room = entry.group, entry.length + spare
        if entry.sentence.conflicts or group.centre.length > room:
            return entry
        choices = [self._with_a_detail(group, room), self._citer.whole(group)]
        is_slight_cut = group.centre.length - entry.length <= _SLIGHT_CUT
        cited = 0 if is_slight_cut else len(entry.sentence.documents)
        return next(
            (
                choice
                for choice in choices
                if choice and entry.length < choice.length <= room and len(choice.sentence.documents) >= cited
            ),
            entry,
        )

    def _with_a_detail(self, group: ClaimGroup, room: int) -> Entry | None:
        longest = min(room, group.centre.length + _LONGEST_ADDITION)
        if len(group.wordings) < 2 or group.wordings[1][0].is_fragment or longest == group.centre.length:
            return None
        own, other = (copies[0].terms for copies in group.wordings[:2])
        # Near copies that each have words of their own are two versions of a detail, not two details.
        if other.keys() <= own.keys() or (cosine(own, other) > _NEAR_COPY and not own.keys() <= other.keys()):
            return None
        fusion = self._fuse(request(group.wordings[:2], "union"))
        if not (fusion and _is_sound(fusion, group, longest) and _only_adds_to_centre(fusion, group.centre)):
            return None
        return Entry(group, replace(self._citer.fused(group, fusion).sentence, mode="union"))

    def _request(self, group: ClaimGroup, room: int) -> Request:
        # A heading would lend the fusion its grammar.
        wordings = [
            c for c in group.wordings[:_WORDINGS_FUSED] if c[0].is_fragment <= group.centre.is_fragment
        ]
        lengths = [copies[0].length for copies in wordings]
        if self._mode == "union":
            # A union that is cut to fit reads worse than the central sentence.
            return request(wordings, "union", room if lengths[0] > room else None)
        least = None if self._desperate else int(_LEAST_LENGTH * min(room, *lengths))
        return request(wordings, "intersection", room if max(lengths) >= room else None, least or None)

    def _fuse(self, asked: Request) -> Fusion | None:
        (result,) = self._fuser._fuse_each([asked]) if self._fuser else [None]
        return None if isinstance(result, InputError) else result

    def _pays(self, fusion: Fusion, group: ClaimGroup) -> bool:
        centre = group.centre
        if len(group.wordings) == 1 and not _cuts_only_at_marks(fusion):
            return False
        sources = [copies[0] for copies in group.wordings[:_WORDINGS_FUSED]]
        whole = self._ranking.worth(centre.words, sources)
        saved = _PRICE_OF_A_WORD * whole * (1 - len(fusion.text.split()) / centre.length)
        fused = self._ranking.worth(plain_words(fusion.text), sources)
        needed = whole * (1 - _COST_OF_TAKING_SIDES * bool(fusion.conflicts))
        return not fusion.fallback and fused + saved >= needed - 1e-9


def _is_sound(fusion: Fusion, group: ClaimGroup, room: int) -> bool:
    if lean_of(fusion.text) not in (Lean.NOTHING, group.centre.lean):
        return False
    says_twice = _repeated_words(fusion.text) > max(map(_repeated_words, fusion.sentences))
    return 0 < len(fusion.text.split()) <= room and not says_twice


def _cuts_only_at_marks(fusion: Fusion) -> bool:
    """With no second sentence to show what can go, only parts that the writer set off are safe to cut."""
    text = fusion.sentences[0]
    edges = [(text[: span.start].rstrip()[-1:], text[span.end :].lstrip()[:1]) for span in fusion.omitted]
    return all(before in ",;(—–-" and after in ",;.)—–-" for before, after in edges)


def _only_adds_to_centre(fusion: Fusion, centre: Excerpt) -> bool:
    """Whether the union keeps the central sentence's frame and all its content, and adds to it."""
    sources = [token.source for token in fusion.tokens if token.text.isalnum()]
    keeps_frame = sources.count(0) >= _SHORTEST_CUT * len(sources) and 1 in sources
    keeps_content = centre.terms.keys() < vector(plain_words(fusion.text)).keys()
    return keeps_frame and keeps_content and not fusion.fallback and not fusion.conflicts


def _repeated_words(text: str) -> int:
    content = [name for name, weight in map(term, plain_words(text)) if weight]
    return len(content) - len(set(content))
