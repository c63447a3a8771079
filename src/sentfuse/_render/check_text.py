"""A check as text for a terminal. Brackets carry what the colours do, so none is needed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rich.text import Text

from sentfuse._render.digest_text import document_name
from sentfuse._render.terminal import inert
from sentfuse._results.check import VERDICTS, Check, TextSpan, Verdict
from sentfuse._results.fusion import Span

_STYLES = dict(zip(VERDICTS, ("green", "yellow", "red", "bold red"), strict=True))


def check_lines(check: Check) -> Iterator[Text]:
    """Each sentence with its doubtful words in [[brackets]], above its evidence, and then what is missing."""
    for sentence in check.sentences:
        style = _STYLES[sentence.verdict]
        verdict = Text(f"{verdict_name(sentence.verdict)} ({sentence.score:.2f}): ", style)
        yield Text.assemble(verdict, _marked(check.text, sentence.start, sentence.end, sentence.unsupported))
        yield from (_quoted(check, span, sentence.against) for span in sentence.evidence)
        yield Text()
    if check.missing:
        yield Text("Left out of the text:", "bold")
        yield from (_quoted(check, claim, claim.unsaid) for claim in check.missing)
        yield Text()
    named = [*(span for sentence in check.sentences for span in sentence.evidence), *check.missing]
    for source in sorted({span.source for span in named}):
        yield Text(f"[{source + 1}] {inert(document_name(check, source))}")
    yield Text(summary(check), "bold")


def verdict_name(verdict: Verdict) -> str:
    return verdict.replace("_", " ").capitalize()


def summary(check: Check) -> str:
    counts = Counter(sentence.verdict for sentence in check.sentences)
    tally = ", ".join(f"{counts[name]:,} {verdict_name(name).lower()}" for name in VERDICTS if counts[name])
    left_out = f" Left out, in whole or in part: {_sentences(len(check.missing))} of the documents."
    return f"Checked {_sentences(len(check.sentences))}: {tally}.{left_out * check.is_complete}"


def pieces(text: str, start: int, end: int, marks: Sequence[Span | TextSpan]) -> list[tuple[str, bool]]:
    """Characters `start` to `end` in stretches, each with whether it is marked."""
    inside = [mark for mark in marks if start <= mark.start and mark.end <= end]
    cuts = sorted({start, end, *(mark.start for mark in inside), *(mark.end for mark in inside)})
    return [(text[a:b], any(mark.start <= a < mark.end for mark in inside)) for a, b in pairwise(cuts)]


def quoted_pieces(check: Check, span: Span, marks: Sequence[Span]) -> list[tuple[str, bool]]:
    own = [mark for mark in marks if mark.source == span.source]
    return pieces(check.documents[span.source].text, span.start, span.end, own)


def _sentences(count: int) -> str:
    return f"{count:,} sentence{'s' * (count != 1)}"


def _marked(text: str, start: int, end: int, marks: Sequence[TextSpan]) -> Text:
    return _bracketed(pieces(text, start, end, marks))


def _quoted(check: Check, span: Span, marks: Sequence[Span]) -> Text:
    return Text.assemble(f"    [{span.source + 1}] ", _bracketed(quoted_pieces(check, span, marks)))


def _bracketed(stretches: Sequence[tuple[str, bool]]) -> Text:
    return Text.assemble(
        *((f"[[{inert(text)}]]", "bold red") if is_marked else inert(text) for text, is_marked in stretches)
    )
