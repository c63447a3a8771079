"""Reading DUCView's pyramid (.pyr) and peer annotation (.pan) files."""

import re
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from sentfuse._documents.lines import Offsets
from sentfuse._results.errors import InputError

_NEARBY_CHARACTERS = 100
_ALIKE = 0.8
_PYREVAL_ROW = re.compile(r"SCU\t\d+\t")
_NO_SOURCES = "which holds no source sentences. Only DUCView's files can be read"
# Annotators' bookkeeping: a summary's letter or a weight before the label, and aspect numbers after it.
_LABEL_MARKS = re.compile(
    r"^\((?:[A-Z]|\d{1,2})\)\s*|(?:\s*\(\s*(?:(?i:none)|\d{1,2}\.\d{1,2}(?:[,;\s]+\d{1,2}\.\d{1,2})*)\s*\))+(?=\.?$)"
)


@dataclass(frozen=True, slots=True)
class Unit:
    """A summary content unit. Each contributor is its parts' offsets into the pyramid's text, in order."""

    uid: str
    label: str
    contributors: tuple[tuple[Offsets, ...], ...]


@dataclass(slots=True)
class Pyramid:
    """`repaired` and `lost` hold the uid of each part whose offsets were wrong."""

    text: str
    header_pattern: str
    units: list[Unit] = field(default_factory=list)
    repaired: list[str] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)


def parse_pyramid(content: str, name: str) -> Pyramid:
    """A peer annotation gives the pyramid that it embeds."""
    root = _pyramid_element(content, name)
    text = "\n".join("".join(line.itertext()) for line in root.iterfind("text/line"))
    pyramid = Pyramid(text, root.findtext("startDocumentRegEx", "").strip())
    for position, scu in enumerate(root.iterfind("scu"), 1):
        uid = scu.get("uid", "").strip() or str(position)
        contributors = (_parts(contributor, uid, pyramid) for contributor in scu.iterfind("contributor"))
        label = _LABEL_MARKS.sub("", " ".join(scu.get("label", "").split()))
        pyramid.units.append(Unit(uid, label, tuple(filter(None, contributors))))
    return pyramid


def _pyramid_element(content: str, name: str) -> Element:
    content = content.lstrip()
    if not content:
        raise InputError(f"{name} is empty")
    if _PYREVAL_ROW.match(content):
        raise InputError(f"{name} is in PyrEval's tab-separated format, {_NO_SOURCES}")
    try:
        root: Element = ElementTree.fromstring(content)
    except DefusedXmlException:
        raise InputError(
            f"{name} declares XML entities, which are unsafe and which no pyramid needs"
        ) from None
    except ParseError as error:
        raise InputError(f"{name} is not well-formed XML ({error})") from None
    if root.tag == "Pyramid":
        raise InputError(f"{name} is in PyrEval's XML format, {_NO_SOURCES}")
    pyramid = root if root.tag == "pyramid" else root.find("pyramid")
    if pyramid is None or pyramid.find("text") is None:
        raise InputError(f"{name} is not a DUCView file: it has no <pyramid> with a <text>")
    return pyramid


def _parts(contributor: Element, uid: str, pyramid: Pyramid) -> tuple[Offsets, ...]:
    found = []
    for part in contributor.iterfind("part"):
        label, start, end = part.get("label", ""), _offset(part, "start"), _offset(part, "end")
        spanned = pyramid.text[start:end]
        if spanned.split() == label.split() or not label.strip():
            span = (start, start + len(spanned)) if spanned.strip() else None
        elif span := _find(label, pyramid.text, start):
            pyramid.repaired.append(uid)
        elif SequenceMatcher(None, spanned, label[: 2 * len(spanned) + 1], autojunk=False).ratio() >= _ALIKE:
            span = (start, start + len(spanned))  # The label was mistyped or garbled, not the offsets.
        if span:
            found.append(span)
        else:
            pyramid.lost.append(uid)
    return tuple(sorted(found))


def _offset(part: Element, name: str) -> int:
    try:
        return max(int(part.get(name, "")), 0)
    except ValueError:
        return 0


def _find(label: str, text: str, start: int) -> Offsets | None:
    """The label's nearest place, whatever its white space. Far away, only a single one can be trusted."""
    pattern = r"\s*".join(map(re.escape, "".join(label.split())))
    places = [match.span() for match in re.finditer(pattern, text)]
    nearest = min(places, key=lambda place: abs(place[0] - start), default=None)
    return (
        nearest if nearest and (len(places) == 1 or abs(nearest[0] - start) <= _NEARBY_CHARACTERS) else None
    )
