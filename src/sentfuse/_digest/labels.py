"""Lines such as "Team: $12 a month", which head the few lines below them though no markup says so."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sentfuse._documents.blocks import Kind
from sentfuse._documents.lines import is_finished
from sentfuse._documents.passages import Passage

_LONGEST = 10
_FIELD = re.compile(r"([^:.]{1,40}): \S")


def field_name(text: str) -> str:
    """ "team" for "Team: $12 a month". Empty if the text is no name with a value."""
    match = _FIELD.match(text)
    return match[1].lower() if match else ""


def head_with_labels(text: str, passages: Sequence[Passage]) -> None:
    """Make each label a heading, as far as the next empty line. One alone may be a byline or a subject."""
    found = list(_labels(text, passages))
    if len(found) < 2:
        return
    labels = {passages[i] for i in found}
    for passage in passages:
        passage.headings = tuple(heading for heading in passage.headings if heading not in labels)
    for i in found:
        label = passages[i]
        label.kind, label.is_fragment = Kind.HEADING, True
        for j in range(i + 1, len(passages)):
            is_past_a_gap = j > i + 1 and _breaks(text, passages[j - 1], passages[j]) > 1
            if is_past_a_gap or passages[j] in labels or passages[j].kind is Kind.HEADING:
                break
            passages[j].headings = (*label.headings, label, *passages[j].headings[len(label.headings) :])


def _labels(text: str, passages: Sequence[Passage]) -> Iterator[int]:
    for i, (line, body) in enumerate(pairwise(passages)):
        is_bold = text[max(line.start - 2, 0) : line.start] == text[line.end : line.end + 2] in ("**", "__")
        stands_apart = is_bold or not i or _breaks(text, passages[i - 1], line) > 1
        has_a_body = body.kind is Kind.LIST_ITEM or (body.kind is Kind.SENTENCE and is_finished(body.text))
        if not (stands_apart and has_a_body and line.opens_paragraph) or is_finished(line.text):
            continue
        gap = _breaks(text, line, body)
        is_set_off = (is_bold and gap > 0) or (
            field_name(line.text) and gap == 1 and not field_name(body.text)
        )
        is_marked = line.kind is Kind.HEADING and text[max(line.start - 4, 0) : line.start].count("#")
        is_a_line = line.kind in (Kind.SENTENCE, Kind.HEADING) and len(line.text.split()) <= _LONGEST
        # A heading that was found already keeps its whole section, unless it is one of these fields.
        is_settled = is_marked or (line.kind is Kind.HEADING and not field_name(line.text))
        if is_set_off and is_a_line and not is_settled:
            yield i


def _breaks(text: str, one: Passage, other: Passage) -> int:
    return text.count("\n", one.end, other.start)
