"""The evidence about a candidate that costs passes of the encoder, and so is sought only for the best few."""

from sentfuse._compare.comparer import lost, support
from sentfuse._compare.fluency import flaws
from sentfuse._compare.unsaid import unsaid
from sentfuse._models.default.compared_group import ComparedGroup
from sentfuse._models.default.intersection.candidates import Candidate
from sentfuse._models.default.union.candidates import Merge
from sentfuse._text.content import weight
from sentfuse._text.sentence import Word

NAMES = (
    "chance of broken grammar",
    "chance of a changed meaning",
    "doubt of entailment",
    "content not entailed",
)
# Past this many inputs, the rest tell little more about a candidate, and the gate asks them all.
_MOST_WITNESSES = 4

Doubts = tuple[float, float, float, float]


def of_merge(merge: Merge) -> Doubts | None:
    """None if it loses a word."""
    words, parts = merge.tree.words, edited_parts(merge)
    if any(lost(part, words) for part in parts):
        return None
    found = [support(words, part) for part in parts]
    if not found:
        return 0, 0, 0, 0
    missing = sum(
        weight(word) * chance
        for part, evidence in zip(parts, found, strict=True)
        for word, chance in zip(part, evidence.new.tolist(), strict=True)
        if word not in merge.tree.position
    )
    return *flaws(found[0].gaps[0], words), 1 - min(evidence.entailment for evidence in found), missing


def edited_parts(merge: Merge) -> list[list[Word]]:
    """The statements that the merge does not hold whole."""
    trees = merge.donor, merge.base
    return [t.words for t in trees if any(not (w.is_punct or w in merge.tree.position) for w in t.words)]


def of_intersection(group: ComparedGroup, candidate: Candidate, *, strict: bool) -> Doubts:
    """Judged by the least sure of the inputs that have to agree."""
    words = candidate.tree.words
    found = [support(premise, words) for premise in witnesses(group, candidate)]
    needed = len(found) if strict else (len(found) + 1) // 2
    entailment = sorted((evidence.entailment for evidence in found), reverse=True)[needed - 1]
    lacking = sorted(sum(weight(words[i]) for i in unsaid(words, evidence.new)) for evidence in found)
    return *flaws(found[0].gaps[1], words), 1 - entailment, lacking[needed - 1]


def witnesses(group: ComparedGroup, candidate: Candidate) -> list[list[Word]]:
    own = group.sources[candidate.statement]
    return [sentence.words for source, sentence in enumerate(group.sentences) if source != own][
        :_MOST_WITNESSES
    ]
