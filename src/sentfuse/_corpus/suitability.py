"""Whether two similar sentences are worth fusing: they share a claim, and each adds something to it."""

from collections.abc import Iterable, Sequence
from enum import Enum
from itertools import groupby

from sentfuse._text.equivalence import closeness, is_content, likeness
from sentfuse._text.sentence import Sentence, Word

# "..., police said" is shared by sentences that have nothing else in common.
_REPORTING = frozenset("say tell report accord add note write".split())
_PARAPHRASE = 0.5
_LEAST_SHARED_WORDS = 3
_LEAST_SHARED_PART = 0.45
_LONGEST_REWORDING = 3
_ADJUNCTS = frozenset("prep advcl relcl acl appos conj npadvmod".split())
_DAYS = frozenset("monday tuesday wednesday thursday friday saturday sunday".split())


class Flaw(Enum):
    SAME_ARTICLE = "both sentences are from one article"
    NO_CLAIM = "they share no claim"
    CONTAINED = "one contains the other's content"


def flaw(first: Sentence, second: Sentence) -> Flaw | None:
    ones, others = _content(first), _content(second)
    if not ones or not others:
        return Flaw.NO_CLAIM
    close = (closeness(ones, others) >= _PARAPHRASE).nonzero()
    positions = [*likeness(ones, others), *zip(*close, strict=True)]
    matches = [(ones[i], others[j]) for i, j in positions]
    shared = {word for match in matches for word in match}
    shorter = min(ones, others, key=len)
    needed = max(_LEAST_SHARED_WORDS, _LEAST_SHARED_PART * len(shorter))
    if len(shared.intersection(shorter)) < min(needed, len(shorter)) or not _share_a_verb(
        ones, others, shared
    ):
        return Flaw.NO_CLAIM
    return None if _adds_a_fact(first, shared) and _adds_a_fact(second, shared) else Flaw.CONTAINED


def _content(sentence: Sentence) -> list[Word]:
    return [word for word in sentence.words if is_content(word) and word.lemma not in _REPORTING]


def _share_a_verb(ones: Sequence[Word], others: Sequence[Word], shared: set[Word]) -> bool:
    """A long name or title in common is no claim. A sentence with only "be" or "have" needs no verb."""
    verbs = [[word for word in words if word.pos == "VERB"] for words in (ones, others)]
    return not all(verbs) or any(shared.intersection(own) for own in verbs)


def _adds_a_fact(sentence: Sentence, shared: set[Word]) -> bool:
    """Scattered new words are mostly rewording. A day, a number, a long run or a whole adjunct is not."""
    content = _content(sentence)
    runs = [list(run) for is_shared, run in groupby(content, key=shared.__contains__) if not is_shared]
    if any(len(run) > _LONGEST_REWORDING for run in runs):
        return True
    if any(word.pos == "NUM" or word.norm in _DAYS for run in runs for word in run):
        return True
    return any(
        shared.isdisjoint(phrase) and (len(phrase) > 1 or phrase[0].pos == "PROPN")
        for phrase in _adjuncts(sentence, content)
    )


def _adjuncts(sentence: Sentence, content: Sequence[Word]) -> Iterable[list[Word]]:
    """The content words of each phrase or clause that the sentence could do without."""
    phrases: dict[int, list[Word]] = {}
    for word in content:
        above, visited = word, set()
        while above.index not in visited:
            visited.add(above.index)
            if above.dep in _ADJUNCTS:
                phrases.setdefault(above.index, []).append(word)
            above = sentence.words[above.head]
    return phrases.values()
