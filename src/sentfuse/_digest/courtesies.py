"""Thanks, apologies and greetings, which tell a digest's reader nothing."""

from functools import cache

from sentfuse._compare.embeddings import embed
from sentfuse._compare.reading import Floats
from sentfuse._text.tree import NOUNS, SUBJECTS, Tree

# Others are found by their closeness in meaning to these.
_EXAMPLES = (
    "Thanks to everyone for your help.",
    "Thank you for your patience.",
    "We apologise for the inconvenience.",
    "Welcome, everyone, and thanks for coming.",
    "Okay, let's get started.",
    "That's all for today.",
    "Thank you for listening.",
    "I hope this message finds you well.",
    "Let me know if you have any questions.",
    "Any help would be appreciated.",
    "Please look into this as soon as possible.",
    "Just a quick update.",
    "Looking forward to hearing from you.",
)
_CLOSE, _CLOSE_WITHOUT_A_CLAIM = 0.4, 0.3
_WORTHLESS, _WORTH_PER_COSINE = 0.4, 2.0
_LONGEST = 14


def is_worth_little(vector: Floats, worth: float) -> bool:
    """The closer a sentence is to an example, the less the appraiser's praise counts."""
    return worth < _WORTHLESS + _WORTH_PER_COSINE * max(_closeness(vector) - _CLOSE, 0)


def is_courtesy(tree: Tree, vector: Floats, *, follows_a_greeting: bool) -> bool:
    """ "The minister apologised" reports one, and is news."""
    subjects = (word for word, dep in zip(tree.words, tree.deps, strict=True) if dep in SUBJECTS)
    has_nouns = any(word.pos in NOUNS and word.pos != "PRON" for word in tree.words)
    announces = follows_a_greeting and tree.words[tree.root].pos == "NOUN"
    least = _CLOSE if has_nouns and not announces else _CLOSE_WITHOUT_A_CLAIM
    return (
        len(tree) <= _LONGEST
        and all(word.pos == "PRON" and word.norm not in ("he", "she", "they") for word in subjects)
        and not any(char.isdigit() for word in tree.words for char in word.text)
        and (tree.words[0].stem == "thank" or _closeness(vector) >= least)
    )


def _closeness(vector: Floats) -> float:
    return float((_examples() @ vector).max())


@cache
def _examples() -> Floats:
    return embed(_EXAMPLES)
