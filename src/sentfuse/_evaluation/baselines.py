"""Outputs that need no model. Of equal inputs, the first is taken."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from math import hypot

from sentfuse._evaluation.overlap import stems
from sentfuse._results.fusion import Mode

Baseline = Callable[[Sequence[str]], str]

_ALREADY_SAID = 0.4
_ROUGE_TOKEN = re.compile(r"[^\W_]+")


def shortest(sentences: Sequence[str]) -> str:
    """The input with the fewest tokens, as ROUGE counts them."""
    return min(sentences, key=lambda sentence: len(_ROUGE_TOKEN.findall(sentence)))


def longest(sentences: Sequence[str]) -> str:
    return max(sentences, key=len)


def centroid(sentences: Sequence[str]) -> str:
    """The input whose stem counts are nearest, by cosine, to those of the whole group."""
    whole = Counter(stems(" ".join(sentences)))

    def nearness(sentence: str) -> float:
        own = Counter(stems(sentence))
        return sum(count * whole[stem] for stem, count in own.items()) / (hypot(*own.values()) or 1)

    return max(sentences, key=nearness)


def concatenation(sentences: Sequence[str]) -> str:
    return " ".join(sentences)


def copy_or_join(sentences: Sequence[str]) -> str:
    """The input with most words, then "and" and each further one that has under 40% of its stems said."""
    text, *others = sorted(sentences, key=lambda sentence: -len(sentence.split()))
    for other in others:
        own = set(stems(other))
        if len(own.intersection(stems(text))) < _ALREADY_SAID * len(own):
            text = f"{text.rstrip('. ')} and {other}"
    return text


BASELINES: dict[Mode, dict[str, Baseline]] = {
    "intersection": {"shortest": shortest, "centroid": centroid},
    "union": {"longest": longest, "concatenation": concatenation, "copy-or-join": copy_or_join},
}
