"""Who says what, as rows of text."""

from collections.abc import Iterator

from sentfuse._render.digest_text import document_name, words_at
from sentfuse._results.digest import Digest, Position, Stance

POSITIONS: dict[Position, str] = {
    "says": "says it",
    "says_part": "says part of it",
    "says_otherwise": "says otherwise",
    "silent": "silent",
}


def table_rows(digest: Digest) -> Iterator[list[str]]:
    """A header, and a row for each claim. Headings get a column only if some claim has one."""
    has_headings = any(sentence.headings for sentence in digest.sentences)
    names = (document_name(digest, number) for number in range(len(digest.documents)))
    yield [*["Heading"] * has_headings, "Claim", *names]
    for sentence, stances in digest.table():
        heading = " > ".join(words_at(digest, span) for span in sentence.headings)
        yield [*[heading] * has_headings, sentence.text, *(_cell(digest, stance) for stance in stances)]


def _cell(digest: Digest, stance: Stance) -> str:
    if stance.position in ("says", "silent"):
        return POSITIONS[stance.position]
    return f"{POSITIONS[stance.position]}: {' '.join(words_at(digest, span) for span in stance.spans)}"
