"""Joining printed lines: a hyphen that only broke a word goes, and one that belongs to it stays."""

import re
from collections.abc import Iterable

from sentfuse._text.language_model import shipped_language_model

_BROKEN_WORD = re.compile(r"(?<![^\W\d_])([^\W\d_]+)-\n([^\W\d_]+)(?=(-?))")


class Unwrapper:
    """`lines` are the whole document's, whose own spellings are the best evidence."""

    def __init__(self, lines: Iterable[str]) -> None:
        text = _BROKEN_WORD.sub(" ", "\n".join(lines).lower())
        self._spellings = {*re.findall(r"\w+", text), *re.findall(r"\b(?=(\w+-\w+))", text)}

    def join(self, lines: Iterable[str]) -> str:
        text = _BROKEN_WORD.sub(self._rejoined, "\n".join(lines).replace("\xad\n", ""))
        return re.sub(r"(?<=\S[-–—/])\n", "", text).replace("\n", " ")

    def _rejoined(self, match: re.Match[str]) -> str:
        first, second = match[1].lower(), match[2].lower()
        if f"{first}-{second}" in self._spellings:
            joint = "-"
        elif self._is_word(first + second):
            joint = ""
        elif second in ("and", "or") and not match[3]:  # "short- and long-term"
            joint = "- "
        else:
            is_name = match[2][0].isupper() and not match[1].isupper()
            joint = "-" if is_name or (self._is_word(first) and self._is_word(second)) else ""
        return match[1] + joint + match[2]

    def _is_word(self, word: str) -> bool:
        return word in self._spellings or word in shipped_language_model()
