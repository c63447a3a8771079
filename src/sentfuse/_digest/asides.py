"""Sentences that tell a digest's reader nothing: bylines, teasers, labels and a writer's asides."""

import re
from collections.abc import Container, Iterable, Sequence

from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.figures import amounts_in
from sentfuse._digest.referents import Lean
from sentfuse._documents.blocks import Kind
from sentfuse._text.content import is_content
from sentfuse._text.normalise import plain
from sentfuse._text.tree import NOUNS, VERBS, Tree

_TEASER = 2
_SHORT = 5
_ANNOUNCES = re.compile(r"(?:\w+,? )?(?:here(?:'s| is| are)|let(?:'s| us| me))\b[^:\d]*$", re.IGNORECASE)
_SIGNPOST = re.compile(r"[A-Z][\w'’]*(?: [a-z][\w'’]*){1,3}: [A-Z]")


def answered_questions(documents: Iterable[Sequence[Excerpt]]) -> set[Excerpt]:
    """Those of a list of questions and answers. Alone, one would seem to be answered by whatever follows."""
    found: set[Excerpt] = set()
    for passages in documents:
        asked = [
            p.previous
            for p in passages
            if p.previous
            and p.previous.text.endswith("?")
            and not (p.opens_paragraph or p.text.endswith("?"))
        ]
        found.update(asked if len(asked) > 1 else ())
    return found


def is_aside(passage: Excerpt, tree: Tree, reports: Container[int]) -> bool:
    """Among long sentences, one without a subject and a verb is a byline, a cry or a broken piece.

    One with hardly a word besides its names only whets the appetite.
    """
    if passage.kind is not Kind.SENTENCE:
        return False
    if _ANNOUNCES.match(plain(passage.text)):
        return True
    if passage.document not in reports:
        said = tree.words[next((i + 1 for i in range(len(tree) - 1) if tree.norm(i) == ":"), 0) :]
        if all(word.pos == "INTJ" or word.is_punct for word in said):
            return True
        is_a_cry = passage.text.endswith("!") or passage.words[:2] == ["just", "a"]
        if is_a_cry and not any(word.pos in VERBS for word in tree.words):
            return True
        names_nothing = not any(word.pos in (*NOUNS, "NUM") for word in tree.words)
        return names_nothing and passage.lean is Lean.NOTHING and len(tree) <= _SHORT
    shouts = passage.text.isupper() and not (passage.previous or passage).text.isupper()
    if shouts or passage.text.endswith("?") or _SIGNPOST.match(passage.text):
        return True
    facts = sum(is_content(word) and word.pos != "PROPN" for word in tree.words)
    return not any(map(tree.is_clause, range(len(tree)))) or (
        facts <= _TEASER and not amounts_in(passage.text)
    )
