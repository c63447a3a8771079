"""Which phrases a statement can lose and stay grammatical and true."""

import re
from functools import lru_cache
from itertools import takewhile

from sentfuse._compare.wording import Wording
from sentfuse._models.default.shortening.cut_rules import RULES, Cut
from sentfuse._text import quantities
from sentfuse._text.cutting import is_set_off
from sentfuse._text.language_model import shipped_language_model
from sentfuse._text.scope import is_attribution, is_condition, scopes
from sentfuse._text.tree import AUXILIARIES, SUBJECTS, VERBS, Tree

# The relation of a whole statement that a union set beside another.
JOINED = "joined"
_QUANTIFIERS = frozenset("all every each any no most only none few".split())
# Stems under which less is more: "failed to win a medal" does not follow from "failed to win a gold medal".
_REVERSING = frozenset(
    "if few deni refus fail ban inabl unabl prevent avoid prohibit bar block oppos lack determin".split()
)
_SCORE = re.compile(r"\d+[-–]\d+")
_SUBORDINATORS = frozenset("while although though if when because whereas unless".split())
# Natural logarithms: of the noun's chance after the modifier, and of that against its chance anywhere.
_FIXED_TERM, _ASSOCIATION = -3.0, 4.5
# Only a misread list nests deeper, and following each of its words to the top would take quadratic time.
_DEEPEST = 16


@lru_cache(maxsize=256)
def cuts(tree: Tree) -> list[Cut]:
    """For each word, whether the phrase that it heads can go."""
    return [Cut.NEVER if i == tree.root else _cut(tree, i) for i in range(len(tree))]


def _cut(tree: Tree, i: int) -> Cut:
    word, head = tree.words[i], tree.heads[i]
    if word.is_punct or not tree.is_contiguous(i) or _splits_something(tree, i):
        return Cut.NEVER
    if is_attribution(tree, i) or is_condition(tree, i):
        return Cut.NEVER
    if tree.bracketed[i] and not tree.bracketed[head] and tree.deps[i] not in SUBJECTS | {"dobj", "pobj"}:
        return Cut.SAFE
    if tree.deps[i] == JOINED:
        return Cut.SAFE
    if _is_doubtful(tree, i):
        return Cut.NEVER
    if (
        _SCORE.fullmatch(word.norm)
        and not tree.children[i]
        and i > head
        and tree.deps[i] not in ("pobj", "attr")
    ):
        return Cut.LOOSE
    rule = RULES.get(tree.deps[i])
    return Cut.NEVER if rule is None or is_limiting(tree, i) else rule(tree, i, head)


def is_limiting(tree: Tree, i: int) -> bool:
    return _restricts(tree, i) and not _is_comment(tree, i)


def _is_doubtful(tree: Tree, i: int) -> bool:
    """Places where the parse is often wrong, or where a phrase holds the sentence together."""
    head, dep = tree.heads[i], tree.deps[i]
    first, last = tree.span(i)
    if tree.words[tree.root].pos not in VERBS or any(
        tree.norm(k) in ("each", "apiece") for k in tree.phrases[i][:3]
    ):
        return True
    subject = tree.dependent(head, SUBJECTS)
    is_fronted = (
        i < head and tree.words[head].pos in VERBS and tree.is_finite(head) and tree.deps[head] != "conj"
    )
    if is_fronted and (subject is None or subject > head or tree.norm(first) in ("for", "among", "under")):
        return True
    in_series = tree.deps[head] == "conj" or tree.dependent(head, ["conj"]) is not None
    if in_series and tree.words[head].pos not in VERBS and dep != "conj" and not is_set_off(tree, i):
        return i < head or tree.words[head].pos != "PROPN"
    if dep == "appos" and (in_series or tree.words[head].pos not in ("NOUN", "PROPN")):
        return True
    if dep == "amod" and first > 0 and tree.heads[first - 1] == head and tree.words[first - 1].pos == "NOUN":
        return True  # In "record low prices", "record" describes "low".
    if _is_needed_by_participle(tree, i) or _is_fixed_term(tree, i):
        return True
    if tree.norm(0) in _SUBORDINATORS and tree.heads[0] == tree.root and tree.deps[0] != "prep":
        return True  # The parser took the opening clause for the main one.
    if dep == "advmod" and i > head and tree.norm(i).endswith("ly") and scopes(tree)[i].embedding:
        return True  # What is urged in "urged them to store food safely" is the manner.
    if tree.norm(i) == "then" and tree.norm(i - 1) == ",":
        return True
    # A phrase that ends just before "and" or "or" may hold the first half of the pair.
    joiner = last + 1 + (tree.norm(last + 1) == ",")
    is_joined = joiner < len(tree) and tree.deps[joiner] == "cc" and dep != "conj"
    return is_joined and not any(
        tree.words[k].pos in VERBS for k in tree.dependents(tree.heads[joiner], ["conj"])
    )


def _is_needed_by_participle(tree: Tree, i: int) -> bool:
    """ "A report, released on Tuesday," can lose all of that, but not the day alone."""
    head = tree.heads[i]
    if tree.words[head].tag != "VBN" or tree.dependent(head, AUXILIARIES | SUBJECTS) is not None:
        return False
    following = [k for k in tree.children[head] if k > head and not tree.words[k].is_punct]
    return tree.deps[head] != "conj" and following[:1] == [i]


def _is_fixed_term(tree: Tree, i: int) -> bool:
    """A modifier that is far likelier before its noun than chance has it: "human rights"."""
    if tree.deps[i] not in ("amod", "compound") or tree.heads[i] != i + 1 or tree.words[i + 1].pos != "NOUN":
        return False
    model, pair = shipped_language_model(), (tree.norm(i), tree.norm(i + 1))
    return model.bigram(*pair) >= _FIXED_TERM and model.bigram(*pair) - model.unigram(pair[1]) >= _ASSOCIATION


def _is_comment(tree: Tree, i: int) -> bool:
    """A phrase beside the claim, outside the reach of its negation."""
    return is_set_off(tree, i) and tree.deps[i] not in ("conj", "amod", "npadvmod", "prep")


def _splits_something(tree: Tree, i: int) -> bool:
    """Whether the cut would fall inside a quotation, a literal or a name."""
    first, last = tree.span(i)
    if first in _inside_literals(tree):
        return True
    for opener, closer in tree.pairs:
        inside = [k for k in range(opener + 1, closer) if not tree.words[k].is_punct]
        if inside and first <= inside[-1] and inside[0] <= last and (inside[0] < first or inside[-1] > last):
            return True
    after = tree.words[last + 1] if last + 1 < len(tree) else None
    continues = [
        word for word in (tree.words[first], after) if word and word.entity and not word.opens_entity
    ]
    is_place_suffix = tree.deps[i] == "appos" and tree.words[i].entity == "GPE"
    return (bool(continues) and not is_place_suffix) or (after is not None and after.tag == "POS")


@lru_cache(maxsize=4)
def _inside_literals(tree: Tree) -> frozenset[int]:
    """The words that continue an amount, as "mg" does after "500"."""
    amounts = (words for literal, words in Wording.of(tree.words).literals if literal.kind == "number")
    return frozenset(i for words in amounts for i in words[1:] if quantities.is_figure(tree.words[i - 1]))


def _restricts(tree: Tree, i: int) -> bool:
    """Whether losing the phrase would widen the claim, as under "not", "all" or "if"."""
    head = tree.heads[i]
    scope = scopes(tree)[head]
    if not _REVERSING.isdisjoint(scope.embedding):
        return True
    before = takewhile(lambda word: not word.is_punct, reversed(tree.words[: tree.span(i)[0]]))
    if tree.deps[i] == "conj" and any(word.norm == "than" for word in before):
        return True
    is_own_clause = tree.deps[i] == "conj" and tree.words[i].pos in VERBS and tree.is_finite(i)
    if scope.negated and not is_own_clause and not _is_in_known_subject(tree, i):
        return True
    for depth, above in enumerate(tree.ancestors(i)):
        if depth == _DEEPEST or tree.norm(above) == "than" or tree.words[above].tag == "JJS":
            return True
        if tree.words[above].pos in ("NOUN", "PRON", "NUM") and _is_general(tree, above):
            return True
        if (tree.words[above].pos in VERBS and tree.deps[above] not in ("relcl", "acl")) or _is_comment(
            tree, above
        ):
            break
    return False


def _is_in_known_subject(tree: Tree, i: int) -> bool:
    subject = next((k for k in tree.ancestors(i) if tree.deps[k] in SUBJECTS), None)
    if subject is None:
        return False
    return tree.words[subject].pos == "PROPN" or tree.norm(tree.dependent(subject, ["det"])) == "the"


def _is_general(tree: Tree, noun: int) -> bool:
    """A noun that stands for all of its kind, or for the one that tops them."""
    before = [tree.words[k] for k in tree.children[noun] if k < noun]
    if tree.words[noun].pos == "PRON" or any(
        word.norm in _QUANTIFIERS or word.tag == "JJS" or quantities.is_ordinal(word.norm) for word in before
    ):
        return True
    whole = tree.heads[noun]
    if (
        tree.norm(whole) == "of"
        and tree.heads[whole] >= 0
        and quantities.is_proportion(tree.norm(tree.heads[whole]))
    ):
        return True
    if any(tree.norm(k) == "most" for k in range(max(tree.span(noun)[0], noun - _DEEPEST), noun)):
        return True
    return is_generic_subject(tree, noun)


def is_generic_subject(tree: Tree, noun: int) -> bool:
    """A bare noun of which the statement gives a rule: "Tenants pay monthly"."""
    if tree.deps[noun] not in SUBJECTS or tree.dependent(noun, ["det", "poss", "nummod"]) is not None:
        return False
    verb = tree.heads[noun]
    tense = tree.words[min([verb, *tree.dependents(verb, AUXILIARIES)])].tag
    is_ongoing = tree.words[verb].tag == "VBG" or tree.norm(tree.dependent(verb, ["aux"])) in ("have", "has")
    return tense in ("VBP", "VBZ", "MD") and not is_ongoing and not scopes(tree)[noun].reported
