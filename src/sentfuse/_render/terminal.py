"""How a fusion looks in a terminal. Users' text is only ever passed to Rich as `Text`, never as markup."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from sentfuse._results.fusion import Fusion, Span, Token

_BREAK = re.compile(r"[\t\n\v\f\r\x85\u2028\u2029]")
# Control characters, the two overrides of writing direction, and halves of surrogate pairs.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202d\u202e\ud800-\udfff]")
_COLOURS = ("cyan", "green", "magenta", "yellow", "blue", "red")


def inert(text: str) -> str:
    """One line that cannot steer a terminal. What could is shown as an escape, such as `\\x1b`."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], _BREAK.sub(" ", text))


def warnings(fusion: Fusion) -> Iterator[str]:
    """A line for each conflict, with the text that disagrees, and for each note. Print them `inert`."""
    for conflict in fusion.conflicts:
        sides = " against ".join(
            f'"{_quoted(fusion, span)}" (sentence {span.source + 1})' for span in conflict.spans
        )
        yield f"warning: the inputs disagree ({conflict.kind}): {sides}"
    for note in fusion.notes:
        yield f"warning: {note.message}"


def explanation(fusion: Fusion) -> RenderableType:
    """Where each word came from, and why. Brackets carry what the colours do, so none is needed."""
    parts: list[RenderableType] = [_heading("Inputs, with the words used in [brackets]"), _inputs(fusion)]
    if fusion.tokens:
        parts += [_heading("Output, piece by piece"), _pieces(fusion)]
    if fusion.omitted:
        left_out = [(str(span.source + 1), Text(inert(_quoted(fusion, span)))) for span in fusion.omitted]
        parts += [_heading("Left out"), _rows(left_out)]
    if fusion.explanation:
        features = [(f"{value:+.3f}", Text(inert(name))) for name, value in fusion.explanation]
        parts += [_heading("Features that mattered most"), _rows(features)]
    if verdict := _verdict(fusion):
        parts.append(Text(f"\n{verdict}"))
    return Group(*parts)


def _quoted(fusion: Fusion, span: Span) -> str:
    return fusion.sentences[span.source][span.start : span.end]


def _heading(title: str) -> Text:
    return Text(f"\n{title}", style="bold")


def _style(source: int) -> str:
    return f"bold {_COLOURS[source % len(_COLOURS)]}"


def _rows(rows: Sequence[tuple[str, Text]]) -> Table:
    table = Table(box=None, show_header=False)
    table.add_column(justify="right", no_wrap=True)
    table.add_column(overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table


def _inputs(fusion: Fusion) -> Table:
    rows = []
    for source, sentence in enumerate(fusion.sentences):
        line, position = Text(), 0
        for start, end in _used_runs(sentence, [token for token in fusion.tokens if token.source == source]):
            line.append(inert(sentence[position:start]))
            line.append(f"[{inert(sentence[start:end])}]", style=_style(source))
            position = end
        line.append(inert(sentence[position:]))
        rows.append((str(source + 1), line))
    return _rows(rows)


def _used_runs(sentence: str, tokens: Sequence[Token]) -> list[tuple[int, int]]:
    """The tokens' offsets in order, merged where only white space parts them."""
    runs: list[tuple[int, int]] = []
    for start, end in sorted((token.start or 0, token.end or 0) for token in tokens):
        if runs and not sentence[runs[-1][1] : start].strip():
            runs[-1] = runs[-1][0], max(end, runs[-1][1])
        else:
            runs.append((start, end))
    return runs


def _pieces(fusion: Fusion) -> Table:
    rows = []
    position = 0
    for source, run in groupby(fusion.tokens, key=lambda token: token.source):
        start = position
        for token in run:
            position = fusion.text.index(token.text, position) + len(token.text)
        piece = inert(fusion.text[start:position].strip())
        rows.append(
            ("glue", Text(piece)) if source is None else (str(source + 1), Text(piece, _style(source)))
        )
    return _rows(rows)


def _verdict(fusion: Fusion) -> str:
    if fusion.fallback:
        return "This is a fallback: the inputs could not be woven together safely."
    if fusion.score is None:
        return ""
    if fusion.optimal is None:
        return f"Score {fusion.score:.2f}, chosen by reranking."
    if fusion.optimal:
        return f"Score {fusion.score:.2f}, proven optimal."
    limit = "" if fusion.bound is None else f": none can score above {fusion.bound:.2f}"
    return f"Score {fusion.score:.2f}, not proven optimal{limit}."
