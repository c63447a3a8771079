"""A passage as it was written, cut into tokens. This needs no parse."""

import re
from dataclasses import replace
from itertools import pairwise

from sentfuse._digest.excerpts import Excerpt
from sentfuse._documents.blocks import Kind
from sentfuse._results.fusion import Token
from sentfuse._text.normalise import plain
from sentfuse._text.sentence_edges import STOPS, capitalised

_MARKS = r""".,;:!?"'`“”‘’«»()\[\]{}…"""
_TOKEN = re.compile(
    rf"[—–]|-{{2,}}|\.{{2,}}|[{_MARKS}]|(?:[^\W\d_]\.){{2,}}|(?:(?!--)[^\s—–])*[^\s—–{_MARKS}-]|\S"
)


def words_and_marks(text: str) -> list[re.Match[str]]:
    return list(_TOKEN.finditer(plain(text)))


def as_written(passage: Excerpt, document: str, *, finish: bool = True) -> tuple[str, tuple[Token, ...]]:
    """The passage, with any stop that it lacks if `finish`. Its tokens index the passage, as source 0."""
    if passage.kind is Kind.CODE:
        lines = re.finditer(r"\S(?:.*\S)?", passage.text)
        return passage.text, tuple(Token(line[0], 0, *line.span(), (0,)) for line in lines)
    found = words_and_marks(passage.text)
    finish = finish and not passage.is_verbatim and passage.kind is not Kind.HEADING
    while len(found) > 1 and found[-1][0] in ",;-–—" and finish:
        found.pop()
    tokens = [Token(passage.text[slice(*word.span())], 0, *word.span(), (0,)) for word in found]
    if passage.lost_its_opening:
        first = next((i for i, word in enumerate(found) if any(map(str.isalnum, word[0]))), 0)
        tokens[first] = replace(tokens[first], text=capitalised(tokens[first].text))
    given = document[passage.start : passage.end]
    spaces = ["", *(_space_between(left, right, given) for left, right in pairwise(found))]
    if passage.marker:
        start, end = passage.marker
        tokens.insert(0, Token(document[start:end], 0, start - passage.start, end - passage.start, (0,)))
        spaces.insert(1, " ")
    text = "".join(space + token.text for space, token in zip(spaces, tokens, strict=True))
    glue = "" if not finish else _closing_marks("".join(word[0] for word in found), passage)
    return text + glue, (*tokens, *map(Token, glue))


def _closing_marks(text: str, passage: Excerpt) -> str:
    quote = '"' if text[0] == '"' and text.count('"') == 1 and not passage.is_fragment else ""
    return quote + ("" if text.rstrip("\"')]").endswith((*STOPS, ":")) else ".")


def _space_between(left: re.Match[str], right: re.Match[str], given: str) -> str:
    """`given` still has the marks that the passage hides, so "**half**-price" stays one word."""
    gap = given[left.end() : right.start()]
    if "\t" in gap:
        return "\t"
    is_markup = gap.isprintable() and " " not in gap and "<br" not in gap
    closes = right[0] in ".,;:!?)" and not right.string[right.end() : right.end() + 1].isalnum()
    return "" if closes or is_markup else " "
