"""The clauses of a statement that hold on their own."""

from collections.abc import Callable, Collection, Iterator

from sentfuse._text.cutting import cut, is_set_off
from sentfuse._text.quantities import SCALES, is_proportion
from sentfuse._text.scope import Scope, is_attribution, scopes
from sentfuse._text.sentence import Word
from sentfuse._text.tree import AUXILIARIES, SUBJECTS, VERBS, Tree

# Editing costs more than in step with the length, and no sentence that people write is this long.
LONGEST_EDITED = 200
_FACTIVE = frozenset("after because although though while when since whereas as".split())


def frames(tree: Tree) -> list[Tree]:
    """The statement itself, then each inner clause that it asserts, as a statement of its own."""
    found = [tree]
    for i, word in enumerate(tree.words):
        is_inner = word.pos in VERBS and i != tree.root and len(tree.phrases[i]) <= LONGEST_EDITED
        if is_inner and not tree.quoted[i] and _is_asserted(tree, i):
            found += [cut(tree, kept, i) for kept in _standalone(tree, i)]
    return found


def without_portions(tree: Tree, disputed: Collection[Word]) -> Tree:
    """ "Took 20 mg of the drug" becomes "took the drug" where the amount is disputed. A share cannot go."""
    for unit, word in enumerate(tree.words):
        whole = tree.dependent(unit + 1, ["pobj"]) if tree.norm(unit + 1) == "of" else None
        if word not in disputed or whole is None or tree.quoted[unit] or scopes(tree)[unit].negated:
            continue
        is_count = word.norm.removesuffix("s") in SCALES and tree.words[whole].tag == "NNS"
        is_measure = tree.deps[unit] == "dobj" and tree.dependent(unit, ["nummod"]) is not None
        if (is_count or (is_measure and not is_proportion(word.norm))) and unit != tree.root:
            gone = range(tree.span(unit)[0], unit + 2)
            _, head, dep = tree.link(unit)
            return Tree(
                (tree.words[k], head, dep if k == whole else tree.deps[k])
                if tree.heads[k] in gone
                else tree.link(k)
                for k in range(len(tree))
                if k not in gone
            )
    return tree


def by_name_alone(tree: Tree, is_shared: Callable[[Word], bool]) -> Tree | None:
    """ "The novelist Ida Brandt died" becomes "Ida Brandt died", where only the name is shared."""
    for noun, word in enumerate(tree.words):
        name = tree.dependent(noun, ["appos"])
        if name is None or name < noun or word.pos != "NOUN" or is_shared(word) or tree.quoted[noun]:
            continue
        is_named = tree.words[name].pos == "PROPN" and tree.words[name].entity not in ("GPE", "LOC", "DATE")
        is_single = tree.dependent(noun, ["conj"]) is None and tree.dependent(name, ["conj"]) is None
        if is_named and is_single and is_shared(tree.words[name]) and noun != tree.root:
            first, last = tree.span(name)
            gone = {*range(tree.span(noun)[0], first), *range(last + 1, tree.span(noun)[1] + 1)}
            if tree.norm(first - 1) == tree.norm(last + 1) == ",":
                gone.add(last + 1)
            _, head, dep = tree.link(noun)
            kept = (k for k in range(len(tree)) if k not in gone)
            return Tree((tree.words[k], head, dep) if k == name else tree.link(k) for k in kept)
    return None


def _is_asserted(tree: Tree, verb: int) -> bool:
    outer = scopes(tree)[tree.heads[verb]]
    if outer._replace(future=False) != Scope() or is_attribution(tree, verb):
        return False
    # After "said that A and B", the parser often joins B to "said".
    reports = any(tree.dependent(k, ["ccomp"]) is not None for k in tree.ancestors(verb))
    return not reports and not scopes(tree)[verb].embedding and tree.is_contiguous(verb)


def _standalone(tree: Tree, verb: int) -> Iterator[list[int]]:
    dep, head, phrase = tree.deps[verb], tree.heads[verb], tree.phrases[verb]
    if dep == "conj" and tree.norm(tree.dependent(head, ["cc"])) in ("and", "but", ""):
        if any(tree.deps[k] not in ("conj", "ROOT") for k in tree.ancestors(verb)):
            return
        if tree.is_clause(verb) and tree.dependent(verb, ["mark"]) is None:
            yield phrase
        elif tree.dependent(verb, SUBJECTS) is None and (shared := _shared_opening(tree, verb)):
            yield shared + phrase
    elif dep == "advcl" and tree.is_clause(verb) and tree.norm(phrase[0]) in _FACTIVE:
        tense = tree.words[min([verb, *tree.dependents(verb, AUXILIARIES)])].tag
        if tree.deps[phrase[1]] != "mark" and (
            tense == "VBD" or tree.norm(phrase[0]) in ("because", "although")
        ):
            yield phrase[1:]
    elif dep == "relcl" and tree.norm(phrase[0]) in ("who", "which") and is_set_off(tree, verb):
        noun = [k for k in tree.phrases[head] if k < phrase[0]]
        is_nearest = bool(noun) and noun[-1] == head and tree.words[head].pos in ("NOUN", "PROPN")
        # "Which" after an object may stand for the whole clause.
        is_clear = tree.norm(phrase[0]) == "who" or tree.deps[head] in SUBJECTS
        if is_nearest and is_clear and tree.subject(verb) == phrase[0] and tree.is_finite(verb):
            yield noun + phrase[1:]


def _shared_opening(tree: Tree, verb: int) -> list[int]:
    """The subject, and any auxiliaries, that a joined verb borrows from the first."""
    subject = tree.subject(verb)
    if subject is None or tree.deps[subject] == "expl":
        return []
    first = tree.heads[subject]
    auxiliaries = tree.dependents(first, AUXILIARIES)
    tag = tree.words[verb].tag
    is_past = tag in ("VBD", "VBN") and tree.dependent(verb, AUXILIARIES) is None
    if auxiliaries and is_past and tree.words[first].tag == "VBN":
        # "Was arrested and confessed" shares no auxiliary, and "was arrested and charged" does.
        has_object = tree.dependent(verb, ["dobj", "ccomp"]) is not None
        is_passive = tree.is_passive(first)
        if tag == "VBD" or (is_passive and has_object):
            return tree.phrases[subject] if has_object else []
        return tree.phrases[subject] + auxiliaries
    if tree.is_finite(verb):
        return tree.phrases[subject]
    return tree.phrases[subject] + auxiliaries if auxiliaries and tag == tree.words[first].tag else []
