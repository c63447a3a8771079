"""A text's sentences as claims that can be checked alone."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from sentfuse._documents.blocks import Kind
from sentfuse._documents.lines import Offsets
from sentfuse._documents.passages import Passage
from sentfuse._text.analysis import analyse
from sentfuse._text.pronouns import could_be, loose_pronouns, pronoun_kind
from sentfuse._text.statements import whole
from sentfuse._text.tree import SUBJECTS, Tree

_ANTECEDENTS_TRIED = 2
_OUTER_BARS = re.compile(r"^\||\|$")


@dataclass(frozen=True, slots=True)
class Claim:
    """`places` has each word's offsets in the text. Words that stand for a pronoun have the pronoun's."""

    tree: Tree
    places: tuple[Offsets, ...]

    def runs(self, positions: Iterable[int]) -> list[Offsets]:
        """The offsets of these words, with neighbours joined and none inside another."""
        chosen = set(positions)
        runs = [list(run) for found, run in groupby(range(len(self.tree)), chosen.__contains__) if found]
        spans = {(self.places[run[0]][0], max(self.places[i][1] for i in run)) for run in runs}
        return sorted(a for a in spans if not any(a != b and b[0] <= a[0] and a[1] <= b[1] for b in spans))


def parse(text: str) -> Tree:
    return whole(analyse([text])[0])


def tree_of(passage: Passage) -> Tree:
    """The bars of a table's row would be read as words, so they become commas and spaces."""
    if passage.kind is not Kind.TABLE_ROW:
        return parse(passage.text)
    return parse(_OUTER_BARS.sub(" ", passage.text).replace("|", ","))


def claim_of(passage: Passage) -> Claim:
    tree = tree_of(passage)
    return Claim(tree, tuple((passage.start + word.start, passage.start + word.end) for word in tree.words))


def under(lead_in: Passage, item: Passage) -> Claim:
    """The item read after its lead-in, whose words have the offsets of the whole item."""
    opening = f"{lead_in.text.rstrip(': ')}: "
    tree, shift = parse(opening + item.text), item.start - len(opening)
    return Claim(
        tree,
        tuple(
            (shift + word.start, shift + word.end) if word.start >= len(opening) else (item.start, item.end)
            for word in tree.words
        ),
    )


def resolved(claim: Claim, passage: Passage, before: Tree | None) -> Iterator[Claim]:
    """The claim with its first loose pronoun replaced by each fitting noun of the sentence before."""
    pronoun = first_loose_pronoun(claim.tree)
    if before is None or pronoun is None:
        return
    kind = pronoun_kind(claim.tree, pronoun) or ""
    nouns = [i for i, word in enumerate(before.words) if word.pos != "PRON" and could_be(before, i, kind)]
    nouns.sort(key=lambda i: (before.deps[i] not in SUBJECTS, before.heads[i] != before.root))
    word = claim.tree.words[pronoun]
    for noun in nouns[:_ANTECEDENTS_TRIED]:
        name = " and ".join(_name(before, i) for i in before.conjuncts(noun)) + "'s" * (word.tag == "PRP$")
        name = name[0].upper() + name[1:] if word.text[0].isupper() else name
        tree = parse(passage.text[: word.start] + name + passage.text[word.end :])
        end = word.start + len(name)
        shift = passage.start + word.end - end
        yield Claim(
            tree,
            tuple(
                (passage.start + new.start, passage.start + new.end)
                if new.end <= word.start
                else (shift + new.start, shift + new.end)
                if new.start >= end
                else claim.places[pronoun]
                for new in tree.words
            ),
        )


def first_loose_pronoun(tree: Tree) -> int | None:
    """The "it" of "it is unclear whether" or "it takes an hour to dry" refers to nothing."""
    for i in loose_pronouns(tree):
        has_clause = tree.dependent(tree.heads[i], ["ccomp", "xcomp"]) is not None
        if not (tree.norm(i) == "it" and tree.deps[i] in SUBJECTS and has_clause):
            return i
    return None


def _name(tree: Tree, noun: int) -> str:
    """Without its modifiers, which were checked in their own sentence."""
    words = [tree.words[i].text for i in [*tree.dependents(noun, ["compound"]), noun]]
    is_bare = tree.words[noun].pos == "PROPN" and tree.dependent(noun, ["det"]) is None
    return " ".join(words if is_bare else ["the", *words])
