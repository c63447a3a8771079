"""Which sentences lean on the one before them."""

import re
from enum import Enum

from sentfuse._text.normalise import plain


class Lean(Enum):
    """What a sentence needs from the one before it."""

    NOTHING = 0
    PERSON = 1
    """It opens with "he" or "she", which survive a sentence about something else."""
    ANYTHING = 2
    """It opens with "it", "they" or "this", or is a quotation without its speaker."""


_CONNECTIVE = re.compile(
    r"(?:(?:but|and)(?: yet| so| then)?,?|yet,?(?! another)"
    r"|(?:however|meanwhile|still|also|so|plus|instead|moreover|furthermore|nevertheless|nonetheless|indeed"
    r"|additionally|in addition|in fact|in the meantime|on the other hand|by contrast|that said"
    r"|(?:hi|hello|hey)(?: all| team| there)?),)\s+(?=\w)",
    re.IGNORECASE,
)
_LINK = (
    r"(?:(?:but|and|yet|so|or|then|now|also|still|if|when|while|as|because|although|though"
    r"|after|all|since) )*"
)
_INTRODUCTION = (
    r"(?:(?:[\w'.-]+ ){0,4}[\w'.-]+, (?!and |but |so )|(?:on|in|at|by|last|earlier|later) (?:\w+ ){1,2})?"
)
_PERSON = re.compile(
    rf"\W*{_INTRODUCTION}{_LINK}(?:he|she|his|her)\b|(?:\w+ ){{1,3}}(?:he|she|him|his|her)\b"
)
_THING = re.compile(
    rf"\W*(?:{_INTRODUCTION}{_LINK}(?:they|their|its?|these|those(?! who)|such|that(?='s| is| was)"
    r"|this(?! (?:year|month|week|weekend|morning|afternoon|evening|spring|summer|autumn|fall|winter)\b))"
    r"|that|(?:both|neither|each|some|many|most|none|all|one) of (?:them|these|those)|others|another"
    r"|(?:both|neither) (?:is|are|was|were|has|have|had|will|said)|the (?:latter|same))\b(?!-)"
)
_EMPTY_IT = re.compile(
    r"\W*it(?:'s| is| was| remains| remained)(?: not| still| also| now)* "
    r"(?:\w+ (?:that|whether)"
    r"|(?:unclear|clear|known|unknown|likely|unlikely|possible|believed|thought|understood) "
    r"(?:if|how|why|what|when|who)|(?:illegal|impossible|important|too early) to)\b"
)
_SPEECH = r"(?:said|says|added|adds|wrote|writes|told|tells|tweeted|continued|explained|asked|noted)\b"
_SPEAKER = re.compile(rf"""[,"] ?"? ?(?:(he|she)|they|it) (?:also |later )?{_SPEECH}""")
_QUOTATION = re.compile(r'"[^"]*(?:"|$)')


def connective_length(text: str) -> int:
    """How many characters "But" or "However," takes at the start."""
    match = _CONNECTIVE.match(text)
    return match.end() if match else 0


def is_bare_quotation(sentence: str) -> bool:
    """It does not say who is speaking."""
    text = plain(sentence)
    if re.match(r"'[A-Z]", text):
        return not re.search(r"\S' \w", text)
    return text.startswith('"') and not any(char.isalnum() for char in _QUOTATION.sub("", text))


def outside_quotations(sentence: str) -> str:
    return _QUOTATION.sub(" ", plain(sentence))


def gives_the_floor(sentence: str) -> bool:
    """Whether a bare quotation after it would have a speaker."""
    return bool(re.search(rf'"|\b{_SPEECH}', plain(sentence)))


def lean_of(sentence: str) -> Lean:
    text = plain(sentence)
    lower = text.lower()
    if is_bare_quotation(sentence):
        return Lean.ANYTHING
    if speaker := _SPEAKER.search(lower):
        named_first = re.search(r"\s[A-Z][a-z]", _QUOTATION.sub("", text[: speaker.start()]))
        if not named_first or (text[speaker.start()] == "," and len(lower) - speaker.end() < 25):
            return Lean.PERSON if speaker[1] else Lean.ANYTHING
    if (person := _PERSON.match(lower)) and not _has_own_referent(text, person.end()):
        return Lean.PERSON
    thing = _THING.match(lower)
    if thing and not _EMPTY_IT.match(lower) and not _is_acronym(text, thing.end()):
        return Lean.NOTHING if _names_something(text[: thing.end()]) else Lean.ANYTHING
    return Lean.NOTHING


def _has_own_referent(text: str, end: int) -> bool:
    """ "Okafor said she" and "The mayor and his" name the person before the pronoun."""
    before = text[:end].lower().split()[:-1]
    if not before or re.fullmatch(rf"\W*{_INTRODUCTION}{_LINK}", " ".join(before) + " "):
        return _names_something(text[:end])
    return before[-1] not in ("of", "with", "in", "for", "from", "to", "on", "at", "about", "against")


def _names_something(opening: str) -> bool:
    """ "According to Norvale, its" has its referent, but "On Monday, its" does not."""
    return bool(re.search(r"\b(?:to|for|asked|says|said) (?:the )?[A-Z][a-z]+(?<!day)\b", opening))


def _is_acronym(text: str, end: int) -> bool:
    return text[:end].endswith("IT") and not text.isupper()
