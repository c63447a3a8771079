"""The sentences with which documents begin their story, and the one that a digest begins with."""

import math
import re
from collections.abc import Sequence
from itertools import islice

import numpy as np

from sentfuse._compare.embeddings import unit
from sentfuse._digest.appraisal import Appraisals
from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.features import has_a_lead, is_connected, reports_among, speaks_of_its_writer
from sentfuse._digest.labels import field_name
from sentfuse._digest.neighbours import Neighbours
from sentfuse._digest.ranking import Salience
from sentfuse._digest.referents import Lean
from sentfuse._text.quantities import WEEKDAYS

_TEASER = 12
_DAYS = frozenset([*WEEKDAYS, "today", "tonight", "yesterday"])
_QUOTES_OR_ASKS = re.compile(r"""^["“‘']|\?$""")
# Logarithms of what multiplies a lead's promise. In news: each unit of cosine, and naming the day.
_CENTRAL, _DATED = 3.5, 0.25
# In notes: cosine and being in the first document, against each useful sentence skipped and an "I".
_CENTRAL_NOTE, _FIRST, _LATE, _PERSONAL = 2.0, 1.2, 0.5, 0.2
_POWER = 0.45
"""How much the appraiser's view of a note's opening counts."""
_USEFUL, _OPENING_FIELD = 0.45, 0.05
_TRIED_IN_A_NOTE = 3


class Openings:
    def __init__(
        self, documents: Sequence[Sequence[Excerpt]], neighbours: Neighbours, appraisals: Appraisals
    ) -> None:
        self._appraisals = appraisals
        self._documents = documents
        self._neighbours = neighbours
        self.reports = reports_among(documents)
        self._leads = {
            lead: turn for passages in documents for turn, lead in enumerate(self._leads_of(passages))
        }

    def is_lead(self, passage: Excerpt) -> bool:
        return passage in self._leads

    def introduces(self, passage: Excerpt) -> bool:
        """Whether it is the first sentence of its document that says something."""
        return self._leads.get(passage) == 0

    def ranked(self, ranking: Salience, limit: int) -> list[Excerpt]:
        """Best first: a central lead, of the document that would serve best alone."""
        if not self._leads:
            return []
        centre = unit(np.sum([self._neighbours.vector(lead) for lead in self._leads], axis=0))
        first = next(iter(self._leads)).document
        # The two kinds of promise have different scales, so one kind serves the whole collection.
        is_news = 2 * len(self.reports) >= sum(map(bool, self._documents))
        whole = unit(self._neighbours.vectors.sum(axis=0))

        def promise(lead: Excerpt) -> float:
            vector, appraisal = self._neighbours.vector(lead), self._appraisals[lead]
            if is_news:
                prior = _CENTRAL * vector @ centre + _DATED * _names_the_day(lead)
                return math.exp(prior) * self._worth_from(lead, ranking, limit)
            prior = (
                _CENTRAL_NOTE * vector @ whole
                + _FIRST * (lead.document == first)
                - _LATE * self._leads[lead]
                - _PERSONAL * speaks_of_its_writer(lead)
            )
            return math.exp(prior) * math.pow(appraisal.opening, _POWER)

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
            useful = (p for p in passages if not p.is_fragment and self._may_open_a_note(p))
            return list(islice(useful, _TRIED_IN_A_NOTE)) or [first]
        is_delayed = (
            first.length < _TEASER
            or _QUOTES_OR_ASKS.search(first.text)
            or _names_the_day(second) > _names_the_day(first)
        )
        return leads if is_delayed else [first]

    def _may_open_a_note(self, passage: Excerpt) -> bool:
        """A note may begin with chatter, or with a field such as "Absent: A. Ruiz"."""
        appraisal = self._appraisals[passage]
        is_a_field = field_name(passage.text) and appraisal.opening < _OPENING_FIELD
        return appraisal.worth >= _USEFUL and not is_a_field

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
