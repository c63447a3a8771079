"""Figures that the documents do give, though not in a way that the comparer matches."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from sentfuse._check.search import Evidence, Index
from sentfuse._compare.literals import Amount, Literal
from sentfuse._compare.wording import Wording
from sentfuse._text.tree import Tree

_FIGURE = re.compile(r"\d+(?:[.,]\d+)+")
_SPACED_FIGURE = re.compile(r"(?<![\d.,])\d{1,3}(?:(?:, \d{3}\b)+|\. \d+)")


def excused(claim: Tree, read: Collection[Evidence], index: Index) -> set[int]:
    """The positions of the claim's words that state such figures."""
    theirs = [literal for found in read for literal, _ in Wording.of(found.tree.words).literals]
    return _spaced_out(claim, read, index).union(
        *(
            words
            for literal, words in Wording.of(claim.words).literals
            if _drops_about(literal, theirs) or _adds_the_year(literal, theirs, index)
        )
    )


def _drops_about(ours: Literal, theirs: Sequence[Literal]) -> bool:
    """A summary may write "900" for "some 900", which a fusion may not."""
    amounts = [other.value for other in theirs if isinstance(other.value, Amount)]
    return ours.value in [replace(amount, bound="") for amount in amounts if amount.bound == "about"]


def _adds_the_year(ours: Literal, theirs: Sequence[Literal], index: Index) -> bool:
    """A report gives its year once, as in a dateline, and then writes only "2 November"."""
    if isinstance(ours.value, Amount) or ours.kind != "date" or not (year := dict(ours.value).get("number")):
        return False
    day = replace(ours, value=ours.value - {("number", year)})
    dates = [other.value for other in theirs if other.implies(day)]
    has_a_year = any(not isinstance(date, Amount) and "number" in dict(date) for date in dates)
    return bool(dates) and not has_a_year and index.holds_term(year)


def _spaced_out(claim: Tree, read: Collection[Evidence], index: Index) -> set[int]:
    """Extracted text has stray spaces, as in "36, 000", and a passage may even end at one."""
    near = sorted({n for found in read for n in range(max(found.number - 1, 0), found.number + 2)})
    text = " ".join(index.passages[n].passage.text for n in near if n < len(index.passages))
    figures = {figure.replace(" ", "") for figure in _SPACED_FIGURE.findall(text)}
    return {i for i, word in enumerate(claim.words) if figures.intersection(_FIGURE.findall(word.text))}
