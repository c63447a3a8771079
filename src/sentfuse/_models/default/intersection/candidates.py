"""Candidates for an intersection, and the evidence that ranks them."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sentfuse._models.default.claims import (
    differs_plainly,
    leans_to_claim,
    main_verb,
    overstates,
    predicate,
    shares_claim,
)
from sentfuse._models.default.compared_group import ComparedGroup
from sentfuse._models.default.intersection.word_features import spoken
from sentfuse._models.default.shortening.clauses import frames, without_portions
from sentfuse._models.default.shortening.cut_rules import Cut
from sentfuse._models.default.shortening.pruning import Pruner
from sentfuse._text.equivalence import NEAR, is_content, weight
from sentfuse._text.language_model import shipped_language_model
from sentfuse._text.pronouns import antecedent, keeps_antecedents, pronouns
from sentfuse._text.sentence import Word
from sentfuse._text.tree import Tree

_MOST_FRAMES = 5
_SHORTENINGS = 4
# Past this `looseness`, a strict intersection nearly always holds a detail that some input lacks.
_LOOSEST = 3
# A word is worth keeping above this chance. Two levels give both longer and shorter candidates.
_THRESHOLDS = (0.3, 0.55)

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
)


@dataclass(frozen=True, slots=True)
class Chances:
    """How likely a person's fusion is to hold each word, and each word right after the one before it."""

    word: Mapping[Word, float]
    pair: Mapping[Word, float]


@dataclass(frozen=True, slots=True)
class Candidate:
    tree: Tree
    statement: int
    sharers: int
    """How many inputs, its own included, make its claim."""
    leaners: int
    """The same, with those that only seem to."""
    overstated: bool


def shared_candidates(
    group: ComparedGroup, chances: Chances, pruner: Pruner, *, strict: bool, top: int
) -> list[Candidate]:
    """The candidates whose claim enough inputs make."""
    inputs = len(group.sentences)
    gains = _strict_gains(group) if strict else _likely_gains(chances)
    tried: dict[Cut, list[Candidate]] = {}
    for level in (Cut.LOOSE,) if strict else (Cut.SAFE, Cut.LOOSE):
        found = tried[level] = _candidates(group, gains, pruner, max(_SHORTENINGS, top), level)
        shared = [c for c in found if c.leaners >= (inputs if strict else inputs // 2 + 1)]
        if strict:
            # A cut shares fewer words than its clause, but makes the same claim.
            claims = {c.tree.words[c.tree.root] for c in shared}
            shared = [c for c in found if c.tree.words[c.tree.root] in claims and c.leaners > 1]
            shared = [c for c in shared if _is_mostly_common(group, c) and looseness(group, c) <= _LOOSEST]
        else:
            shared = shared or [c for c in found if c.leaners >= max(2, inputs / 2) and not group.is_split]
        if shared:
            return [c for c in shared if not c.overstated] or shared
    if strict or group.is_split:
        return []
    return [c for c in tried[Cut.SAFE] if 2 * _faint_leaners(group, c) >= max(inputs, 3)]


def _faint_leaners(group: ComparedGroup, candidate: Candidate) -> int:
    alignments = {b: group.alignment(candidate.statement, b) for b in group.others(candidate.statement)}
    return 1 + len(
        {
            group.sources[b]
            for b, alignment in alignments.items()
            if leans_to_claim(candidate.tree, alignment, faintly=True)
            and not differs_plainly(candidate.tree, alignment)
        }
    )


def shared_modifiers_cut(group: ComparedGroup, candidate: Candidate) -> int:
    """How many words that most inputs have were cut from a word that stays: "switch to [diesel] engines"."""
    statement, kept = group.trees[candidate.statement], candidate.tree.position
    return sum(
        statement.deps[i] in ("amod", "compound", "advmod")
        and is_content(word)
        and word not in kept
        and statement.words[statement.heads[i]] in kept
        and 2 * len(group.support[word]) > len(group.sentences)
        for i, word in enumerate(statement.words)
    )


def looseness(group: ComparedGroup, candidate: Candidate) -> float:
    """The weight of the words that some input lacks, less a little for each that all have.

    A word that the others may paraphrase counts for less, and a name or number for more.
    """
    statement, total = group.trees[candidate.statement], 0.0
    alignments = [group.alignment(candidate.statement, b) for b in group.others(candidate.statement)]
    for word in filter(is_content, candidate.tree.words):
        i = statement.position[word]
        for alignment in alignments:
            if alignment.other.words[alignment.other.root].source not in group.support[word]:
                is_near = alignment.closeness[i].max() >= NEAR
                total += (
                    weight(word) * (0.4 if is_near else 1.5 if word.entity else 1) / len(alignments) ** 0.5
                )
        total -= 0.1 * weight(word) * is_common(group, word)
    return total


def _is_mostly_common(group: ComparedGroup, candidate: Candidate) -> bool:
    balance = sum(weight(word) * (1 if is_common(group, word) else -1) for word in candidate.tree.words)
    return balance >= 0 or candidate.sharers == len(group.sentences)


def _candidates(
    group: ComparedGroup, gains: list[Mapping[Word, float]], pruner: Pruner, k: int, level: Cut
) -> list[Candidate]:
    """The k best shortenings of the most promising clauses under each set of gains."""
    whole = [(a, without_portions(group.trees[a], group.disputed_details)) for a in group.anchors]
    clauses = [(a, frame) for a, tree in whole for frame in frames(tree)]
    clauses = [(a, frame) for a, frame in clauses if keeps_antecedents(group.trees[a], frame)]
    clauses.sort(key=lambda entry: -_promise(entry[1], gains[0]))
    found: dict[tuple[str, ...], Candidate] = {}
    used = 0
    for a, frame in clauses:
        trees = [
            tree for gain in gains for tree in pruner.prune(frame, gain, k, level, group.disputed_details)
        ]
        if pruner.demands.are_met(frame) and group.disputed_details.isdisjoint(frame.words):
            trees.append(frame)
        for tree in trees:
            key = tuple(word.norm for word in tree.words)
            if key not in found:
                found[key] = _judged(group, a, tree)
        used += bool(trees)
        if used == _MOST_FRAMES:
            break
    return list(found.values())


def _likely_gains(chances: Chances) -> list[Mapping[Word, float]]:
    return [{word: chance - level for word, chance in chances.word.items()} for level in _THRESHOLDS]


def _strict_gains(group: ComparedGroup) -> list[Mapping[Word, float]]:
    return [{word: weight(word) * (1 if is_common(group, word) else -20) + 0.01 for word in group.support}]


def is_common(group: ComparedGroup, word: Word) -> bool:
    return len(group.support.get(word, ())) == len(group.sentences)


def _promise(frame: Tree, gains: Mapping[Word, float]) -> float:
    return sum(max(gains.get(word, 0.0), 0.0) for word in frame.words) - 0.01 * len(frame)


def _judged(group: ComparedGroup, a: int, tree: Tree) -> Candidate:
    others = [b for b in group.others(a) if not group.contradicts(b, tree)]
    others = [b for b in others if not differs_plainly(tree, group.alignment(a, b))]
    agreeing = [b for b in others if shares_claim(tree, group.alignment(a, b))]
    leaning = [b for b in others if b in agreeing or leans_to_claim(tree, group.alignment(a, b))]
    doubting = sum(overstates(tree, group.alignment(a, b)) for b in agreeing)
    sharers, leaners = (1 + len({group.sources[b] for b in side}) for side in (agreeing, leaning))
    return Candidate(tree, a, sharers, leaners, overstated=2 * doubting > len(agreeing))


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
        (len(group.support[tree.words[predicate(tree)]]) - 1) / rest,
        (candidate.sharers - 1) / rest,
        (candidate.leaners - 1) / rest,
        dangling(tree),
        own[0],
        own[-1],
        max(left_out, default=0),
        len(group.sentences),
    )


def dangling(tree: Tree) -> int:
    """How many pronouns have nothing to refer to. A subject counts double."""
    loose = [i for i in pronouns(tree) if antecedent(tree, i) is None]
    return len(loose) + (tree.subject(main_verb(tree)) in loose)
