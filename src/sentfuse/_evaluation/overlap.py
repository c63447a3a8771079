"""How much of a reference an output has: n-gram F1 and ROUGE. Scores run from 0 to 1.

With several references, the one that gives the best F1 counts.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple

from sentfuse._text.analysis import stem
from sentfuse._text.normalise import plain

RougeKind = Literal["rouge1", "rouge2", "rougeL"]

# As in the Penn Treebank, "isn't" is two words and "well-known", "U.S" and "1,200" are one each.
_WORD = re.compile(r"\w+?(?=n't\b)|n't\b|'(?:s|re|ve|ll|d|m)\b|\w+(?:[-.]\w+|(?<=\d),\d{3}\b)*", re.I)


class Overlap(NamedTuple):
    precision: float
    recall: float
    f1: float


def words(text: str, *, cased: bool = False) -> list[str]:
    """The words of a text, without punctuation, and the same whether or not it came tokenised."""
    text = unicodedata.normalize("NFC", plain(text))
    return _WORD.findall(text if cased else text.lower())


def stems(text: str) -> list[str]:
    return [stem(word) for word in words(text)]


def ngrams(items: Sequence[str], n: int) -> list[tuple[str, ...]]:
    return [tuple(items[i : i + n]) for i in range(len(items) - n + 1)]


def best_overlap(
    output: Iterable[Hashable], references: Iterable[Iterable[Hashable]], *, once: bool = False
) -> Overlap:
    """An item matches as often as both sides have it, or with `once`, a single time."""
    produced = Counter(output)
    scores = []
    for reference in map(Counter, references):
        shared = produced & reference
        matched = len(shared) if once else shared.total()
        if matched:
            sizes = produced.total(), reference.total()
            scores.append(Overlap(matched / sizes[0], matched / sizes[1], 2 * matched / sum(sizes)))
    return max(scores, key=lambda score: (score.f1, score.recall), default=Overlap(0.0, 0.0, 0.0))


def ngram_f1(output: str, references: Sequence[str], n: int, *, cased: bool = False) -> float:
    """The 2013 paper's measure, unstemmed and without punctuation.

    `cased` gives the variant in the author's later code: case matters, and each distinct n-gram is
    credited once.
    """
    produced, *wanted = (ngrams(words(text, cased=cased), n) for text in (output, *references))
    return best_overlap(produced, wanted, once=cased).f1


def rouge(output: str, references: Sequence[str], kind: RougeKind = "rouge2") -> float:
    """`rouge_score`'s F1, with stemming."""
    scorer = _scorer(kind)
    return max((float(scorer.score(wanted, output)[kind].fmeasure) for wanted in references), default=0.0)


class _CachingTokenizer:
    """rouge-score's own tokenizer. Stemming is nearly all of its time, so each word is stemmed once."""

    def __init__(self) -> None:
        from rouge_score.tokenizers import DefaultTokenizer

        self._pieces = lru_cache(maxsize=1 << 16)(DefaultTokenizer(use_stemmer=True).tokenize)

    def tokenize(self, text: str) -> list[str]:
        return [piece for word in text.split() for piece in self._pieces(word)]


@cache
def _tokenizer() -> _CachingTokenizer:
    return _CachingTokenizer()


@cache
def _scorer(kind: RougeKind) -> Any:
    from rouge_score.rouge_scorer import RougeScorer

    return RougeScorer([kind], tokenizer=_tokenizer())
