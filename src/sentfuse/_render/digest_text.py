"""A digest as plain text or Markdown, with numbered citations."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from sentfuse._render.terminal import inert
from sentfuse._results.check import Check
from sentfuse._results.digest import Digest, DigestSentence, joint
from sentfuse._results.fusion import Span

_CODE_OR_MARK = re.compile(r"(`[^`]+`)|[\\`*_\[\]<>~&]|^[#+-]")


def document_name(result: Digest | Check, number: int) -> str:
    name = result.documents[number].id
    return name if isinstance(name, str) else f"Document {number + 1}"


def report_lines(digest: Digest) -> Iterator[str]:
    """A sentence a line, each followed by its disagreements, and then the documents."""
    for sentence, opens in zip(digest.sentences, section_breaks(digest), strict=True):
        yield from [""] * opens
        if sentence.kind == "code":
            yield from (inert(line.expandtabs(4)) for line in sentence.text.splitlines())
            yield _citations(sentence.documents)
        else:
            yield f"{inert(sentence.text)} {_citations(sentence.documents)}"
        yield from (f"  ! {line}" for line in _disagreements(digest, sentence, inert))
        yield from (f"    {line}" for line in _other_versions(digest, sentence, inert))
    if digest.sentences:
        named = _named_documents(digest)
        yield ""
        yield from (f"[{number + 1}] {inert(document_name(digest, number))}" for number in named)
        if uncited := len(digest.documents) - len(named):
            yield f"Read but not cited: {uncited:,} of {len(digest.documents):,} documents."


def as_markdown(digest: Digest) -> str:
    """A paragraph for each sentence, and then the documents."""
    blocks: list[str] = []
    for sentence, opens in zip(digest.sentences, section_breaks(digest), strict=True):
        cited = _citations(sentence.documents)
        blocks += ["---"] * (opens and sentence.kind != "heading" and not sentence.headings)
        if sentence.kind == "code":
            is_fenced = sentence.text.startswith(("```", "~~~")) and sentence.text.endswith(sentence.text[:3])
            blocks += [sentence.text if is_fenced else f"````\n{sentence.text}\n````", cited]
        else:
            marks = {"heading": "#" * min(3 + len(sentence.headings), 6) + " ", "list_item": "- "}
            blocks.append(f"{marks.get(sentence.kind, '')}{_escaped(sentence.text)} {cited}")
        disputes = *_disagreements(digest, sentence, _escaped), *_other_versions(digest, sentence, _escaped)
        blocks += (f"> {line}" for line in disputes)
    sources = (f"- [{n + 1}] {_escaped(document_name(digest, n))}" for n in _named_documents(digest))
    return "\n\n".join([*blocks, "## Sources", "\n".join(sources)]) + "\n"


def section_breaks(digest: Digest) -> list[bool]:
    """For each sentence, whether a gap before it opens or ends a section."""
    gaps = (joint(left, right) == "\n\n" for left, right in pairwise(digest.sentences))
    return [False, *gaps][: len(digest.sentences)]


def words_at(digest: Digest, span: Span) -> str:
    return " ".join(digest.documents[span.source].text[span.start : span.end].split())


def _citations(documents: Iterable[int]) -> str:
    return "".join(f"[{number + 1}]" for number in sorted(documents))


def _versions(digest: Digest, spans: Iterable[Span]) -> dict[str, set[int]]:
    versions: dict[str, set[int]] = {}
    for span in spans:
        versions.setdefault(words_at(digest, span), set()).add(span.source)
    return versions


def _disagreements(digest: Digest, sentence: DigestSentence, quote: Callable[[str], str]) -> Iterator[str]:
    for conflict in sentence.conflicts:
        # The digest's own version comes first.
        spans = sorted(conflict.spans, key=lambda span: span.source not in sentence.documents)
        versions = _versions(digest, spans)
        next(iter(versions.values())).update(sentence.documents)
        sides = (f'"{quote(words)}" {_citations(sources)}' for words, sources in versions.items())
        yield f"The sources disagree ({conflict.kind}): {' against '.join(sides)}"


def _other_versions(digest: Digest, sentence: DigestSentence, quote: Callable[[str], str]) -> Iterator[str]:
    """The sentences that say otherwise. Those that the digest has are not said again."""
    stances = (s for s in sentence.stances if sentence.conflicts and s.position == "says_otherwise")
    spans = (span for stance in stances for span in stance.spans)
    for words, sources in _versions(digest, spans).items():
        if not any(words == other.text for other in digest.sentences):
            yield f"{_citations(sources)} {'says' if len(sources) == 1 else 'say'}: {quote(words)}"


def _named_documents(digest: Digest) -> list[int]:
    named = {number for sentence in digest.sentences for number in sentence.documents}
    named.update(span.source for s in digest.sentences for c in s.conflicts for span in c.spans)
    return sorted(named)


def _escaped(text: str) -> str:
    """A user's text stays text where Markdown is shown."""
    return _CODE_OR_MARK.sub(lambda match: match[1] or f"\\{match[0]}", inert(text))
