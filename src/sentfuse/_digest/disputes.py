"""Which of the comparer's signs of a conflict a digest reports.

A fusion's inputs are known to be about one thing. A digest's pairs were only found near each other, so the
words around a disagreement must show that both sentences speak of the same matter.
"""

from collections.abc import Sequence
from dataclasses import replace

from sentfuse._compare.comparer import support
from sentfuse._compare.comparison import NEW, Comparison, Disagreement, Support
from sentfuse._compare.disagreements import Rivals, disagreements, rival_literals
from sentfuse._compare.unsaid import unsaid
from sentfuse._compare.wording import Sameness, Wording
from sentfuse._digest.figures import amounts_at, are_compatible, can_both_hold
from sentfuse._text.content import is_content, weight
from sentfuse._text.scope import NEGATIVES
from sentfuse._text.sentence import Word
from sentfuse._text.tree import NOUNS, Tree

# In content words. Both sentences may add a little beside the point in dispute, or one of them more.
_MOST_IN_A_REWORDING, _MOST_BESIDE, _MOST_BESIDE_ONE = 1.5, 3.0, 8.0
_MOST_WITHOUT_A_LINK = 2.0
_FEW_WORDS, _LONGEST_SLOT = 3, 5
_THIRD_PERSON = ("it", "he", "she", "they")
_HARDLY, _POSSIBLY, _LIKELY, _CLEARLY, _SURELY = 0.1, 0.3, 0.5, 0.8, 0.9
_SIDE_PARTS = frozenset(["advcl", "relcl", "acl", "appos", "conj", "cc", "parataxis", "mark", "ccomp"])

Places = tuple[range, range]
"""The disputed words of each sentence."""
Way = tuple[Tree, Tree, Sequence[Places]]
"""A sentence, the source of the figures to try in it, and their places."""


def disputes(one: Tree, other: Tree, comparison: Comparison) -> list[Disagreement]:
    if comparison.relation == "unrelated":
        return []
    pair = Sameness(Wording.of(one.words), Wording.of(other.words))
    rivals = rival_literals(pair, comparison.affinity)
    if rivals and not any(at_odds.kind == "role" for at_odds in comparison.disagreements):
        real = [rival for rival in rivals if not are_compatible(pair, rival)]
        if not real:
            return _beyond_figures(one, other, comparison, rivals)
        is_dispute = _are_of_one_thing(one, other, comparison, pair, real)
        return [Disagreement(*rival, is_detail=True) for rival in real] if is_dispute else []
    if comparison.relation == "distinct" and not (_points_back(one, other) or _points_back(other, one)):
        return []
    if _are_opposed_jottings(one, other):
        return [Disagreement("opposite", range(1), range(1), is_detail=False)]
    found = _at_odds(one, other, comparison)
    if (
        not found
        or _fill_no_one_slot(one, other, comparison, found)
        or _sets_figures_apart(one, other, pair, found[0])
    ):
        return []
    return found if _add_little(one, other, comparison, found) else []


def _fill_no_one_slot(one: Tree, other: Tree, comparison: Comparison, found: list[Disagreement]) -> bool:
    """The encoder sets any two verdicts on one subject against each other, and a figure against a word."""
    first = found[0]
    if first.kind == "role":
        return False
    beside = max(_beside(one, other, comparison, [(d.one, d.other) for d in found]))
    if first.kind == "number" and (beside >= 1 or comparison.relations["conflict"] < _SURELY):
        return True
    is_a_whole_statement = max(len(first.one), len(first.other)) > _LONGEST_SLOT and not _shared(one, other)
    return is_a_whole_statement or (beside > _MOST_IN_A_REWORDING and _has_an_unnamed_subject(one, other))


def _has_an_unnamed_subject(*trees: Tree) -> bool:
    """ "It" may be another plan, and "he" the same man at another time, unless all the rest agrees."""
    return any(tree.norm(tree.subject(tree.root)) in _THIRD_PERSON for tree in trees)


def _beyond_figures(
    one: Tree, other: Tree, comparison: Comparison, rivals: Sequence[Rivals]
) -> list[Disagreement]:
    """Figures that agree mislead the encoder, so the rest must still be at odds once they are made equal."""
    if comparison.relations["conflict"] < _SURELY:
        return []
    if any(_trial(*way)[0].contradiction < _SURELY for way in _both_ways(one, other, rivals)):
        return []
    found = disagreements(one, other, [], [], comparison.links, comparison.new, comparison.affinity)
    return found if _add_little(one, other, comparison, found) else []


def _both_ways(one: Tree, other: Tree, rivals: Sequence[Rivals]) -> list[Way]:
    return [(one, other, [(a, b) for _, a, b in rivals]), (other, one, [(b, a) for _, a, b in rivals])]


def _at_odds(one: Tree, other: Tree, comparison: Comparison) -> list[Disagreement]:
    """The encoder calls many unrelated sentences contradictions, and the head many rewordings conflicts."""
    found = list(comparison.disagreements)
    if any(at_odds.kind == "role" for at_odds in found):
        return found
    if _only_names(one) != _only_names(other):
        return []
    if _only_permits(one) and _only_permits(other) and all(at_odds.is_detail for at_odds in found):
        return []
    least, most = sorted(_contradictions(one, other))
    is_suspected = comparison.relations["conflict"] >= _POSSIBLY
    if not is_suspected and comparison.relation != "distinct":
        return []
    if least < (_POSSIBLY if is_suspected else _LIKELY) or (
        most < _SURELY and (not found or least < _LIKELY)
    ):
        return []
    found = found or disagreements(one, other, [], [], comparison.links, comparison.new, comparison.affinity)
    classes = {_classes(one, found[0].one), _classes(other, found[0].other)}
    if found[0].kind == "claim" and classes == {("NOUN",), ("VERB",)}:
        return []  # A thing and an action cannot fill one place.
    # The more words differ, the likelier it is that the sentences make two points.
    shorter, longer = sorted([len(found[0].one), len(found[0].other)])
    needed = _CLEARLY if longer > _FEW_WORDS else _POSSIBLY * (shorter > 1)
    return found if comparison.relations["conflict"] >= needed else []


def _are_opposed_jottings(one: Tree, other: Tree) -> bool:
    """The head takes "Admits the debt" and "Contests the debt", which have no subject, for one claim."""
    shorter, longer = sorted(([word.stem for word in tree.words] for tree in (one, other)), key=len)
    if len(shorter) < _FEW_WORDS or shorter[0] == longer[0] or shorter[1:] != longer[1 : len(shorter)]:
        return False
    if all(tree.words[0].tag != "VBZ" for tree in (one, other)):
        return False
    least, most = sorted(_contradictions(one, other))
    return least >= _LIKELY and most >= _SURELY


def _sets_figures_apart(one: Tree, other: Tree, pair: Sameness, found: Disagreement) -> bool:
    """Two amounts that fill no one slot, such as a price and a count, must prove that they could."""
    ours, theirs = amounts_at(pair.one, found.one), amounts_at(pair.other, found.other)
    if found.kind == "role" or not (ours and theirs):
        return False
    if ours[0][0].unit.dimension != theirs[0][0].unit.dimension or not _shared(one, other):
        return True
    ways = _both_ways(one, other, [("number", ours[0][1], theirs[0][1])])
    return not any(_is_borne_out(*_trial(*way)) for way in ways)


def _only_names(tree: Tree) -> bool:
    """A title such as "A home for your bike" claims nothing that a sentence could deny."""
    has_a_claim = any(
        word.norm in NEGATIVES or tree.is_clause(i) or word.pos == "NUM" for i, word in enumerate(tree.words)
    )
    return tree.words[tree.root].pos in NOUNS and not has_a_claim


def _shared(one: Tree, other: Tree) -> set[str]:
    ours, theirs = ({word.stem for word in tree.words if is_content(word)} for tree in (one, other))
    return ours & theirs


def _classes(tree: Tree, words: range) -> tuple[str, ...]:
    return tuple({tree.words[i].pos for i in words if is_content(tree.words[i])})


def _only_permits(tree: Tree) -> bool:
    """Leave to do one thing does not forbid another."""
    is_limited = any(word.norm in NEGATIVES or word.norm == "only" for word in tree.words)
    return tree.norm(tree.dependent(tree.root, ["aux"])) in ("can", "may") and not is_limited


def _contradictions(one: Tree, other: Tree) -> list[float]:
    """The encoder's own view, each way. The comparison has made both passes already."""
    return [support(a.words, b.words).contradiction for a, b in ((one, other), (other, one))]


def _add_little(one: Tree, other: Tree, comparison: Comparison, found: list[Disagreement]) -> bool:
    least, most = sorted(_beside(one, other, comparison, [(d.one, d.other) for d in found]))
    if comparison.relation == "distinct" or not _shared(one, other):
        return most <= _MOST_IN_A_REWORDING
    if comparison.relation != "conflict":
        return least == 0 and most <= _MOST_BESIDE
    return most <= _MOST_BESIDE or (least == 0 and most <= _MOST_BESIDE_ONE)


def _beside(one: Tree, other: Tree, comparison: Comparison, places: Sequence[Places]) -> list[float]:
    """The content that each sentence adds outside the disputed words."""
    disputed = ({i for words in side for i in words} for side in zip(*places, strict=True))
    return [
        sum(weight(word) for i, word in enumerate(tree.words) if new[i] >= NEW and i not in left_out)
        for tree, new, left_out in zip((one, other), comparison.new, disputed, strict=True)
    ]


def _are_of_one_thing(
    one: Tree, other: Tree, comparison: Comparison, pair: Sameness, rivals: Sequence[Rivals]
) -> bool:
    """Whether the sentences would agree if only they gave the same figures."""
    conflict = comparison.relations["conflict"]
    if can_both_hold(one, other, pair, rivals) or (len(rivals) > 1 and conflict < _POSSIBLY):
        return False
    ways = _both_ways(one, other, rivals)
    beside = max(_beside(one, other, comparison, ways[0][2]))
    # Any two prices fit each other's sentence, and so do the numbers of two sections.
    has_a_clause = any(tree.is_clause(tree.root) for tree in (one, other))
    if not _shared(one, other) and (beside > _MOST_WITHOUT_A_LINK or not has_a_clause):
        return False
    # Sentences that say much else must agree on the clause around the figure, with its subject and time.
    if beside > _MOST_BESIDE and not any(_is_borne_out(*_trial(*way)) for way in ways):
        return False
    allowed = _MOST_IN_A_REWORDING if conflict >= _CLEARLY else 0
    if comparison.relation == "conflict" and conflict >= _LIKELY and beside <= allowed:
        return True
    if comparison.relation == "distinct":
        return len(rivals) == 1 and _only_seem_distinct(ways, conflict, beside)
    trials = [_trial(*way) for way in ways]
    is_contradicted = min(_contradictions(one, other)) >= _CLEARLY
    if any(_is_borne_out(*trial) for trial in trials):
        # Any plan for a day half entails any other, so dates need more.
        is_one_event = is_contradicted or (conflict >= _LIKELY and len(_shared(one, other)) > _FEW_WORDS)
        is_suspected = conflict >= _POSSIBLY and (is_one_event or rivals[0][0] != "date")
        return is_suspected or not any(news for _, news in trials)
    is_plain = conflict >= _SURELY or (conflict >= _POSSIBLY and is_contradicted)
    return is_plain and all(found.contradiction < _HARDLY for found, _ in trials)


def _only_seem_distinct(ways: Sequence[Way], conflict: float, beside: float) -> bool:
    """Two subjects may be one thing under two names, and a note that is no clause has no subject at all."""
    one, other, _ = ways[0]
    subjects = [(tree, i) for tree in (one, other) if (i := tree.subject(tree.root)) is not None]
    are_labels = all(tree.words[swaps[0][0][0] - 1].pos in NOUNS for tree, _, swaps in ways)
    # Any two prices pass the trial, so "the" or a common word must link the sentences too.
    are_linked = _shared(one, other) or any(tree.norm(tree.span(i)[0]) == "the" for tree, i in subjects)
    are_two = len({tree.words[i].stem for tree, i in subjects}) > 1
    is_renamed = are_two and are_linked and not are_labels and beside <= _MOST_IN_A_REWORDING
    if is_renamed and all(_is_borne_out(*_trial(*way)) for way in ways):
        return True
    is_note = conflict >= _POSSIBLY and any(not tree.is_clause(tree.root) for tree in (one, other))
    return any(_is_borne_out(*_trial(*way)) for way in ways if is_note or _points_back(*way[:2]))


def _is_borne_out(found: Support, news: float) -> bool:
    return found.inference >= _CLEARLY and news <= _MOST_IN_A_REWORDING


def _trial(tree: Tree, source: Tree, swaps: Sequence[Places]) -> tuple[Support, float]:
    """How far the source bears out the clause with its own figures in it, and the content that it lacks."""
    words = _with_figures(tree, source, swaps)
    found = support(source.words, words)
    return found, sum(weight(words[i]) for i in unsaid(words, found.new))


def _points_back(tree: Tree, other: Tree) -> bool:
    """ "The chain" is no other thing than a firm that the other sentence names."""
    subject = tree.subject(tree.root)
    if subject is None or [tree.norm(i) for i in tree.phrases[subject]][:-1] != ["the"]:
        return False
    return all(word.stem != tree.words[subject].stem for word in other.words)


def _with_figures(tree: Tree, source: Tree, swaps: Sequence[Places]) -> list[Word]:
    """The bare clause around the tree's figures, with the source's in their places."""
    disputed = {i for ours, _ in swaps for i in ours}
    above = (i for i in tree.ancestors(min(disputed)) if tree.is_clause(i))
    top = next((i for i in above if disputed & set(tree.phrases[i]) >= {s[0][-1] for s in swaps}), tree.root)
    kept = set(tree.phrases[top]) | disputed
    for i in tree.phrases[top]:
        if i != top and tree.deps[i] in _SIDE_PARTS and disputed.isdisjoint(tree.phrases[i]):
            kept -= set(tree.phrases[i])
    # Words of one source would be spaced as neighbours in it.
    theirs = {ours[0]: [replace(source.words[j], source=1) for j in place] for ours, place in swaps}
    return [word for i in sorted(kept) for word in theirs.get(i, [tree.words[i]] * (i not in disputed))]
