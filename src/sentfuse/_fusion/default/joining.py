"""Adding the donor's own claim, where it is not the base's."""

from collections.abc import Iterator, Sequence

from sentfuse._fusion.default.frames import frames
from sentfuse._fusion.default.noun_grafts import MODIFYING, comment_on
from sentfuse._fusion.default.optional import JOINED
from sentfuse._fusion.default.splicing import ends_set_off, hung, lean, mark, spliced
from sentfuse._fusion.default.weaving import Weave
from sentfuse._text.cutting import cut, tidy
from sentfuse._text.equivalence import is_content
from sentfuse._text.pronouns import antecedent, could_be, is_person, is_plural, pronoun_kind, pronouns
from sentfuse._text.quantities import is_time
from sentfuse._text.scope import is_attribution, scopes
from sentfuse._text.tree import SUBJECTS, VERBS, Link, Tree, glue

_LEAST_NEWS = 0.4


def leftovers(weave: Weave) -> list[Tree]:
    """Clauses of the donor that hold what the weave has not said, each as lean as it can be."""
    donor = weave.donor
    found = []
    missing = weave.news(list(range(len(donor))))
    for frame in frames(donor):
        said = {i for i, word in enumerate(frame.words) if donor.position.get(word) in weave.said}
        taken = {i for i, word in enumerate(frame.words) if word in weave.tree.position}
        kept = lean(frame, frame.root, said)
        if taken.intersection(kept):
            continue
        news = weave.news([donor.position[frame.words[i]] for i in kept if frame.words[i] in donor.position])
        if news >= max(_LEAST_NEWS, 0.5 * missing):
            leftover = cut(frame, kept)
            if all(_has_same_referent(donor, leftover, i) for i in pronouns(leftover)):
                found.append(leftover)
    return found


def _has_same_referent(donor: Tree, leftover: Tree, pronoun: int) -> bool:
    noun = antecedent(donor, donor.position[leftover.words[pronoun]])
    return noun is None or donor.words[noun] in leftover.position


def attachments(weave: Weave, clause: Tree) -> Iterator[tuple[str, Tree]]:
    """The ways to say the clause without repeating its subject."""
    tree, subject = weave.tree, clause.dependent(clause.root, SUBJECTS)
    if subject is None or not clause.is_clause(clause.root) or not tree.is_clause(tree.root):
        return
    anchor = _same_thing(weave, clause, subject)
    predicate = _predicate(weave, clause, subject)
    if anchor is None or predicate is None:
        return
    weave.identify(weave.donor.position[clause.words[subject]], anchor)
    noun, verb = tree.words[anchor], clause.words[clause.root]
    options = []
    if anchor == tree.dependent(tree.root, SUBJECTS) and _can_share_subject(tree):
        root = tree.words[tree.root]
        is_long = tree.dependent(tree.root, ["conj", "ccomp"]) is not None or ends_set_off(tree)
        joiner = [mark(",", root), mark("and", root)] if is_long else [mark("and", root)]
        links = joiner + _rehung(predicate, verb, (verb, root, "conj"))
        options.append(("shared subject", spliced(tree, len(tree), len(tree), links)))
    if _is_specific(tree, anchor) and _is_specific(clause, subject):
        is_human = is_person(tree, anchor) or is_person(clause, subject)
        pronoun: Link = (glue("who" if is_human else "which"), verb, clause.deps[subject])
        links = [pronoun, *_rehung(predicate, verb, (verb, noun, "relcl"))]
        options.append(("relative clause", comment_on(tree, anchor, links)))
    for kind, grown in options:
        if grown is not None and weave.keeps_referents(grown):
            yield kind, grown


def _rehung(links: list[Link], verb: object, link: Link) -> list[Link]:
    return [link if word is verb else (word, head, dep) for word, head, dep in links]


def _same_thing(weave: Weave, clause: Tree, subject: int) -> int | None:
    """The noun of the tree that the clause's subject names, if the subject adds nothing to it."""
    tree, donor = weave.tree, weave.donor
    phrase = [
        donor.position[clause.words[i]] for i in clause.phrases[subject] if clause.words[i] in donor.position
    ]
    own = tree.dependent(tree.root, SUBJECTS)
    if kind := pronoun_kind(clause, subject):
        fitting = [i for i in range(len(tree)) if could_be(tree, i, kind) and tree.deps[i] != "poss"]
        shared = sum(is_content(donor.words[i]) for i in weave.said)
        if own is not None and tree.norm(own) == clause.norm(subject):
            return own
        return own if fitting == [own] and shared >= 2 else None
    anchor = weave.anchor(donor.position[clause.words[subject]])
    if anchor is None or weave.news(phrase) or tree.words[anchor].pos not in ("NOUN", "PROPN"):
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


def _predicate(weave: Weave, clause: Tree, subject: int) -> list[Link] | None:
    """All of the clause but its subject, with any opening phrase moved to the end."""
    root = clause.root
    first, last = clause.span(subject)
    if not clause.is_contiguous(subject) or last > root or any(clause.quoted[i] for i in (first, root)):
        return None
    if any(clause.dependent(i, SUBJECTS) is not None for i in clause.conjuncts(root)[1:]):
        return None
    opening = [i for i in clause.children[root] if i < first and not clause.words[i].is_punct]
    if any(clause.deps[i] not in ("prep", "advcl", "npadvmod") for i in opening) or len(opening) > 1:
        return None
    rest = [i for i in clause.phrases[root] if i > last]
    if clause.words[rest[0]].binds_left or clause.norm(len(clause) - 1) == "?":
        return None
    verb = clause.words[root]
    links = hung(clause, rest, root, None, "ROOT")
    for i in opening:
        moved = hung(clause, clause.phrases[i], i, verb, clause.deps[i])
        inner = [k for k in rest if k > root and clause.words[k].pos in VERBS]
        if inner or pronouns(clause):
            return None
        links += moved
    return links


def _can_share_subject(tree: Tree) -> bool:
    """Whether a second predicate stays clear of what qualifies the first."""
    subject = tree.dependent(tree.root, SUBJECTS)
    if subject is None or tree.span(subject)[0] != 0 or tree.norm(len(tree) - 1) in ("?", "!"):
        return False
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
        return (
            tree.deps[noun] in SUBJECTS
            and noun != tree.dependent(tree.root, SUBJECTS)
            or pronoun_kind(tree, noun) is not None
        )
    if is_time(word) or tree.deps[noun] == "attr":
        return False
    determiner = tree.dependent(noun, ["det", "poss"])
    is_definite = word.pos == "PROPN" or (
        determiner is not None and tree.norm(determiner) not in ("a", "an", "no", "any")
    )
    scope = scopes(tree)[noun]
    return is_definite or not (scope.negated or scope.conditional or scope.hedged)


def join(parts: Sequence[Tree], *, apart: bool = False) -> Tree:
    """Statements side by side. `apart` is for those that contradict each other."""
    if len(parts) == 1:
        return parts[0]
    ordered = sorted(parts, key=lambda part: not _has_loose_pronoun(part))
    head = ordered[0].words[ordered[0].root]
    links = ordered[0].links()
    is_plain = len(ordered) == 2 and not apart and _can_take_and(*ordered)
    for part in ordered[1:]:
        root = part.words[part.root]
        if links[-1][0].norm not in ("?", "!"):
            links.append(mark("," if is_plain else ";", root))
        links += [mark("and", root)] if is_plain else []
        links += _rehung(part.links(), root, (root, head, JOINED))
    return Tree(tidy(links))


def _has_loose_pronoun(tree: Tree) -> bool:
    """Such a statement goes first, where no noun of another can capture its pronoun."""
    return any(antecedent(tree, i) is None and not tree.quoted[i] for i in pronouns(tree))


def _can_take_and(first: Tree, second: Tree) -> bool:
    """After "said that" or "if", a clause with "and" would seem to be reported or conditional too."""
    if not (first.is_clause(first.root) and second.is_clause(second.root)):
        return False
    if any(word.norm in (";", "?", "!", ":") for part in (first, second) for word in part.words):
        return False
    last = first.span(first.root)[1]
    scope = scopes(first)[last]
    is_open = scope.conditional or (scope.reported and not first.quoted[last])
    is_open = is_open or any(first.deps[i] == "ccomp" for i in [last, *first.ancestors(last)])
    reports_at_end = (report := second.dependent(second.root, ["ccomp"])) is not None and report < second.root
    return not is_open and not reports_at_end
