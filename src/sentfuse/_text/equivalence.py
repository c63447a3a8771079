"""How alike two words are, whatever their context."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sentfuse._text import lexicon, quantities, vectors
from sentfuse._text.language_model import idf
from sentfuse._text.sentence import Word

SAME, INFLECTED, DERIVED, SYNONYM = 1.0, 0.9, 0.75, 0.6
NEAR = 0.35
"""The cosine from which one word may be a loose paraphrase of another."""
_SENSES = 3
_OPEN_CLASSES = frozenset("NOUN PROPN VERB ADJ ADV NUM X INTJ SYM".split())
_EMPTY = frozenset(
    "be have do also just very so then there here when where how why as too however now still even "
    "really quite such own well yet percent mr. mrs. ms. mr mrs ms".split()
)
_NEGATORS = frozenset(["not", "n't", "never", "cannot"])
# Members of one set exclude each other, however close their vectors are.
_CONTRASTS = [
    frozenset(words.split())
    for words in (
        "red blue green yellow black white brown orange purple pink grey silver",
        "north south east west",
        "northern southern eastern western",
        "morning afternoon night",
        "spring summer autumn winter",
        "second minute hour day week month year decade century",
        "hundred thousand million billion trillion",
        "mile kilometre foot metre inch centimetre km",
        "mile kilometer foot meter inch centimeter",
        "pound kilogram gram ounce ton tonne kg mg g",
        "pound dollar euro yen",
        "mother father",
        "son daughter",
        "brother sister",
        "husband wife",
        "boy girl",
    )
]
_OPPOSED = [
    (frozenset(one.split()), frozenset(other.split()))
    for one, other in (
        (
            "rise increase grow climb gain jump surge soar raise up higher boost",
            "fall decrease shrink drop decline plunge slump sink tumble lower cut reduce down",
        ),
        (
            "approve accept pass back support uphold endorse grant allow",
            "reject oppose block veto deny refuse overturn ban",
        ),
        ("admit confirm allege claim acknowledge", "deny dispute"),
        ("convict guilty", "acquit clear innocent"),
        ("win beat", "lose"),
        ("open reopen", "close shut"),
        ("survive alive", "die dead"),
        ("succeed manage", "fail"),
        ("good great excellent wonderful superb fantastic", "bad poor terrible awful horrible dreadful"),
        ("friendly helpful polite courteous welcoming", "rude unfriendly unhelpful surly"),
        ("clean spotless", "dirty filthy"),
        ("quiet silent", "noisy loud"),
        ("spacious large big huge roomy", "small tiny cramped"),
        ("cheap affordable inexpensive", "expensive costly pricey overpriced"),
        ("fast quick speedy", "slow sluggish"),
        ("easy simple", "hard difficult"),
    )
]


def is_content(word: Word) -> bool:
    return word.pos in _OPEN_CLASSES and not word.is_punct and word.lemma not in _EMPTY and word.source >= 0


def weight(word: Word) -> float:
    """How much a word says: about 1 for a rare content word, and 0 for a function word."""
    if not is_content(word):
        return 0.0
    return 1.0 if word.pos in ("PROPN", "NUM") else _rarity(word.norm)


@lru_cache(maxsize=1 << 15)
def _rarity(norm: str) -> float:
    return min(1.0, max(0.4, idf(norm) / 7))


def are_opposed(one: Word, other: Word) -> bool:
    return _are_opposed(one.lemma, other.lemma)


@lru_cache(maxsize=1 << 15)
def _are_opposed(one: str, other: str) -> bool:
    return one != other and (
        other in lexicon.antonyms(one, _SENSES)
        or f"un{one}" == other
        or f"un{other}" == one
        or any(one in members and other in members for members in _CONTRASTS)
        or any((one in a and other in b) or (one in b and other in a) for a, b in _OPPOSED)
    )


def is_kind_of(one: Word, other: Word) -> bool:
    return one.pos == other.pos != "PROPN" and other.lemma in lexicon.broader(one.lemma, one.pos)


def likeness(ones: Sequence[Word], others: Sequence[Word]) -> dict[tuple[int, int], float]:
    """The pairs of positions whose words are the same, or of one root, or synonyms."""
    index: dict[str, list[int]] = {}
    for j, other in enumerate(others):
        for key in _own_keys(other):
            index.setdefault(key, []).append(j)
    alike: dict[tuple[int, int], float] = {}
    for i, one in enumerate(ones):
        for key, degree in _sought_keys(one):
            for j in index.get(key, ()):
                if (i, j) not in alike and (degree >= INFLECTED or not are_opposed(one, others[j])):
                    alike[i, j] = degree
    for i, j in _acronyms(ones, others):
        alike.setdefault((i, j), INFLECTED)
    for j, i in _acronyms(others, ones):
        alike.setdefault((i, j), INFLECTED)
    return alike


def closeness(ones: Sequence[Word], others: Sequence[Word]) -> NDArray[np.float32]:
    """Cosines of common words. Names and numbers are close to nothing."""
    return _embedded(ones) @ _embedded(others).T


def _embedded(words: Sequence[Word]) -> NDArray[np.float32]:
    common = ("NOUN", "VERB", "ADJ", "ADV")
    return vectors.embed([w.lemma if w.pos in common and not quantities.is_figure(w) else "" for w in words])


def _own_keys(word: Word) -> list[str]:
    if word.is_punct:
        return []
    keys = [f"={_spelling(word)}", f"l{word.lemma}"]
    if is_content(word) and not quantities.is_figure(word):
        keys += [f"s{word.stem}", f"{word.pos}{word.lemma}"]
    return keys


def _sought_keys(word: Word) -> list[tuple[str, float]]:
    if word.is_punct:
        return []
    keys = [(f"={_spelling(word)}", SAME), (f"l{word.lemma}", INFLECTED)]
    if is_content(word) and not quantities.is_figure(word):
        keys += [(f"s{word.stem}", DERIVED), *_related(word.lemma, word.pos)]
    return keys


@lru_cache(maxsize=1 << 14)
def _related(lemma: str, pos: str) -> list[tuple[str, float]]:
    derived = [(f"l{other}", DERIVED) for other in sorted(lexicon.derivations(lemma, _SENSES))]
    if pos == "PROPN":
        return derived
    return derived + [(f"{pos}{other}", SYNONYM) for other in sorted(lexicon.synonyms(lemma, pos, _SENSES))]


def _spelling(word: Word) -> str:
    """One spelling for "12" and "twelve", "U.S." and "US", "Sept." and "September"."""
    norm = word.norm
    if (number := quantities.value(norm)) is not None:
        return f"{number:f}{'th' if quantities.is_ordinal(norm) else ''}"
    if norm in _NEGATORS:
        return "not"
    if word.pos == "PRON" or quantities.is_figure(word):
        return f"{norm} "
    return quantities.month(word) or norm.replace(".", "").replace("-", "")


def _acronyms(shorts: Sequence[Word], longs: Sequence[Word]) -> list[tuple[int, int]]:
    """Each acronym with every word of the name that it stands for."""
    named = [j for j, word in enumerate(longs) if word.text[0].isupper() and is_content(word)]
    initials = "".join(longs[j].text[0] for j in named)
    pairs = []
    for i, word in enumerate(shorts):
        letters = word.text.replace(".", "")
        if len(letters) > 1 and letters.isupper() and word.pos == "PROPN" and letters in initials:
            run = named[initials.index(letters) :][: len(letters)]
            if run[-1] - run[0] <= len(run) + 1:
                pairs += [(i, j) for j in reversed(run)]
    return pairs
