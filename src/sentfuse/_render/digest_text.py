"""A digest as plain text or Markdown, with numbered citations."""

import re
from collections.abc import Callable, Iterator

from sentfuse._render.terminal import inert
from sentfuse._results.check import Check
from sentfuse._results.digest import Digest, DigestSentence

_CODE_OR_MARK = re.compile(r"(`[^`]+`)|[\\`*_\[\]<>~&]|^[#+-]")


def document_name(result: Digest | Check, number: int) -> str:
    name = result.documents[number].id
    return name if isinstance(name, str) else f"Document {number + 1}"


def report_lines(digest: Digest) -> Iterator[str]:
    """A sentence a line, each followed by its disagreements, and then the documents."""
    for sentence in digest.sentences:
        if sentence.kind == "code":
            yield from (inert(line.expandtabs(4)) for line in sentence.text.splitlines())
            yield _citations(sentence)
        else:
            yield f"{inert(sentence.text)} {_citations(sentence)}"
        yield from (f"  ! {line}" for line in _disagreements(digest, sentence, inert))
    if digest.sentences:
        named = _named_documents(digest)
        yield ""
        yield from (f"[{number + 1}] {inert(document_name(digest, number))}" for number in named)
        if uncited := len(digest.documents) - len(named):
            yield f"Read but not cited: {uncited:,} of {len(digest.documents):,} documents."


def as_markdown(digest: Digest) -> str:
    """A paragraph for each sentence, and then the documents."""
    blocks: list[str] = []
    for sentence in digest.sentences:
        if sentence.kind == "code":
            is_fenced = sentence.text.startswith(("```", "~~~")) and sentence.text.endswith(sentence.text[:3])
            blocks += [sentence.text if is_fenced else f"````\n{sentence.text}\n````", _citations(sentence)]
        else:
            opening = {"heading": "### ", "list_item": "- "}.get(sentence.kind, "")
            blocks.append(f"{opening}{_escaped(sentence.text)} {_citations(sentence)}")
        blocks += (f"> {line}" for line in _disagreements(digest, sentence, _escaped))
    sources = (f"- [{n + 1}] {_escaped(document_name(digest, n))}" for n in _named_documents(digest))
    return "\n\n".join([*blocks, "## Sources", "\n".join(sources)]) + "\n"


def _citations(sentence: DigestSentence) -> str:
    return "".join(f"[{number + 1}]" for number in sentence.documents)


def _disagreements(digest: Digest, sentence: DigestSentence, quote: Callable[[str], str]) -> Iterator[str]:
    for conflict in sentence.conflicts:
        sides = " against ".join(
            f'"{quote(digest.documents[span.source].text[span.start : span.end])}" [{span.source + 1}]'
            for span in conflict.spans
        )
        yield f"The sources disagree ({conflict.kind}): {sides}"


def _named_documents(digest: Digest) -> list[int]:
    named = {number for sentence in digest.sentences for number in sentence.documents}
    named.update(span.source for s in digest.sentences for c in s.conflicts for span in c.spans)
    return sorted(named)


def _escaped(text: str) -> str:
    """A user's text stays text where Markdown is shown."""
    return _CODE_OR_MARK.sub(lambda match: match[1] or f"\\{match[0]}", inert(text))
