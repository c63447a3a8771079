"""What workers are told, on the study's own site and in Label Studio."""

from dataclasses import dataclass

from sentfuse._results.fusion import Mode


@dataclass(frozen=True, slots=True)
class Instructions:
    """`mistake` is the example's answer to the other task, and `why_not` says what is wrong with it."""

    question: str
    rules: tuple[str, ...]
    answer: str
    mistake: str
    why_not: str


EXAMPLE = (
    "The island ferry was cancelled on Friday because of a storm.",
    "The island ferry was cancelled on Friday, stranding eighty tourists.",
)
_SHARED = "The island ferry was cancelled on Friday."
_EVERYTHING = "A storm cancelled the island ferry on Friday, stranding eighty tourists."

INSTRUCTIONS: dict[Mode, Instructions] = {
    "intersection": Instructions(
        question="Write one sentence with ONLY the information that these sentences have in common.",
        rules=(
            "Keep a fact only if every sentence gives it, even in other words.",
            "Leave out whatever only one sentence says, however important.",
            "Add nothing of your own. You may reuse the sentences' words.",
        ),
        answer=_SHARED,
        mistake=_EVERYTHING,
        why_not="Only sentence 1 has the storm, and only sentence 2 has the tourists.",
    ),
    "union": Instructions(
        question="Write one sentence with ALL of the information in each of these sentences.",
        rules=(
            "Keep every fact, even if only one sentence gives it.",
            "Say each fact once.",
            "Add nothing of your own. You may reuse the sentences' words.",
        ),
        answer=_EVERYTHING,
        mistake=_SHARED,
        why_not="The storm and the tourists are missing.",
    ),
}
