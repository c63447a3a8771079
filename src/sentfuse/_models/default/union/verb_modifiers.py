"""Giving a clause of the base the circumstances that the donor adds."""

from sentfuse._models.default.shortening.cut_rules import Cut
from sentfuse._models.default.shortening.optional import cuts
from sentfuse._models.default.union.tree_edits import after, before, core_end, hung, in_commas, mark, spliced
from sentfuse._text.cutting import is_set_off
from sentfuse._text.quantities import is_figure, is_time
from sentfuse._text.scope import is_attribution
from sentfuse._text.tree import AUXILIARIES, NOUNS, SUBJECTS, VERBS, Link, Tree

_STACKING = frozenset(["in", "at", "on"])
EVENTFUL = frozenset(["after", "before", "because", "despite", "following", "amid", "thanks", "due"])
_FILLERS = frozenset("also however then now too still even again so instead meanwhile therefore".split())


def graft_on_verb(base: Tree, verb: int, donor: Tree, top: int, kept: list[int]) -> Tree | None:
    dep, their_verb = donor.deps[top], donor.heads[top]
    if dep == "conj":
        return _conjoin(base, verb, donor, top, kept)
    if dep not in ("prep", "agent", "advmod", "npadvmod", "advcl") or not _suits(base, verb, donor, top):
        return None
    head = base.words[verb]
    links = hung(donor, kept, top, head, dep)
    if dep == "advmod" and len(kept) <= 2 and (top < their_verb or donor.norm(top).endswith("ly")):
        is_mid_clause = top < their_verb and donor.span(top)[0] > 0
        if is_mid_clause and head.pos == "VERB" and base.deps[verb - 1] != "advmod":
            return spliced(base, verb, verb, links)
    if dep == "npadvmod" and top > their_verb and _is_measure(donor, top):
        return spliced(base, verb + 1, verb + 1, links)
    is_fronted = top < their_verb and donor.span(top)[0] == donor.span(their_verb)[0]
    if is_fronted and (fronted := _front(base, verb, links)):
        return fronted
    if dep == "advcl" or (is_set_off(donor, top) and (not is_fronted or len(kept) > 6)):
        return _trail(base, verb, links, is_set_off(donor, top))
    return _adjoin(base, verb, links, is_dating=_is_dating(donor, top))


def _conjoin(base: Tree, verb: int, donor: Tree, top: int, kept: list[int]) -> Tree | None:
    """Add a further predicate of the same form: "killing two and injuring ten"."""
    their_verb = donor.heads[top]
    forms = [
        (tree.words[i].tag, [tree.words[k].lemma for k in tree.dependents(i, AUXILIARIES)])
        for tree, i in ((base, verb), (donor, their_verb))
    ]
    joiner = donor.dependent(their_verb, ["cc"])
    if forms[0] != forms[1] or joiner is None or donor.norm(joiner) not in ("and", "but"):
        return None
    if donor.words[top].pos not in VERBS or len(base.conjuncts(verb)) > 2 or base.deps[verb] == "conj":
        return None
    has_subject = donor.dependent(top, SUBJECTS) is not None
    if any(base.is_clause(k) for k in base.conjuncts(verb)[1:]) or not base.is_contiguous(verb):
        return None
    if any(is_attribution(base, k) for k in base.children[verb]) or (
        has_subject and not base.is_clause(verb)
    ):
        return None
    head, last = base.words[verb], base.span(verb)[1]
    links = [(donor.words[joiner], head, "cc"), *hung(donor, kept, top, head, "conj")]
    if has_subject or _ends_in_clause(base, verb, last) or base.dependent(verb, ["conj"]) is not None:
        links.insert(0, mark(",", head))
    at = after(base, last)
    return spliced(base, at, at, links)


def _is_dating(tree: Tree, top: int) -> bool:
    return any(is_time(tree.words[k]) for k in [top, *tree.dependents(top, ["pobj"])])


def _is_barred_date(base: Tree, verb: int, donor: Tree, top: int) -> bool:
    """ "Has died" cannot take "on Sunday"."""
    is_perfect = base.norm(base.dependent(verb, ["aux"])) in ("has", "have")
    return is_perfect and _is_dating(donor, top) and donor.norm(top) not in ("since", "for")


def _is_measure(tree: Tree, top: int) -> bool:
    """An amount that follows its verb at once: "fell 2%"."""
    follows = tree.span(top)[0] == tree.heads[top] + 1
    return follows and not _is_dating(tree, top) and any(is_figure(tree.words[k]) for k in tree.phrases[top])


def _suits(base: Tree, verb: int, donor: Tree, top: int) -> bool:
    dep, norm, their_verb = donor.deps[top], donor.norm(top), donor.heads[top]
    is_same_verb = base.words[verb].lemma == donor.words[their_verb].lemma
    is_free = is_attribution(donor, top) or (_is_dating(donor, top) and norm in _STACKING)
    is_required = cuts(donor)[top] == Cut.NEVER and not is_free
    if is_required and not (is_same_verb and dep in ("prep", "agent")):
        return False  # What a verb requires fits only that verb.
    if norm in ("late", "early") and len(donor.phrases[top]) == 1 and donor.norm(top + 1) in _STACKING:
        return False  # It belongs to the time that follows it.
    if norm in _FILLERS or _is_barred_date(base, verb, donor, top):
        return False
    if dep == "agent" or (norm == "by" and donor.is_passive(their_verb) and not _is_dating(donor, top)):
        is_passive = base.is_passive(verb) or base.deps[verb] == donor.deps[their_verb] == "acl"
        return is_passive and base.dependent(verb, ["agent"]) is None
    if (
        dep == "advcl"
        and donor.subject(top) is None
        and base.is_passive(verb) != donor.is_passive(their_verb)
    ):
        return False  # "Citing its cost" belongs to the subject.
    own = [k for k in base.children[verb] if base.deps[k] in ("prep", "npadvmod", "advmod")]
    if _is_dating(donor, top) and (norm == "on" or dep == "npadvmod"):
        days = [k for k in base.children[verb] if base.norm(k) in ("today", "yesterday", "tomorrow")]
        return not days
    if dep == "npadvmod" and not _is_dating(donor, top):
        return base.dependent(verb, ["dobj", "npadvmod"]) is None and not any(
            is_figure(base.words[k]) for k in base.phrases[verb] if k > verb
        )
    return dep != "prep" or norm in _STACKING or all(base.norm(k) != norm for k in own)


def _front(base: Tree, verb: int, links: list[Link]) -> Tree | None:
    """Open the sentence with the phrase, if that cannot stretch it over a second claim."""
    subject = base.subject(verb)
    opens = subject is not None and base.span(subject)[0] == 0 and base.heads[subject] == verb
    if not opens or base.dependent(verb, ["conj", "joined"]) is not None:
        return None
    return spliced(base, 0, 0, [*links, mark(",", base.words[verb])])


def _trail(base: Tree, verb: int, links: list[Link], is_apart: bool) -> Tree | None:
    """Put the phrase after the verb's clause, and before any clause joined to it."""
    tail = [k for k in base.children[verb] if k > verb and not base.words[k].is_punct]
    stop = next(
        (k for k in tail if base.deps[k] in ("cc", "conj", "joined") or is_attribution(base, k)), None
    )
    last = max([verb] + [base.span(k)[1] for k in tail if stop is None or k < stop])
    is_deep = _ends_in_clause(base, verb, last)
    if (
        stop is not None
        and base.deps[stop] == "cc"
        and not any(base.words[k].pos in VERBS for k in base.conjuncts(verb)[1:])
    ):
        return _front(base, verb, links)
    # In "fell after it rained and broke", the second verb would seem to belong to the new clause.
    is_deep = is_deep or (stop is not None and any(dep in SUBJECTS for _, _, dep in links))
    if is_deep and not is_apart and (fronted := _front(base, verb, links)):
        return fronted
    if base.dependent(verb, ["ccomp"]) in tail and not is_apart:
        return None
    at = after(base, last)
    return spliced(base, at, at, in_commas(links, base.words[verb]) if is_apart or is_deep else links)


def _adjoin(base: Tree, verb: int, links: list[Link], *, is_dating: bool) -> Tree | None:
    """Put the phrase as late as it can stand and still be read with this verb."""
    last = core_end(base, verb)
    places = [last]
    for child in reversed(base.children[verb]):
        if verb < child <= last and not base.words[child].is_punct:
            is_required = cuts(base)[child] != Cut.SAFE and not (base.deps[child] == "ccomp" and is_dating)
            is_required = is_required and base.norm(base.span(child)[0]) not in EVENTFUL
            if is_required or base.deps[child] not in ("prep", "advcl", "npadvmod", "advmod", "ccomp"):
                break
            places.append(max(k for k in range(base.span(child)[0]) if not base.words[k].is_punct))
    # After "because of the freeze", a date would be read with the freeze.
    places.sort(key=lambda place: any(base.norm(k) in EVENTFUL for k in base.ancestors(place) if k > verb))
    for place in places:
        if _splits_noun_phrase(base, place):
            continue
        if not _ends_in_clause(base, verb, place) and (place > verb or base.words[verb].pos == "VERB"):
            at = after(base, place)
            if result := spliced(base, at, at, links):
                return result
    if is_dating and links[0][0].pos == "ADP" and (fronted := _front(base, verb, links)):
        return fronted
    first = min([verb, *base.dependents(verb, AUXILIARIES)])
    if is_dating and len(links) <= 3 and base.is_clause(verb) and not base.words[first].binds_left:
        at = before(base, first)
        return spliced(base, at, at, links)
    return _front(base, verb, links) if links[0][0].norm in ("in", "at", "during", "after", "amid") else None


def _splits_noun_phrase(base: Tree, last: int) -> bool:
    """Whether a noun follows at once, which a wrong parse may have parted from the words before it."""
    following = base.words[last + 1 : last + 2]
    return any(word.pos in NOUNS and not is_time(word) for word in following)


def _ends_in_clause(base: Tree, verb: int, last: int) -> bool:
    """Whether a phrase after this word would be read with an inner verb, or inside an aside."""
    for i in [last, *base.ancestors(last)]:
        if i == verb:
            return False
        if base.words[i].pos in VERBS and base.deps[i] not in ("amod", "aux", "auxpass"):
            return True
        if base.deps[i] == "appos" and not base.bracketed[i] and len(base.phrases[i]) > 1:
            return True
    return False
