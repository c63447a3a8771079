"""Finding every pair of sentences whose similarity is in a band, without comparing all pairs."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from sentfuse._evaluation.overlap import ngrams, words
from sentfuse._text.similarity import plain_words, vector

Measure = Literal["bigram", "word", "cosine"]
Features = Mapping[Hashable, float]

# In text from a template, every sentence is like every other. These keep the cost in step with its length.
MAX_PARTNERS = 20
MAX_LOOKUPS = 2000

_ROUNDING = 1e-9


class Band(NamedTuple):
    """Each pair's positions and similarity, in order. `crowded` counts the sentences that met a limit."""

    pairs: list[tuple[int, int, float]]
    crowded: int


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


def pairs_in_band(sentences: Sequence[str], measure: Measure, low: float, high: float) -> Band:
    """`low` is above 0. A sentence is paired with at most MAX_PARTNERS of those that are no shorter."""
    described = [features(sentence, measure) for sentence in sentences]
    # A cosine is at most the root of the share that is in common.
    least_share = low**2 if measure == "cosine" else low
    pairs, crowded = [], 0
    for shorter, others, is_complete in worth_comparing(described, least_share):
        values = ((longer, similarity(described[shorter], described[longer], measure)) for longer in others)
        in_band = (each for each in values if low - _ROUNDING <= each[1] <= high + _ROUNDING)
        found = list(islice(in_band, MAX_PARTNERS + 1))
        pairs += [(min(shorter, i), max(shorter, i), value) for i, value in found[:MAX_PARTNERS]]
        crowded += len(found) > MAX_PARTNERS or not is_complete
    return Band(sorted(pairs), crowded)


def worth_comparing(
    described: Sequence[Features], least_share: float
) -> Iterator[tuple[int, list[int], bool]]:
    """Each sentence, the longer ones that it may pair with, and whether MAX_LOOKUPS let it find them all.

    This is prefix filtering. A sentence's commonest features, while they add up to less than `least_share`,
    cannot make a pair by themselves. So only its rarer ones are looked up, in an index of the longer ones.
    """
    frequency = Counter(feature for own in described for feature in own)
    index: defaultdict[Hashable, list[int]] = defaultdict(list)
    for position in sorted(range(len(described)), key=lambda i: -len(described[i])):
        own = described[position]
        shared: defaultdict[int, float] = defaultdict(float)
        unread, lookups_left = 1.0, MAX_LOOKUPS
        for feature in sorted(own, key=frequency.__getitem__):
            holders = index[feature]
            if unread >= least_share - _ROUNDING and lookups_left >= 0:
                for other in islice(reversed(holders), lookups_left):
                    shared[other] += own[feature]
                lookups_left -= len(holders)
                unread -= own[feature] if lookups_left >= 0 else 0
            holders.append(position)
        others = [other for other, share in shared.items() if share + unread >= least_share - _ROUNDING]
        yield position, others, lookups_left >= 0
