"""The passages of a text and of its documents, as checking needs them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sentfuse._check.claims import parse
from sentfuse._compare.literals import literals
from sentfuse._documents.blocks import Kind
from sentfuse._documents.passages import Passage, passages_of
from sentfuse._text.normalise import holds_words
from sentfuse._text.tree import NOUNS, VERBS

# A long block of code or row is cut at a line's end, or else at a space, so that a parse stays small.
_LONGEST = 1500
_PIECE = re.compile(rf"(?s)\S.{{0,{_LONGEST}}}(?:\Z|(?=\n))|\S.{{0,{_LONGEST}}}(?=\s)|\S{{1,{_LONGEST}}}")
# "[1, 3]" and "(Source 2)" in an answer point to its sources, and are not numbers that it states.
_SOURCE = r"(?i:source|doc|document|passage|ref)s?[.:]? ?"
_NUMBERS = rf"\d{{1,3}}(?: ?(?:[,;–&-]|and) ?(?:{_SOURCE})?\d{{1,3}})*"
_CITATION = re.compile(rf"(?<![\w`])(?:\[(?:\^|{_SOURCE})?{_NUMBERS}\](?!\()|\({_SOURCE}{_NUMBERS}\))")
_LONGEST_LABEL, _LONGEST_EXCLAMATION = 12, 2


def all_passages(text: str) -> list[Passage]:
    """A caption or a dateline can be evidence, and must not escape a check."""
    return [piece for passage in passages_of(text, everything=True) for piece in _pieces(passage)]


def without_citations(text: str) -> str:
    """Every other character keeps its offset."""
    blanked = _CITATION.sub(lambda mark: " " * len(mark[0]), text)
    return blanked if holds_words(blanked) else text


def claims_of_document(text: str) -> list[Passage]:
    """What a complete text would have to say."""
    return stating([piece for passage in passages_of(text) for piece in _pieces(passage)])


def stating(passages: Sequence[Passage]) -> list[Passage]:
    """Without those that state nothing: "Key points", "Here is a summary:", "Sure!" or a table's header."""
    headers = {found.headings[-1] for found in passages if found.kind is Kind.TABLE_ROW and found.headings}
    return [found for found in passages if not _states_nothing(found, is_header=found in headers)]


def _states_nothing(passage: Passage, *, is_header: bool) -> bool:
    length, is_lead_in = len(passage.text.split()), passage.text.endswith(":")
    is_label = is_header or ((is_lead_in or passage.kind is Kind.HEADING) and length <= _LONGEST_LABEL)
    is_exclamation = passage.text.endswith("!") and length <= _LONGEST_EXCLAMATION
    if not (is_label or is_exclamation) or any(found.is_firm for found in literals(passage.text)):
        return False
    tree = parse(passage.text)
    if not is_label:
        return all(word.pos not in (*NOUNS, *VERBS) for word in tree.words)
    return not any(
        tree.is_clause(i) and not (is_lead_in and tree.words[i].lemma == "be") for i in range(len(tree))
    )


def _pieces(passage: Passage) -> Iterator[Passage]:
    if len(passage.text) <= _LONGEST:
        yield from [passage] * holds_words(passage.text)
        return
    for piece in _PIECE.finditer(passage.text):
        if holds_words(piece[0]):
            yield replace(
                passage, start=passage.start + piece.start(), end=passage.start + piece.end(), text=piece[0]
            )
