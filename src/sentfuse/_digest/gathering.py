"""Finding what the documents have to say on a sentence that a digest has chosen."""

from collections import Counter
from collections.abc import Container
from itertools import islice

from sentfuse._digest.appraiser.appraisals import Appraisals
from sentfuse._digest.claims import Claim
from sentfuse._digest.excerpts import Wording
from sentfuse._digest.features import LONG_SENTENCE
from sentfuse._digest.figures import amounts_in
from sentfuse._digest.judge import Judge
from sentfuse._digest.neighbours import ONE_POINT, Neighbours
from sentfuse._digest.referents import Lean
from sentfuse._results.fusion import Mode

_PER_DOCUMENT = 2
# A claim gets one comparison for this many wordings, so that the cost keeps in step with the documents.
_WORDINGS_A_COMPARISON, _FEWEST, _MOST = 8, 4, 100
_REPEAT = 0.3
"""A sentence repeats another if no more than this share of its content is new."""
_RETOLD, _ONE_STORY = 0.4, 0.75
"""From this cosine on, a reader hears one sentence twice even if so much more of it is new."""
_PLAIN = 10
"""Sentences this short leave the comparer little to mistake."""
_ONE_FIGURE = 0.4
"""From this cosine on, another document's short sentence with the same figures retells the point."""


class Gatherer:
    def __init__(
        self, neighbours: Neighbours, judge: Judge, appraisals: Appraisals, mode: Mode, *, keeps_details: bool
    ) -> None:
        self._neighbours = neighbours
        self._judge = judge
        self._appraisals = appraisals
        self._mode = mode
        self._keeps_details = keeps_details
        self._compared = min(max(len(neighbours.wordings) // _WORDINGS_A_COMPARISON, _FEWEST), _MOST)

    def claim(self, wording: Wording, taken: Container[Wording]) -> Claim:
        """It stands for the wordings that repeat it, unless another claim has `taken` them."""
        turns: Counter[int] = Counter()
        ranked = []
        for other in self._neighbours.near(wording):
            turns[other.first.document] += 1
            # Every other document's closest sentence comes first.
            turn = turns[other.first.document] + (other.first.document == wording.first.document)
            ranked += [(turn, other)] * (turn <= _PER_DOCUMENT or len(turns) == 1)
        closest = [other for _, other in islice(sorted(ranked, key=lambda pair: pair[0]), self._compared)]
        self._judge.parse(other.text for other in [wording, *closest] if closest)
        near: list[Wording] = []
        cited = set()
        for other in closest:
            if other.first.document in cited:
                continue
            if not (self._seem_to_disagree(wording, other) and self._make_two_points(wording, other)):
                near.append(other)
                if wording.may_dispute(other) and self._judge.side(wording.text, other.text).is_said:
                    cited.add(other.first.document)
        repeats = [other for other in near if other not in taken and self.repeats(other, wording)]
        return Claim([wording, *repeats], [other for other in near if other not in repeats])

    def repeats(self, wording: Wording, chosen: Wording) -> bool:
        closeness = self._neighbours.closeness(wording, chosen)
        if wording.first.is_verbatim:
            return False
        if not self._keeps_details and closeness >= _ONE_FIGURE and wording.may_dispute(chosen):
            amounts = amounts_in(wording.text)
            if amounts and amounts <= amounts_in(chosen.text) and wording.first.length <= LONG_SENTENCE:
                return not self._judge.side(wording.text, chosen.text).disputed
        if closeness < ONE_POINT:
            is_near = not self._keeps_details and wording.may_dispute(chosen)
            return is_near and self._judge.side(wording.text, chosen.text).is_said
        side = self._judge.side(wording.text, chosen.text)
        if side.is_said or side.disputed:
            return side.is_said
        most = _REPEAT + _RETOLD * (closeness >= _ONE_STORY)
        return not self._keeps_details and side.news <= most

    def outgrows(self, wording: Wording, chosen: Wording) -> bool:
        """Whether a chosen sentence would only repeat it, so that it can take its place."""
        if wording.first.is_verbatim or wording.first.lean is not Lean.NOTHING:
            return False
        return self.repeats(chosen, wording)

    def is_shown_beside(self, wording: Wording, chosen: Wording) -> bool:
        """Another version of a chosen claim is reported with that claim, where it takes none of the words."""
        is_rival = self._mode != "union" and self._seem_to_disagree(wording, chosen)
        return is_rival and not self._make_two_points(wording, chosen)

    def _seem_to_disagree(self, one: Wording, other: Wording) -> bool:
        return one.may_dispute(other) and bool(self._judge.side(one.text, other.text).disputed)

    def _make_two_points(self, one: Wording, other: Wording) -> bool:
        """The comparer sees two sentences alone. In context they may be about two plans or two faults."""
        is_long = max(one.first.length, other.first.length) > _PLAIN
        return is_long and self._appraisals.make_two_points(one.first, other.first)
