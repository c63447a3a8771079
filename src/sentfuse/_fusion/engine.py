"""Runs requests through a model: check, analyse, propose and write."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice

from sentfuse._fusion.verbatim import propose_verbatim
from sentfuse._models.checks import check_group
from sentfuse._models.options import Options
from sentfuse._models.strategy import Draft, Proposal, Strategy
from sentfuse._models.writer import write
from sentfuse._results.errors import InputError
from sentfuse._results.fusion import Alternative, Conflict, Fusion, Note, Span, Token
from sentfuse._text.analysis import analyse_groups
from sentfuse._text.language import looks_foreign
from sentfuse._text.normalise import holds_words, plain
from sentfuse._text.sentence import Sentence, Word

_GROUPS_PARSED_TOGETHER = 64


@dataclass(frozen=True, slots=True)
class Request:
    sentences: tuple[str, ...]
    options: Options


def run(strategy: Strategy, requests: Iterable[Request]) -> Iterator[Fusion | InputError]:
    """One result for each request, in order. A bad request gives its error and the rest go on."""
    pending = iter(requests)
    while chunk := list(islice(pending, _GROUPS_PARSED_TOGETHER)):
        orders = [_canonical_order(request.sentences) for request in chunk]
        groups = [
            [] if isinstance(order, InputError) else [request.sentences[i] for i in order]
            for request, order in zip(chunk, orders, strict=True)
        ]
        analysed = analyse_groups(groups, entities=strategy.needs_entities)
        for request, order, sentences in zip(chunk, orders, analysed, strict=True):
            try:
                yield order if isinstance(order, InputError) else _fuse(strategy, request, order, sentences)
            except InputError as error:
                yield error


def _fuse(strategy: Strategy, request: Request, order: list[int], sentences: list[Sentence]) -> Fusion:
    if not sentences:
        proposal = Proposal(notes=[Note("no_words", "The inputs hold no words.")])
    elif any(looks_foreign(sentence.text) for sentence in sentences):
        proposal = propose_verbatim(sentences, request.options)
    else:
        proposal = strategy.propose(sentences, request.options)
        if strategy.needs_encoder:
            from sentfuse._fusion.gate import checked  # Keeps numpy out of `--help`.

            proposal = checked(proposal, sentences, request.options)
    return _assemble(request, order, sentences, proposal)


def _canonical_order(sentences: Sequence[str]) -> list[int] | InputError:
    """The positions of the sentences that hold words, sorted so that the user's order cannot matter."""
    try:
        check_group(sentences)
    except InputError as error:
        return error
    worded = [i for i, sentence in enumerate(sentences) if holds_words(sentence)]
    return sorted(worded, key=lambda i: (plain(sentences[i]).lower().split(), sentences[i]))


def _assemble(request: Request, order: list[int], sentences: list[Sentence], proposal: Proposal) -> Fusion:
    """The result, with sources numbered as the user gave them."""
    written: dict[str, Alternative] = {}
    for draft in proposal.drafts:
        text, tokens = write(draft.pieces, sentences, proposal.support)
        if text not in written:
            written[text] = Alternative(text, tuple(_renumbered(t, order) for t in tokens), draft.score)
        if len(written) == request.options.top:
            break
    best, *alternatives = written.values() or [Alternative("", (), None)]
    chosen = proposal.drafts[0] if proposal.drafts else Draft([])
    said = {*proposal.covered, *(piece for piece in chosen.pieces if isinstance(piece, Word))}
    omitted = [
        Span(source, first.start, last.end)
        for source, sentence in sorted(zip(order, sentences, strict=True), key=lambda pair: pair[0])
        for first, last in _unsaid_runs(sentence, said)
    ]
    notes = [*proposal.notes, *chosen.notes]
    if sentences and (skipped := sorted(set(range(len(request.sentences))) - set(order))):
        positions = ", ".join(str(i + 1) for i in skipped)
        notes.append(Note("skipped_input", f"Skipped for holding no words: sentence {positions}."))
    return Fusion(
        text=best.text,
        mode=request.options.mode,
        tokens=best.tokens,
        score=best.score,
        bound=proposal.bound,
        optimal=None if chosen.fallback else proposal.optimal,
        fallback=chosen.fallback,
        alternatives=tuple(alternatives),
        omitted=tuple(omitted),
        conflicts=tuple(_renumbered_conflict(conflict, order) for conflict in proposal.conflicts),
        notes=tuple(notes),
        sentences=request.sentences,
        explanation=tuple(chosen.explanation),
        decode_seconds=proposal.decode_seconds,
    )


def _renumbered(token: Token, order: list[int]) -> Token:
    if token.source is None:
        return token
    support = tuple(sorted(order[source] for source in token.support))
    return Token(token.text, order[token.source], token.start, token.end, support)


def _renumbered_conflict(conflict: Conflict, order: list[int]) -> Conflict:
    spans = [replace(span, source=order[span.source]) for span in conflict.spans]
    return Conflict(conflict.kind, tuple(sorted(spans, key=lambda span: (span.source, span.start))))


def _unsaid_runs(sentence: Sentence, said: set[Word]) -> Iterator[tuple[Word, Word]]:
    for is_said, run in groupby(sentence.words, key=said.__contains__):
        if not is_said and (words := [word for word in run if not word.is_punct]):
            yield words[0], words[-1]
