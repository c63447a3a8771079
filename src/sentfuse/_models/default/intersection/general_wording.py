"""Letting a candidate take the more general wording of another input."""

from sentfuse._models.default.compared_group import ComparedGroup
from sentfuse._models.default.shortening.pruning import articles_fit
from sentfuse._text.content import is_content
from sentfuse._text.roles import complement_frame
from sentfuse._text.sentence import Word
from sentfuse._text.tree import Tree


def generalised(group: ComparedGroup, a: int, candidate: Tree) -> Tree | None:
    """ "Spotless" becomes "clean", where most inputs say only that. None if no word can be changed."""
    statement = group.trees[a]
    general: dict[Word | None, Word] = {}
    for b in group.others(a):
        alignment, other = group.alignment(a, b), group.trees[b]
        for i, j in alignment.forward.items():
            ours, theirs = statement.words[i], other.words[j]
            is_wider = is_content(ours) and not group.is_agreed(ours) and group.is_agreed(theirs)
            if is_wider and ours in candidate.position and ours.pos != "PROPN" and ours.tag == theirs.tag:
                fits = complement_frame(candidate, candidate.position[ours]) == complement_frame(other, j)
                if fits and not statement.quoted[i] and theirs.stem not in {w.stem for w in candidate.words}:
                    general.setdefault(ours, theirs)
    if not general or len(set(general.values())) < len(general):
        return None
    tree = Tree(
        (general.get(word, word), general.get(head, head), dep) for word, head, dep in candidate.links()
    )
    return tree if articles_fit(tree) else None
