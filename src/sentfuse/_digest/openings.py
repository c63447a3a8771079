"""The sentences with which documents begin their story, and the one that a digest begins with."""

import math
import re
from collections.abc import Sequence
from itertools import islice

import numpy as np

from sentfuse._compare.embeddings import unit
from sentfuse._digest.ellipses import lacks_its_subject
from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.features import has_a_lead, reports_among, speaks_of_its_writer
from sentfuse._digest.judge import Judge
from sentfuse._digest.labels import field_name
from sentfuse._digest.neighbours import Neighbours
from sentfuse._digest.ranking import Salience
from sentfuse._digest.referents import Lean
from sentfuse._documents.lines import is_finished
from sentfuse._text.quantities import WEEKDAYS

_TEASER = 12
_DAYS = frozenset([*WEEKDAYS, "today", "tonight", "yesterday"])
_QUOTES_OR_ASKS = re.compile(r"""^["“‘']|\?$""")
# Logarithms of what multiplies a document's worth: for each unit of cosine, for naming the day, and for
# being a whole sentence.
_CENTRAL, _DATED, _WHOLE = 3.5, 0.25, 0.7


class Openings:
    def __init__(self, documents: Sequence[Sequence[Excerpt]], neighbours: Neighbours, judge: Judge) -> None:
        self._judge = judge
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
        whole = unit(self._neighbours.vectors.sum(axis=0))

        def promise(lead: Excerpt) -> float:
            vector = self._neighbours.vector(lead)
            is_news = lead.document in self.reports
            prior = _CENTRAL * vector @ (centre if is_news else whole) + _DATED * (
                is_news and _names_the_day(lead)
            )
            if not is_news:
                prior += _WHOLE * (self.is_whole(lead) - lacks_its_subject(self._judge.tree(lead.text)))
            return math.exp(prior) * self._worth_from(lead, ranking, limit)

        usable = (p for p in self._leads if p.lean is Lean.NOTHING and not speaks_of_its_writer(p))
        return sorted(usable, key=promise, reverse=True)

    def _leads_of(self, passages: Sequence[Excerpt]) -> list[Excerpt]:
        """A report may open with a quotation or a scene, and give its news in the next sentence."""
        leads = list(islice((passage for passage in passages if not passage.is_fragment), 2))
        if not leads or not has_a_lead(passages):
            return []
        first, second = leads[0], leads[-1]
        if first.document not in self.reports:
            # Minutes open with a field such as "Absent: A. Ruiz".
            is_a_field = field_name(first.text) and not self.is_whole(first) and self.is_whole(second)
            return [second if is_a_field else first]
        is_delayed = (
            first.length < _TEASER
            or _QUOTES_OR_ASKS.search(first.text)
            or _names_the_day(second) > _names_the_day(first)
        )
        return leads if is_delayed else [first]

    def is_whole(self, passage: Excerpt) -> bool:
        """A line of a log or a jotting is none."""
        tree = self._judge.tree(passage.text)
        return is_finished(passage.text) and tree.is_clause(tree.root)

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
