"""The editor's unions and cuts of two statements."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from sentfuse._compare import vectors
from sentfuse._compare.comparer import are_equal, missing_encoder
from sentfuse._models.default.alignment import Alignment
from sentfuse._models.default.editor.choices import END, GLUE, Choices, Floats, choices
from sentfuse._models.default.editor.flaws import is_flawed
from sentfuse._models.default.editor.search import Search, Text
from sentfuse._models.default.editor.trees import as_tree
from sentfuse._models.default.shortening.pruning import articles_fit
from sentfuse._text.sentence import Word
from sentfuse._text.tree import Tree, glue

# It has seen no longer statement, and the encoder reads none in one pass.
_LONGEST = 80
_MOST_UNIONS, _MOST_CUTS = 12, 6
_MOST_SURPRISE = 12.0
BANNED = 1e4
"""A cost that no text can bear."""


class Belief(NamedTuple):
    """What the editor makes of a candidate."""

    is_by_rules: bool
    is_by_editor: bool
    surprise: float
    worst_step: float
    lag: float
    """How far it is behind the editor's best."""


UNEDITED = Belief(True, False, _MOST_SURPRISE, _MOST_SURPRISE / 2, _MOST_SURPRISE / 2)


class Edit(NamedTuple):
    parts: list[Tree]
    """One tree, or two where it starts a second clause or sentence."""
    belief: Belief


class Editing:
    def __init__(self, alignment: Alignment, *, one_way: bool = False) -> None:
        """With `one_way`, the encoder has read the pair only with the second statement as the premise."""
        self.alignment, self._one_way = alignment, one_way
        self.words = [*map(glue, GLUE), *alignment.one.words, *alignment.other.words]
        self.second = len(GLUE) + len(alignment.one)

    @cached_property
    def is_possible(self) -> bool:
        one, other = self.alignment.one, self.alignment.other
        return not (
            max(len(one), len(other)) > _LONGEST or are_equal(one.words, other.words) or missing_encoder()
        )

    @cached_property
    def choices(self) -> Choices:
        return choices(self.alignment.one, self.alignment.other, self.alignment.comparison)

    @cached_property
    def vectors(self) -> Floats:
        one, other = self.alignment.one.words, self.alignment.other.words
        theirs = vectors.before(other, one) if self._one_way else vectors.after(one, other)
        return np.pad(np.vstack([vectors.after(other, one), theirs]), ((len(GLUE), 0), (0, 0)))

    @cached_property
    def _search(self) -> Search:
        spellings = [word.norm * (not word.is_punct) for word in self.words]
        return Search(self.choices, self.vectors, self.second, spellings)

    def numbered(self, words: Sequence[Word]) -> list[int]:
        """The choices that write the words. A word from elsewhere has the empty one."""
        numbers = {word: number for number, word in enumerate(self.words)}
        return [numbers.get(word, GLUE.index(word.norm) if word.norm in GLUE else END) for word in words]

    def unions(self) -> list[Edit]:
        # An "or" would say that the inputs differ, which only the comparer may find.
        costs = np.float32(BANNED) * (np.arange(len(self.words)) == GLUE.index("or"))
        edits = self._edits(self._search.best(None, costs))
        sound = (e for e in edits if not any(is_flawed(part.words, self.alignment) for part in e.parts))
        return list(islice(sound, _MOST_UNIONS))

    def cuts(self, costs: Floats) -> list[Edit]:
        """Cuts of the first statement that the other says. Each of its words has a cost."""
        padded = np.pad(costs, (len(GLUE), len(self.words) - self.second))
        texts = self._search.best(range(len(GLUE), self.second), padded)
        return list(islice(self._edits(texts), _MOST_CUTS))

    def _edits(self, texts: Sequence[Text]) -> Iterator[Edit]:
        """Of texts that differ only in their marks, or in whose copy of a word they take, the best."""
        seen: set[tuple[str, ...]] = set()
        for text in texts:
            parts = [as_tree(words, self.alignment) for words in self._clauses(text.chosen)]
            spelling = spelled([word for part in parts for word in part.words])
            if spelling not in seen and parts and all(map(_is_well_formed, parts)):
                seen.add(spelling)
                surprise = min(text.surprise, _MOST_SURPRISE)
                yield Edit(parts, Belief(False, True, surprise, text.worst_step, texts[0].score - text.score))

    def _clauses(self, chosen: Sequence[int]) -> list[list[Word]]:
        words = [self.words[j] if j >= len(GLUE) else glue(GLUE[j]) for j in chosen]
        stops = [i for i, j in enumerate(chosen) if j < len(GLUE) and GLUE[j] in ".;"]
        clauses = [words[start + 1 : end] for start, end in pairwise([-1, *stops[-1:], len(words)])]
        return [clause for clause in clauses if not all(word.is_punct for word in clause)]


def spelled(words: Sequence[Word]) -> tuple[str, ...]:
    return tuple(word.norm for word in words if not word.is_punct)


def _is_well_formed(tree: Tree) -> bool:
    return articles_fit(tree) and all(opener >= 0 and closer < len(tree) for opener, closer in tree.pairs)
