"""How well each sentence answers a question."""

import math
from collections import Counter
from collections.abc import Sequence

from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.referents import Lean
from sentfuse._text.analysis import analyse, stem
from sentfuse._text.lexicon import derivations, synonyms
from sentfuse._text.similarity import plain_words, term

_ASKING = frozenset("many much long happen happened tell explain describe summarise summarize know".split())
_WORTH_OF_A_SYNONYM = 0.6
_WORTH_OF_THE_NEXT_SENTENCE = 0.3
_COMMON_SENSES = 2


def relevance(query: str, passages: Sequence[Excerpt]) -> dict[Excerpt, float]:
    """The sentences that hold a word of the query or follow one that does. Rare words count most."""
    wanted = _wanted(query)
    matches = {
        passage: found
        for passage in passages
        if (found := {name: worth for name, forms in wanted.items() if (worth := _match(forms, passage))})
    }
    frequency = Counter(name for found in matches.values() for name in found)
    rarity = {name: math.log(1 + len(passages) / count) for name, count in frequency.items()}
    scores = {p: sum(rarity[name] * worth for name, worth in found.items()) for p, found in matches.items()}
    context = {
        passage: _WORTH_OF_THE_NEXT_SENTENCE * scores[passage.previous]
        for passage in passages
        if passage.previous in scores and passage.previous and passage.lean is not Lean.NOTHING
    }
    return {passage: scores.get(passage, 0.0) + context.get(passage, 0.0) for passage in scores | context}


def _wanted(query: str) -> dict[str, dict[str, float]]:
    """Each content word of the query, with the stems that stand for it."""
    wanted = {term(word)[0]: {term(word)[0]: 1.0} for word in plain_words(query) if _counts(word)}
    for word in analyse([query], entities=False)[0].words:
        if word.stem in wanted and word.pos != "PROPN":
            related = synonyms(word.lemma, word.pos, _COMMON_SENSES) | derivations(word.lemma, _COMMON_SENSES)
            forms = dict.fromkeys(map(stem, related), _WORTH_OF_A_SYNONYM)
            wanted[word.stem] = forms | {stem(word.lemma): 1.0, word.stem: 1.0}
    return wanted


def _counts(word: str) -> bool:
    return bool(term(word)[1]) and word not in _ASKING


def _match(forms: dict[str, float], passage: Excerpt) -> float:
    return max((forms[name] for name in forms.keys() & passage.terms.keys()), default=0.0)
