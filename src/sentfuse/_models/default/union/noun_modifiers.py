"""Giving a noun of the base what the donor says about it."""

from sentfuse._models.default.union.tree_edits import after, before, core_end, hung, in_commas, mark, spliced
from sentfuse._text.cutting import is_set_off
from sentfuse._text.pronouns import is_person, is_plural
from sentfuse._text.quantities import is_figure, is_time
from sentfuse._text.tree import SUBJECTS, VERBS, Link, Tree

MODIFYING = frozenset(["compound", "amod", "nmod", "poss", "nummod", "quantmod"])
_MOST_PREMODIFIERS = 4
_VAGUE_COUNTS = frozenset(["multiple", "several", "many", "few", "numerous"])


def graft_on_noun(base: Tree, noun: int, donor: Tree, top: int, kept: list[int]) -> Tree | None:
    dep = donor.deps[top]
    links = hung(donor, kept, top, base.words[noun], dep)
    if top < donor.heads[top]:
        return _premodify(base, noun, donor, top, links) if dep in MODIFYING else None
    if base.deps[noun] in MODIFYING or base.words[noun].pos == "PRON":
        return None
    if dep == "conj":
        return conjoin(base, noun, links) if _is_plain_series(donor, top) else None
    if dep in ("relcl", "acl") and is_plural(base, noun) != is_plural(donor, donor.heads[top]):
        return None
    if dep == "appos" and donor.words[top].entity == "GPE" and base.words[noun].entity != "GPE":
        return None
    if dep in ("appos", "relcl", "acl", "prep", "amod") and is_set_off(donor, top):
        return comment_on(base, noun, links)
    if dep in ("prep", "relcl", "acl"):
        return _postmodify(base, noun, links, dep)
    return None


def comment_on(base: Tree, noun: int, links: list[Link]) -> Tree | None:
    """Set a description beside the noun, where it cannot be read as describing another."""
    if base.deps[noun] in MODIFYING or base.dependent(noun, ["conj"]) is not None:
        return None
    if base.deps[noun] == "conj" and base.words[noun].pos != "PROPN":
        return None
    last = core_end(base, noun)
    between = [k for k in range(noun + 1, last + 1) if not base.bracketed[k]]
    if len(between) > 5 or any(base.words[k].pos in VERBS or is_person(base, k) for k in between):
        return None
    comments = [k for k in base.children[noun] if k > last and not base.words[k].is_punct]
    if [base.deps[k] for k in comments] == ["relcl"] and all(dep != "relcl" for _, _, dep in links):
        at = after(base, last)  # "The mill, built in 1820, which grinds rye"
        return spliced(base, at, at, in_commas(links, base.words[noun]))
    if len(comments) > 1 or any(base.deps[k] != "appos" or len(base.phrases[k]) > 8 for k in comments):
        return None
    following = base.span(noun)[1] + 1
    if (
        base.norm(following) == ","
        and base.norm(following + 1) in ("the", "a", "an")
        and base.deps[noun] in SUBJECTS
    ):
        return None  # A description that the parser missed.
    if _interrupts_a_noun(base, noun):
        return None
    if comments and links[0][0].norm == "which" and base.words[base.span(noun)[1]].pos == "PROPN":
        return None
    at = after(base, base.span(noun)[1])
    return spliced(base, at, at, in_commas(links, base.words[noun]))


def _interrupts_a_noun(base: Tree, noun: int) -> bool:
    """Whether a larger noun phrase goes on after this one, so that its rest would be cut adrift."""
    last = base.span(noun)[1]
    for above in base.ancestors(noun):
        if base.words[above].pos in VERBS:
            return False
        if base.words[above].pos != "ADP" and base.span(above)[1] > last:
            return True
    return False


def conjoin(base: Tree, noun: int, links: list[Link]) -> Tree | None:
    """Add a member to the noun's series."""
    while base.deps[noun] == "conj":
        noun = base.heads[noun]
    series = base.conjuncts(noun)
    head = base.words[noun]
    joiners = [k for member in series for k in base.dependents(member, ["cc"])]
    if joiners:
        at = joiners[-1] - (base.norm(joiners[-1] - 1) == ",")
        if base.norm(joiners[-1]) == "but" and len(series) == 2 and head.pos == "ADJ":
            return spliced(base, at, at, [mark("and", head), *links])
        return spliced(base, at, at, [mark(",", head), *links]) if base.norm(joiners[-1]) == "and" else None
    if len(series) > 1 or (base.deps[noun] in SUBJECTS and not is_plural(base, noun)):
        return None
    if base.deps[noun] == "appos" or any(base.words[k].pos in VERBS for k in base.phrases[noun] if k > noun):
        return None
    if core_end(base, noun) < base.span(noun)[1]:
        return None
    at = after(base, base.span(noun)[1])
    return spliced(base, at, at, [mark("and", head), *links])


def _is_plain_series(donor: Tree, member: int) -> bool:
    first = member
    while donor.deps[first] == "conj":
        first = donor.heads[first]
    joiners = {donor.norm(k) for i in donor.conjuncts(first) for k in donor.dependents(i, ["cc"])}
    return joiners == {"and"} and donor.words[member].pos not in VERBS


def _premodify(base: Tree, noun: int, donor: Tree, top: int, links: list[Link]) -> Tree | None:
    dep = donor.deps[top]
    own = [k for k in base.children[noun] if k < noun and not base.words[k].is_punct]
    determiner = next((k for k in own if base.deps[k] in ("det", "poss")), None)
    if base.words[noun].pos not in ("NOUN", "PROPN") or (base.deps[noun] in MODIFYING and dep != "compound"):
        return None
    if dep == "poss":
        is_tied = any(base.words[k].pos == "PROPN" for k in own) or base.norm(noun + 1) in ("of", "between")
        is_replaceable = not is_tied and base.norm(determiner) == "the" and len(own) < _MOST_PREMODIFIERS
        return (
            spliced(base, determiner, determiner + 1, links)
            if determiner is not None and is_replaceable
            else None
        )
    if len([k for k in own if k != determiner]) >= _MOST_PREMODIFIERS - 1:
        return None
    if dep == "amod" and donor.words[top].tag in ("JJR", "JJS") and own != [determiner]:
        return None
    adjectives = [base.words[k] for k in own if base.deps[k] == "amod"]
    if dep == "amod" and (len(adjectives) > 1 or any(word.tag in ("JJR", "JJS") for word in adjectives)):
        return None
    if any(base.words[k].is_punct for k in range(base.span(noun)[0], noun)) or not base.is_contiguous(noun):
        return None
    is_name = base.words[noun].pos == "PROPN"
    if dep == "nummod" or is_figure(donor.words[top]) or donor.norm(top) in _VAGUE_COUNTS:
        has_figure = any(is_figure(base.words[k]) for k in base.phrases[noun] if k < noun)
        is_counted = base.deps[noun] == "pobj" and base.norm(base.heads[noun]) == "of" and dep == "nummod"
        has_figure = has_figure or any(base.norm(k) in _VAGUE_COUNTS for k in own)
        if has_figure or is_counted or is_name or (dep == "nummod" and base.words[noun].tag != "NNS"):
            return None
    if is_name and (dep != "amod" or determiner is None):
        # A second title or first name would make a name that nobody has.
        if own and (
            donor.words[top].entity == "PERSON" or any(base.words[k].entity != "PERSON" for k in own)
        ):
            return None
        if donor.dependent(donor.heads[top], ["det", "poss"]) is not None and determiner is None:
            return None
    if dep in ("compound", "nmod") and not is_name:
        if any(base.deps[k] == "compound" for k in own) and not donor.words[top].entity:
            return None
        following = [k for k in own if base.deps[k] == "compound"]
    else:
        leading = ("det", "poss", "predet") if dep == "nummod" else ("det", "poss", "predet", "nummod")
        following = [k for k in own if base.deps[k] not in leading]
    at = before(base, base.span(following[0])[0] if following else noun)
    if (
        determiner is not None
        and base.words[determiner].tag == "NNS"
        and base.norm(determiner - 1) in ("a", "an")
    ):
        at = determiner  # In "a children's wing", the possessive names a kind.
    article = donor.span(top)[0] - 1
    if base.norm(at - 1) in ("a", "an") and donor.norm(article) in ("a", "an"):
        return spliced(base, at - 1, at, [(donor.words[article], base.words[noun], "det"), *links])
    return spliced(base, at, at, links)


def _postmodify(base: Tree, noun: int, links: list[Link], dep: str) -> Tree | None:
    last = core_end(base, noun)
    own = [k for k in base.children[noun] if noun < k <= last and not base.words[k].is_punct]
    opening = links[0][0].norm
    if opening == "of" and base.dependent(noun, ["poss"]) is not None:
        return None
    if any(base.norm(k) == opening and opening not in ("in", "at", "on") for k in own):
        return None
    if is_time(base.words[noun]) or (base.words[noun].pos == "PROPN" and dep != "prep"):
        return None
    has_clause = any(base.words[k].pos in VERBS for k in range(noun + 1, last + 1))
    if own and dep != "prep" and _are_parallel(base, own[-1], links, dep):
        links = [mark("and", base.words[noun]), *links]
    elif opening == "of" or (has_clause and dep == "prep" and len(links) <= 6):
        last = noun
    elif has_clause or (dep != "prep" and last - noun > 4) or (dep != "prep" and base.span(noun)[1] > last):
        return None
    at = after(base, last)
    return spliced(base, at, at, links)


def _are_parallel(base: Tree, own: int, links: list[Link], dep: str) -> bool:
    """Whether "and" can join two clauses on one noun: "built in Leeds and sold in York"."""
    if base.deps[own] != dep or base.dependent(own, ["conj"]) is not None:
        return False
    verbs = [k for k in base.phrases[own] if base.words[k].pos == "VERB"]
    top = next(word for word, _, relation in links if relation == dep)
    return verbs == [own] and (dep == "relcl" or top.tag == base.words[own].tag)
