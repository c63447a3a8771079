"""The evidence that ranks the candidates for a union."""

from collections import Counter
from itertools import groupby, pairwise

import numpy as np
from numpy.typing import NDArray

from sentfuse._compare.comparison import NEW
from sentfuse._models.default.claims import dangling, main_verb, mentions
from sentfuse._models.default.intersection.word_features import spoken
from sentfuse._models.default.union.attachment import strain
from sentfuse._models.default.union.candidates import KINDS, Merge
from sentfuse._text.content import is_content, weight
from sentfuse._text.language_model import shipped_language_model
from sentfuse._text.pronouns import loose_pronouns
from sentfuse._text.scope import scopes
from sentfuse._text.tree import Tree

_EASY_LENGTH = 40

_MISPLACEMENTS = (
    "grafts past a comma",
    "grafts past another event",
    "distance added to grafts",
    "grafts under another subject",
    "grafts on another word",
    "second clause is a fragment",
    "second clause is cut after its verb",
)
NAMES = (
    "content lost",
    "share of the content lost",
    "names and numbers lost",
    "loses a name or number",
    "is a needless join",
    "content repeated",
    "facts repeated",
    "hedges lost",
    "is a plain join",
    "word pairs repeated",
    "share of the inputs' word pairs",
    "share of its own word pairs in the inputs",
    "length against both inputs",
    "length against the longer input",
    "length against the distinct content",
    "base against the donor",
    "grafts",
    "kind of merge",
    "is a join",
    "overlap of the inputs",
    "overlap of the shorter input",
    "main verbs are paired",
    "pronouns without a referent",
    "is a whole clause",
    "content lost against the best",
    "word pairs against the best",
    "surest loss",
    "content restated",
    "verbs restated",
    "roughest seam",
    "seams",
    "words trimmed",
    "forced grafts",
    "words under a new source",
    "words that lose their source",
    "has a relative clause",
    "shares a subject",
    "longest sentence",
    "pronouns before their name",
    "names before their full form",
    "words in an inserted clause",
    "cuts in the second clause",
    *_MISPLACEMENTS,
)
FAULTS = (
    "content lost",
    "share of the content lost",
    "names and numbers lost",
    "loses a name or number",
    "content lost against the best",
    "surest loss",
    "hedges lost",
    "content repeated",
    "facts repeated",
    "word pairs repeated",
    "content restated",
    "verbs restated",
    "words under a new source",
    "words that lose their source",
    "pronouns without a referent",
    "pronouns before their name",
    "names before their full form",
    *_MISPLACEMENTS,
)
"""The features that can never be to a candidate's credit."""


def _source_changes(merge: Merge) -> tuple[float, float]:
    """The weight of the words that come to be reported, and of those that cease to be."""
    gained = dropped = 0.0
    for part in filter(None, (merge.woven, merge.beside)):
        for word, scope in zip(part.words, scopes(part), strict=True):
            home = merge.base if word in merge.base.position else merge.donor
            if word in home.position:
                was = scopes(home)[home.position[word]].reported
                gained += weight(word) * (scope.reported > was)
                dropped += weight(word) * (scope.reported < was)
    return gained, dropped


def _opens_with_pronoun(tree: Tree) -> bool:
    """Whether a pronoun that refers to nothing comes before a person's name."""
    first = min(loose_pronouns(tree), default=len(tree))
    return any(word.entity == "PERSON" for word in tree.words[first:])


def _short_names_first(tree: Tree) -> int:
    """How many people go by a surname before they are named in full."""
    found = mentions(tree)
    first = dict(reversed(found))
    return sum(not is_full and (name, True) in found for name, is_full in first.items())


def _interruption(merge: Merge) -> int:
    """The longest run of the donor's words after which the base goes on."""
    runs = [
        (is_base, sum(not word.is_punct for word in run))
        for is_base, run in groupby(
            (word for word in merge.woven.words if word.source >= 0), merge.base.position.__contains__
        )
    ]
    return max((length for is_base, length in runs[1:-1] if not is_base), default=0)


def _is_new_fragment(clause: Tree, donor: Tree) -> bool:
    is_whole = clause.is_clause(clause.root) and clause.dependent(clause.root, ["mark"]) is None
    return len(clause) < len(donor) and not is_whole


def _lacks_complement(clause: Tree, donor: Tree) -> bool:
    """Whether a phrase has gone from after its main verb, which may have needed it."""
    verb = donor.position.get(clause.words[main_verb(clause)])
    return verb is not None and any(
        k > verb and donor.deps[k] in ("prep", "advcl", "xcomp") and donor.words[k] not in clause.position
        for k in donor.children[verb]
    )


def _seams(tree: Tree) -> tuple[float, int]:
    """How unlikely the worst pair of words is that no input has side by side, and how many there are."""
    model = shipped_language_model()
    surprises = [
        model.unigram(b.norm) - model.bigram(a.norm, b.norm)
        for a, b in pairwise(tree.words)
        if not (a.is_punct or b.is_punct) and (a.source, a.index + 1) != (b.source, b.index)
    ]
    return max([0.0, *surprises]), len(surprises)


def _repeats(merge: Merge) -> float:
    """The weight of the content words that it says more often than either input does."""
    trees = (merge.tree, merge.base, merge.donor)
    said, *inputs = (Counter(word.stem for word in tree.words if is_content(word)) for tree in trees)
    weights = {word.stem: weight(word) for word in merge.tree.words if is_content(word)}
    extra = said - (inputs[0] | inputs[1])
    return sum(weights[stem] * n for stem, n in extra.items())


def _pairs(tree: Tree) -> Counter[tuple[str, str]]:
    return Counter((a.stem, b.stem) for a, b in pairwise(spoken(tree)))


def features(found: list[Merge]) -> NDArray[np.float32]:
    one, other = found[0].base, found[0].donor
    pairs = _pairs(one) | _pairs(other)
    stems = [Counter(word.stem for word in spoken(tree)) for tree in (one, other)]
    content = [{word.stem: weight(word) for word in tree.words if is_content(word)} for tree in (one, other)]
    common = sum(value for stem, value in content[0].items() if stem in content[1])
    totals = [sum(side.values()) + 0.1 for side in content]
    can_weave = any(merge.beside is None and merge.losses.surest < NEW for merge in found)
    rows = []
    for merge in found:
        tree, own = merge.tree, _pairs(merge.tree)
        kept = (own & pairs).total()
        rows.append(
            (
                merge.losses.content,
                merge.losses.content / (sum(totals) - common),
                merge.losses.names,
                merge.losses.names > 0,
                merge.beside is not None and can_weave,
                _repeats(merge),
                merge.losses.repeated,
                merge.losses.hedges,
                merge.beside is not None
                and merge.woven is merge.base
                and len(merge.beside) == len(merge.donor),
                sum(count - max(pairs[pair], 1) for pair, count in own.items() if count > 1),
                kept / max(pairs.total(), 1),
                kept / max(own.total(), 1),
                tree.length / max(one.length + other.length, 1),
                tree.length / max(one.length, other.length, 1),
                tree.length / max((stems[0] | stems[1]).total(), 1),
                merge.base.length / max(merge.donor.length, 1),
                merge.grafts,
                KINDS.index(merge.kind),
                merge.beside is not None,
                common / (sum(totals) - common),
                common / min(totals),
                one.words[one.root].stem == other.words[other.root].stem,
                dangling(tree),
                merge.base.is_clause(merge.base.root),
                0,
                0,
                merge.losses.surest,
                merge.losses.restated,
                merge.losses.restated_verbs,
                *_seams(tree),
                0 if merge.beside is None else merge.donor.length - merge.beside.length,
                0,  # No graft is forced, but model files have this column.
                *_source_changes(merge),
                merge.kind == "relative clause",
                merge.kind == "shared subject",
                max(0, (tree.length if merge.beside is None else 0) - _EASY_LENGTH) / 10,
                _opens_with_pronoun(tree),
                _short_names_first(tree),
                _interruption(merge) / 10,
                0 if merge.beside is None else _seams(merge.beside)[1],
                *strain(merge),
                merge.beside is not None and _is_new_fragment(merge.beside, merge.donor),
                merge.beside is not None and _lacks_complement(merge.beside, merge.donor),
            )
        )
    table = np.array(rows, np.float32)
    table[:, NAMES.index("content lost against the best")] = table[:, 0] - table[:, 0].min()
    table[:, NAMES.index("word pairs against the best")] = table[:, 5] - table[:, 5].max()
    return table
