"""The editor's cuts of a group's statements."""

import numpy as np

from sentfuse._models.default.compared_group import ComparedGroup
from sentfuse._models.default.editor.editing import BANNED, Edit
from sentfuse._text.content import weight
from sentfuse._text.pronouns import keeps_antecedents
from sentfuse._text.scope import CONDITIONS, HEDGES, NEGATIVES, is_condition
from sentfuse._text.tree import Tree

# The editor reads one other input. This is the cost of a word that it has and too few of the rest do.
_UNSHARED = 4.0


def rivals(group: ComparedGroup, a: int, cut: Tree) -> list[int]:
    """The statement of each other input that says most of a cut of statement `a`, with the fullest first."""
    weights = np.array([weight(word) * (word in cut.position) for word in group.trees[a].words])
    ranked = sorted(group.others(a), key=lambda b: float(weights @ group.alignment(a, b).new))
    return [b for n, b in enumerate(ranked) if group.sources[b] not in {group.sources[c] for c in ranked[:n]}]


def edited_cuts(group: ComparedGroup, a: int, needed: int) -> list[Edit]:
    """Cuts that `needed` inputs should say, the statement's own included."""
    others = rivals(group, a, group.trees[a])
    if len(others) < needed - 1 or not (editing := group.editing(a, others[needed - 2])).is_possible:
        return []
    if editing.alignment.are_apart:  # It would cut round the difference, and leave "The ticket costs".
        return []
    doubts = np.sort([group.alignment(a, b).new for b in others], axis=0)[needed - 2]
    words = group.trees[a].words
    costs = _UNSHARED * (doubts - editing.alignment.new).clip(0) * [weight(word) for word in words]
    cuts = editing.cuts(costs + BANNED * np.array([word in group.contested for word in words]))
    return [edit for edit in cuts if _is_true_to(group.trees[a], edit.parts[0])]


def _is_true_to(statement: Tree, cut: Tree) -> bool:
    """No denial, hedge or condition goes from a word that stays. Subtler changes are left to the judge."""
    stays = [word in cut.position for word in statement.words]
    for i, word in enumerate(statement.words):
        first = statement.span(i)[0]
        is_qualifier = word.norm in NEGATIVES or word.norm in HEDGES or word.tag == "MD"
        if is_qualifier and i != statement.root and stays[statement.heads[i]] and not stays[i]:
            return False
        is_proviso = is_condition(statement, i) and statement.norm(first) in CONDITIONS
        if is_proviso and (stays[i] or stays[statement.heads[i]]) and not (stays[i] and stays[first]):
            return False
    return keeps_antecedents(statement, cut)
