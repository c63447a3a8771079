"""A value that is taken from the right passage, but from the wrong place in it.

"Profit rose 3%" is a mix-up of "Sales rose 3% and profit 5%". The encoder only doubts it, but it is sure of
the claim once the passage's other value is put in.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from sentfuse._check.findings import SURE, Findings, certainty
from sentfuse._check.values import Change, is_name
from sentfuse._compare.comparer import support
from sentfuse._compare.wording import Wording
from sentfuse._text.sentence import Word

_MOST_TRIED = 2
_SAME_CLAIM = 0.85
_DOUBTED = 0.5


def mix_ups(findings: Findings) -> Iterator[Change]:
    probe, passage = findings.alone[0], findings.matches.passages[0]
    is_alike = findings.weights @ findings.said[passage] >= _SAME_CLAIM * findings.weights.sum()
    if not is_alike or any(other.support.inference >= _DOUBTED for other in findings.alone):
        return
    claim, source, first = findings.tree.words, passage.tree.words, probe.owners.index(passage)
    used = {word.stem for word in claim}
    exchanges = [
        (ours, theirs)
        for kind, ours in _values(claim)
        if not probe.support.unmatched[ours].any()
        for other_kind, theirs in _values(source)
        if kind == other_kind and not used.issuperset(source[j].stem for j in theirs)
    ]
    links = probe.support.affinity[first:]
    exchanges.sort(key=lambda pair: -links[pair[1].start : pair[1].stop, pair[0].start : pair[0].stop].max())
    for ours, theirs in exchanges[:_MOST_TRIED]:
        mended = support(
            probe.premise, [*claim[: ours.start], *(source[j] for j in theirs), *claim[ours.stop :]]
        )
        if certainty(mended) >= SURE:
            yield Change(ours, passage, theirs, is_conflict=True)
            return


def _values(words: Sequence[Word]) -> Iterator[tuple[str, range]]:
    """Each literal and name, with its kind."""
    literals = Wording.of(words).literals
    yield from ((literal.kind, place) for literal, place in literals)
    taken = {i for _, place in literals for i in place}
    for is_one, run in groupby(range(len(words)), lambda i: is_name(words[i]) and i not in taken):
        if is_one:
            positions = list(run)
            yield "name", range(positions[0], positions[-1] + 1)
