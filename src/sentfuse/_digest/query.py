"""How well each sentence answers a question."""

import math
from collections import Counter

import numpy as np

from sentfuse._compare.embeddings import embed, unit
from sentfuse._compare.reading import Floats
from sentfuse._digest.excerpts import Wording
from sentfuse._digest.judge import Judge
from sentfuse._digest.neighbours import Neighbours
from sentfuse._digest.referents import Lean
from sentfuse._text.similarity import plain_words, vector

_LEAST_CLOSENESS = 0.2
_TOPIC_REMOVED = 0.7
"""An answer seldom repeats the topic that the question names, so the topic is matched apart from the rest."""
# What each sign adds to the cosine between the rest of the question and the rest of the sentence.
_TOPIC, _HEADING, _WORDS, _SAID = 0.6, 0.3, 0.1, 0.3
_READ = 20
_LONGEST_READ = 1000
_FOLLOWING = 0.4
"""An answer often follows the sentence that states the problem, so it makes up this share of their gap."""
_LEAST_SHARE, _LEAST_SHARE_ALONE, _LEAST_TOPIC = 0.45, 0.5, 0.75


def relevance(query: str, neighbours: Neighbours, judge: Judge, *, widely: bool) -> dict[Wording, float]:
    """The wordings that bear on the question, and those that they lean on. Empty if none does.

    `widely` takes in what stands around them too, for a word limit to choose from.
    """
    wordings, vectors, (asked,) = neighbours.wordings, neighbours.vectors, embed([query])
    cosines, shares = vectors @ asked, _shares_of_words(query, neighbours)
    if not plain_words(query) or (cosines.max() < _LEAST_CLOSENESS and not shares.any()):
        return {}
    topics = np.array([neighbours.surroundings(wording) for wording in wordings])
    nearness = topics @ asked
    rests = _without(vectors, topics) * _without(asked, topics)
    # Of two sentences in the same words, the one under the heading that was asked about comes first.
    above = ([neighbours.rows[neighbours.home[h]] for h in wording.first.above] for wording in wordings)
    headings = np.array([cosines[rows].max(initial=0) for rows in above])
    scores = rests.sum(axis=1) + _TOPIC * nearness + _HEADING * headings + _WORDS * shares
    best = np.argsort(-scores, kind="stable")[:_READ].tolist()
    read = [row for row in best if len(query) + len(wordings[row].text) <= _LONGEST_READ]
    judge.parse(wordings[row].text for row in read)
    scores[read] += [_SAID * judge.share_said(query, wordings[row].text) for row in read]
    for row, wording in enumerate(wordings):
        if (previous := wording.first.previous) and wording.first.above == previous.above:
            before = scores[neighbours.rows[neighbours.home[previous]]]
            scores[row] += _FOLLOWING * max(before - scores[row], 0)
    is_on_topic = widely & (nearness >= _LEAST_TOPIC * nearness[scores.argmax()])
    is_close = scores >= (_LEAST_SHARE if widely else _LEAST_SHARE_ALONE) * scores.max()
    rows = np.flatnonzero((is_close | is_on_topic) & (scores > 0)).tolist()
    return _with_referents({wordings[row]: float(scores[row]) for row in rows}, neighbours)


def _without(vectors: Floats, topics: Floats) -> Floats:
    return unit(vectors - _TOPIC_REMOVED * (vectors * topics).sum(axis=1, keepdims=True) * topics)


def _with_referents(scores: dict[Wording, float], neighbours: Neighbours) -> dict[Wording, float]:
    for wording, score in list(scores.items()):
        while wording.first.lean is not Lean.NOTHING and wording.first.previous:
            wording = neighbours.home[wording.first.previous]
            if scores.get(wording, 0.0) >= score:
                break
            scores[wording] = score
    return scores


def _shares_of_words(query: str, neighbours: Neighbours) -> Floats:
    """For each wording, the share of the question's words that it has. Embeddings blur ids and rare names."""
    wanted = vector(plain_words(query)).keys()
    held = [wanted & wording.first.terms.keys() for wording in neighbours.wordings]
    frequency = Counter(name for names in held for name in names)
    rarity = {name: math.log(1 + len(held) / max(frequency[name], 1)) for name in wanted}
    total = math.fsum(rarity.values()) or 1.0
    return np.array([math.fsum(rarity[name] for name in names) / total for names in held], np.float32)
