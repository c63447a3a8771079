"""The model's readings, overruled by literals."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product

import numpy as np

from sentfuse._compare.comparison import RELATIONS, Comparison, Disagreement, Relation, Support
from sentfuse._compare.disagreements import disagreements, rival_literals, swapped
from sentfuse._compare.distinctness import are_distinct, differ_only_in_a_measure
from sentfuse._compare.doubts import doubts
from sentfuse._compare.encoder import encoder
from sentfuse._compare.links import links
from sentfuse._compare.reading import Reading, read, read_without_encoder
from sentfuse._compare.unsaid import loss_threshold, unsaid
from sentfuse._compare.wording import Sameness, Wording
from sentfuse._results.errors import ModelError
from sentfuse._results.fusion import Note
from sentfuse._text.content import is_content
from sentfuse._text.lexicon import are_kin
from sentfuse._text.quantities import is_figure
from sentfuse._text.scope import NEGATIVES
from sentfuse._text.sentence import Word
from sentfuse._text.tree import Tree

# The encoder was trained to judge the hypothesis, so its view of a word there counts for more.
_AS_HYPOTHESIS = 0.6
# Two literals in one slot decide the relation, unless the model is sure that each text adds its own.
_LEAST_DOUBT = 0.25
_LEAST_CONFLICT = 0.45
_SURELY_ENTAILED = 0.8
_SURELY_DENIED, _CERTAINLY_DENIED = 0.7, 0.98


def missing_encoder() -> Note | None:
    """The note for every result that is made without the encoder. The first call may fetch it."""
    try:
        encoder()
    except ModelError as error:
        return Note("no_encoder", f"Only equal words were taken to agree, because {error}")
    return None


def are_equal(one: Sequence[Word], other: Sequence[Word]) -> bool:
    """Whether equal words settle that two texts say the same."""
    return Wording.of(one).spoken == Wording.of(other).spoken


def support(premise: Sequence[Word], hypothesis: Sequence[Word]) -> Support:
    """One pass of the encoder. Each side needs a word, and may hold several sentences."""
    pair = Sameness(Wording.of(premise), Wording.of(hypothesis))
    reading = _reading(pair)
    least_new, least_unused = (
        np.maximum(doubts(reading.hypothesis_new, hypothesis, premise, reading.links.T), pair.unmatched[1]),
        np.maximum(doubts(reading.premise_new, premise, hypothesis, reading.links), pair.unmatched[0]),
    )
    return Support(
        min(reading.entailment, 1 - float(least_new.max())),
        float(reading.inference[0]),
        float(reading.inference[1]),
        pair.unmatched[1],
        np.maximum(reading.hypothesis_new, least_new) * pair.other.is_word,
        np.maximum(reading.premise_new, least_unused) * pair.one.is_word,
        reading.links,
    )


def lost(statement: Sequence[Word], written: Sequence[Word]) -> set[int]:
    """The positions of the statement's words that are neither among those written nor entailed by them."""
    present = set(written)
    dropped = {i for i, word in enumerate(statement) if word not in present and not word.is_punct}
    return dropped and dropped & unsaid(
        statement, support(written, statement).new, loss_threshold(len(statement))
    )


@lru_cache(maxsize=256)
def compare(one: Tree, other: Tree, *, one_way: bool = False) -> Comparison:
    """Two passes of the encoder, so that order cannot matter. With `one_way`, only `one` is the premise."""
    pair = Sameness(Wording.of(one.words), Wording.of(other.words))
    forward = _reading(pair)
    backward = forward.mirrored() if one_way else _reading(Sameness(pair.other, pair.one))
    affinity = (forward.links + backward.links.T) / 2
    new = [
        (_AS_HYPOTHESIS * there.hypothesis_new + (1 - _AS_HYPOTHESIS) * back.premise_new) * wording.is_word
        for there, back, wording in ((backward, forward, pair.one), (forward, backward, pair.other))
    ]
    chances = dict(zip(RELATIONS, ((forward.relations + backward.relations) / 2).tolist(), strict=True))
    swaps = swapped(one, other, pair)
    least = (
        np.maximum(doubts(new[0], one.words, other.words, affinity), pair.unmatched[0]),
        np.maximum(doubts(new[1], other.words, one.words, affinity.T), pair.unmatched[1]),
    )
    for i, j in swaps:
        least[0][i] = least[1][j] = 1
    novelty = np.maximum(new[0], least[0]), np.maximum(new[1], least[1])
    entails = (
        min(forward.entailment, 1 - float(least[1].max())),
        min(backward.entailment, 1 - float(least[0].max())),
    )
    found = links(affinity, novelty)
    rivals = rival_literals(pair, affinity)
    relation = _relation(chances, entails, has_rivals=bool(rivals), has_swaps=bool(swaps))
    if any(is_figure(one.words[i]) for i, _ in swaps):
        relation = "conflict"
    elif not swaps and are_distinct(one, other, rivals, novelty, affinity):
        relation = "distinct"
    elif (relation == "distinct" and differ_only_in_a_measure(pair, rivals, novelty)) or (
        relation == "unrelated" and _denies_outright(one, other, (forward, backward))
    ):
        relation = "conflict"
    at_odds = (
        disagreements(one, other, rivals, swaps, found, novelty, affinity) if relation == "conflict" else []
    )
    if not (rivals or swaps) and any(_is_implied(pair, found) for found in at_odds):
        relation, at_odds = "overlap", []
    return Comparison(relation, entails, tuple(found), tuple(at_odds), novelty, affinity, chances)


def _is_implied(pair: Sameness, found: Disagreement) -> bool:
    """The model cannot see that "34" bears out "at least 30"."""
    return found.kind == "number" and bool(pair.implied[np.ix_(found.one, found.other)].any())


def _reading(pair: Sameness) -> Reading:
    if pair.are_equal or missing_encoder():
        return read_without_encoder(pair)
    found = read(pair.one, pair.other)
    # The head may find "is safe" within "is not safe", even as it and the encoder both see the conflict.
    denial = float(min(found.relations[RELATIONS.index("conflict")], found.inference[0]))
    return replace(found, entailment=min(found.entailment, 1 - denial)) if denial >= _SURELY_DENIED else found


def _denies_outright(one: Tree, other: Tree, readings: Sequence[Reading]) -> bool:
    """ "No known allergies" and "Allergic to nuts" have too few links for the head to relate them."""
    denials = {any(word.norm in NEGATIVES for word in tree.words) for tree in (one, other)}
    is_contradicted = len(denials) > 1 and all(found.inference[0] >= _CERTAINLY_DENIED for found in readings)
    ours, theirs = (filter(is_content, tree.words) for tree in (one, other))
    return is_contradicted and any(are_kin(a, b) for a, b in product(ours, theirs))


def _relation(
    chances: dict[Relation, float], entails: tuple[float, float], *, has_rivals: bool, has_swaps: bool
) -> Relation:
    differ = chances["conflict"] + chances["distinct"]
    agree = chances["same"] + chances["overlap"]
    if has_swaps or (has_rivals and differ + chances["same"] >= _LEAST_DOUBT):
        return "conflict" if chances["conflict"] >= chances["distinct"] else "distinct"
    if max(entails) >= _SURELY_ENTAILED:
        return "same" if min(entails) >= 0.5 else "overlap"
    if chances["conflict"] >= max(_LEAST_CONFLICT, chances["distinct"]):
        return "conflict"
    if chances["unrelated"] > max(agree, differ):
        return "unrelated"
    if differ > agree and chances["distinct"] > chances["conflict"]:
        return "distinct"
    return "same" if min(entails) >= 0.5 else "overlap"
