"""Saying once what two distinct facts share."""

from sentfuse._models.default.union.tree_edits import hung, mark, spliced
from sentfuse._text.scope import Scope, scopes
from sentfuse._text.tree import VERBS, Tree


def share_instruction(base: Tree, donor: Tree) -> Tree | None:
    """ "Press Esc to leave" and "Press Q to leave" give "Press Esc or Q to leave"."""
    is_imperative = base.root == 0 and base.words[0].tag == "VB" and scopes(base)[0] == Scope()
    if not is_imperative or len(base) != len(donor):
        return None
    differing = [i for i in range(len(base)) if base.words[i].text != donor.words[i].text]
    purpose = next((i for i in range(len(base)) if base.norm(i) in ("to", "for")), 0)
    if len(differing) != 1 or not 0 < (slot := differing[0]) < purpose:
        return None
    head = base.words[slot]
    return spliced(base, slot + 1, slot + 1, [mark("or", head), (donor.words[slot], head, "conj")])


def share_opening(base: Tree, donor: Tree) -> Tree | None:
    """ "Capped at 10 GB on Basic" and "capped at 200 GB on Team" give "… on Basic and 200 GB on Team"."""
    root = base.root
    common = next((i for i in range(len(base)) if base.norm(i) != donor.norm(i)), 0)
    if root != donor.root or root >= common or base.words[root].pos not in VERBS:
        return None
    # What stands before the verb would come to cover both facts, which is true only if it is plain.
    if any(
        scopes(tree)[root] != Scope() or tree.dependent(root, ["conj"]) is not None for tree in (base, donor)
    ):
        return None
    starts = _phrase_starts(base) & _phrase_starts(donor)
    start = max((i for i in starts if root < i <= common), default=None)
    if start is None or any(tree.quoted[start] or tree.bracketed[start] for tree in (base, donor)):
        return None
    if any(word.pos in VERBS for word in base.words[root + 1 : start]):
        return None
    # In "plan A or later and plan B", the second fact would seem to be a part of the first.
    if any(word.pos == "CCONJ" or word.norm == "," for word in base.words[start:]):
        return None
    head = base.words[root]
    rest = hung(donor, [root, *range(start, len(donor))], root, head, "conj")
    links = [
        (w, head if h is donor.words[root] else h, dep) for w, h, dep in rest if w is not donor.words[root]
    ]
    return Tree([*base.links(), mark("and", head), *links])


def _phrase_starts(tree: Tree) -> set[int]:
    """Where the verb's first complement starts, and that of a preposition which comes first."""
    first = next((i for i in tree.children[tree.root] if i > tree.root and not tree.words[i].is_punct), None)
    if first is None or tree.deps[first] not in ("dobj", "prep", "attr", "acomp", "npadvmod"):
        return set()
    return {tree.span(i)[0] for i in [first, *tree.dependents(first, ["pobj"])]}
