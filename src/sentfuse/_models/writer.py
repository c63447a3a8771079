"""From a draft's pieces to a spaced, capitalised and finished sentence."""

from collections.abc import Mapping, Sequence

from sentfuse._models.strategy import Piece
from sentfuse._results.fusion import Token
from sentfuse._text import lexicon
from sentfuse._text.sentence import Sentence, Word
from sentfuse._text.sentence_edges import STOPS, capitalised
from sentfuse._text.spacing import is_spaced
from sentfuse._text.tree import glue

GLUE_WORDS = frozenset(["and", "or", "but", "which", "who", "whose"])
GLUE_MARKS = frozenset([",", ";", ".", '"', "”"])
_NAMING = frozenset(["PERSON", "NORP", "GPE", "ORG", "LOC", "LANGUAGE"])


def length(piece: Piece) -> int:
    """What a piece adds to the word count: that of `text.split()`, but a closed dash parts two words."""
    return int(piece in GLUE_WORDS) if isinstance(piece, str) else piece.length


def as_word(piece: Piece) -> Word:
    return glue(piece) if isinstance(piece, str) else piece


def render(pieces: Sequence[Piece], sentences: Sequence[Sentence]) -> str:
    return write(pieces, sentences, {})[0]


def write(
    pieces: Sequence[Piece], sentences: Sequence[Sentence], support: Mapping[Word, tuple[int, ...]]
) -> tuple[str, tuple[Token, ...]]:
    if not pieces:
        return "", ()
    parts: list[str] = []
    tokens: list[Token] = []
    previous: Piece | None = None
    started = False
    for piece in pieces if is_finished(pieces) else [*pieces, "."]:
        if isinstance(piece, str):
            token = Token(piece)
            started = piece != "." and (started or piece in GLUE_WORDS)
            if piece == "." and parts and parts[-1].endswith("."):
                continue  # The stop of "a.m." ends its sentence too.
        else:
            text = piece.text
            started = started and not _follows_stop(piece, previous)
            if not piece.is_punct:
                text = _inner_case(piece, previous, sentences) if started else _opening_case(piece)
                started = True
            sources = support.get(piece, (piece.source,))
            token = Token(text, piece.source, piece.start, piece.end, sources)
        if previous is not None and is_spaced(as_word(previous), as_word(piece)):
            parts.append(" ")
        parts.append(token.text)
        tokens.append(token)
        previous = piece
    return "".join(parts), tuple(tokens)


def is_finished(pieces: Sequence[Piece]) -> bool:
    for piece in reversed(pieces):
        text = piece if isinstance(piece, str) else piece.norm
        if text.strip("\"'”)]"):
            return text.endswith(STOPS)
    return False


def _follows_stop(word: Word, previous: Piece | None) -> bool:
    """Whether it was moved behind an input's own closing mark."""
    if not isinstance(previous, Word) or (previous.source, previous.index + 1) == (word.source, word.index):
        return False
    return previous.is_punct and previous.norm in STOPS and not word.is_punct


def _opening_case(word: Word) -> str:
    """A name that is written in lower case, such as "kubectl", stays so."""
    is_name = word.pos == "PROPN" or (word.norm.isalpha() and word.tag != "NNS" and not _is_known(word))
    return word.text if is_name else capitalised(word.text)


def _is_known(word: Word) -> bool:
    from sentfuse._text.language_model import shipped_language_model  # Keeps numpy out of `--help`.

    return word.norm in shipped_language_model() or bool(lexicon.synsets(word.lemma, word.pos))


def _inner_case(word: Word, previous: Piece | None, sentences: Sequence[Sentence]) -> str:
    """Drop a capital that the word had only for opening its sentence."""
    text = word.text
    if not text[0].isupper() or (len(text) > 1 and not text[1:].islower()):
        return text
    words = sentences[word.source].words
    opens = _opens_sentence(word, sentences[word.source])
    in_place = word.index > 0 and previous is words[word.index - 1]
    if not opens or in_place or word.norm == "i" or sentences[word.source].text.isupper():
        return text
    return text if _is_name(word, sentences) else text[0].lower() + text[1:]


def _opens_sentence(word: Word, sentence: Sentence) -> bool:
    return word.opens_sentence or (word.index == 1 and sentence.words[0].is_punct)


def _is_name(word: Word, sentences: Sequence[Sentence]) -> bool:
    if word.pos in ("DET", "PRON", "ADP", "SCONJ", "CCONJ", "AUX", "NUM"):
        return False
    following = sentences[word.source].words[word.index + 1 : word.index + 2]
    if word.entity and any(other.pos == word.pos == "PROPN" and other.entity for other in following):
        return True
    elsewhere = [
        other.text[0].isupper()
        for sentence in sentences
        for other in sentence.words
        if other.norm == word.norm and not _opens_sentence(other, sentence)
    ]
    if elsewhere:
        return all(elsewhere)
    opens_name = word.pos != "ADJ" and any(
        other.entity == "PERSON" and not other.opens_entity for other in following
    )
    if opens_name or (word.norm.isalpha() and not _is_known(word)):
        return True
    if word.pos == "PROPN":
        return True
    # A name may show in one input and be missed in another.
    twins = (other for sentence in sentences for other in sentence.words if other.text == word.text)
    return any(_looks_like_a_name(twin, sentences[twin.source]) for twin in twins)


def _looks_like_a_name(word: Word, sentence: Sentence) -> bool:
    """In "Roberts remains", the verb shows that the noun is no plural."""
    is_false_plural = word.tag == "NNS" and word.dep == "nsubj" and sentence.words[word.head].tag == "VBZ"
    return word.entity in _NAMING or is_false_plural
