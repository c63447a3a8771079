"""A digest as plain text, with numbered citations."""

from collections.abc import Iterator

from sentfuse._render.terminal import inert
from sentfuse._results.digest import Digest


def report_lines(digest: Digest) -> Iterator[str]:
    """A sentence a line, each followed by its disagreements, and then the documents."""
    for sentence in digest.sentences:
        marks = "".join(f"[{number + 1}]" for number in sentence.documents)
        if sentence.kind == "code":
            yield from (inert(line.expandtabs(4)) for line in [*sentence.text.splitlines(), marks])
        else:
            yield inert(f"{sentence.text} {marks}")
        for conflict in sentence.conflicts:
            sides = " against ".join(
                f'"{digest.documents[span.source].text[span.start : span.end]}" [{span.source + 1}]'
                for span in conflict.spans
            )
            yield inert(f"  ! The sources disagree ({conflict.kind}): {sides}")
    if digest.sentences:
        yield ""
        named = {number for sentence in digest.sentences for number in sentence.documents}
        named.update(span.source for s in digest.sentences for c in s.conflicts for span in c.spans)
        yield from (inert(f"[{number + 1}] {digest.documents[number].id}") for number in sorted(named))
        if uncited := len(digest.documents) - len(named):
            yield f"Read but not cited: {uncited:,} of {len(digest.documents):,} documents."
