"""Joining the two halves of a sentence that overlapping passages each cut, when none has it whole."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from sentfuse._digest.claims import Claim
from sentfuse._digest.excerpts import Excerpt, Wording
from sentfuse._digest.verbatim import as_written
from sentfuse._digest.writing import Citer, Entry
from sentfuse._documents.lines import is_finished
from sentfuse._results.fusion import Fusion, Token

_SHORTEST_OVERLAP = 12
_HALVES_COMPARED = 50


def stitch(wordings: Sequence[Wording], citer: Citer) -> tuple[list[Entry], list[Wording]]:
    """The joined sentences, and the wordings other than their halves."""
    openings: defaultdict[str, list[Excerpt]] = defaultdict(list)
    lone = [wording.first for wording in wordings if len(wording.copies) == 1]
    followed = {passage.previous for wording in wordings for passage in wording.copies}
    for passage in lone:
        if passage.previous is None:
            openings[passage.text[:_SHORTEST_OVERLAP]].append(passage)
    entries: list[Entry] = []
    used: set[Excerpt] = set()
    for first in lone:
        if first in used or first in followed or first.is_verbatim or is_finished(first.text):
            continue
        for start in range(1, len(first.text) - _SHORTEST_OVERLAP + 1):
            overlap = first.text[start:]
            halves = openings.get(overlap[:_SHORTEST_OVERLAP], [])[:_HALVES_COMPARED]
            second = next((p for p in halves if p not in used and _goes_on(p, overlap)), None)
            if second and second is not first:
                entries.append(_joined(first, second, start, citer))
                used |= {first, second}
                break
    return entries, [wording for wording in wordings if wording.first not in used]


def _goes_on(half: Excerpt, overlap: str) -> bool:
    has_a_gap = " " in overlap.strip()
    return has_a_gap and not half.is_verbatim and half.text.startswith(overlap) and half.text != overlap


def _joined(first: Excerpt, second: Excerpt, overlap_start: int, citer: Citer) -> Entry:
    """The seam is at a space within the overlap, since either edge may fall inside a word."""
    seam = first.text.index(" ", overlap_start)
    head = replace(first, text=first.text[:seam], end=first.start + seam)
    skipped = seam - overlap_start
    tail = replace(second, text=second.text[skipped:], start=second.start + skipped, lost_its_opening=False)
    head_text, head_tokens = as_written(head, citer.texts[first.document], finish=False)
    tail_text, tail_tokens = as_written(tail, citer.texts[second.document])
    tokens = (*head_tokens, *(_from_second(token, skipped) for token in tail_tokens))
    fusion = Fusion(text=f"{head_text} {tail_text}", mode="union", tokens=tokens)
    return citer.stitched(Claim([Wording([first]), Wording([second])]), fusion)


def _from_second(token: Token, offset: int) -> Token:
    if token.start is None or token.end is None:
        return token
    return Token(token.text, 1, token.start + offset, token.end + offset, (1,))
