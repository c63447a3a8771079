"""A passage as it was written, cut into tokens. This needs no parse."""

import re
from dataclasses import replace

from sentfuse._documents.passages import Passage
from sentfuse._results.fusion import Token
from sentfuse._text.normalise import plain
from sentfuse._text.sentence_edges import STOPS, capitalised

_MARKS = r""".,;:!?"'`“”‘’«»()\[\]{}…"""
_TOKEN = re.compile(
    rf"[—–]|-{{2,}}|\.{{2,}}|[{_MARKS}]|(?:[^\W\d_]\.){{2,}}|(?:(?!--)[^\s—–])*[^\s—–{_MARKS}-]|\S"
)


def words_and_marks(text: str) -> list[re.Match[str]]:
    return list(_TOKEN.finditer(plain(text)))


def as_sentence(passage: Passage) -> tuple[str, tuple[Token, ...]]:
    """The passage with a first capital and a stop. Its tokens index the passage, as source 0."""
    found = words_and_marks(passage.text)
    while len(found) > 1 and found[-1][0] in ",;:-–—":
        found.pop()
    tokens = [Token(passage.text[slice(*word.span())], 0, *word.span(), (0,)) for word in found]
    first = next((i for i, word in enumerate(found) if any(map(str.isalnum, word[0]))), 0)
    tokens[first] = replace(tokens[first], text=capitalised(tokens[first].text))
    spaces = ["", *map(_space_between, found, found[1:])]
    text = "".join(space + token.text for space, token in zip(spaces, tokens, strict=True))
    bare = "".join(word[0] for word in found)
    glue = '"' if bare[0] == '"' and bare.count('"') == 1 and not passage.is_fragment else ""
    glue += "" if bare.rstrip("\"')]").endswith(STOPS) else "."
    return text + glue, (*tokens, *map(Token, glue))


def _space_between(left: re.Match[str], right: re.Match[str]) -> str:
    closes = right[0] in ".,;:!?)" and not right.string[right.end() : right.end() + 1].isalnum()
    return "" if closes or left.end() == right.start() else " "
