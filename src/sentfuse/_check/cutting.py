"""The passages of a text and of its documents, as checking needs them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from sentfuse._check.claims import parse
from sentfuse._compare.literals import literals
from sentfuse._documents.blocks import Kind
from sentfuse._documents.passages import Passage, passages_of
from sentfuse._text.normalise import holds_words

# A long block of code or row is cut at a line's end, or else at a space, so that a parse stays small.
_LONGEST = 1500
_PIECE = re.compile(rf"(?s)\S.{{0,{_LONGEST}}}(?:\Z|(?=\n))|\S.{{0,{_LONGEST}}}(?=\s)|\S{{1,{_LONGEST}}}")
# "[2]" and "[1, 3]" in an answer point to its sources, and are not numbers that it states.
_CITATION = re.compile(r"(?<![\w`])\[\^?\d{1,3}(?: ?[,;–-] ?\d{1,3})*\](?!\()")
_LONGEST_LABEL = 12


def all_passages(text: str) -> list[Passage]:
    """A caption or a dateline can be evidence, and must not escape a check."""
    return [piece for passage in passages_of(text, everything=True) for piece in _pieces(passage)]


def without_citations(text: str) -> str:
    """Every other character keeps its offset."""
    blanked = _CITATION.sub(lambda mark: " " * len(mark[0]), text)
    return blanked if holds_words(blanked) else text


def claims_of_document(text: str) -> list[Passage]:
    """What a complete text would have to say."""
    return [piece for passage in passages_of(text) for piece in _pieces(passage) if not is_label(piece)]


def is_label(passage: Passage) -> bool:
    """A heading such as "Key points", or a lead-in such as "Here is a summary:". It states nothing."""
    is_lead_in = passage.text.endswith(":")
    if not (is_lead_in or passage.kind is Kind.HEADING):
        return False
    if len(passage.text.split()) > _LONGEST_LABEL or any(found.is_firm for found in literals(passage.text)):
        return False
    tree = parse(passage.text)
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
