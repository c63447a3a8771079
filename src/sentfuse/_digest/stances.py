"""Who says a sentence, who says part of it, and who says otherwise."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from sentfuse._digest.claims import Claim
from sentfuse._digest.excerpts import Excerpt, Wording
from sentfuse._digest.judge import Judge
from sentfuse._documents.lines import Offsets
from sentfuse._results.digest import Position, Stance
from sentfuse._results.fusion import Conflict, Span

_MOST_NEWS_IN_A_PART = 0.5
_JOINT_PREMISES = 2
_PRECEDENCE: tuple[Position, ...] = ("says", "says_otherwise", "says_part")


@dataclass(slots=True)
class Testimony:
    """What the documents' passages have to say on one text."""

    passages: defaultdict[Position, list[Excerpt]] = field(default_factory=lambda: defaultdict(list))
    lacking: dict[int, Sequence[Offsets]] = field(default_factory=dict)
    """For a document that shares part of the claim, the words of the text that it lacks."""
    conflicts: tuple[Conflict, ...] = ()

    @property
    def cited(self) -> tuple[int, ...]:
        return tuple(sorted({passage.document for passage in self.passages["says"]}))

    @property
    def stances(self) -> tuple[Stance, ...]:
        found: dict[int, tuple[Position, list[Span]]] = {}
        for position in _PRECEDENCE:
            for passage in self.passages[position]:
                first, spans = found.setdefault(passage.document, (position, []))
                spans += [span_of(passage)] * (first == position)
        return tuple(Stance(n, position, tuple(spans)) for n, (position, spans) in sorted(found.items()))


def span_of(passage: Excerpt, part: Offsets | None = None) -> Span:
    start, end = part or (0, passage.end - passage.start)
    return Span(passage.document, passage.start + start, passage.start + end)


def testimony_on(text: str, claim: Claim, judge: Judge, *, is_centres: bool) -> Testimony:
    """`is_centres` says that the text is the claim's central sentence, or was cut from it alone."""
    found = Testimony()
    own, *others = dict.fromkeys([*claim.wordings, *claim.related])
    if is_centres:
        _add(found, "says", own)
    partial: defaultdict[int, list[Excerpt]] = defaultdict(list)
    rivals = _rivals(own, others, judge)
    for wording in others if is_centres else [own, *others]:
        side = judge.side(text, wording.text)
        if wording in rivals:
            _add(found, "says_otherwise", wording)
        elif side.is_said:
            _add(found, "says", wording)
        elif side.news < 1 and not side.disputed:
            partial[wording.first.document].append(wording.first)
            if side.news <= _MOST_NEWS_IN_A_PART or wording in claim.wordings:
                _add(found, "says_part", wording)
                found.lacking.update({p.document: side.unsaid for p in wording.copies[:1]})
    cited = set(found.cited)
    for document, passages in partial.items():
        premises = sorted(passages[:_JOINT_PREMISES], key=lambda passage: passage.start)
        if document not in cited and _say_together(text, [passage.text for passage in premises], judge):
            found.passages["says"] += premises
    found.conflicts = _conflicts(own, rivals, judge)
    return found


def _rivals(own: Wording, others: Sequence[Wording], judge: Judge) -> list[Wording]:
    """A document that also says the disputed words speaks of two times, and is no rival."""
    sides = {other: judge.side(own.text, other.text) for other in others if own.may_dispute(other)}
    return [
        other
        for other, side in sides.items()
        if side.disputed
        and not any(
            not other.may_dispute(second)
            and not agreeing.disputed
            and agreeing.news <= _MOST_NEWS_IN_A_PART
            and not any(_overlap(part, words) for part in agreeing.unsaid for _, words in side.disputed)
            for second, agreeing in sides.items()
        )
    ]


def _overlap(one: Offsets, other: Offsets) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _add(found: Testimony, position: Position, wording: Wording) -> None:
    for passage in wording.copies:
        is_whole = passage.spelling == wording.first.spelling
        found.passages[position if is_whole or position != "says" else "says_part"].append(passage)


def _say_together(text: str, premises: Sequence[str], judge: Judge) -> bool:
    return judge.cover(text, premises) and len(premises) > 1 and judge.is_said_by(text, premises)


def _conflicts(own: Wording, others: Iterable[Wording], judge: Judge) -> tuple[Conflict, ...]:
    """One for each disputed place of the sentence, however many documents take a side."""
    points: list[tuple[str, Offsets, list[Span]]] = []
    for other in others:
        sides = judge.side(own.text, other.text), judge.side(other.text, own.text)
        for (kind, ours), (_, theirs) in zip(sides[0].disputed, sides[1].disputed, strict=True):
            point = next((p for p in points if _overlap(p[1], ours)), None)
            if point is None:
                points.append(point := (kind, ours, list(_in_each_copy(own, ours))))
            point[2].extend(_in_each_copy(other, theirs))
    return tuple(
        Conflict(kind, tuple(sorted(spans, key=lambda span: (span.source, span.start))))
        for kind, _, spans in points
    )


def _in_each_copy(wording: Wording, part: Offsets) -> Iterator[Span]:
    pattern = r"\s+".join(map(re.escape, wording.text[slice(*part)].split()))
    for passage in wording.copies:
        if passage.text == wording.text:
            yield span_of(passage, part)
        elif match := re.search(pattern, passage.text):
            yield span_of(passage, match.span())
