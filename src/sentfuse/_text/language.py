"""A cautious guess at whether text is English."""

import re
import unicodedata

_WORD = re.compile(r"[^\W\d_]+")
_NOT_PROSE = re.compile(r"(?<!\S)\S*[/@_\\]\S*|\bet al\b|(?<=\w)['’](?:s|t|d|m|re|ve|ll)\b", re.IGNORECASE)
# Common in English, and in no other language.
_ENGLISH = frozenset(
    """
    the and were been has have that with from by its this not she they you his their would said after but
    which who about than
    """.split()
)
# Common in other languages that use the Latin alphabet, and rare in English.
_FOREIGN = frozenset(
    """
    le la les des du de un une et est sont dans avec sur au aux qui que il elle ont été pas ce à el
    los las del y en es una por con para se su al fue ha más der das und ist nicht ein eine einen mit von
    dem im zu auf für wurde sich bei nach sind di che è della gli lo nel alla sono os da
    dos em um uma não foi na ao het een op niet zijn voor och att är på av som det og til ikke er
    się nie jest w z że ve bir bu ile için dan yang dengan untuk ini ja että ei
    wir ich sie haben wird je nous vous o heeft naar jag har
    """.split()
)
# Other languages have these too, but they count as much as any everyday English word.
_SHORT_ENGLISH = frozenset("is of to it he".split())
# Everyday words of English and of another language alike.
_EITHER = frozenset("hat per met die van den pour".split())
_EVERYDAY = -11.5  # The log-probability of a word that is used ten times in a million.
_LEAST_UNMARKED_WORDS = 4


def looks_foreign(text: str) -> bool:
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)
        letters = "".join(_WORD.findall(text))
        if 2 * sum(char > "\u024f" and not "\u1e00" <= char <= "\u1eff" for char in letters) > len(letters):
            return True
    # A foreign sentence may quote an English title.
    words = _without_names(_WORD.findall(_NOT_PROSE.sub(" ", text)), text.isupper())
    if 8 * sum(word in _ENGLISH for word in words) >= len(words):
        return False
    from sentfuse._text.language_model import shipped_language_model

    vocabulary = shipped_language_model()
    english = marked = unknown = 0
    for word in set(words) - _EITHER:
        if word in _FOREIGN or not word.isascii():
            marked += 1
        elif word not in vocabulary:
            unknown += 1
        elif word in _SHORT_ENGLISH or (len(word) > 2 and vocabulary.unigram(word) > _EVERYDAY):
            english += 1
    # Jargon and typing errors are unknown words too, so without a mark, nothing may be English or a list.
    if not marked:
        return not english and "," not in text and unknown >= _LEAST_UNMARKED_WORDS
    return marked + unknown >= max(2, 2 * english + 1)


def _without_names(words: list[str], in_capitals: bool) -> list[str]:
    """In lower case. A capital inside a sentence marks a name, as in "La Paz" and "Ada van der Meer"."""
    kept = words if in_capitals else words[:1] + [word for word in words[1:] if word.islower()]
    return [word.lower() for word in kept]
