"""A cautious guess at whether text is English."""

import re

_WORD = re.compile(r"[^\W\d_]+")
_ENGLISH = frozenset(
    """
    the of and to is was were are be been has have had that with for from by at it its this not he she
    they we you his her their will would said after but which who on in as an or
    """.split()
)
# Common in other languages that use the Latin alphabet, and rare in English.
_FOREIGN = frozenset(
    """
    le la les des du de un une et est sont dans pour avec sur au aux qui que il elle ont été pas ce à el
    los las del y en es una por con para se su al fue ha más der das und ist nicht ein eine einen mit von
    den dem im zu auf für wurde sich bei nach sind hat am di che è della per gli lo nel alla sono os da
    dos em um uma não foi na ao het een van op niet zijn voor met och att är på av som det og til ikke er
    się nie jest w z że ve bir bu ile için dan yang dengan untuk ini ja että ei
    """.split()
)
_SHARED = frozenset(["in", "on", "an", "as", "was", "is", "of", "to", "he", "at", "for", "will", "it"])


def looks_foreign(text: str) -> bool:
    words = _WORD.findall(text)
    if not text.isascii():
        letters = "".join(words)
        if 2 * sum(char > "\u024f" and not "\u1e00" <= char <= "\u1eff" for char in letters) > len(letters):
            return True
    # A capital inside a sentence marks a name, such as "La Paz" or "Van Dyke".
    common = words if text.isupper() else words[:1] + [word for word in words[1:] if word.islower()]
    lower = [word.lower() for word in common]
    foreign = len(_FOREIGN.intersection(lower))
    if not foreign:
        return False
    english = _ENGLISH.intersection(lower)
    return foreign >= 2 and foreign > len(english) and len(english - _SHARED) <= foreign // 4
