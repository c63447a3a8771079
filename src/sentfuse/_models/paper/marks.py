"""Quotes, brackets and the closing mark, which the paper's model does not choose."""

import math
from collections.abc import Sequence

from sentfuse._models.strategy import Piece
from sentfuse._text.sentence import Sentence, Word

_CLOSER_OF = {'"': '"', "'": "'", "``": "''", "`": "'", "(": ")", "[": "]", "{": "}"}
_GLUE_CLOSERS = {'"': '"', "``": '"', "(": ")"}


def with_marks(words: Sequence[Word], sentences: Sequence[Sentence], max_words: int | None) -> list[Piece]:
    """Put back each pair of quotes or brackets whose whole content is used, and a shared "?" or "!"."""
    used = set(words)
    room = math.inf if max_words is None else max_words - sum(word.length for word in words)
    pieces: list[Piece] = []
    closers: dict[int, Word] = {}
    for at, word in enumerate(words):
        if not closers and (pair := _enclosing_pair(words, at, sentences[word.source].words)):
            opener, last, closer = pair
            is_free = used.isdisjoint([opener, closer]) and opener.length + closer.length <= room
            if is_free and (at > 0 or opener.norm not in "([{"):
                room -= opener.length + closer.length
                pieces.append(opener)
                closers[last] = closer
        pieces.append(word)
        if at in closers:
            pieces.append(closers.pop(at))
    pieces += _missing_closers(words)
    ending = sentences[words[-1].source].words[-1]
    if {sentence.words[-1].norm for sentence in sentences} in ({"?"}, {"!"}) and not words[-1].is_punct:
        pieces += [ending] * (ending.length <= room)
    return pieces


def _missing_closers(words: Sequence[Word]) -> list[str]:
    """Glue for the marks that a kept phrase opens and does not close."""
    missing: list[str] = []
    for word in words:
        if word.binds_right and word.norm in _GLUE_CLOSERS:
            missing.append(_GLUE_CLOSERS[word.norm])
        elif missing and word.norm.replace("''", '"') == missing[-1]:
            missing.pop()
    return missing[::-1]


def _enclosing_pair(words: Sequence[Word], at: int, source: Sequence[Word]) -> tuple[Word, int, Word] | None:
    """The mark that opens before `words[at]`, where its content ends in `words`, and its closing mark."""
    index = words[at].index
    opener = source[index - 1]
    if index == 0 or not opener.binds_right or opener.norm not in _CLOSER_OF:
        return None
    for word in source[index:]:
        if word.norm == _CLOSER_OF[opener.norm] and word.binds_left and word.index > index:
            return None if words[at - 1].is_punct else (opener, at - 1, word)
        if at < len(words) and words[at].norm == word.norm:
            at += 1
        elif not word.is_punct:
            break
    return None
