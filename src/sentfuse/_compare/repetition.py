"""Text that repeats itself, such as a log or a long list. The encoder has little to add to its values."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from sentfuse._compare.wording import Wording
from sentfuse._text.tree import Tree

_WORD = re.compile(r"\w+|[^\w\s]")
# Prose has two or three words for each distinct one.
_WORDS_FOR_EACH, _LEAST_WORDS = 12, 150
# Reports of one event may differ only in a figure, but not in this many ways.
_LEAST_RECORDS = 12
# A value that more records of a template have tells none of them from the others.
_MOST_HOLDERS = 3
_MOST_COPIES = 12


def vocabulary(text: str) -> set[str]:
    """The words that are neither figures nor, by their capital, names."""
    return {word.lower() for word in _WORD.findall(text) if word.isalpha() and not word.istitle()}


def repeats_itself(text: str) -> bool:
    return len(_WORD.findall(text)) >= max(_LEAST_WORDS, _WORDS_FOR_EACH * len(vocabulary(text)))


def without_endless_copies(trees: Iterable[Tree]) -> list[Tree]:
    """A statement that has come many times, letter for letter, does not come again."""
    seen: Counter[str] = Counter()
    kept = []
    for tree in trees:
        seen[text := Wording.of(tree.words).text] += 1
        kept += [tree] * (seen[text] <= _MOST_COPIES)
    return kept


class Records:
    """The statements that fill one template with many different names and literals, as a log's lines do."""

    def __init__(self, trees: Sequence[Tree]) -> None:
        by_template = defaultdict(list)
        for tree in trees if len(trees) >= _LEAST_RECORDS else ():
            by_template[_template(tree)].append(tree)
        self._telling: dict[Tree, set[str]] = {}
        for template, members in by_template.items():
            fillings = {tree: _norms(tree) for tree in members}
            if any(template) and len(distinct := set(fillings.values())) >= _LEAST_RECORDS:
                holders = Counter(norm for norms in distinct for norm in norms)
                for tree, norms in fillings.items():
                    self._telling[tree] = {norm for norm in norms if holders[norm] <= _MOST_HOLDERS}

    def may_overlap(self, tree: Tree, other: Tree) -> bool:
        """A record needs one of its telling values in the other, or all of its words if it has none."""
        if (telling := self._telling.get(tree)) is None:
            return True
        return not telling.isdisjoint(_norms(other)) if telling else _norms(tree) <= _norms(other)


def _template(tree: Tree) -> tuple[str | None, ...]:
    wording = Wording.of(tree.words)
    values = {i for _, words in wording.literals for i in words}
    return tuple(
        None if i in values or tree.words[i].text.istitle() else key for i, key in enumerate(wording.keys)
    )


@lru_cache(maxsize=2048)
def _norms(tree: Tree) -> frozenset[str]:
    return frozenset(word.norm for word in tree.words)
