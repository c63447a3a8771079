"""The evidence that ranks the candidates for an intersection."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sentfuse._models.default.claims import dangling, predicate
from sentfuse._models.default.compared_group import ComparedGroup
from sentfuse._models.default.intersection.candidates import Candidate, Chances
from sentfuse._models.default.intersection.word_features import spoken
from sentfuse._text.content import is_content, weight
from sentfuse._text.language_model import shipped_language_model

NAMES = (
    "expected pair overlap",
    "expected word overlap",
    "expected pair overlap against the best",
    "expected word overlap against the best",
    "mean chance of its words",
    "lowest chance of a content word",
    "share of the likely words",
    "length",
    "length against the expected",
    "share of its statement",
    "cuts inside",
    "is an inner clause",
    "is a fragment",
    "copies its input",
    "fluency at the cuts",
    "support",
    "unsupported content",
    "support of the main claim",
    "inputs that share the claim",
    "inputs that lean to the claim",
    "pronouns without a referent",
    "chance of the first word",
    "chance of the last word",
    "highest chance left out",
    "inputs",
    "content that most inputs lack",
    "content that some input lacks",
    "agreed content left out",
    "shared modifiers cut",
    "has loose cuts",
    "borrowed words",
    "share that most inputs lack",
    "ends at its verb",
)
FAULTS = (
    "is a fragment",
    "unsupported content",
    "pronouns without a referent",
    "content that most inputs lack",
    "content that some input lacks",
    "agreed content left out",
    "shared modifiers cut",
    "has loose cuts",
    "share that most inputs lack",
    "ends at its verb",
)
"""The features that can never be to a candidate's credit."""


def features(group: ComparedGroup, chances: Chances, found: list[Candidate]) -> NDArray[np.float32]:
    by_stem: dict[str, float] = {}
    by_pair: dict[tuple[str, str], float] = {}
    for a in group.anchors:
        words = spoken(group.trees[a])
        for word in words:
            by_stem[word.stem] = max(by_stem.get(word.stem, 0.0), chances.word[word])
        for before, word in pairwise(words):
            key = before.stem, word.stem
            by_pair[key] = max(by_pair.get(key, 0.0), chances.pair[word])
    expected = max(sum(chances.word[word] for word in spoken(group.trees[a])) for a in group.anchors) + 2
    rows = np.array([_row(group, chances, by_stem, by_pair, expected, c) for c in found], np.float32)
    rows[:, 2:4] = rows[:, :2] - rows[:, :2].max(axis=0)
    agreed = np.array([sum(weight(word) for word in c.tree.words if group.is_agreed(word)) for c in found])
    rows[:, NAMES.index("agreed content left out")] = agreed.max() - agreed
    return rows


def _row(
    group: ComparedGroup,
    chances: Chances,
    by_stem: dict[str, float],
    by_pair: dict[tuple[str, str], float],
    expected: float,
    candidate: Candidate,
) -> tuple[float, ...]:
    tree, statement = candidate.tree, group.trees[candidate.statement]
    words = spoken(tree) or tree.words
    own = [chances.word.get(word, 0.5) for word in words]
    order = {word: n for n, word in enumerate(spoken(statement))}
    seams = [(a, b) for a, b in pairwise(words) if order.get(a, -2) + 1 != order.get(b)]
    pair_sum = sum(chances.pair.get(b, 0.0) for b in words[1:]) + sum(
        by_pair.get((a.stem, b.stem), 0.4 * by_stem.get(a.stem, 0) * by_stem.get(b.stem, 0))
        - chances.pair.get(b, 0.0)
        for a, b in seams
    )
    model = shipped_language_model()
    rest = max(len(group.sentences) - 1, 1)
    content = [word for word in words if is_content(word)] or words
    shares = [(len(group.support.get(word, (0,))) - 1) / rest for word in content]
    left_out = [chances.word[word] for word in order if word not in tree.position]
    return (
        2 * pair_sum / (len(words) + expected - 2),
        2 * sum(own) / (len(words) + expected),
        0,
        0,
        sum(own) / len(own),
        min(chances.word.get(word, 0.5) for word in content),
        sum(by_stem.get(stem, 0) for stem in sorted({w.stem for w in words})) / sum(by_stem.values()),
        len(words),
        len(words) / expected,
        len(words) / max(len(order), 1),
        len(seams),
        tree.words[tree.root] is not statement.words[statement.root],
        not tree.is_clause(tree.root),
        len(words)
        == sum(not word.is_punct for word in group.sentences[group.sources[candidate.statement]].words),
        min((model.bigram(a.norm, b.norm) - model.unigram(b.norm) for a, b in seams), default=5),
        sum(shares) / len(shares),
        shares.count(0),
        (len(group.support.get(tree.words[predicate(tree)], (0,))) - 1) / rest,
        (candidate.sharers - 1) / rest,
        (candidate.leaners - 1) / rest,
        dangling(tree),
        own[0],
        own[-1],
        max(left_out, default=0),
        len(group.sentences),
        candidate.most_lack,
        candidate.unsaid[-1],
        0,
        _shared_modifiers_cut(group, candidate),
        candidate.is_loose,
        sum(word not in statement.position for word in content),
        candidate.most_lack / (sum(map(weight, words)) + 1e-9),
        words[-1].pos == "VERB" and words[-1] is not spoken(statement)[-1],
    )


def _shared_modifiers_cut(group: ComparedGroup, candidate: Candidate) -> int:
    """How many words that most inputs have were cut from a word that stays: "switch to [diesel] engines"."""
    statement, kept = group.trees[candidate.statement], candidate.tree.position
    return sum(
        statement.deps[i] in ("amod", "compound", "advmod")
        and is_content(word)
        and word not in kept
        and statement.words[statement.heads[i]] in kept
        and group.is_agreed(word)
        for i, word in enumerate(statement.words)
    )
