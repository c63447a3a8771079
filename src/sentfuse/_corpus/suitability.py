"""Whether two similar sentences are worth fusing: they share a claim, and each adds something to it."""

from enum import Enum

from sentfuse._compare.comparer import compare
from sentfuse._compare.unsaid import unsaid
from sentfuse._text.content import is_content
from sentfuse._text.sentence import Sentence
from sentfuse._text.statements import whole

# One new word is mostly a turn of phrase, unless it is a name or a number.
_LEAST_NEWS = 2


class Flaw(Enum):
    SAME_ARTICLE = "both sentences are from one article"
    NO_CLAIM = "they share no claim"
    CONTAINED = "one contains the other's content"


def flaw(first: Sentence, second: Sentence) -> Flaw | None:
    comparison = compare(whole(first), whole(second))
    if comparison.relation in ("unrelated", "distinct"):
        return Flaw.NO_CLAIM
    for sentence, new in zip((first, second), comparison.new, strict=True):
        news = [word for i in unsaid(sentence.words, new) if is_content(word := sentence.words[i])]
        if len(news) < _LEAST_NEWS and not any(word.pos in ("PROPN", "NUM") for word in news):
            return Flaw.CONTAINED
    return None
