"""The sentences with which documents begin their story, and the one that a digest of news begins with."""

import math
import re
from collections.abc import Sequence
from itertools import islice

import numpy as np

from sentfuse._compare.embeddings import unit
from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.features import has_a_lead, is_connected, reports_among, speaks_of_its_writer
from sentfuse._digest.neighbours import Neighbours
from sentfuse._digest.ranking import Salience
from sentfuse._digest.referents import Lean
from sentfuse._text.quantities import WEEKDAYS

_TEASER = 12
_DAYS = frozenset([*WEEKDAYS, "today", "tonight", "yesterday"])
_QUOTES_OR_ASKS = re.compile(r"""^["“‘']|\?$""")
# Logarithms of what multiplies a lead's promise: each unit of cosine, and naming the day.
_CENTRAL, _DATED = 3.5, 0.25


class Openings:
    def __init__(self, documents: Sequence[Sequence[Excerpt]], neighbours: Neighbours) -> None:
        self._documents = documents
        self._neighbours = neighbours
        self.reports = reports_among(documents)
        self._leads = dict.fromkeys(lead for passages in documents for lead in self._leads_of(passages))

    def is_lead(self, passage: Excerpt) -> bool:
        return passage in self._leads

    def ranked(self, ranking: Salience, limit: int) -> list[Excerpt]:
        """Best first: a central lead, of the document that would serve best alone."""
        if not self._leads:
            return []
        centre = unit(np.sum([self._neighbours.vector(lead) for lead in self._leads], axis=0))

        def promise(lead: Excerpt) -> float:
            prior = _CENTRAL * self._neighbours.vector(lead) @ centre + _DATED * _names_the_day(lead)
            return math.exp(prior) * self._worth_from(lead, ranking, limit)

        usable = (
            lead
            for lead in self._leads
            if lead.lean is Lean.NOTHING
            and not (lead.document in self.reports and speaks_of_its_writer(lead))
        )
        return sorted(usable, key=promise, reverse=True)

    def _leads_of(self, passages: Sequence[Excerpt]) -> list[Excerpt]:
        """A report may open with a quotation or a scene, and give its news in the next sentence."""
        leads = list(islice((passage for passage in passages if not passage.is_fragment), 2))
        if not leads or not (has_a_lead if leads[0].document in self.reports else is_connected)(passages):
            return []
        first, second = leads[0], leads[-1]
        if first.document not in self.reports:
            return [first]
        is_delayed = (
            first.length < _TEASER
            or _QUOTES_OR_ASKS.search(first.text)
            or _names_the_day(second) > _names_the_day(first)
        )
        return leads if is_delayed else [first]

    def _worth_from(self, lead: Excerpt, ranking: Salience, limit: int) -> float:
        """The expected F-score of reading on from it."""
        chances, length = ranking.chances(lead), lead.length
        for passage in self._documents[lead.document]:
            if passage.start > lead.start and not passage.is_fragment:
                if length + passage.length > limit:
                    break
                length += passage.length
                for pair, chance in ranking.chances(passage).items():
                    chances.setdefault(pair, chance)
        return sum(chances.values()) / (length + limit)


def _names_the_day(passage: Excerpt) -> bool:
    return not _DAYS.isdisjoint(passage.words)
