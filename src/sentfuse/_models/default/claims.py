"""Whether another statement makes the same claim as a candidate."""

from collections.abc import Sequence

from sentfuse._text.alignment import Alignment, complement
from sentfuse._text.equivalence import is_content, weight
from sentfuse._text.quantities import is_time
from sentfuse._text.scope import is_reporting, scopes
from sentfuse._text.tree import SUBJECTS, Tree

_PARAPHRASE = 0.3
# In statements shorter than this, one different word makes a different claim.
_TERSE = 10
# By whether the statements are terse and a faint sign will do: the overlap needed in the claim, and in all.
_LEANING = {
    (True, False): (1.3, 2),
    (False, False): (0.4, 1.3),
    (True, True): (0.7, 1),
    (False, True): (0.6, 0.6),
}
_SAME_THING = 0.45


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


def shares_claim(candidate: Tree, alignment: Alignment) -> bool:
    """`candidate` is a shortening of the alignment's first statement.

    A shared subject, or a shared time and place, is only a shared topic.
    """
    tree = alignment.one
    kept = [tree.position[word] for word in candidate.words if is_content(word)]
    shared = [i for i in kept if i in alignment.echoed]
    if not shared:
        return False
    if len(shared) == len(kept):
        return True
    things = _things(tree, [i for i in shared if not is_time(tree.words[i])])
    key = tree.position[candidate.words[predicate(candidate)]]
    theirs = [j for j, word in enumerate(alignment.other.words) if j not in alignment.backward]
    is_paraphrased = any(alignment.closeness[key, j] >= _PARAPHRASE for j in theirs)
    share = _share(tree, kept, shared)
    if key in shared:
        return len(things) >= 2 and (share >= 0.25 or len(things) >= 3)
    subject = candidate.dependent(main_verb(candidate), SUBJECTS)
    named = {candidate.words[k] for k in candidate.phrases[subject]} if subject is not None else set()
    beyond = [i for i in shared if tree.words[i] not in named and not is_time(tree.words[i])]
    common = sum(tree.words[i].pos != "PROPN" for i in beyond)
    if is_paraphrased:
        return bool(beyond) and len(shared) >= 2
    return (
        common >= 2
        or (len(things) >= 3 and share >= 0.3)
        or (common >= 1 and len(things) >= 2 and len(kept) > 5)
    )


def leans_to_claim(candidate: Tree, alignment: Alignment, *, faintly: bool = False) -> bool:
    """A weaker test, for free paraphrase: beyond the subject, common words are shared or near in meaning."""
    tree = alignment.one
    subject = candidate.dependent(main_verb(candidate), SUBJECTS)
    named = set(candidate.phrases[subject]) if subject is not None else set()
    nearness = alignment.closeness.max(axis=1)
    topic = claim = 0.0
    for k, word in enumerate(candidate.words):
        if is_content(word) and not is_time(word):
            i = tree.position[word]
            degree = 1.0 if i in alignment.echoed else float(nearness[i]) * (nearness[i] >= _PARAPHRASE)
            if k in named or word.pos == "PROPN":
                topic += degree
            else:
                claim += degree
    is_terse = max(tree.length, alignment.other.length) < _TERSE
    least_claim, least_in_all = _LEANING[is_terse, faintly]
    return claim >= least_claim and claim + min(topic, 1) >= least_in_all


def differs_plainly(candidate: Tree, alignment: Alignment) -> bool:
    """Whether two terse statements share a verb but not its subject or object."""
    one, other = alignment.one, alignment.other
    verb = one.position[candidate.words[main_verb(candidate)]]
    if max(one.length, other.length) >= _TERSE or verb not in alignment.forward:
        return False
    for role in ("agent", "patient", "predicate"):
        i, j = complement(one, verb, role), complement(other, alignment.forward[verb], role)
        if i is None or j is None or {one.words[i].pos, other.words[j].pos} & {"PRON", "NUM", "SYM"}:
            continue
        is_shared = any(k in alignment.echoed for k in one.phrases[i] if is_content(one.words[k]))
        if alignment.tells_apart(i, j) and role == "agent":
            return True
        if not is_shared and alignment.closeness[i, j] < _SAME_THING and is_content(one.words[i]):
            return True
    return False


def overstates(candidate: Tree, alignment: Alignment) -> bool:
    """Whether the other statement only supposes, denies or attributes to someone what this one asserts."""
    verb = main_verb(candidate)
    i = alignment.one.position[candidate.words[verb]]
    if i not in alignment.forward:
        return False
    ours, theirs = scopes(candidate)[verb], scopes(alignment.other)[alignment.forward[i]]
    return (
        theirs.hedged > ours.hedged
        or theirs.conditional > ours.conditional
        or len(theirs.embedding) > len(ours.embedding)
    )


def _things(tree: Tree, words: Sequence[int]) -> set[int]:
    """The words, with each name or compound counted once."""
    found = set()
    for i in words:
        while tree.deps[i] in ("compound", "nummod") or (tree.deps[i] == "amod" and tree.words[i].entity):
            i = tree.heads[i]
        found.add(i)
    return found


def _share(tree: Tree, words: Sequence[int], shared: Sequence[int]) -> float:
    return sum(weight(tree.words[i]) for i in shared) / sum(weight(tree.words[i]) for i in words)
