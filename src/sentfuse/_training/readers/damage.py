"""Sound and damaged versions of real sentences, since the readings are too few to learn grammar from."""

import random
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path

from sentfuse._models.default.shortening.cut_rules import Cut
from sentfuse._models.default.shortening.optional import cuts
from sentfuse._text.analysis import analyse_groups
from sentfuse._text.cutting import cut
from sentfuse._text.sentence import Word
from sentfuse._text.statements import statements
from sentfuse._text.tree import Tree
from sentfuse._training.comparer.public_sets import records

_REQUIRED = frozenset("nsubj nsubjpass dobj pobj attr acomp xcomp ccomp auxpass pcomp cc mark oprd".split())
_MOVABLE = frozenset("prep advcl relcl acl appos npadvmod conj".split())
_SENTENCES = 1500

Version = tuple[Sequence[Word], bool]
"""Words, and whether they are broken."""


def versions(data: Path) -> Iterator[tuple[Version, Version]]:
    """Two versions of each sentence, which one pass of the encoder reads together."""
    generator = random.Random(0)
    found = records(data / "auxiliary" / "compression.jsonl")[-_SENTENCES:]
    groups = analyse_groups([[record["sentences"][0], record["references"][0]] for record in found])
    trees = [statements(sentence)[0] for sentence, _ in groups]
    for tree, stranger, (_, short) in zip(trees, trees[1:], groups, strict=False):
        options = [
            *((words, False) for words in (_compressed(tree, short.words), _sound_cut(tree, generator))),
            *(
                (words, True)
                for words in (_broken_cut(tree, generator), _misplaced(tree, stranger, generator))
            ),
        ]
        present = [(words, is_broken) for words, is_broken in options if len(words) > 2]
        if len(present) > 1:
            first, second = generator.sample(present, 2)
            yield first, second


def _compressed(tree: Tree, short: Sequence[Word]) -> Sequence[Word]:
    blocks = SequenceMatcher(
        None, [w.norm for w in tree.words], [w.norm for w in short]
    ).get_matching_blocks()
    words = [word for i, _, size in blocks for word in tree.words[i : i + size]]
    return words if len(words) >= len(short) - 1 else []


def _without(tree: Tree, gone: Sequence[int]) -> Sequence[Word]:
    return cut(tree, set(range(len(tree))).difference(gone)).words


def _sound_cut(tree: Tree, generator: random.Random) -> Sequence[Word]:
    options = [i for i, level in enumerate(cuts(tree)) if level == Cut.SAFE and tree.deps[i] != "conj"]
    return _without(tree, tree.phrases[generator.choice(options)]) if options else []


def _broken_cut(tree: Tree, generator: random.Random) -> Sequence[Word]:
    options = [i for i, dep in enumerate(tree.deps) if dep in _REQUIRED and tree.norm(i) != "that"]
    return _without(tree, tree.phrases[generator.choice(options)]) if options else []


def _misplaced(tree: Tree, stranger: Tree, generator: random.Random) -> Sequence[Word]:
    """A phrase of another sentence, put where a phrase of this one is still open."""
    phrases = [stranger.phrases[i] for i, dep in enumerate(stranger.deps) if dep in _MOVABLE]
    places = [i for i in range(1, len(tree)) if tree.heads[i - 1] >= i or tree.deps[i] in ("dobj", "pobj")]
    if not phrases or not places:
        return []
    at, phrase = generator.choice(places), generator.choice(phrases)[:12]
    return [*tree.words[:at], *(stranger.words[i] for i in phrase), *tree.words[at:]]
