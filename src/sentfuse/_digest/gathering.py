"""Finding what the documents have to say on a sentence that a digest has chosen."""

from collections import Counter, defaultdict
from collections.abc import Container
from itertools import islice
from statistics import mean

from sentfuse._compare.literals import Amount, literals
from sentfuse._digest.claims import Claim
from sentfuse._digest.courtesies import is_courtesy
from sentfuse._digest.excerpts import Excerpt, Wording
from sentfuse._digest.judge import Judge
from sentfuse._digest.neighbours import ONE_POINT, Neighbours
from sentfuse._digest.referents import Lean
from sentfuse._documents.blocks import Kind
from sentfuse._results.fusion import Mode
from sentfuse._text.content import is_content
from sentfuse._text.quantities import is_year

_PER_DOCUMENT = 2
# A claim gets one comparison for this many wordings, so that the cost keeps in step with the documents.
_WORDINGS_A_COMPARISON, _FEWEST, _MOST = 8, 4, 100
_SHORT, _LONG = 10, 16
_TEASER = 2
_REPEAT = 0.3
"""A sentence repeats another if no more than this share of its content is new."""
_ONE_EVENT, _ONE_POINT_TWICE = 0.5, 0.7
_RETOLD, _ONE_STORY = 0.4, 0.75
"""From this cosine on, a reader hears one sentence twice even if so much more of it is new."""
_ONE_FIGURE = 0.4
"""From this cosine on, another document's short sentence with the same figures retells the point."""


class Gatherer:
    def __init__(self, neighbours: Neighbours, judge: Judge, mode: Mode, *, is_query: bool) -> None:
        self._neighbours = neighbours
        self._judge = judge
        self._mode = mode
        # Any detail may be the one that was asked for.
        self._keeps_details = is_query or mode == "union"
        lengths: defaultdict[int, list[int]] = defaultdict(list)
        for passage in neighbours.home:
            lengths[passage.document].append(passage.length)
        usual = mean(passage.length for passage in neighbours.home)
        self._in_long_sentences = {n for n, found in lengths.items() if max(mean(found), usual) >= _LONG}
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
            if other.first.document not in cited:
                near.append(other)
                if wording.may_dispute(other) and self._judge.side(wording.text, other.text).is_said:
                    cited.add(other.first.document)
        repeats = [other for other in near if other not in taken and self.repeats(other, wording)]
        return Claim([wording, *repeats], [other for other in near if other not in repeats])

    def is_aside(self, passage: Excerpt) -> bool:
        """Among long sentences, one without a subject and a verb is a byline, a cry or a broken piece.

        One with hardly a word besides its names only whets the appetite.
        """
        if passage.kind is not Kind.SENTENCE or passage.document not in self._in_long_sentences:
            return False
        tree = self._judge.tree(passage.text)
        facts = sum(is_content(word) and word.pos != "PROPN" for word in tree.words)
        return not any(map(tree.is_clause, range(len(tree)))) or (facts <= _TEASER and not _amounts(passage))

    def is_courtesy(self, passage: Excerpt) -> bool:
        vector = self._neighbours.vectors[self._neighbours.rows[self._neighbours.home[passage]]]
        return passage.kind is Kind.SENTENCE and is_courtesy(self._judge.tree(passage.text), vector)

    def repeats(self, wording: Wording, chosen: Wording) -> bool:
        closeness = self._neighbours.closeness(wording, chosen)
        if wording.first.is_verbatim:
            return False
        if not self._keeps_details and closeness >= _ONE_FIGURE and wording.may_dispute(chosen):
            amounts = _amounts(wording.first)
            if amounts and amounts <= _amounts(chosen.first) and wording.first.length <= _LONG:
                return not self._judge.side(wording.text, chosen.text).disputed
        if closeness < ONE_POINT:
            is_near = not self._keeps_details and wording.may_dispute(chosen)
            return is_near and self._judge.side(wording.text, chosen.text).is_said
        side = self._judge.side(wording.text, chosen.text)
        if side.is_said or side.disputed:
            return side.is_said
        most = _REPEAT + _RETOLD * (closeness >= _ONE_STORY)
        return not self._keeps_details and side.news <= most

    def retells(self, wording: Wording, chosen: Wording) -> bool:
        """Whether a reader would hear the story begin again, whatever details differ."""
        if self._keeps_details or wording.first.is_verbatim or not wording.may_dispute(chosen):
            return False
        passage, closeness = wording.first, self._neighbours.closeness(wording, chosen)
        if passage.position == 0 and passage.document in self._in_long_sentences:
            return closeness >= _ONE_EVENT
        return (
            closeness >= _ONE_POINT_TWICE
            and passage.length > _SHORT
            and _amounts(passage) <= _amounts(chosen.first)
        )

    def outgrows(self, wording: Wording, chosen: Wording) -> bool:
        """Whether a chosen sentence would only repeat it, so that it can take its place."""
        if wording.first.is_verbatim or wording.first.lean is not Lean.NOTHING:
            return False
        return self.repeats(chosen, wording)

    def is_shown_beside(self, wording: Wording, chosen: Wording) -> bool:
        """Another version of a chosen claim is reported with that claim, where it takes none of the words."""
        is_rival = wording.may_dispute(chosen) and self._mode != "union"
        return is_rival and bool(self._judge.side(wording.text, chosen.text).disputed)


def _amounts(passage: Excerpt) -> set[Amount]:
    values = (literal.value for literal in literals(passage.text) if literal.is_firm)
    return {value for value in values if isinstance(value, Amount) and not is_year(value.written)}
