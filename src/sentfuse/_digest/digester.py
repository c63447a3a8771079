"""The steps from documents to a digest."""

import os
from collections.abc import Sequence
from functools import cache
from itertools import count

from sentfuse._digest.excerpts import Excerpt, excerpts_of
from sentfuse._digest.fitting import Fitter
from sentfuse._digest.grouping import ClaimGroup, group_passages
from sentfuse._digest.merging import merge
from sentfuse._digest.options import DigestOptions
from sentfuse._digest.ordering import in_document_order, with_referents_first
from sentfuse._digest.query import relevance
from sentfuse._digest.ranking import Salience
from sentfuse._digest.referents import Lean, lean_of
from sentfuse._digest.selection import Selection
from sentfuse._digest.stitching import stitch
from sentfuse._digest.writing import Citer, Entry
from sentfuse._documents.inputs import Sources, document_note, gather
from sentfuse._fusion.fuser import Fuser
from sentfuse._results.digest import Digest
from sentfuse._results.fusion import Note


class Digester:
    """With `fuse` off, each group is told by its central sentence: the baseline that fusion must beat."""

    def __init__(self, fuser: Fuser, *, fuse: bool = True) -> None:
        self._fuser = fuser
        self._fuse = fuse

    def run(self, sources: Sources, options: DigestOptions) -> Digest:
        documents, notes = gather(sources)
        by_document = [
            excerpts_of(document.text, number, keep_connectives=options.limit is None)
            for number, document in enumerate(documents)
        ]
        notes += filter(None, map(document_note, count(), documents, by_document))
        passages = [passage for passages in by_document for passage in passages]
        groups = group_passages(passages)
        scores = None
        if options.query and options.query.strip() and passages:
            if scores := relevance(options.query, passages) or None:
                groups = _relevant(groups, scores)
            else:
                notes.append(
                    Note("query_not_found", "No sentence matches the query, so the digest is general.")
                )
        citer = Citer(tuple(document.text for document in documents), options.mode)
        if options.limit is None or not groups:
            stitched, others = stitch(groups, citer)
            entries = [*merge(others, self._fuser, citer), *stitched]
            entries = with_referents_first(in_document_order(entries), citer)
        else:
            ranking = Salience(by_document, scores)
            fitter = Fitter(self._fuser if self._fuse else None, citer, ranking, options.mode)
            entries = Selection(groups, ranking, fitter, options.limit).choose()
            # Answers and reviews have no story to follow, so the strongest comes first.
            if ranking.follows_position and scores is None:
                entries = in_document_order(entries)
            entries = with_referents_first(entries, None)
        return Digest(
            sentences=tuple(entry.sentence for entry in entries),
            documents=documents,
            mode=options.mode,
            query=options.query,
            notes=(*notes, *_closing_notes(entries, groups, options)),
        )


def _relevant(groups: Sequence[ClaimGroup], scores: dict[Excerpt, float]) -> list[ClaimGroup]:
    """The groups that match, and those that they lean on, which inherit their scores."""
    home = {passage: group for group in groups for passage in group.members}
    for passage, score in list(scores.items()):
        while (centre := home[passage].centre).lean is not Lean.NOTHING and centre.previous:
            passage = centre.previous
            if scores.get(passage, 0.0) >= score:
                break
            scores[passage] = score
    return [group for group in groups if any(passage in scores for passage in group.members)]


def _closing_notes(
    entries: Sequence[Entry], groups: Sequence[ClaimGroup], options: DigestOptions
) -> list[Note]:
    if not groups:
        return [Note("no_sentences", "The documents hold no sentences.")]
    if not entries:
        return [Note("limit_too_low", f"No sentence fits in a limit of {options.limit}. Raise the limit.")]
    chosen = {passage for entry in entries for passage in entry.group.members}
    if any(
        lean_of(e.sentence.text) is not Lean.NOTHING and e.group.centre.previous not in chosen
        for e in entries
    ):
        return [
            Note("missing_referent", "A sentence points back to something that the digest does not hold.")
        ]
    return []


@cache
def _shipped(model: str) -> Digester:
    return Digester(Fuser(model))


def load_digester(model: str | os.PathLike[str]) -> Digester:
    # A file may change between calls, so only the shipped models are kept.
    return _shipped(model) if model in ("default", "paper") else Digester(Fuser(model))
