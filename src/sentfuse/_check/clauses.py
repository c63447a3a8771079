"""The parts of a claim that may each come from another place in the documents."""

from sentfuse._text.content import is_content
from sentfuse._text.tree import SUBJECTS, VERBS, Tree

_MOST_CLAUSES = 3
_LEAST_CONTENT = 2


def clauses(tree: Tree) -> list[list[int]]:
    """The main clause and the longest side clauses, each with its subject. Empty if there is only one."""
    heads = [i for i in tree.top_down if _heads_a_side_clause(tree, i)]
    heads = sorted(heads, key=lambda i: -len(tree.phrases[i]))[: _MOST_CLAUSES - 1]
    owner = [next((k for k in (i, *tree.ancestors(i)) if k in heads), tree.root) for i in range(len(tree))]
    found = []
    for head in [tree.root, *heads]:
        own = [i for i in tree.phrases[head] if owner[i] == head and not _only_joins(tree, i, head, heads)]
        if sum(is_content(tree.words[i]) for i in own) >= _LEAST_CONTENT:
            topic = _topic(tree, head)
            shared = [] if topic is None else [i for i in tree.phrases[topic] if owner[i] == owner[topic]]
            found.append(shared + own)
    return found if len(found) > 1 else []


def _heads_a_side_clause(tree: Tree, i: int) -> bool:
    is_clause = tree.words[i].pos in VERBS and tree.deps[i] in ("conj", "advcl", "relcl", "acl", "parataxis")
    is_long = sum(is_content(tree.words[k]) for k in tree.phrases[i]) >= _LEAST_CONTENT
    return (is_clause or tree.deps[i] == "appos") and is_long


def _only_joins(tree: Tree, i: int, head: int, heads: list[int]) -> bool:
    if tree.deps[i] == "cc":
        return any(k in heads for k in tree.dependents(tree.heads[i], ["conj"]))
    is_link = tree.deps[i] == "mark" or tree.words[i].tag in ("WDT", "WP")
    return is_link and tree.heads[i] == head != tree.root


def _topic(tree: Tree, head: int) -> int | None:
    """What a side clause is about, if it does not say so itself."""
    if tree.deps[head] in ("relcl", "acl", "appos"):
        return tree.heads[head]
    if head == tree.root or tree.dependent(head, SUBJECTS) is not None:
        return None
    return tree.subject(tree.heads[head])
