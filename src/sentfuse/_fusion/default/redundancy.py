"""What a donor can lose because the base already says it."""

from sentfuse._fusion.default.cut_rules import Cut
from sentfuse._fusion.default.optional import cuts
from sentfuse._fusion.default.weaving import Weave
from sentfuse._text.cutting import is_set_off
from sentfuse._text.equivalence import is_content
from sentfuse._text.tree import VERBS


def redundant(weave: Weave) -> set[int]:
    """The donor's phrases that the tree already says, and says of the same thing."""
    donor, found = weave.donor, set()
    for i, phrase in enumerate(donor.phrases):
        content = [k for k in phrase if is_content(donor.words[k])]
        if i == donor.root or not content or not weave.said.issuperset(content):
            continue
        is_taken = donor.words[i] in weave.tree.position
        if is_taken or _is_said_clause(weave, i, content) or _describes_again(weave, i, content):
            found.add(i)
    return found


def _describes_again(weave: Weave, top: int, content: list[int]) -> bool:
    head = weave.donor.heads[top]
    noun = weave.anchor(head) if weave.is_known(head) else None
    return noun is not None and {weave.anchor(k) for k in content} <= set(weave.tree.phrases[noun])


def _is_said_clause(weave: Weave, top: int, content: list[int]) -> bool:
    donor = weave.donor
    is_clause = donor.words[top].pos in VERBS or donor.dependent(top, ["pcomp"]) is not None
    paired = [k for k in content if k in weave.stand_ins]
    is_restrictive = donor.deps[top] in ("relcl", "acl") and not is_set_off(donor, top)
    first, last = donor.span(top)
    following = next((k for k in range(last + 1, len(donor)) if not donor.words[k].is_punct), None)
    is_trailing = donor.deps[top] in ("advcl", "conj") and first > 0
    if is_trailing and following is not None and donor.deps[following] != "cc":
        return False  # What follows may lean on it.
    if is_restrictive or (donor.deps[top] == "conj" and not is_clause):
        return False
    return len(paired) >= (2 if is_clause else 4) and cuts(donor)[top] == Cut.SAFE
