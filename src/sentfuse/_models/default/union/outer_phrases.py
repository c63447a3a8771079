"""Giving the base the phrases that open and close a donor whose main claim it already makes."""

from sentfuse._models.default.claims import main_verb
from sentfuse._models.default.union.growing_union import GrowingUnion
from sentfuse._models.default.union.tree_edits import is_enclosed, spliced
from sentfuse._text.content import weight
from sentfuse._text.cutting import SEPARATORS
from sentfuse._text.scope import is_reporting, scopes
from sentfuse._text.tree import SUBJECTS, VERBS, Link, Tree

# These open a phrase that only its own head can take.
_BOUND = frozenset(["of", "than", "to", "by", "that", "as", "who", "whose", "whom", "from", "into"])
_MOST_SAID_BEFORE_NEWS = 3
_MOST_REPEATED = 0.4


def add_outer_phrases(union: GrowingUnion) -> None:
    """This goes by commas and opening words, and so survives a parse that hangs a phrase wrongly."""
    donor, tree = union.donor, union.tree
    news = [i for i, word in enumerate(donor.words) if i not in union.said and not word.is_punct]
    if not news or is_reporting(tree, tree.root) or is_reporting(donor, donor.root):
        return
    opening = _opening(donor)
    later = [i for i in news if i not in opening]
    closing = _closing(union, later[0]) if later else range(0)
    if later and not closing:
        return
    if opening and opening[0] <= news[0] < opening.stop and not _opening(tree):
        union.forced += _attach(union, opening, 0)
    if closing:
        union.forced += _attach(union, closing, len(union.tree))


def _opening(tree: Tree) -> range:
    """An adverbial that stands before the main clause, with its comma."""
    verb = tree.root
    start = tree.span(subject)[0] if (subject := tree.dependent(verb, SUBJECTS)) is not None else verb
    is_adverbial = tree.words[0].pos in ("ADP", "SCONJ", "ADV") or tree.words[0].tag == "TO"
    return range(start if is_adverbial and tree.norm(start - 1) == "," else 0)


def _closing(union: GrowingUnion, first_news: int) -> range:
    """The rest of the donor, from the mark or the opening word that leads to its news."""
    donor = union.donor
    for start in range(first_news, max(first_news - _MOST_SAID_BEFORE_NEWS, main_verb(donor)), -1):
        if donor.norm(start - 1) in SEPARATORS - {"-"}:
            return range(start - 1, len(donor)) if _can_trail(union, start) else range(0)
        tags = [word.tag for word in donor.words[start : start + 2]]
        if (tags[0] in ("IN", "WRB") or tags == ["RB", "IN"]) and donor.norm(start) not in _BOUND:
            return range(start, len(donor)) if _is_open_ended(union) else range(0)
    return range(0)


def _can_trail(union: GrowingUnion, start: int) -> bool:
    """Whether the phrase comments on the whole claim, and needs nothing from the donor's own wording."""
    donor, word = union.donor, union.donor.words[start]
    if word.pos == "CCONJ":
        verbs = [
            i for i in range(start, len(donor)) if donor.heads[i] < start and donor.words[i].pos in VERBS
        ]
        return all(map(donor.is_clause, verbs)) and bool(verbs or word.norm == "or")
    is_comment = word.pos in ("ADP", "SCONJ", "ADV") or word.tag == "VBG"
    return is_comment and word.norm not in _BOUND and _ends_in_main_claim(union.tree)


def _is_open_ended(union: GrowingUnion) -> bool:
    """Whether a phrase after the tree would be read with its main claim, and mean the same there."""
    tree = union.tree
    if any(scopes(t)[t.root].negated for t in (tree, union.donor)):
        return False
    later = range(tree.root + 1, len(tree))
    return _ends_in_main_claim(tree) and all(
        tree.words[i].pos != "VERB" or tree.deps[i] == "xcomp" for i in later
    )


def _ends_in_main_claim(tree: Tree) -> bool:
    rest = range(tree.root, len(tree))
    return not any(
        tree.norm(i) in SEPARATORS or (tree.deps[i] == "conj" and tree.words[i].pos in VERBS) for i in rest
    )


def _attach(union: GrowingUnion, phrase: range, at: int) -> bool:
    donor, tree, words = union.donor, union.tree, list(phrase)
    tops = [i for i in phrase if donor.heads[i] not in phrase and not donor.words[i].is_punct]
    repeats = sum(weight(donor.words[i]) for i in phrase if i in union.said)
    if repeats > _MOST_REPEATED * union.news(words) or any(is_enclosed(donor, i) for i in tops):
        return False
    is_set_off = at == 0 or donor.words[phrase[0]].is_punct
    if donor.root in phrase or not (
        is_set_off or all(donor.words[donor.heads[i]].pos in VERBS for i in tops)
    ):
        return False
    head = tree.words[tree.root]
    links: list[Link] = [
        donor.link(i) if donor.heads[i] in phrase else (donor.words[i], head, donor.deps[i]) for i in phrase
    ]
    return union.accept(spliced(tree, at, at, links), words)
