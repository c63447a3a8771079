"""The evidence about a candidate that costs a pass of the encoder, and so is sought only for the best few."""

import numpy as np

from sentfuse._compare.comparer import lost
from sentfuse._models.default.compared_group import ComparedGroup
from sentfuse._models.default.editor.editing import Editing
from sentfuse._models.default.intersection.candidates import Candidate
from sentfuse._models.default.intersection.edited_cuts import rivals
from sentfuse._models.default.judge.exhibit import encoded_cut, encoded_union
from sentfuse._models.default.judge.verdicts import Doubts, doubts
from sentfuse._models.default.union.candidates import Merge
from sentfuse._text.sentence import Word


def of_merge(editing: Editing, merge: Merge) -> Doubts | None:
    return (
        doubts(encoded_union(editing, merge.tree.words))._replace(strictness=0)
        if editing.is_possible
        else None
    )


def loses_a_word(merge: Merge) -> bool:
    return any(lost(part, merge.tree.words) for part in edited_parts(merge))


def edited_parts(merge: Merge) -> list[list[Word]]:
    """The statements that the merge does not hold whole."""
    trees = merge.donor, merge.base
    return [t.words for t in trees if any(not (w.is_punct or w in merge.tree.position) for w in t.words)]


def of_intersection(group: ComparedGroup, candidate: Candidate, *, strict: bool) -> Doubts | None:
    """It is read after every other input, or else after the one that would complete its majority."""
    others = rivals(group, candidate.statement, candidate.tree)
    needed = others if strict else others[len(group.sentences) // 2 - 1 :][:1]
    editings = [group.editing(candidate.statement, other) for other in needed]
    found = [doubts(encoded_cut(e, candidate.tree.words)) for e in editings if e.is_possible]
    if not found:
        return None
    return Doubts(*np.mean(found, axis=0))._replace(repeats=0, strictness=max(d.strictness for d in found))
