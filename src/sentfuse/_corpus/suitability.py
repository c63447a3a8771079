"""Whether two similar sentences are worth fusing: they share a claim, and each adds something to it."""

from enum import Enum

from sentfuse._compare.comparer import compare
from sentfuse._compare.unsaid import unsaid
from sentfuse._text.content import is_content
from sentfuse._text.scope import is_reporting
from sentfuse._text.sentence import Sentence
from sentfuse._text.statements import whole
from sentfuse._text.tree import Tree

# One new word is mostly a turn of phrase, unless it is a name or a number.
_LEAST_NEWS = 2
_FULLER_NAME = ("compound", "appos")


class Flaw(Enum):
    SAME_ARTICLE = "both sentences are from one article"
    NO_CLAIM = "they share no claim"
    CONTAINED = "one contains the other's content"


def flaw(first: Sentence, second: Sentence) -> Flaw | None:
    trees = whole(first), whole(second)
    comparison = compare(*trees)
    sides = [(tree, unsaid(tree.words, new)) for tree, new in zip(trees, comparison.new, strict=True)]
    if comparison.relation in ("unrelated", "distinct") or not all(_claim(tree) - new for tree, new in sides):
        return Flaw.NO_CLAIM
    return None if all(_adds_enough(tree, new) for tree, new in sides) else Flaw.CONTAINED


def _claim(tree: Tree) -> set[int]:
    """The content words, without those that only say who spoke."""
    said = tree.dependent(tree.root, ["ccomp"]) if is_reporting(tree, tree.root) else None
    return {i for i in tree.phrases[tree.root if said is None else said] if is_content(tree.words[i])}


def _adds_enough(tree: Tree, new: set[int]) -> bool:
    news = [i for i in new if is_content(tree.words[i])]
    return len(news) >= _LEAST_NEWS or any(
        tree.words[i].pos in ("PROPN", "NUM") and tree.deps[i] not in _FULLER_NAME for i in news
    )
