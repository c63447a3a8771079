"""The steps from a text and its documents to a check."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from sentfuse._check.cutting import all_passages, claims_of_document, stating, without_citations
from sentfuse._check.examining import Examined, examined
from sentfuse._check.inputs import text_of
from sentfuse._check.judging import judge
from sentfuse._check.scorer import Scorer, shipped
from sentfuse._check.search import Index
from sentfuse._compare.comparer import missing_encoder
from sentfuse._documents.inputs import Sources, document_note, file_name_note, gather
from sentfuse._documents.passages import Passage
from sentfuse._results.check import Check, CheckedSentence, MissingClaim, TextSpan
from sentfuse._results.digest import Document
from sentfuse._results.errors import InputError
from sentfuse._results.fusion import Note, Span
from sentfuse._text.language import looks_foreign

_LABELS_NAMED = 10


def run(given: object, sources: Sources, *, complete: bool = False) -> Check:
    text = text_of(given)
    documents, notes = gather(sources, "check against")
    passages = all_passages(without_citations(text))
    if not passages:
        raise InputError("there is no text to check")
    claims = stating(passages) or passages
    by_document = [all_passages(document.text) for document in documents]
    notes += filter(None, [*map(document_note, count(), documents, by_document), missing_encoder()])
    return Check(
        text=text,
        sentences=tuple(
            _with_emphasis(checked(found, shipped()), text) for found in examined(claims, Index(by_document))
        ),
        documents=documents,
        missing=tuple(_missing(documents, Index([passages]))) if complete else (),
        is_complete=complete,
        notes=(*notes, *_text_notes(text, passages, claims)),
    )


def checked(found: Examined, scorer: Scorer) -> CheckedSentence:
    passage, claim, judgement = found.passage, found.claim, judge(found, scorer)
    return CheckedSentence(
        start=passage.start,
        end=passage.end,
        verdict=judgement.verdict,
        score=int(judgement.score * 10_000) / 10_000,
        unsupported=tuple(TextSpan(*run) for run in claim.runs(judgement.doubtful)),
        evidence=tuple(found.span for found in judgement.evidence),
        against=tuple(dict.fromkeys(change.passage.span_of(change.theirs) for change in judgement.conflicts)),
    )


def _with_emphasis(sentence: CheckedSentence, text: str) -> CheckedSentence:
    """In "**Cause:** a leak" the opening stars belong to the sentence, since the closing ones do."""
    is_open = text.endswith("**", 0, sentence.start) and text.count("**", sentence.start, sentence.end) % 2
    return replace(sentence, start=sentence.start - 2) if is_open else sentence


def _missing(documents: Sequence[Document], text: Index) -> Iterator[MissingClaim]:
    for source, document in enumerate(documents):
        for found in examined(claims_of_document(document.text), text):
            if (sentence := checked(found, shipped())).verdict != "supported":
                unsaid = tuple(Span(source, span.start, span.end) for span in sentence.unsupported)
                yield MissingClaim(source, sentence.start, sentence.end, unsaid)


def _text_notes(text: str, passages: Sequence[Passage], claims: Sequence[Passage]) -> Iterator[Note]:
    if name_note := file_name_note(text):
        yield name_note
    if looks_foreign(text):
        yield Note("not_english", "The text does not look like English, so its verdicts cannot be trusted.")
    claimed = set(claims)
    if labels := [f'"{passage.text}"' for passage in passages if passage not in claimed]:
        more = f" and {len(labels) - _LABELS_NAMED:,} more" * (len(labels) > _LABELS_NAMED)
        named = ", ".join(labels[:_LABELS_NAMED])
        yield Note("not_checked", f"These lines state nothing and were not checked: {named}{more}.")
