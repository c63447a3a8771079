"""What qualifies a claim: negation, modality, condition and attribution."""

from functools import lru_cache
from typing import NamedTuple

from sentfuse._text.tree import AUXILIARIES, SUBJECTS, VERBS, Tree

NEGATORS = frozenset(["not", "n't"])
NEGATIVES = frozenset(
    "not n't never no cannot neither nor none nobody nothing nowhere hardly barely scarcely rarely "
    "seldom without".split()
)
HEDGES = frozenset(
    "allegedly reportedly apparently supposedly purportedly seemingly possibly probably perhaps "
    "maybe likely unlikely potentially presumably arguably almost nearly virtually partly partially "
    "mostly largely falsely wrongly mistakenly incorrectly sometimes often usually generally "
    "occasionally typically tentatively provisionally conditionally temporarily only once formerly "
    "previously initially originally ostensibly theoretically hopefully ideally otherwise".split()
)
CONDITIONS = frozenset(
    "if unless until till provided providing assuming whether except pending barring depending "
    "subject contingent conditional whenever suppose supposing".split()
)
_REPORTING = frozenset(
    "say tell announce report state add note write confirm declare explain reveal disclose find "
    "show warn rule conclude testify".split()
)
# "Forced the airline to cancel" says that it did cancel.
_IMPLICATIVE = frozenset("force manage begin start continue cause prompt help happen".split())
LIMITING = frozenset(["few", "only", "all", "every", "most"])
_SCALING = frozenset(["double", "triple", "halve"])
_CERTAIN_MODALS = frozenset(["will", "'ll", "shall", "wo"])


class Scope(NamedTuple):
    """`embedding` lists the verbs that a claim hangs under, such as "deny" or "plan", apart from "say"."""

    negated: bool = False
    hedged: bool = False
    future: bool = False
    conditional: bool = False
    reported: bool = False
    embedding: tuple[str, ...] = ()

    def admits(self, other: "Scope") -> bool:
        """Whether a detail stated under `other` keeps its qualifiers here. It may gain a doubt."""
        is_as_guarded = self.hedged >= other.hedged and self.reported >= other.reported
        return is_as_guarded and self._replace(hedged=other.hedged, reported=other.reported) == other


def is_reporting(tree: Tree, i: int) -> bool:
    """A neutral verb of saying, with what was said."""
    return tree.words[i].lemma in _REPORTING and tree.words[i].pos == "VERB" and _has_report(tree, i)


def _has_report(tree: Tree, i: int) -> bool:
    return tree.deps[i] == "parataxis" or tree.dependent(i, ["ccomp"]) is not None


def is_negated(tree: Tree, verb: int) -> bool:
    """By its own words, or by those of its subject or object: "no one was hurt"."""
    if tree.norm(verb) == "cannot":
        return True
    for child in tree.children[verb]:
        if (
            child == verb - 1
            and tree.norm(child) in ("almost", "nearly")
            and tree.words[verb].lemma not in _SCALING
        ):
            return True
        if tree.deps[child] in ("neg", "advmod", "aux") and tree.norm(child) in NEGATIVES:
            if tree.norm(child + 1) not in ("only", "just"):
                return True
        elif tree.deps[child] in SUBJECTS | {"dobj", "attr", "advmod"} and any(
            _denies_noun(tree, i) for i in [child, *tree.children[child]]
        ):
            return True
    return False


def _denies_noun(tree: Tree, i: int) -> bool:
    is_rank = tree.norm(i + 1) == "." or tree.norm(i + 1).isdigit()
    is_bound = tree.norm(i + 2) == "than"
    return tree.norm(i) in NEGATIVES and tree.deps[i] != "prep" and not is_rank and not is_bound


def is_condition(tree: Tree, i: int) -> bool:
    """Whether the phrase says under what condition its head holds."""
    if tree.deps[i] not in ("advcl", "prep", "advmod", "ccomp", "acomp"):
        return False
    first = tree.span(i)[0]
    opening = [tree.norm(k) for k in range(first, first + 3)]
    if tree.deps[i] == "ccomp":
        return opening[0] in ("if", "unless")
    if opening[0] in CONDITIONS or (opening[0] in ("only", "even", "but") and len(tree.phrases[i]) > 2):
        return True
    if opening[1:] == ["long", "as"] or opening[:2] in (["in", "case"], ["on", "condition"]):
        return True
    if tree.deps[i] == "advcl" and opening[0] in ("should", "had", "were"):
        return True
    # "When" and "once" state a condition unless they tell of the past.
    is_past = any(tree.words[k].tag == "VBD" for k in [i, *tree.dependents(i, AUXILIARIES)])
    return opening == ["in", "the", "event"] or (opening[0] in ("when", "once", "where") and not is_past)


def is_attribution(tree: Tree, i: int) -> bool:
    """An aside that names the source: "according to police", or an inserted "she said"."""
    return tree.norm(i) == "according" or (tree.deps[i] != "ROOT" and is_aside(tree, i))


def is_aside(tree: Tree, i: int) -> bool:
    word = tree.words[i]
    speaks = word.pos == "VERB" and (word.lemma in _REPORTING or word.lemma in ("allege", "claim", "believe"))
    return speaks and tree.dependent(i, ["ccomp", "dobj", "xcomp"]) is None and tree.deps[i] != "relcl"


@lru_cache(maxsize=256)
def scopes(tree: Tree) -> list[Scope]:
    """The scope that each word stands in."""
    found = [Scope()] * len(tree)
    for i in tree.top_down:
        scope = _inherited(tree, i, found[tree.heads[i]]) if i != tree.root else Scope()
        found[i] = _own(tree, i, scope) if tree.words[i].pos in VERBS or i == tree.root else scope
    return found


def _inherited(tree: Tree, i: int, outer: Scope) -> Scope:
    head, dep = tree.heads[i], tree.deps[i]
    if is_condition(tree, i):
        return outer._replace(conditional=True, embedding=(*outer.embedding, "if"))
    if tree.words[i].pos not in VERBS:
        return outer._replace(negated=True) if tree.norm(i) == "without" else outer
    if dep == "ccomp" and is_reporting(tree, head) and not outer.negated:
        return outer._replace(reported=True)
    if dep in ("ccomp", "xcomp") and tree.words[head].lemma in _IMPLICATIVE:
        return outer
    is_infinitive = tree.norm(tree.dependent(i, ["aux"])) == "to"
    if dep in ("ccomp", "xcomp") or (dep == "acl" and (is_infinitive or tree.is_clause(i))):
        return outer._replace(embedding=(*outer.embedding, tree.words[head].stem))
    if is_infinitive:
        return outer._replace(embedding=(*outer.embedding, "to"))
    if dep == "pcomp" and tree.norm(head) not in ("after", "before", "by", "while", "since", "despite"):
        return outer._replace(embedding=(*outer.embedding, tree.norm(head)))
    if dep in ("relcl", "advcl", "conj") and tree.is_finite(i):
        return outer._replace(negated=False, hedged=False, future=False)
    return outer


def _limits(tree: Tree, verb: int) -> tuple[str, ...]:
    """The "few" of "few customers complained"."""
    words = [i for subject in tree.dependents(verb, SUBJECTS) for i in [subject, *tree.children[subject]]]
    return tuple(
        tree.norm(i) for i in words if tree.norm(i) in LIMITING and tree.norm(i - 1) not in ("a", "the")
    )


def _own(tree: Tree, verb: int, scope: Scope) -> Scope:
    modals = [tree.norm(i) for i in tree.children[verb] if tree.words[i].tag == "MD"]
    if scope.reported:  # "Said it would" reports "will".
        modals = ["will" if modal == "would" else modal for modal in modals]
    return Scope(
        negated=scope.negated != is_negated(tree, verb),
        hedged=scope.hedged
        or any(modal not in _CERTAIN_MODALS for modal in modals)
        or any(tree.norm(i) in HEDGES for i in tree.dependents(verb, ["advmod"]))
        or tree.norm(len(tree) - 1) == "?",
        future=scope.future or any(modal in _CERTAIN_MODALS for modal in modals),
        conditional=scope.conditional or any(is_condition(tree, i) for i in tree.children[verb]),
        reported=scope.reported or any(is_attribution(tree, i) for i in tree.children[verb]),
        embedding=scope.embedding + _limits(tree, verb),
    )
