"""Finding every pair of sentences whose similarity is in a band, without comparing all pairs."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Literal

from sentfuse._evaluation.overlap import ngrams, words
from sentfuse._text.similarity import plain_words, vector

Measure = Literal["bigram", "word", "cosine"]
Features = Mapping[Hashable, float]

_ROUNDING = 1e-9


def features(sentence: str, measure: Measure) -> Features:
    """Each feature's share of the sentence. The shares add up to 1."""
    weights: dict[Hashable, float] = {}
    if measure == "bigram":
        weights.update(dict.fromkeys(ngrams(words(sentence), 2), 1.0))
    else:
        terms = vector(plain_words(sentence)).items()
        weights.update((term, weight**2 if measure == "cosine" else 1.0) for term, weight in terms)
    total = sum(weights.values())
    return {feature: weight / total for feature, weight in weights.items()}


def similarity(shorter: Features, longer: Features, measure: Measure) -> float:
    """An overlap is the share of the shorter sentence's features that the longer has."""
    if measure == "cosine":
        return float(sum((share * longer[f]) ** 0.5 for f, share in shorter.items() if f in longer))
    return sum(feature in longer for feature in shorter) / len(shorter)


def pairs_in_band(
    sentences: Sequence[str], measure: Measure, low: float, high: float
) -> list[tuple[int, int, float]]:
    """The positions of each such pair, in order, with its similarity. `low` is above 0."""
    described = [features(sentence, measure) for sentence in sentences]
    # A cosine is at most the root of the share that is in common.
    least_share = low**2 if measure == "cosine" else low
    found = []
    for shorter, longer in worth_comparing(described, least_share):
        value = similarity(described[shorter], described[longer], measure)
        if low - _ROUNDING <= value <= high + _ROUNDING:
            found.append((min(shorter, longer), max(shorter, longer), value))
    return sorted(found)


def worth_comparing(described: Sequence[Features], least_share: float) -> Iterator[tuple[int, int]]:
    """Prefix filtering, which misses no pair.

    A sentence's commonest features, while they add up to less than `least_share`, cannot make a pair by
    themselves. So only its rarer ones are looked up, in an index of the longer sentences.
    """
    frequency = Counter(feature for own in described for feature in own)
    index: defaultdict[Hashable, list[int]] = defaultdict(list)
    for position in sorted(range(len(described)), key=lambda i: -len(described[i])):
        own = described[position]
        shared: defaultdict[int, float] = defaultdict(float)
        unread = 1.0
        for feature in sorted(own, key=frequency.__getitem__):
            if unread >= least_share - _ROUNDING:
                unread -= own[feature]
                for other in index[feature]:
                    shared[other] += own[feature]
            index[feature].append(position)
        yield from (
            (position, other) for other, sum_ in shared.items() if sum_ + unread >= least_share - _ROUNDING
        )
