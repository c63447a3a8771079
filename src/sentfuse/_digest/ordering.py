"""Putting a digest's sentences in an order that reads well."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from sentfuse._digest.excerpts import Excerpt
from sentfuse._digest.referents import Lean, lean_of
from sentfuse._digest.writing import Citer, Entry
from sentfuse._results.fusion import Span

_NAME = re.compile(r"(?<=\s)[A-Z][a-z]+")
_Key = tuple[int, float, int, int]


def in_document_order(
    entries: Sequence[Entry], *, keeps_turns: bool, opening: Entry | None = None
) -> list[Entry]:
    """The `opening`'s document, or the first whose own is there, gives the frame for the others.

    A sentence goes just before the next one that its own document shares with the frame. Failing that it
    follows the story that its document shares a sentence with, so unrelated stories are never interleaved.
    Nothing goes before an opening, unless it `keeps_turns` as a merge of overlapping passages must.
    """
    places: dict[int, list[tuple[int, Entry]]] = {}
    for entry in sorted(
        entries,
        key=lambda e: (
            e is not opening,
            e.claim.centre.position,
            e.claim.centre.document * (not keeps_turns),
        ),
    ):
        for passage in entry.claim.members:
            places.setdefault(passage.document, []).append((passage.start, entry))
    keys: dict[Entry, _Key] = {}
    for story, found in enumerate(places.values()):
        unplaced: list[Entry] = []
        for entry in dict.fromkeys(entry for _, entry in sorted(found, key=lambda place: place[0])):
            if entry not in keys:
                unplaced.append(entry)
                continue
            story, position, depth, _ = keys[entry]
            if entry is opening or (entry.claim.centre.position == 0 and not keeps_turns):
                continue
            for earlier in unplaced:
                keys[earlier] = (story, position, depth - 1, len(keys))
            unplaced = []
        for later in unplaced:
            keys[later] = (story, len(keys), 0, 0)
    return sorted(entries, key=keys.__getitem__)


def by_writer(entries: Sequence[Entry]) -> list[Entry]:
    """Notes share no story line, so each one's sentences stay together. The opening's note is first."""
    first = [entry.claim.centre.document for entry in entries[:1]]
    return sorted(entries, key=lambda e: ((p := e.claim.centre).document not in first, p.document, p.start))


def with_rivals_together(entries: Sequence[Entry]) -> list[Entry]:
    """A disputed version that stood further on would read as a plain fact."""
    holders: defaultdict[Span, list[Entry]] = defaultdict(list)
    for entry in entries:
        if not entry.claim.centre.is_verbatim:
            for span in _disputed(entry):
                holders[span].append(entry)
    rivals = ((entry, *(other for span in _disputed(entry) for other in holders[span])) for entry in entries)
    return list(dict.fromkeys(entry for group in rivals for entry in group))


def _disputed(entry: Entry) -> list[Span]:
    return [span for conflict in entry.sentence.conflicts for span in conflict.spans]


def with_neighbours_together(entries: Sequence[Entry]) -> list[Entry]:
    """Sentences that follow each other in a document stay together. The best answer still comes first."""
    home = {entry.claim.centre: entry for entry in entries}
    following = {
        home[previous]: entry
        for entry in entries[1:]
        if (previous := entry.claim.centre.previous) and previous in home
    }
    preceding = {later: earlier for earlier, later in following.items()}
    ordered: dict[Entry, None] = {}
    for entry in entries:
        run = [entry]
        while run[0] in preceding:
            run.insert(0, preceding[run[0]])
        while run[-1] in following:
            run.append(following[run[-1]])
        ordered |= dict.fromkeys(run)
    return list(ordered)


def with_referents_first(entries: Sequence[Entry], citer: Citer | None) -> list[Entry]:
    """Move each sentence that leans on another to just after it.

    Where several lean on one sentence and would confuse each other, `citer` says that sentence again.
    """
    home = {passage: entry for entry in entries for passage in entry.claim.members}
    followers: defaultdict[Entry, list[Entry]] = defaultdict(list)
    anchors: dict[Entry, Entry] = {}
    for entry in entries:
        previous = entry.claim.centre.previous
        if _lean(entry) is not Lean.NOTHING and previous and home.get(previous, entry) is not entry:
            anchors[entry] = home[previous]
            followers[home[previous]].append(entry)
    ordered: list[Entry] = []
    places: dict[Entry, int] = {}
    # Two sentences that lean on each other have no root, so every entry gets a turn after the roots.
    stack = [*reversed(entries), *(entry for entry in reversed(entries) if entry not in anchors)]
    while stack:
        entry = stack.pop()
        if entry in places:
            continue
        anchor = anchors.get(entry)
        if citer and anchor in places and anchor and _is_confusing(ordered[places[anchor] :], entry):
            ordered += [citer.alone(p) for p in reversed(list(_context(entry.claim.centre)))]
        places[entry] = len(ordered)
        ordered.append(entry)
        stack += sorted(followers[entry], key=lambda follower: _lean(follower) is Lean.PERSON)[::-1]
    return ordered


def _lean(entry: Entry) -> Lean:
    return Lean.NOTHING if entry.claim.centre.lean is Lean.NOTHING else lean_of(entry.sentence.text)


def _is_confusing(since_anchor: Sequence[Entry], entry: Entry) -> bool:
    anchor, *between = (other.sentence.text for other in since_anchor)
    pronoun = entry.sentence.text.split()[0]
    if all(text.split()[0] == pronoun for text in between):
        return False
    rivals = set(_NAME.findall(" ".join(between))) - set(re.findall(r"\w+", anchor))
    return _lean(entry) is Lean.ANYTHING or bool(rivals)


def _context(passage: Excerpt) -> Iterator[Excerpt]:
    while passage.lean is not Lean.NOTHING and passage.previous:
        passage = passage.previous
        yield passage
