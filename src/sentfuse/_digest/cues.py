"""What the appraiser sees of a sentence besides its embedding: named cues, each with a size.

None needs a parse, so every sentence can have them. Position is left to the ranking.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.features import Array, centrality
from sentfuse._documents.lines import is_finished
from sentfuse._text.similarity import term

_MARKS = re.compile(r"""[:;!?()"%$£€@|,]""")
_COMMON = 5.5
"""Rarer words tell of a collection's subject, and not of a sentence's part in it."""
_FIGURE = "0"
_MOST_OTHERS = 3

Cues = dict[str, float]


def cues_of(passages: Sequence[Excerpt], vectors: Array) -> Iterator[Cues]:
    """`passages` are those of all the documents, and `vectors` has the embedding of each."""
    spread = Counter(name for _, name in {(p.document, name) for p in passages for name in p.terms})
    others = min(len({passage.document for passage in passages}) - 1, _MOST_OTHERS)
    # A cosine means little by itself, since some collections keep closer to one subject than others.
    closeness = {
        name: ((values - values.mean()) / (values.std() + 0.05)).clip(-3, 3).tolist()
        for name, values in centrality(passages, vectors).items()
        if "openings" not in name
    }
    for row, passage in enumerate(passages):
        shares = {name: min((spread[name] - 1) / (others or 1), 1) for name in passage.terms}
        yield (
            _form(passage)
            | (_agreement(passage, shares) if others else {})
            | {name: values[row] for name, values in closeness.items()}
        )


def _form(passage: Excerpt) -> Cues:
    """Sizes are near 0 for a usual sentence, and stop rising where the labelled ones end."""
    words, content = list(map(_common, passage.words)), sum(passage.terms.values())
    flags = [
        f"kind {passage.kind.value}",
        f"lean {passage.lean.name}",
        f"finished {is_finished(passage.text)}",
        f"first {words[0]}",
        *(f"word {word}" for word in words),
        *(f"mark {mark}" for mark in _MARKS.findall(passage.text)),
    ]
    return dict.fromkeys(flags, 1.0) | {
        "length": math.log(min(len(words), 25)) - 2,
        "rarity": content / (len(words) + 1) - 3,
        "content": math.log1p(min(content, 80)) - 3,
        "figures": math.log1p(min(words.count(_FIGURE), 3)),
    }


def _agreement(passage: Excerpt, shares: Cues) -> Cues:
    """`shares` says how many of the other documents have each of its terms."""
    shared = sum(passage.terms[name] * share for name, share in shares.items())
    return {
        "shared content": math.log1p(min(shared, 50)) - 2,
        "share of shared content": 4 * shared / (sum(passage.terms.values()) + 5) - 1,
        "shared figure": max((share for name, share in shares.items() if name[0].isdigit()), default=0),
    }


def _common(word: str) -> str:
    name, rarity = term(word)
    return _FIGURE if word[0].isdigit() else name if rarity < _COMMON else "rare"
