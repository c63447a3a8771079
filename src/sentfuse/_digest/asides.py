"""Sentences that tell a digest's reader nothing: bylines, teasers, labels and a writer's asides."""

import re

from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.figures import amounts_in
from sentfuse._documents.blocks import Kind
from sentfuse._text.content import is_content
from sentfuse._text.normalise import plain
from sentfuse._text.tree import Tree

_JUNK = 0.25
_LONGEST_JUNK = 25
"""The appraiser has seen few longer sentences, so it may only rank them lower."""
_TEASER = 2
_ANNOUNCES = re.compile(r"(?:\w+,? )?(?:here(?:'s| is| are)|let(?:'s| us| me))\b[^:\d]*$", re.IGNORECASE)
_SIGNPOST = re.compile(r"[A-Z][\w'’]*(?: [a-z][\w'’]*){1,3}: [A-Z]")


def is_junk(passage: Excerpt, worth: float) -> bool:
    """A question would seem to be answered by whatever follows it."""
    is_worthless = worth < _JUNK and passage.length <= _LONGEST_JUNK
    return not passage.is_verbatim and (is_worthless or passage.text.endswith("?"))


def is_aside(passage: Excerpt, tree: Tree) -> bool:
    """Among long sentences, one without a subject and a verb is a byline, a cry or a broken piece.

    One with hardly a word besides its names only whets the appetite.
    """
    if passage.kind is not Kind.SENTENCE:
        return False
    if _ANNOUNCES.match(plain(passage.text)):
        return True
    shouts = passage.text.isupper() and not (passage.previous or passage).text.isupper()
    if shouts or _SIGNPOST.match(passage.text):
        return True
    facts = sum(is_content(word) and word.pos != "PROPN" for word in tree.words)
    return not any(map(tree.is_clause, range(len(tree)))) or (
        facts <= _TEASER and not amounts_in(passage.text)
    )
