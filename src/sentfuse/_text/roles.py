"""The role that a word plays for the word that governs it. Active and passive agree."""

from sentfuse._text.tree import VERBS, Tree

_COMPLEMENTS = ("dobj", "ccomp", "xcomp", "prt", "acomp", "attr", "auxpass", "det", "poss", "compound")
_ROLES = {"nsubj": "agent", "nsubjpass": "patient", "dobj": "patient", "npadvmod": "oblique"}


def governor(tree: Tree, i: int) -> tuple[int, str]:
    """The content word that this one depends on, and its role there."""
    head, dep = tree.heads[i], tree.deps[i]
    if dep == "conj" and tree.words[i].pos not in VERBS:
        return governor(tree, head)
    if dep == "pobj" and tree.heads[head] >= 0:
        return tree.heads[head], "agent" if tree.deps[head] == "agent" else "oblique"
    return head, _ROLES.get(dep, dep)


def argument(tree: Tree, verb: int, role: str) -> int | None:
    """The verb's "agent" or "patient", seen through joined verbs and relative pronouns."""
    found = next((i for i in tree.phrases[verb] if governor(tree, i) == (verb, role)), None)
    is_passive = tree.dependent(verb, ["auxpass", "agent"]) is not None
    if found is None and tree.deps[verb] == "conj" and (role == "patient") == is_passive:
        shared = tree.subject(verb)
        is_participle = tree.words[verb].tag == "VBN" and not tree.is_finite(verb)
        found = None if is_participle and not is_passive else shared
    if found is not None and tree.words[found].tag in ("WP", "WDT") and tree.deps[verb] == "relcl":
        return tree.heads[verb]
    return found


def complement(tree: Tree, verb: int, role: str) -> int | None:
    """As `argument`, with the further role "predicate": "safe" in "is safe"."""
    if role == "predicate":
        return tree.dependent(verb, ["acomp", "attr", "xcomp", "ccomp"])
    return argument(tree, verb, role)


def complement_frame(tree: Tree, i: int) -> tuple[list[str], str]:
    """What a word takes, which the one that replaces it must take too."""
    following = tree.norm(i + 1) if i + 1 in tree.dependents(i, ["prep"]) else ""
    return [tree.deps[k] for k in tree.dependents(i, _COMPLEMENTS)], following
