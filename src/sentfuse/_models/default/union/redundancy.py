"""What a donor can lose because the base already says it."""

from sentfuse._models.default.shortening.cut_rules import Cut
from sentfuse._models.default.shortening.optional import cuts
from sentfuse._models.default.union.growing_union import GrowingUnion
from sentfuse._text.cutting import is_set_off
from sentfuse._text.equivalence import NEAR, is_content, weight
from sentfuse._text.quantities import is_figure
from sentfuse._text.tree import VERBS, Tree

# A phrase that adds no more than this share of its weight is a restatement.
_MOST_NEWS = 0.2


def redundant(weave: GrowingUnion, *, firm: bool = False) -> set[int]:
    """The donor's phrases that the tree already says, and says of the same thing.

    With `firm`, also those that it mostly says, of anything.
    """
    donor, found = weave.donor, set()
    for i, phrase in enumerate(donor.phrases):
        content = [k for k in phrase if is_content(donor.words[k])]
        if i == donor.root or not content:
            continue
        if firm and _is_mostly_said(weave, i, content):
            found.add(i)
        elif weave.said.issuperset(content):
            is_taken = donor.words[i] in weave.tree.position
            if is_taken or _is_said_clause(weave, i, content) or _describes_again(weave, i, content):
                found.add(i)
    return found


def _is_mostly_said(weave: GrowingUnion, top: int, content: list[int]) -> bool:
    donor, head = weave.donor, weave.donor.heads[top]
    if (
        cuts(donor)[top] != Cut.SAFE
        or (top < head and donor.words[head].pos not in VERBS)
        or _is_leant_on(donor, top)
    ):
        return False
    stands_free = donor.words[head].pos in VERBS or is_set_off(donor, top)
    is_setting = donor.deps[top] == "prep" and all(donor.words[k].entity for k in content)
    if not (stands_free or is_setting or len(content) >= 2):
        return False
    unsaid = [k for k in content if k not in weave.said]
    if any(donor.words[k].pos == "PROPN" or is_figure(donor.words[k]) for k in unsaid):
        return False
    nearness = weave.alignment.closeness.max(axis=1)
    news = sum(weight(donor.words[k]) * (0.3 if nearness[k] >= NEAR else 1) for k in unsaid)
    return len(unsaid) < len(content) and news <= _MOST_NEWS * sum(weight(donor.words[k]) for k in content)


def _is_leant_on(donor: Tree, top: int) -> bool:
    """Whether words follow a trailing clause that may need it: "killing two, then himself"."""
    first, last = donor.span(top)
    following = next((k for k in range(last + 1, len(donor)) if not donor.words[k].is_punct), None)
    is_trailing = donor.deps[top] in ("advcl", "conj") and first > 0 and top > donor.heads[top]
    return (
        is_trailing
        and following is not None
        and donor.deps[following] != "cc"
        and following in donor.phrases[donor.heads[top]]
    )


def _describes_again(weave: GrowingUnion, top: int, content: list[int]) -> bool:
    head = weave.donor.heads[top]
    noun = weave.anchor(head) if weave.is_known(head) else None
    return noun is not None and {weave.anchor(k) for k in content} <= set(weave.tree.phrases[noun])


def _is_said_clause(weave: GrowingUnion, top: int, content: list[int]) -> bool:
    donor = weave.donor
    is_clause = donor.words[top].pos in VERBS or donor.dependent(top, ["pcomp"]) is not None
    paired = [k for k in content if k in weave.stand_ins]
    is_restrictive = donor.deps[top] in ("relcl", "acl") and not is_set_off(donor, top)
    if is_restrictive or _is_leant_on(donor, top) or (donor.deps[top] == "conj" and not is_clause):
        return False
    return len(paired) >= (2 if is_clause else 4) and cuts(donor)[top] == Cut.SAFE
