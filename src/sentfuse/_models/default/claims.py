"""Where a statement's main claim stands."""

from sentfuse._text.content import is_content
from sentfuse._text.pronouns import loose_pronouns
from sentfuse._text.scope import is_reporting
from sentfuse._text.tree import Tree


def main_verb(tree: Tree) -> int:
    """The root, or what it reports."""
    verb = tree.root
    while is_reporting(tree, verb) and (reported := tree.dependent(verb, ["ccomp"])) is not None:
        verb = reported
    return verb


def predicate(tree: Tree) -> int:
    """The word that carries the main claim: "safe" in "the bridge is safe"."""
    verb = main_verb(tree)
    if is_content(tree.words[verb]):
        return verb
    complement = tree.dependent(verb, ["acomp", "attr", "dobj", "xcomp"])
    return verb if complement is None else complement


def dangling(tree: Tree) -> int:
    """How many pronouns have nothing to refer to. A subject counts double."""
    loose = loose_pronouns(tree)
    return len(loose) + (tree.subject(main_verb(tree)) in loose)


def mentions(tree: Tree) -> list[tuple[str, bool]]:
    """The last word of each name, and whether a first name or title stands before it."""
    return [
        (word.norm, tree.dependent(i, ["compound"]) is not None)
        for i, word in enumerate(tree.words)
        if word.pos == "PROPN" and tree.deps[i] != "compound"
    ]
