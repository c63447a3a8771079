"""The steps from documents to a digest."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import count

from sentfuse._compare.comparer import missing_encoder
from sentfuse._compare.embeddings import missing_embeddings
from sentfuse._digest.appraiser.appraisals import Appraisals
from sentfuse._digest.claims import Claim
from sentfuse._digest.composition import Composer
from sentfuse._digest.draft import Draft
from sentfuse._digest.excerpts import Excerpt, Wording, excerpts_of
from sentfuse._digest.fitting import Fitter
from sentfuse._digest.flow import Flow
from sentfuse._digest.gathering import Gatherer
from sentfuse._digest.judge import Judge
from sentfuse._digest.merging import Merger
from sentfuse._digest.neighbours import Neighbours
from sentfuse._digest.notes import are_notes, shortlist
from sentfuse._digest.options import DigestOptions
from sentfuse._digest.ordering import (
    by_writer,
    in_document_order,
    with_neighbours_together,
    with_referents_first,
    with_rivals_together,
)
from sentfuse._digest.prices import Prices
from sentfuse._digest.query import relevance
from sentfuse._digest.ranking import Salience
from sentfuse._digest.referents import Lean, lean_of
from sentfuse._digest.scopes import Scopes
from sentfuse._digest.sections import by_section, with_headings
from sentfuse._digest.selection import Selection
from sentfuse._digest.stitching import stitch
from sentfuse._digest.wordings import wordings_of
from sentfuse._digest.writing import Citer, Entry
from sentfuse._documents.inputs import Sources, document_note, gather
from sentfuse._fusion.fuser import Fuser
from sentfuse._results.digest import Digest, DigestSentence, Document
from sentfuse._results.fusion import Note, Span

_NO_SENTENCES = Note("no_sentences", "The documents hold no sentences.")
_NOT_FOUND = Note("query_not_found", "No sentence matches the query, so the digest is general.")
_NO_REFERENT = Note("missing_referent", "A sentence points back to something that the digest does not hold.")


class Digester:
    """With `fuse` off, each claim is told by its central sentence: the baseline that fusion must beat."""

    def __init__(self, fuser: Fuser, *, fuse: bool = True) -> None:
        self._fuser = fuser if fuse else None

    def run(self, sources: Sources, options: DigestOptions) -> Digest:
        documents, notes = gather(sources)
        passages = [
            excerpts_of(document.text, number, keep_connectives=options.limit is None)
            for number, document in enumerate(documents)
        ]
        remarks = list(map(document_note, count(), documents, passages))
        notes += filter(None, remarks)
        digest = Digest(sentences=(), documents=documents, mode=options.mode, query=options.query)
        if not any(passages):
            return replace(digest, notes=(*notes, _NO_SENTENCES))
        foreign = {number for number, note in enumerate(remarks) if note and note.code == "not_english"}
        run = _Run(documents, passages, foreign, options)
        scores = None
        if options.query and options.query.strip():
            scores = (
                relevance(options.query, run.neighbours, run.judge, widely=options.limit is not None) or None
            )
            notes += [_NOT_FOUND] * (scores is None)
        entries = (
            run.merged(scores) if options.limit is None else run.chosen(scores, options.limit, self._fuser)
        )
        notes += filter(None, [_closing_note(entries, options), missing_encoder(), missing_embeddings()])
        return replace(digest, sentences=tuple(_reporting_conflicts_once(entries)), notes=tuple(notes))


class _Run:
    """One digest's passages, and what is known of them."""

    def __init__(
        self,
        documents: Sequence[Document],
        passages: Sequence[Sequence[Excerpt]],
        foreign: set[int],
        options: DigestOptions,
    ) -> None:
        self._passages = passages
        self._foreign = foreign
        self._mode = options.mode
        self.judge = Judge()
        self._scopes = Scopes(passages, self.judge)
        everything = [passage for document in passages for passage in document]
        self._headings = {heading for passage in everything for heading in self._scopes.headings(passage)}
        self.neighbours = Neighbours(wordings_of(everything, self._scopes), self._scopes, foreign)
        self._citer = Citer(tuple(document.text for document in documents), options, self.judge)

    def merged(self, scores: Mapping[Wording, float] | None) -> list[Entry]:
        stitched, wordings = stitch(self._candidates(scores), self._citer)
        claims = Merger(self.neighbours, self._scopes, self.judge).merge(wordings)
        entries = [*map(self._citer.whole, claims), *stitched]
        if scores:
            entries.sort(key=lambda e: -max(scores[self.neighbours.home[p]] for p in e.claim.members))
        else:
            entries = in_document_order([*entries, *self._bare_headings(entries)], keeps_turns=True)
        return self._in_sections(
            with_referents_first(with_rivals_together(entries), self._citer), loose_first=False
        )

    def chosen(self, scores: Mapping[Wording, float] | None, limit: int, fuser: Fuser | None) -> list[Entry]:
        appraisals = Appraisals(self._passages, self.neighbours, self._scopes, self._foreign)
        ranking = Salience(self._passages, self.neighbours, scores)
        # Any detail may be the one that was asked for.
        keeps_details = scores is not None or self._mode == "union"
        flow = Flow(
            self._passages, self.neighbours, self._scopes, appraisals, self.judge, keeps_details=keeps_details
        )
        gatherer = Gatherer(self.neighbours, self.judge, appraisals, self._mode, keeps_details=keeps_details)
        fitter = Fitter(fuser, self._citer, self.judge, ranking, self._mode)
        draft = Draft(self.neighbours, self._scopes, gatherer, ranking, fitter, limit)
        selection = Selection(self.neighbours, self._scopes, flow, ranking, fitter, draft)
        candidates = self._candidates(scores)
        if scores is not None:
            entries = with_referents_first(with_neighbours_together(selection.choose(candidates)), None)
            return self._in_sections(entries, loose_first=False)
        if are_notes(appraisals.passages, self.neighbours, ranking):
            passages = shortlist(appraisals.passages, ranking)
            firsts = {wording.first for wording in candidates}
            claims = [passage for passage in passages if passage in firsts and not passage.is_fragment]
            self.judge.parse(passage.text for passage in claims)
            usable = {passage for passage in claims if not flow.is_courtesy(passage)}
            prices = Prices(
                passages, appraisals.together(passages), self.neighbours, self._scopes, flow.references
            )
            return self._as_a_story(by_writer(selection.follow(Composer(prices, usable), candidates)))
        entries = selection.choose(candidates)
        # A heap of reviews has no story to follow, so the strongest comes first.
        if entries and ranking.follows_position:
            entries = in_document_order(entries, keeps_turns=False, opening=entries[0])
        return self._as_a_story(entries)

    def _as_a_story(self, entries: list[Entry]) -> list[Entry]:
        """The first entry is the opening."""
        loose_first = not any(self._scopes.section(entry.claim.centre) for entry in entries[:1])
        return self._in_sections(with_referents_first(entries, None), loose_first=loose_first)

    def _candidates(self, scores: Mapping[Wording, float] | None) -> list[Wording]:
        """A heading is shown with what stands under it, and is no claim of its own."""
        return [
            wording
            for wording in self.neighbours.wordings
            if not self._headings.issuperset(wording.copies) and (scores is None or wording in scores)
        ]

    def _bare_headings(self, entries: Sequence[Entry]) -> list[Entry]:
        """Those whose sentences all went to another section, if they have a word that would be lost."""
        written = [
            p for entry in entries for p in (entry.claim.centre, *self._scopes.headings(entry.claim.centre))
        ]
        said = {name for passage in written for name in passage.terms}
        return [
            self._citer.whole(Claim([wording]))
            for wording in self.neighbours.wordings
            if self._headings.issuperset(wording.copies) and not said.issuperset(wording.first.terms)
        ]

    def _in_sections(self, entries: Sequence[Entry], *, loose_first: bool) -> list[Entry]:
        ordered = by_section(entries, self._scopes, loose_first=loose_first)
        return list(with_headings(ordered, self._scopes, self.neighbours, self._citer))


def _reporting_conflicts_once(entries: Sequence[Entry]) -> Iterator[DigestSentence]:
    """Where the digest has several versions, the first carries the conflict."""
    shown: set[Span] = set()
    for entry in entries:
        conflicts = tuple(c for c in entry.sentence.conflicts if not shown.issuperset(c.spans))
        shown.update(span for conflict in conflicts for span in conflict.spans)
        yield replace(entry.sentence, conflicts=conflicts)


def _closing_note(entries: Sequence[Entry], options: DigestOptions) -> Note | None:
    if not entries:
        return Note("limit_too_low", f"No sentence fits in a limit of {options.limit}. Raise the limit.")
    chosen = {passage for entry in entries for passage in entry.claim.members}
    firsts: dict[int, int] = {}
    for passage in chosen:
        firsts[passage.document] = min(passage.start, firsts.get(passage.document, passage.start))
    leaning = (entry.claim.centre for entry in entries if lean_of(entry.sentence.text) is not Lean.NOTHING)
    loose = (
        passage.previous not in chosen
        and (passage.lean is not Lean.PERSON or passage.start == firsts[passage.document])
        for passage in leaning
    )
    return _NO_REFERENT if any(loose) else None


@cache
def _shipped(model: str) -> Digester:
    return Digester(Fuser(model))


def load_digester(model: str | os.PathLike[str]) -> Digester:
    # A file may change between calls, so only the shipped models are kept.
    return _shipped(model) if model in ("default", "paper") else Digester(Fuser(model))
