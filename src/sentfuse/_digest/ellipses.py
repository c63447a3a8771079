"""Sentences that leave out words which their own document supplies."""

from sentfuse._digest.excerpts import Excerpt
from sentfuse._text.tree import SUBJECTS, Tree

_REPLIES = ("yes", "no")


def is_a_bare_answer(passage: Excerpt, tree: Tree) -> bool:
    """ "Yes, twice a year" or "The new one does", after a question."""
    if not (passage.previous and passage.previous.text.endswith("?")):
        return False
    last = len(tree) - 1 - (tree.norm(len(tree) - 1) in ("not", "n't"))
    ends_in_an_auxiliary = tree.words[last].pos == "AUX" or tree.words[last].lemma == "do"
    is_a_reply = tree.norm(0) in _REPLIES and tree.norm(1) == ","
    return is_a_reply or ends_in_an_auxiliary or not any(map(tree.is_clause, range(len(tree))))


def lacks_its_subject(tree: Tree) -> bool:
    """ "Sold in pairs" and "Comes with a lid" are about whatever their document is about. An order is not."""
    first = tree.words[0]
    is_a_predicate = first.tag in ("VBZ", "VBD", "VBN") or (first.pos == "ADJ" and tree.root == 0)
    return is_a_predicate and tree.deps[0] != "amod" and SUBJECTS.isdisjoint(tree.deps)
