"""What is left of the donor once the base has said its part, as a clause that can stand alone."""

from collections.abc import Iterator

from sentfuse._models.default.claims import main_verb
from sentfuse._models.default.shortening.clauses import frames
from sentfuse._models.default.shortening.pruning import is_seamless
from sentfuse._models.default.union.growing_union import GrowingUnion
from sentfuse._models.default.union.redundancy import redundant
from sentfuse._models.default.union.tree_edits import lean
from sentfuse._text.cutting import cut
from sentfuse._text.pronouns import keeps_antecedents
from sentfuse._text.tree import SUBJECTS, Tree

_LEAST_NEWS = 0.4


def remaining_claims(union: GrowingUnion, *, inner: bool, firm: bool) -> list[Tree]:
    """The donor, or else its inner clauses, as lean as can be, where that holds what the union lacks."""
    donor, spare = union.donor, redundant(union, firm=firm)
    found = []
    missing = union.news(list(range(len(donor))))
    for frame in (
        frames(donor)[1:] if inner else [donor, *_without_known_source(union), *_without_known_opening(union)]
    ):
        kept = lean(
            frame, frame.root, {i for i, w in enumerate(frame.words) if donor.position.get(w) in spare}
        )
        subject = frame.dependent(frame.root, SUBJECTS)
        inside = set() if subject is None else set(frame.phrases[subject])
        if any(frame.words[i] in union.tree.position for i in kept if i not in inside):
            continue
        news = union.news([donor.position[frame.words[i]] for i in kept if frame.words[i] in donor.position])
        if news >= (max(_LEAST_NEWS, 0.5 * missing) if inner else 0):
            leftover = cut(frame, kept)
            if keeps_antecedents(donor, leftover) and is_seamless(leftover, frame):
                found.append(leftover)
    return found


def _without_known_source(union: GrowingUnion) -> Iterator[Tree]:
    """What the donor reports, where the tree already names the same source."""
    donor, verb = union.donor, main_verb(union.donor)
    report = [i for i in donor.phrases[verb] if i not in donor.dependents(verb, ["mark"])]
    source = [i for i in range(len(donor)) if i not in report]
    if verb != donor.root and donor.is_clause(verb) and not donor.quoted[verb] and not union.news(source):
        yield cut(donor, report, verb)


def _without_known_opening(union: GrowingUnion) -> Iterator[Tree]:
    """ "A truce was reached and will hold, envoys said" without "was reached and", where that is known."""
    donor, verb = union.donor, main_verb(union.donor)
    second, subject = donor.dependent(verb, ["conj"]), donor.dependent(verb, SUBJECTS)
    if verb == donor.root or second is None or subject is None or not donor.is_finite(second):
        return
    owner = [] if donor.is_clause(second) else donor.phrases[subject]
    gone = set(donor.phrases[verb]).difference(owner, donor.phrases[second], donor.dependents(verb, ["mark"]))
    if not union.news(list(gone)) and not donor.quoted[verb]:
        _, head, dep = donor.link(verb)
        first, heir = donor.words[verb], donor.words[second]
        promoted = Tree(
            (word, head, dep) if word is heir else (word, heir if above is first else above, relation)
            for word, above, relation in donor.links()
        )
        yield cut(promoted, [i for i in range(len(donor)) if i not in gone])
