"""The evidence about a candidate that costs a pass of the encoder, and so is sought only for the best few."""

from sentfuse._compare.comparer import lost, support
from sentfuse._compare.fluency import flaws
from sentfuse._models.default.compared_group import ComparedGroup
from sentfuse._models.default.intersection.candidates import Candidate
from sentfuse._models.default.union.candidates import Merge
from sentfuse._text.sentence import Word, without_stop

NAMES = ("chance of broken grammar", "chance of a changed meaning", "doubt of entailment")

Doubts = tuple[float, float, float]


def of_merge(merge: Merge) -> Doubts | None:
    """None if it loses a word."""
    words, parts = merge.tree.words, edited_parts(merge)
    if any(lost(part, words) for part in parts):
        return None
    found = [support(words, part) for part in parts]
    if not found:
        return 0, 0, 0
    return *flaws(found[0].gaps[0], words), 1 - min(evidence.entailment for evidence in found)


def edited_parts(merge: Merge) -> list[list[Word]]:
    """The statements that the merge does not hold whole."""
    trees = merge.donor, merge.base
    return [t.words for t in trees if any(not (w.is_punct or w in merge.tree.position) for w in t.words)]


def of_intersection(group: ComparedGroup, candidate: Candidate) -> Doubts:
    found = support(witness(group, candidate), candidate.tree.words)
    return *flaws(found.gaps[1], candidate.tree.words), 1 - found.entailment


def witness(group: ComparedGroup, candidate: Candidate) -> list[Word]:
    """One other input is enough to read the seams with, and the gate asks them all."""
    return without_stop(group.sentences[group.sources[candidate.statement] == 0].words)
