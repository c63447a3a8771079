"""From the links between words to links between phrases."""

import numpy as np

from sentfuse._compare.comparison import NEW, Link, LinkKind
from sentfuse._compare.reading import Floats

LINKED = 0.5
_KINDS: dict[tuple[bool, bool], LinkKind] = {
    (False, False): "same",
    (True, False): "narrower",
    (False, True): "wider",
    (True, True): "different",
}


def links(affinity: Floats, new: tuple[Floats, Floats]) -> list[Link]:
    """Linked words that touch form one phrase, as long as they are of one kind."""
    found: list[Link] = []
    for i, j in np.argwhere(affinity >= LINKED).tolist():
        link = Link(_KINDS[bool(new[0][i] >= NEW), bool(new[1][j] >= NEW)], range(i, i + 1), range(j, j + 1))
        for earlier in reversed(found[-4:]):
            if (
                earlier.kind == link.kind
                and _touch(earlier.one, link.one)
                and _touch(earlier.other, link.other)
            ):
                del found[found.index(earlier, -4)]
                link = Link(link.kind, _hull(earlier.one, link.one), _hull(earlier.other, link.other))
        found.append(link)
    return found


def _touch(one: range, other: range) -> bool:
    return one.start <= other.stop and other.start <= one.stop


def _hull(one: range, other: range) -> range:
    return range(min(one.start, other.start), max(one.stop, other.stop))
