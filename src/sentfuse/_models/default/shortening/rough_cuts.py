"""Cuts of what other inputs lack, where the rules see none. They keep the truth, but risk the grammar."""

from collections.abc import Callable, Sequence

from sentfuse._models.default.claims import main_verb
from sentfuse._models.default.shortening.clauses import LONGEST_EDITED
from sentfuse._models.default.shortening.optional import is_limiting
from sentfuse._text.content import is_content
from sentfuse._text.cutting import cut
from sentfuse._text.scope import CONDITIONS, is_attribution, is_condition
from sentfuse._text.sentence import Word
from sentfuse._text.tree import SUBJECTS, Tree

_REQUIRED = SUBJECTS | {"dobj", "pobj", "attr", "acomp", "ccomp", "xcomp", "oprd", "pcomp"}
_TRAILING = frozenset(["prep", "advcl", "acl", "relcl", "appos"])
_BOUND = frozenset(["of", "than", "as", "that"])
_LEADING = frozenset(["CCONJ", "SCONJ", "ADP", "DET", "AUX"])

IsShared = Callable[[Word], bool]


def without_brackets(tree: Tree, is_shared: IsShared) -> Tree | None:
    brackets = [range(a, b + 1) for a, b in tree.pairs if tree.norm(a) == "(" and b < len(tree) and a > 0]
    gone = {i for words in brackets if _is_spare(tree, words, is_shared) for i in words}
    return cut(tree, set(range(len(tree))) - gone) if gone else None


def without_ending(tree: Tree, is_shared: IsShared) -> Tree | None:
    """Up to the first phrase after the main claim from which little more is shared."""
    verb = max(tree.root, main_verb(tree))
    claim_end = next((i for i in range(verb + 1, len(tree)) if is_content(tree.words[i])), len(tree))
    for start in range(claim_end + 1, min(len(tree), LONGEST_EDITED)):
        ending = range(start, len(tree))
        tops = [i for i in ending if tree.heads[i] < start and not tree.words[i].is_punct]
        if _can_end_before(tree, start, tops) and _is_spare(tree, ending, is_shared):
            return cut(tree, range(start))
    return None


def _can_end_before(tree: Tree, start: int, tops: Sequence[int]) -> bool:
    if (
        not tops
        or tree.norm(start) in _BOUND
        or tree.bracketed[start]
        or tree.words[start - 1].pos in _LEADING
    ):
        return False
    if any(is_attribution(tree, k) or is_condition(tree, k) for k in tree.ancestors(tops[0])):
        return False
    is_remark = tree.norm(start) == ","
    if not is_remark and (tree.deps[tops[0]] not in _TRAILING or tree.span(tops[0])[0] != start):
        return False
    goes_on = any(
        tree.deps[i] in _REQUIRED or (tree.deps[i] == "conj" and not tree.is_clause(i)) for i in tops
    )
    return not goes_on and not any(is_limiting(tree, i) for i in tops)


def _is_spare(tree: Tree, words: range, is_shared: IsShared) -> bool:
    content = [tree.words[i] for i in words if is_content(tree.words[i])]
    if not content or is_shared(content[0]) or 3 * sum(map(is_shared, content)) > len(content):
        return False
    qualifies = any(
        tree.norm(i) in CONDITIONS | {"or"} or is_condition(tree, i) or is_attribution(tree, i) for i in words
    )
    return not (qualifies or tree.root in words or tree.quoted[words[0]])
