"""How much each point matters, from its support, its position and the query."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from itertools import pairwise

from sentfuse._digest.grouping import Group
from sentfuse._digest.passages import Passage
from sentfuse._text.similarity import term

Concept = str | tuple[str, str]
"""A content word, or two neighbouring words of which one at least is a content word."""

_PAIR_WEIGHT = 2.0
_AGREEMENT_POWER = 1.5
_LENGTH_POWER = 0.7
_WORTH_OF_A_REPEAT = 0.3
_WORTH_OF_A_QUESTION = 0.3
_FIRST_PERSON = frozenset(["i", "my", "we", "our", "me"])
_QUOTATION = re.compile(r'["“”]')


def concepts(words: Sequence[str]) -> dict[Concept, float]:
    terms = [term(word) for word in words]
    found: dict[Concept, float] = {name: 1.0 for name, weight in terms if weight}
    return found | {(a, b): _PAIR_WEIGHT for (a, first), (b, second) in pairwise(terms) if first or second}


def has_a_lead(passages: Sequence[Passage]) -> bool:
    """Reports put their main points first. Reviews and other first-person writing do not."""
    personal = sum(not _FIRST_PERSON.isdisjoint(p.words) and not _QUOTATION.search(p.text) for p in passages)
    return personal < 3 or 8 * personal < len(passages)


class Ranking:
    """A concept weighs more the more documents have it, and the earlier they do."""

    def __init__(
        self, documents: Sequence[Sequence[Passage]], relevance: Mapping[Passage, float] | None
    ) -> None:
        self._relevance = relevance
        self._prior: dict[Passage, float] = {}
        self._weights: defaultdict[Concept, float] = defaultdict(float)
        self.follows_position = False
        for passages in filter(None, documents):
            led = has_a_lead(passages)
            self.follows_position |= led
            mentions: defaultdict[Concept, float] = defaultdict(float)
            for passage in passages:
                self._prior[passage] = prior = (1 + passage.position) ** -0.5 if led else 1.0
                for concept in concepts(passage.words):
                    mentions[concept] += prior / 2 if passage.is_fragment else prior
            # One writer's repeats count for less than a second writer, but each review is its own writer.
            for concept, count in mentions.items():
                self._weights[concept] += count**0.5 if led else count

    def merit(self, group: Group, said: Set[Concept]) -> float:
        """The weight that the group would add for each word spent. It never rises as more is said."""
        centre, members = group.centre, group.members
        gain = sum(
            kind * self._weights[concept] ** _AGREEMENT_POWER * (_WORTH_OF_A_REPEAT if concept in said else 1)
            for concept, kind in concepts(centre.words).items()
        )
        merit = gain / (centre.length + 3) ** _LENGTH_POWER * max(self._prior[p] for p in members)
        if centre.text.endswith("?"):
            merit *= _WORTH_OF_A_QUESTION
        if self._relevance is None:
            return float(merit)
        # The question decides, and general importance only breaks near ties.
        return float(merit**0.25 * max(self._relevance.get(p, 0.0) for p in members))
