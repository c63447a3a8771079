"""What the comparer finds between two texts. Each is parsed once, and each pair is read once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from sentfuse._compare.comparer import compare, support
from sentfuse._compare.comparison import Support
from sentfuse._compare.unsaid import unsaid
from sentfuse._digest.disputes import disputes
from sentfuse._documents.lines import Offsets
from sentfuse._text.analysis import analyse
from sentfuse._text.content import weight
from sentfuse._text.sentence import Word
from sentfuse._text.statements import whole
from sentfuse._text.tree import Tree, glue

_LIKELY, _SURE = 0.5, 0.95
_LONGEST_CODE = 4
_DOUBTFUL = 0.3
"""From this chance of being new, a word stops a citation or a merge. A miss only costs a repeat."""


@dataclass(frozen=True, slots=True)
class Side:
    """One text of a pair, as the other bears it out."""

    is_said: bool
    """The other text entails all of it."""
    unsaid: tuple[Offsets, ...]
    news: float
    """The share of its content that the other lacks. It is 1 if they share no claim."""
    disputed: tuple[tuple[str, Offsets], ...]
    """The kind and the words of each disagreement, in the same order on both sides."""


class Judge:
    def __init__(self) -> None:
        self._trees: dict[str, Tree] = {}
        self._sides: dict[tuple[str, str], Side] = {}

    def parse(self, texts: Iterable[str]) -> None:
        """Many texts are parsed faster together."""
        wanted = [text for text in dict.fromkeys(texts) if text not in self._trees]
        parses = analyse(list(map(_in_usual_case, wanted)), entities=False) if wanted else ()
        for text, sentence in zip(wanted, parses, strict=True):
            tree = whole(sentence)
            has_a_stop = len(tree) > 1 and tree.words[-1].norm == "."
            self._trees[text] = Tree(tree.links()[:-1]) if has_a_stop else tree

    def tree(self, text: str) -> Tree:
        self.parse([text])
        return self._trees[text]

    def side(self, text: str, other: str) -> Side:
        if (text, other) not in self._sides:
            self._compare(*sorted((text, other)))
        return self._sides[text, other]

    def share_said(self, text: str, other: str) -> float:
        """How much of the text's content the other says, in any words."""
        words = self.tree(text).words
        weights = [weight(word) for word in words]
        return float((1 - support(self.tree(other).words, words).new) @ weights) / (sum(weights) or 1)

    def cover(self, text: str, others: Sequence[str]) -> bool:
        """Whether each word of the text is said by one of the others. It takes no further pass."""
        lacking = (
            {at for start, end in self.side(text, other).unsaid for at in range(start, end)}
            for other in others
        )
        return all(text[at].isspace() for at in set(range(len(text))).intersection(*lacking))

    def is_said_by(self, text: str, together: Sequence[str]) -> bool:
        """Whether several texts entail this one between them."""
        self.parse([text, *together])
        words = self._trees[text].words
        premise = [word for part in together for word in (*self._trees[part].words, glue("."))]
        found = support(premise[:-1], words)
        is_entailed = found.entailment >= _LIKELY and found.inference >= _SURE
        return is_entailed and not unsaid(words, found.new, _DOUBTFUL)

    def _compare(self, text: str, other: str) -> None:
        self.parse([text, other])
        trees = self._trees[text], self._trees[other]
        comparison = compare(*trees)
        found = disputes(*trees, comparison)
        shares_a_claim = comparison.relation in ("same", "overlap")
        for own, key in enumerate([(text, other), (other, text)]):
            words, new = trees[own].words, comparison.new[own]
            doubtful = unsaid(words, new, _DOUBTFUL)
            is_entailed = _is_entailed(comparison.entails[1 - own], support(trees[1 - own].words, words))
            news = sum(weight(words[i]) for i in unsaid(words, new)) / (sum(map(weight, words)) or 1)
            self._sides[key] = Side(
                is_said=shares_a_claim and is_entailed and not doubtful and not found,
                unsaid=_runs(words, doubtful),
                news=news if shares_a_claim else 1.0,
                disputed=tuple((d.kind, _offsets(words, (d.one, d.other)[own])) for d in found),
            )


def _in_usual_case(text: str) -> str:
    """The parser and the encoder misread a sentence in capitals."""
    usual = text.capitalize()
    return usual if text.isupper() and len(text.split()) > _LONGEST_CODE and len(usual) == len(text) else text


def _is_entailed(entailment: float, encoders: Support) -> bool:
    """The head and the encoder must both think so, unless the head is sure and the encoder has no view."""
    is_likely = min(entailment, encoders.inference) >= _LIKELY or entailment >= _SURE
    return is_likely and encoders.contradiction < _DOUBTFUL


def _runs(words: Sequence[Word], chosen: set[int]) -> tuple[Offsets, ...]:
    runs = groupby(range(len(words)), key=chosen.__contains__)
    return tuple(_offsets(words, list(run)) for is_chosen, run in runs if is_chosen)


def _offsets(words: Sequence[Word], run: Sequence[int]) -> Offsets:
    return words[run[0]].start, words[run[-1]].end
