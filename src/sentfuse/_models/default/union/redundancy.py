"""What a donor can lose because the base already says it."""

from sentfuse._models.default.shortening.cut_rules import Cut
from sentfuse._models.default.shortening.optional import cuts
from sentfuse._models.default.union.growing_union import GrowingUnion
from sentfuse._text.content import is_content
from sentfuse._text.cutting import is_set_off
from sentfuse._text.tree import VERBS, Tree


def redundant(union: GrowingUnion, *, firm: bool = False) -> set[int]:
    """The donor's phrases that the tree already says, and says of the same thing.

    With `firm`, also those that it says of anything.
    """
    donor, found = union.donor, set()
    for i, phrase in enumerate(donor.phrases):
        content = [k for k in phrase if is_content(donor.words[k])]
        if i == donor.root or not content or _is_purpose_of_instruction(donor, i):
            continue
        if firm and _is_said_anywhere(union, i, content):
            found.add(i)
        elif union.said.issuperset(content):
            is_taken = donor.words[i] in union.tree.position
            if is_taken or _is_said_clause(union, i, content) or _describes_again(union, i, content):
                found.add(i)
    return found


def _is_purpose_of_instruction(donor: Tree, top: int) -> bool:
    """Without its purpose, an instruction reads as the next step."""
    is_instruction = donor.root == 0 and donor.subject(0) is None
    return is_instruction and donor.words[top].tag == "VB" and donor.norm(donor.span(top)[0]) == "to"


def _is_said_anywhere(union: GrowingUnion, top: int, content: list[int]) -> bool:
    donor, head = union.donor, union.donor.heads[top]
    # "The fire that gutted the mill" can be "the fire" once it has been told of.
    points_back = top > head and union.is_known(head) and union.anchor(head) is not None
    if (
        cuts(donor)[top] < (Cut.LOOSE if points_back else Cut.SAFE)
        or (top < head and donor.words[head].pos not in VERBS)
        or _is_leant_on(donor, top)
    ):
        return False
    stands_free = donor.words[head].pos in VERBS or is_set_off(donor, top)
    is_setting = donor.deps[top] == "prep" and all(donor.words[k].entity for k in content)
    return (stands_free or is_setting or len(content) >= 2) and not union.news(donor.phrases[top])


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


def _describes_again(union: GrowingUnion, top: int, content: list[int]) -> bool:
    head = union.donor.heads[top]
    noun = union.anchor(head) if union.is_known(head) else None
    return noun is not None and {union.anchor(k) for k in content} <= set(union.tree.phrases[noun])


def _is_said_clause(union: GrowingUnion, top: int, content: list[int]) -> bool:
    donor = union.donor
    is_clause = donor.words[top].pos in VERBS or donor.dependent(top, ["pcomp"]) is not None
    paired = [k for k in content if k in union.stand_ins]
    is_restrictive = donor.deps[top] in ("relcl", "acl") and not is_set_off(donor, top)
    if is_restrictive or _is_leant_on(donor, top) or (donor.deps[top] == "conj" and not is_clause):
        return False
    return len(paired) >= (2 if is_clause else 4) and cuts(donor)[top] == Cut.SAFE
