"""For each grammatical relation, when its head can do without the phrase."""

from enum import IntEnum

from sentfuse._text import quantities
from sentfuse._text.cutting import is_set_off
from sentfuse._text.scope import HEDGES, NEGATIVES
from sentfuse._text.tree import SUBJECTS, VERBS, Tree

# "A former minister" is no minister, and "the first woman" not just a woman.
_QUALIFYING = frozenset(
    "alleged former fake false possible potential suspected so-called supposed purported apparent "
    "likely probable proposed planned future would-be attempted failed ex presumed reported accused "
    "mock artificial virtual near other same own few little many much most more less least several "
    "last next only no any such certain different similar further acting deputy vice assistant "
    "interim late prospective expected estimated average total net annual daily weekly monthly half "
    "non counterfeit imaginary rumored toy rumoured hypothetical projected previous prior "
    "additional extra".split()
)
_LIGHT_NOUNS = frozenset(
    "time way thing one kind type sort part number amount level rate lot case point side end basis "
    "manner form range role place series variety condition state fact result cause matter effect "
    "term degree order source issue area age quality size nature spirit".split()
)
_UNITS = frozenset(
    "percent cent dollar euro pound yen mile kilometre kilometer km metre meter foot inch ton tonne "
    "kilogram kg gram litre liter gallon acre degree point time mph barrel".split()
)
# Verbs that need the preposition after their object, or after their passive.
_GOVERNED = {
    "of": "",
    "as": "",
    "into": "",
    "from": "prevent stop keep ban bar prohibit discourage protect range suffer benefit stem separate",
    "to": "give attach link send sentence add attribute owe compare limit expose subject devote bring lead "
    "return transfer tie relate connect hand refer commit reduce confine take move admit put turn",
    "with": "charge provide replace associate compare equip fill link credit diagnose confuse combine leave",
    "on": "put place base focus blame impose spend set keep rely center centre lay have",
    "in": "put place involve keep leave locate set result interest find hold",
    "at": "put place aim set keep estimate value locate direct",
    "for": "blame mistake schedule set slate know use name",
    "about": "inform tell ask warn know learn say",
    "under": "put place keep bring",
    "by": "cause follow lead own make run drive back accompany mark characterize surround head affect",
}
_NEEDS_COMPLEMENT = frozenset(
    "be become remain seem appear come go live stay get put lie stand sit take make do look feel "
    "last cost date range depend consist belong refer amount serve work act turn account call".split()
)
_MEASURING = frozenset("pay rise fall grow drop climb jump shrink increase decrease decline".split())
_BOUND_ADVERBS = frozenset(
    "back away up down out off over ago ahead apart aside forward home together well so too as more "
    "less most least how when where why longer far no yet either there here enough rather instead "
    "alone through in on along around across by behind past".split()
)
_PLAIN_PREPOSITIONS = frozenset("in on at during after before near since despite amid following".split())
_UNTRUE_PREPOSITIONS = frozenset("without per than but versus vs. out".split())


class Cut(IntEnum):
    NEVER = 0
    LOOSE = 1
    """The rest stays true, but may read thinly. For strict fusions and tight limits."""
    SAFE = 2


def _adjective(tree: Tree, i: int, head: int) -> Cut:
    word, noun = tree.words[i], tree.words[head]
    words = [tree.words[k] for k in tree.phrases[i]]
    if any(w.norm in _QUALIFYING or w.tag in ("JJR", "JJS") or quantities.is_ordinal(w.norm) for w in words):
        return Cut.NEVER
    if noun.lemma in _LIGHT_NOUNS or noun.pos not in ("NOUN", "PROPN") or quantities.is_time(noun):
        return Cut.NEVER
    if word.norm.startswith(("non", "anti", "ex-", "pro-")):
        return Cut.NEVER
    if noun.pos == "PROPN" and word.text[0].isupper() and i > 0:
        return Cut.NEVER
    # In "a poor choice" and "in proper doses", the adjective is the point.
    is_bare = tree.deps[head] == "pobj" and tree.children[head] == [i] and tree.norm(tree.heads[head]) == "in"
    return Cut.NEVER if is_bare or (tree.deps[head] == "attr" and tree.span(head)[1] == head) else Cut.SAFE


def _compound(tree: Tree, i: int, head: int) -> Cut:
    word, noun = tree.words[i], tree.words[head]
    if any(tree.norm(k) in _QUALIFYING for k in tree.phrases[i]) or noun.lemma in _LIGHT_NOUNS:
        return Cut.NEVER
    if noun.pos == "PROPN":
        is_title = (
            noun.entity == "PERSON" and word.entity != "PERSON" and tree.span(i)[0] == tree.span(head)[0]
        )
        return Cut.SAFE if is_title and tree.words[i + 1].entity == "PERSON" else Cut.NEVER
    if noun.pos != "NOUN" or tree.deps[head] == "compound" or quantities.is_time(noun):
        return Cut.NEVER
    if noun.tag == "NN" and tree.dependent(head, ["det", "poss"]) is None:
        return Cut.NEVER
    return Cut.SAFE if word.entity or "-" in word.norm else Cut.LOOSE


def _measure(tree: Tree, i: int, head: int) -> Cut:
    """An amount as the object of a verb that can do without: "paid $3 million", "rose 4%"."""
    is_amount = (
        any(quantities.is_figure(tree.words[k]) for k in tree.phrases[i]) and len(tree.phrases[i]) <= 5
    )
    lemma = tree.words[head].lemma
    is_whole = lemma in _MEASURING or (lemma in ("fine", "charge") and tree.is_passive(head))
    return Cut.LOOSE if is_amount and is_whole else Cut.NEVER


def _number(tree: Tree, i: int, head: int) -> Cut:
    noun = tree.words[head]
    if tree.deps[head] == "pobj" and tree.norm(tree.heads[head]) in ("to", "by", "from", "at"):
        return Cut.NEVER  # "Fell to 46 million people" is about the number.
    is_countable = noun.tag == "NNS" and noun.lemma not in _UNITS and not quantities.is_time(noun)
    return Cut.LOOSE if is_countable and i < head and tree.norm(tree.span(i)[0] - 1) != "of" else Cut.NEVER


def _preposition(tree: Tree, i: int, head: int) -> Cut:
    norm, governor = tree.norm(i), tree.words[head]
    if norm in _UNTRUE_PREPOSITIONS or tree.norm(tree.span(i)[1] + 1) == "than":
        return Cut.NEVER
    if tree.dependent(i, ["pobj", "pcomp", "prep"]) is None or _is_half_of_range(tree, i):
        return Cut.NEVER
    target = tree.dependent(i, ["pobj"])
    is_time = target is not None and quantities.is_time(tree.words[target]) and norm in _PLAIN_PREPOSITIONS
    if governor.pos in VERBS:
        if i < head:
            return Cut.SAFE
        if not _has_other_complement(tree, head, i):
            is_whole = governor.lemma not in _NEEDS_COMPLEMENT and not _governs(governor.lemma, norm)
            return (
                Cut.SAFE
                if is_whole and is_time
                else Cut.LOOSE
                if is_whole and _is_whole(tree, head, i)
                else Cut.NEVER
            )
        departs = governor.lemma == "leave" and any(
            tree.words[k].pos == "PROPN" for k in tree.dependents(head, ["dobj"])
        )
        return Cut.NEVER if _governs(governor.lemma, norm) and not is_time and not departs else Cut.SAFE
    if governor.pos == "NUM" and tree.deps[head] == "pobj" and norm in _PLAIN_PREPOSITIONS and not is_time:
        is_ratio = target is not None and quantities.is_figure(tree.words[target])
        return Cut.NEVER if is_ratio else Cut.LOOSE
    if governor.pos not in ("NOUN", "PROPN"):
        return Cut.SAFE if is_time or (is_set_off(tree, i) and norm in ("including", "with")) else Cut.NEVER
    if is_set_off(tree, i) or is_time:
        return Cut.SAFE
    if norm == "of":
        return Cut.SAFE if governor.entity == "PERSON" else Cut.NEVER
    verb = tree.words[tree.heads[head]]
    if governor.lemma in _LIGHT_NOUNS or (tree.deps[head] == "dobj" and _governs(verb.lemma, norm)):
        return Cut.NEVER
    is_defined = tree.deps[head] in SUBJECTS and verb.lemma == "be"
    return Cut.NEVER if is_defined else Cut.SAFE if norm in _PLAIN_PREPOSITIONS else Cut.LOOSE


def _is_whole(tree: Tree, verb: int, preposition: int) -> bool:
    """Whether the verb can end its clause."""
    is_passive = tree.is_passive(verb)
    is_measure = any(
        quantities.is_figure(tree.words[k])
        for target in tree.dependents(preposition, ["pobj"])
        for k in [target, *tree.dependents(target, ["nummod"])]
    )
    is_plain = tree.norm(preposition) in _PLAIN_PREPOSITIONS
    return tree.deps[verb] != "acl" and (is_passive or is_measure or is_plain)


def _is_half_of_range(tree: Tree, i: int) -> bool:
    follows_from = any(tree.norm(k) == "from" for k in tree.phrases[tree.heads[i]] if k < i)
    return tree.norm(i) == "to" and (follows_from or tree.norm(i - 1).isdigit())


def _governs(verb: str, preposition: str) -> bool:
    verbs = _GOVERNED.get(preposition)
    return verbs is not None and (not verbs or verb in verbs.split())


def _has_other_complement(tree: Tree, verb: int, i: int) -> bool:
    """Whether the verb is complete without this phrase, whatever follows it."""
    firm = ("dobj", "attr", "acomp", "xcomp", "ccomp", "oprd")
    return any(
        tree.deps[k] in firm
        or (verb < k < i and tree.deps[k] in ("prep", "agent") and not _is_dating(tree, k))
        for k in tree.children[verb]
    )


def _is_dating(tree: Tree, preposition: int) -> bool:
    return any(quantities.is_time(tree.words[k]) for k in tree.dependents(preposition, ["pobj"]))


def _adverb(tree: Tree, i: int, head: int) -> Cut:
    words = {tree.norm(k) for k in tree.phrases[i]}
    if words & (HEDGES | NEGATIVES) or tree.words[i].tag in ("WRB", "RBR", "RBS"):
        return Cut.NEVER
    if tree.norm(i) in _BOUND_ADVERBS and not (tree.norm(i) == "ago" and tree.words[head].pos == "VERB"):
        return Cut.NEVER
    if tree.words[head].pos not in VERBS:
        return Cut.SAFE if tree.norm(i) in ("very", "extremely", "highly", "really", "quite") else Cut.NEVER
    if i < head or _has_other_complement(tree, head, i):
        return Cut.SAFE
    return Cut.NEVER if tree.words[head].lemma in _NEEDS_COMPLEMENT else Cut.LOOSE


def _time_phrase(tree: Tree, i: int, head: int) -> Cut:
    is_measure = tree.dependent(i, ["nummod"]) is not None and not quantities.month(tree.words[i])
    if not quantities.is_time(tree.words[i]) or tree.words[head].pos not in ("VERB", "AUX", "NOUN"):
        return Cut.SAFE if is_set_off(tree, i) else _measure(tree, i, head)
    is_needed = is_measure or tree.words[head].lemma in _NEEDS_COMPLEMENT
    if i > head and is_needed and not _has_other_complement(tree, head, i):
        return Cut.NEVER
    return Cut.LOOSE if is_measure else Cut.SAFE


def _adverbial_clause(tree: Tree, i: int, head: int) -> Cut:
    first = tree.span(i)[0]
    if tree.words[head].pos not in VERBS or tree.norm(first) in ("that", "than"):
        return Cut.NEVER
    if any(tree.norm(k) in ("too", "enough") for k in tree.phrases[head] if k < first):
        return Cut.NEVER
    if i < head or is_set_off(tree, i):
        # With no word to subordinate it, a finite clause is more likely the claim itself.
        is_bare = tree.is_clause(i) and tree.deps[first] not in ("mark", "advmod")
        return Cut.NEVER if is_bare else Cut.SAFE
    lemma = tree.words[head].lemma
    if _has_other_complement(tree, head, i):
        return Cut.NEVER if lemma in ("use", "take", "be") and tree.norm(first) == "to" else Cut.SAFE
    is_timing = tree.norm(first) in ("after", "when", "because", "while", "before", "as", "since")
    return Cut.SAFE if is_timing and lemma not in _NEEDS_COMPLEMENT else Cut.NEVER


def _noun_clause(tree: Tree, i: int, head: int) -> Cut:
    if head == tree.root:  # The parser took the sentence's verb for a participle.
        return Cut.NEVER
    if is_set_off(tree, i):
        return Cut.SAFE
    noun, opening = tree.words[head], tree.norm(tree.span(i)[0])
    if noun.pos not in ("NOUN", "PROPN") or noun.lemma in _LIGHT_NOUNS or quantities.is_time(noun):
        return Cut.NEVER
    if tree.deps[head] == "pobj" and tree.norm(tree.heads[head]) in ("after", "before", "since", "until"):
        return Cut.NEVER  # "After a guest called her names" is a clause, however it was parsed.
    if tree.deps[i] == "acl" and (opening in ("to", "that", "whether") or tree.is_clause(i)):
        return Cut.NEVER
    if tree.deps[head] == "attr" or (
        tree.deps[head] in SUBJECTS and tree.words[tree.heads[head]].lemma == "be"
    ):
        return Cut.NEVER
    is_definite = tree.norm(tree.dependent(head, ["det"])) == "the"
    is_bare = (
        noun.pos == "NOUN" and tree.dependent(head, ["det", "poss", "nummod", "amod", "compound"]) is None
    )
    if is_bare:
        return Cut.NEVER
    return Cut.LOOSE if is_definite or opening == "to" else Cut.SAFE


def _apposition(tree: Tree, i: int, head: int) -> Cut:
    is_list = tree.dependent(i, ["cc"]) is not None and tree.words[i].pos == tree.words[head].pos
    return Cut.SAFE if is_set_off(tree, i) and not is_list else Cut.NEVER


def _conjunct(tree: Tree, i: int, head: int) -> Cut:
    while tree.deps[head] == "conj":
        head = tree.heads[head]
    series = tree.conjuncts(head)
    joiners = {tree.norm(k) for member in series for k in tree.dependents(member, ["cc", "preconj"])}
    if not joiners or not joiners <= {"and", "but"} or tree.deps[head] in SUBJECTS:
        return Cut.NEVER
    if not _is_clean_series(tree, series):
        return Cut.NEVER
    if tree.words[head].pos in VERBS:
        # In "bought and sold cars", the object serves both.
        is_bare = all(k < head or tree.deps[k] in ("cc", "conj", "punct") for k in tree.children[head])
        is_whole = not is_bare or tree.is_passive(head)
        return Cut.SAFE if is_whole and tree.words[i].pos in VERBS else Cut.NEVER
    above = tree.heads[head]
    together = ("between", "among", "both", "combine", "merge", "link", "separate", "compare", "mix", "of")
    if above < 0 or tree.words[above].lemma in together or tree.deps[head] in ("appos", "attr", "nummod"):
        return Cut.NEVER
    return Cut.SAFE if (tree.words[i].pos in VERBS) == (tree.words[head].pos in VERBS) else Cut.NEVER


def _is_clean_series(tree: Tree, series: list[int]) -> bool:
    """Whether the series is all there is: one "and" before its last member, and no stray comma before it."""
    joiners = [k for member in series for k in tree.dependents(member, ["cc"])]
    if (
        len(joiners) != 1
        or not series[-2] < joiners[0] < series[-1]
        or tree.norm(joiners[0]) not in ("and", "but")
    ):
        return False
    head = series[0]
    if tree.words[head].pos in VERBS and tree.is_finite(head):
        earlier = (
            k for k in range(head) if tree.deps[k] in ("ccomp", "parataxis", "dep") and tree.is_clause(k)
        )
        return not any(tree.norm(tree.span(k)[1] + 1) == "," for k in earlier)
    verb = next((k for k in tree.ancestors(head) if tree.words[k].pos in VERBS and tree.is_finite(k)), 0)
    start = verb if verb < head else 0
    commas = [k for k in range(start, joiners[0] - 1) if tree.norm(k) in (",", ";")]
    opens_list = [k for k in commas if tree.norm(k + 1) in ("including", "such")]
    return len([k for k in commas if k > max(opens_list, default=-1)]) == len(series) - 2


RULES = {
    "amod": _adjective,
    "compound": _compound,
    "nmod": _compound,
    "nummod": _number,
    "dobj": _measure,
    "prep": _preposition,
    "agent": _preposition,
    "advmod": _adverb,
    "npadvmod": _time_phrase,
    "advcl": _adverbial_clause,
    "relcl": _noun_clause,
    "acl": _noun_clause,
    "appos": _apposition,
    "conj": _conjunct,
}
