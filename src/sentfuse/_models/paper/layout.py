"""Where each of the paper's features lives in the weight vector, and what it is called."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

VERSION = 1
"""Weights only make sense with the layout that they were trained in. Any change here needs a new version."""

EDGE, OTHER = 0, 1
TAGS = (
    "edge other CC CD DT EX FW IN JJ JJR JJS MD NN NNP NNPS NNS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH VB "
    "VBD VBG VBN VBP VBZ WDT WP WP$ WRB $ , : . `` '' -LRB- -RRB- HYPH"
).split()
LABELS = (
    "edge other ROOT acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound conj "
    "csubj dative dep det dobj expl mark neg nmod npadvmod nsubj nsubjpass nummod oprd parataxis pcomp pobj "
    "poss preconj predet prep prt punct quantmod relcl xcomp"
).split()
CLASSES = ("function word", "noun", "name", "verb", "adjective", "adverb", "number")
COUNTS = ("0", "1", "2", "3", "4 or more")
CAPITALS = ("not capitalised", "capitalised alone", "opens a capitalised run", "continues a capitalised run")
LINKS = ("joins two inputs", "skips words of one input", "neighbours in one input")
SCALES = ("", ", by input length")

_Index = TypeVar("_Index", int, NDArray[np.int64])


@dataclass(frozen=True, slots=True)
class Template:
    """A block of features: one for each combination of values on its axes."""

    name: str
    axes: tuple[Sequence[str], ...]
    offset: int

    @property
    def end(self) -> int:
        return self.offset + prod(map(len, self.axes))

    def at(self, first: _Index, second: _Index | None = None) -> _Index:
        return self.offset + (first if second is None else first * len(self.axes[1]) + second)


_templates: list[Template] = []


def _add(name: str, *axes: Sequence[str]) -> Template:
    _templates.append(Template(name, axes, _templates[-1].end if _templates else 0))
    return _templates[-1]


TAG = _add("salience: tag {}", TAGS)
TAG_BEFORE = _add("salience: after tag {}", TAGS)
TAG_AFTER = _add("salience: before tag {}", TAGS)
TAGS_BEFORE = _add("salience: after tags {} {}", TAGS, TAGS)
TAGS_AFTER = _add("salience: before tags {} {}", TAGS, TAGS)
TAG_WITH_BEFORE = _add("salience: tag {1} after {0}", TAGS, TAGS)
TAG_WITH_AFTER = _add("salience: tag {} before {}", TAGS, TAGS)
GOVERNOR = _add("salience: {1} of a {0}", TAGS, LABELS)
BRACKETS = _add("salience: {} parentheses", ("outside", "inside"))
CAPITAL = _add("salience: {}", CAPITALS)
SUPPORT_BY_CLASS = _add("support: {} found in {} of the inputs", CLASSES, COUNTS)
SUPPORT_BY_INPUTS = _add("support: content word found in {} of {} inputs", COUNTS, COUNTS)
TAG_PAIR = _add("fluency: tags {} then {}", TAGS, TAGS)
LABEL_PAIR = _add("fluency: relations {} then {}", LABELS, LABELS)
FIDELITY = _add("fidelity: bigram {1}, {0}", LINKS, ("not in the inputs", "seen in the inputs"))
WORD_MEASURES = _add(
    "{}{}", ("length: word penalty", *(f"support: repetitions of a {name}" for name in CLASSES[1:])), SCALES
)
BIGRAM_MEASURES = _add("{}{}", ("length: bigram penalty", "fluency: language model"), SCALES)

SIZE = _templates[-1].end
WORD_PENALTY = WORD_MEASURES.offset


def feature_name(index: int) -> str:
    template = next(template for template in _templates if index < template.end)
    place = np.unravel_index(index - template.offset, [len(axis) for axis in template.axes])
    return template.name.format(*(axis[int(i)] for axis, i in zip(template.axes, place, strict=True)))
