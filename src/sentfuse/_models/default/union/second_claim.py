"""Adding the donor's own claim to the base, by a shared subject or a relative clause."""

from collections.abc import Iterator

from sentfuse._models.default.claims import main_verb, predicate
from sentfuse._models.default.shortening.optional import JOINED
from sentfuse._models.default.union.growing_union import GrowingUnion
from sentfuse._models.default.union.noun_modifiers import MODIFYING, comment_on
from sentfuse._models.default.union.tree_edits import ends_set_off, hung, mark, rehung, spliced
from sentfuse._text.content import is_content
from sentfuse._text.pronouns import (
    could_be,
    is_person,
    is_plural,
    pronoun_kind,
    pronouns,
)
from sentfuse._text.quantities import is_time
from sentfuse._text.roles import governor
from sentfuse._text.scope import is_attribution, scopes
from sentfuse._text.tree import SUBJECTS, VERBS, Link, Tree, glue


def attachments(union: GrowingUnion, clause: Tree) -> Iterator[tuple[str, Tree]]:
    """The ways to say the clause without repeating the noun that it shares with the tree."""
    if not clause.is_clause(clause.root) or not union.tree.is_clause(union.tree.root):
        return
    if _restates(union, clause):
        return
    for gap in _gaps(clause):
        anchor, body = _same_thing(union, clause, gap), _without(clause, gap)
        if anchor is None or body is None:
            continue
        union.identify(union.donor.position[clause.words[gap]], anchor)
        is_repeat = _is_said(union, clause)
        options = []
        # After a closing remark, a repeat would read as a further event.
        if not (is_repeat and ends_set_off(union.tree)):
            options.append(("shared subject", _share_subject(union.tree, anchor, clause, gap, body)))
        if not is_repeat:
            options.append(("relative clause", _relativise(union.tree, anchor, clause, gap, body)))
        for kind, grown in options:
            if grown is not None and union.keeps_referents(grown):
                yield kind, grown


def _is_said(union: GrowingUnion, clause: Tree) -> bool:
    """Whether the tree has the clause's own verb. Inside itself, a repeat reads worse than beside it."""
    verb = union.donor.position.get(clause.words[predicate(clause)])
    return verb in union.said and union.anchor(verb) is not None


def _restates(union: GrowingUnion, clause: Tree) -> bool:
    """Whether the clause is the tree's own claim again: the same verb, with the same word after it."""
    tree, verb = union.tree, main_verb(clause)
    own = main_verb(tree)
    if clause.words[verb].lemma != tree.words[own].lemma or tree.words[own].pos != "VERB":
        return False
    following = [
        {
            t.words[k].stem
            for k in t.phrases[i]
            if k > i and is_content(t.words[k]) and governor(t, k)[0] == i and not is_time(t.words[k])
        }
        for t, i in ((tree, own), (clause, verb))
    ]
    return bool(following[0] & following[1])


def _gaps(clause: Tree) -> list[int]:
    """The nouns that a relative pronoun could stand for."""
    verb = main_verb(clause)
    subject = clause.dependent(verb, ["nsubj", "nsubjpass"])
    gaps = [subject, clause.dependent(clause.root, ["nsubj"]) if verb != clause.root else None]
    if verb == clause.root and subject is not None and len(clause.conjuncts(verb)) == 1:
        gaps += [clause.dependent(subject, ["poss"]), clause.dependent(verb, ["dobj"])]
    return [gap for gap in gaps if gap is not None and clause.is_contiguous(gap) and not clause.quoted[gap]]


def _share_subject(tree: Tree, anchor: int, clause: Tree, gap: int, body: list[Link]) -> Tree | None:
    is_subject = gap == clause.dependent(clause.root, SUBJECTS)
    if not is_subject or anchor != tree.dependent(tree.root, SUBJECTS) or not _can_share_subject(tree):
        return None
    root, verb = tree.words[tree.root], clause.words[clause.root]
    is_long = any(word.pos in VERBS for word in tree.words[tree.root + 1 :]) or ends_set_off(tree)
    joiner = [mark(",", root), mark("and", root)] if is_long else [mark("and", root)]
    return spliced(tree, len(tree), len(tree), joiner + rehung(body, verb, (verb, root, "conj")))


def _relativise(tree: Tree, anchor: int, clause: Tree, gap: int, body: list[Link]) -> Tree | None:
    if tree.words[anchor].pos == "PRON" or not (_is_specific(tree, anchor) and _is_specific(clause, gap)):
        return None
    report = tree.dependent(tree.heads[anchor], ["ccomp"]) if tree.deps[anchor] in SUBJECTS else None
    if report is not None and report < anchor < tree.heads[anchor]:
        return None  # It would leave "said" hanging at the end.
    is_human = is_person(tree, anchor) or is_person(clause, gap)
    text = "whose" if clause.deps[gap] == "poss" else "who" if is_human else "which"
    if text == "which" and tree.words[anchor].pos == "PROPN" and _is_called_he_or_she(tree, clause):
        text = "who"
    verb = clause.words[clause.root]
    pronoun: Link = (glue(text), clause.words[clause.heads[gap]], clause.deps[gap])
    return comment_on(tree, anchor, [pronoun, *rehung(body, verb, (verb, tree.words[anchor], "relcl"))])


def _is_called_he_or_she(tree: Tree, clause: Tree) -> bool:
    """Whether a "he" or "she" has no person but the name to refer to."""
    trees = (tree, clause)
    has_pronoun = any(pronoun_kind(t, i) == "person" for t in trees for i in pronouns(t))
    return has_pronoun and not any(
        is_person(t, i) and t.words[i].pos != "PRON" for t in trees for i in range(len(t))
    )


def _same_thing(union: GrowingUnion, clause: Tree, subject: int) -> int | None:
    """The noun of the tree that the clause's subject names, if the subject adds nothing to it."""
    tree, donor = union.tree, union.donor
    phrase = [
        donor.position[clause.words[i]] for i in clause.phrases[subject] if clause.words[i] in donor.position
    ]
    own = tree.dependent(tree.root, SUBJECTS)
    if kind := pronoun_kind(clause, subject):
        fitting = [i for i in range(len(tree)) if could_be(tree, i, kind) and tree.deps[i] != "poss"]
        shared = sum(is_content(donor.words[i]) for i in union.said)
        if own is not None and tree.norm(own) == clause.norm(subject):
            return own
        return own if fitting == [own] and shared >= (2 if kind == "person" else 4) else None
    anchor = union.anchor(donor.position[clause.words[subject]])
    if anchor is None or union.news(phrase) or tree.words[anchor].pos not in ("NOUN", "PROPN"):
        return None
    while tree.deps[anchor] == "appos":
        anchor = tree.heads[anchor]
    if tree.deps[anchor] in MODIFYING or is_plural(tree, anchor) != is_plural(clause, subject):
        return None
    quantifiers = [
        {t.norm(k) for k in t.children[i] if t.deps[k] == "det"}
        for t, i in ((tree, anchor), (clause, subject))
    ]
    if (quantifiers[0] | quantifiers[1]) - {"a", "an", "the", "this", "these"} and quantifiers[
        0
    ] != quantifiers[1]:
        return None
    # "Three workers" and "workers" need not be the same people.
    counts = [t.dependent(i, ["nummod"]) is not None for t, i in ((tree, anchor), (clause, subject))]
    return anchor if counts[0] == counts[1] or "the" in quantifiers[1] else None


def _without(clause: Tree, gap: int) -> list[Link] | None:
    """The clause as it reads after a relative pronoun for the gap. An opening phrase moves to the end."""
    root, verb = clause.root, clause.heads[gap]
    if any(word.norm in (";", ":", "?", "!") for word in clause.words) or clause.quoted[root]:
        return None
    rest = [i for i in clause.phrases[root] if i not in clause.phrases[gap]]
    if clause.deps[gap] in SUBJECTS and verb != root:
        return _reported_without(clause, gap, rest)
    if any(_stands_alone(clause, i) for i in range(len(clause)) if i != root):
        return None
    if clause.deps[gap] in SUBJECTS and len(clause.dependents(root, SUBJECTS)) > 1:
        return None  # A list of remarks, which the parser took for one clause.
    subject = clause.dependent(root, SUBJECTS)
    if subject is None or subject > root:
        return None
    opening = [
        i for i in clause.children[root] if i < clause.span(subject)[0] and not clause.words[i].is_punct
    ]
    if any(clause.deps[i] not in ("prep", "advcl", "npadvmod") for i in opening) or len(opening) > 1:
        return None
    rest = [i for i in rest if i >= clause.span(subject)[0]]
    if clause.words[rest[0]].binds_left or any(clause.words[i].is_punct for i in range(rest[0], root)):
        return None
    links = hung(clause, rest, root, None, "ROOT")
    for i in opening:
        if any(clause.words[k].pos in VERBS for k in rest if k > root) or pronouns(clause):
            return None
        links += hung(clause, clause.phrases[i], i, clause.words[root], clause.deps[i])
    return links


def _stands_alone(clause: Tree, verb: int) -> bool:
    """Whether the verb has a subject of its own, and nothing makes it part of the main clause."""
    if clause.dependent(verb, SUBJECTS) is None or clause.deps[verb] in ("relcl", "pcomp"):
        return False
    if clause.deps[verb] == "conj":
        return all(clause.deps[i] in ("conj", "ROOT") for i in clause.ancestors(verb))
    if clause.deps[verb] == "ccomp" and verb > clause.heads[verb]:
        return clause.norm(clause.span(verb)[0] - 1) == "," and not clause.quoted[verb]
    return clause.deps[clause.span(verb)[0]] not in ("mark", "advmod")


def _reported_without(clause: Tree, gap: int, rest: list[int]) -> list[Link] | None:
    """ "The ferry sank, police said" gives "police said sank"."""
    root, verb = clause.root, clause.heads[gap]
    speaker = clause.dependent(root, SUBJECTS)
    report = [
        i
        for i in rest
        if (i in clause.phrases[verb] and clause.deps[i] != "mark")
        or (i > verb and i in clause.phrases[verb])
    ]
    saying = [i for i in rest if i not in clause.phrases[verb]]
    is_plain = speaker is not None and saying[0] == clause.span(speaker)[0] and len(saying) <= 10
    if not is_plain or clause.heads[verb] != root or report[0] < gap or saying[-1] > max(root + 1, 0):
        return None
    if clause.words[report[0]].binds_left or any(clause.is_clause(i) for i in clause.conjuncts(verb)[1:]):
        return None
    return hung(clause, saying, root, None, "ROOT") + hung(clause, report, verb, clause.words[root], "ccomp")


def _can_share_subject(tree: Tree) -> bool:
    """Whether a second predicate stays clear of what qualifies the first."""
    subject = tree.dependent(tree.root, SUBJECTS)
    if subject is None or tree.span(subject)[0] != 0 or tree.norm(len(tree) - 1) in ("?", "!"):
        return False
    if tree.dependent(subject, ["cc"]) is not None and tree.dependent(subject, ["conj"]) is None:
        return False  # A list of remarks, which the parser took for one subject.
    later = tree.conjuncts(tree.root)[1:]
    if len(later) > 1 or any(tree.dependent(i, SUBJECTS) is not None for i in later):
        return False
    if tree.dependent(tree.root, [JOINED, "parataxis"]) is not None or ";" in (
        word.norm for word in tree.words
    ):
        return False
    return not any(is_attribution(tree, i) for i in tree.children[tree.root])


def _is_specific(tree: Tree, noun: int) -> bool:
    """A particular thing, of which a relative clause is simply true."""
    word = tree.words[noun]
    if word.pos == "PRON":
        return pronoun_kind(tree, noun) is not None
    if is_time(word) or tree.deps[noun] == "attr":
        return False
    determiner = tree.dependent(noun, ["det", "poss"])
    is_definite = word.pos == "PROPN" or (
        determiner is not None and tree.norm(determiner) not in ("a", "an", "no", "any")
    )
    scope = scopes(tree)[noun]
    return is_definite or not (scope.negated or scope.conditional or scope.hedged)
