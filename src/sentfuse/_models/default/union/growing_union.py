"""A union in the making: the growing tree, and how it stands to the donor."""

from itertools import product

from sentfuse._models.default.alignment import Alignment
from sentfuse._models.default.shortening.optional import is_generic_subject
from sentfuse._models.default.shortening.pruning import articles_fit
from sentfuse._text.content import is_content, weight
from sentfuse._text.cutting import is_set_off
from sentfuse._text.pronouns import antecedent, is_plural, pronoun_kind, pronouns
from sentfuse._text.quantities import is_figure, is_time
from sentfuse._text.roles import argument, governor
from sentfuse._text.scope import Scope, is_condition, is_reporting, scopes
from sentfuse._text.sentence import Word
from sentfuse._text.tree import NOUNS, SUBJECTS, Tree

# Statements that share this weight of words tell of one event.
_MUCH_IN_COMMON = 4
_SMALL_WORD = 0.2
_ECHO = 3


class GrowingUnion:
    """`tree` starts as the base and grows. `said` holds the donor's words that it says by now."""

    def __init__(self, alignment: Alignment, tolerance: float) -> None:
        """`alignment` runs from donor to base. A graft may repeat `tolerance` times as much as it adds."""
        self.donor, self.base = alignment.one, alignment.other
        self.tree = self.base
        self.said = set(range(len(self.donor))) - alignment.unsaid
        self.grafts = 0
        self.alignment = alignment
        self.tolerance = tolerance
        self.base_said = set(range(len(self.base))) - alignment.flipped().unsaid
        self.stand_ins = {
            i: self.base.words[j]
            for i, j in alignment.forward.items()
            if i in self.said or j in self.base_said or _may_corefer(self.donor, i, self.base, j)
        }

    def anchor(self, i: int | None) -> int | None:
        """Where the tree says this word of the donor."""
        if i is None or not 0 <= i < len(self.donor):
            return None
        own = self.tree.position.get(self.donor.words[i])
        return (
            own if own is not None or i not in self.stand_ins else self.tree.position.get(self.stand_ins[i])
        )

    def donor_says(self, k: int) -> bool:
        """Whether the donor says this word of the tree."""
        return self.base.position.get(self.tree.words[k]) in self.base_said

    def news(self, words: list[int]) -> float:
        return sum(max(weight(self.donor.words[i]), _SMALL_WORD) for i in words if i not in self.said)

    def same_actors(self, verb: int, anchor: int) -> bool:
        donor, tree = self.donor, self.tree
        particles = {donor.norm(donor.dependent(verb, ["prt"])), tree.norm(tree.dependent(anchor, ["prt"]))}
        if len(particles) > 1 and donor.words[verb].lemma == tree.words[anchor].lemma:
            return False
        verdicts = []
        for role in ("agent", "patient"):
            theirs, ours = argument(donor, verb, role), argument(tree, anchor, role)
            if theirs is not None and ours is not None and not is_reporting(donor, verb):
                shared = {
                    self.anchor(k) for k in donor.phrases[theirs] if k == theirs or is_content(donor.words[k])
                }
                is_same = not shared.isdisjoint(tree.phrases[ours]) or donor.norm(theirs) == tree.norm(ours)
                is_same = is_same or (theirs in self.said and self.anchor(theirs) is None)
                is_subject = donor.deps[theirs] in SUBJECTS or tree.deps[ours] in SUBJECTS
                verdicts.append(is_same or not (is_subject or self.shares_little()))
        return all(verdicts)

    def shares_little(self) -> bool:
        return sum(weight(self.donor.words[i]) for i in self.stand_ins) < _MUCH_IN_COMMON

    def is_known(self, noun: int) -> bool:
        """Whether the noun, cut short, still points back to its first mention."""
        word = self.donor.words[noun]
        is_definite = self.donor.norm(self.donor.dependent(noun, ["det"])) == "the"
        is_definite = is_definite or self.donor.dependent(noun, ["poss"]) is not None
        return word.pos == "PROPN" or (word.pos == "NOUN" and is_definite)

    def accept(self, grown: Tree | None, words: list[int]) -> bool:
        if grown is None or not articles_fit(grown) or not self.keeps_referents(grown):
            return False
        if _stutters(grown) > _stutters(self.tree) or self._repeats_a_figure(grown, words):
            return False
        self.tree = grown
        self.said.update(words)
        self.grafts += 1
        return True

    def _repeats_a_figure(self, grown: Tree, words: list[int]) -> bool:
        """A figure that stands twice reads as two amounts."""
        again = [self.stand_ins.get(i) for i in words if i in self.said and is_figure(self.donor.words[i])]
        return any(word in grown.position and is_figure(word) for word in again if word)

    def same_referent(self, noun: int, anchor: int, top: int) -> bool:
        """One word may name two things. A name does not, nor does a noun in the same place."""
        donor, tree = self.donor, self.tree
        if donor.deps[top] != "conj" and "PROPN" in (donor.words[noun].pos, tree.words[anchor].pos):
            return True
        if self.are_two_groups(noun, anchor):
            return False
        head = governor(donor, noun)[0]
        if head >= 0 and self.anchor(head) in (governor(tree, anchor)[0], *tree.ancestors(anchor)):
            return True
        if donor.deps[top] == "conj" or is_plural(donor, noun) != is_plural(tree, anchor):
            return False
        if tree.deps[anchor] in ("appos", "attr", "conj"):
            return False
        described = any(
            self.anchor(k) in tree.children[anchor]
            for k in donor.children[noun]
            if is_content(donor.words[k])
        )
        return described or self.is_known(noun) or tree.norm(tree.dependent(anchor, ["det"])) == "the"

    def are_two_groups(self, noun: int, anchor: int) -> bool:
        """ "Homes near the coast" and "homes with a cellar" are not "homes with a cellar near the coast"."""
        in_base = self.base.position.get(self.tree.words[anchor])
        return (
            in_base is not None
            and _is_narrowed_kind(self.base, in_base, self.base_said)
            and _is_narrowed_kind(self.donor, noun, set(self.stand_ins))
        )

    def mixes_groups(self) -> bool:
        """Whether a figure of either statement could come to hold for the other's group."""
        sides = (self.base, self.base_said), (self.donor, self.said)
        if not any(is_figure(w) and i not in said for tree, said in sides for i, w in enumerate(tree.words)):
            return False
        anchors = [(i, anchor) for i in self.stand_ins if (anchor := self.anchor(i)) is not None]
        return any(self.are_two_groups(i, j) or self._is_subgroup(i, j) for i, j in anchors)

    def _is_subgroup(self, noun: int, anchor: int) -> bool:
        """ "Tenants pay" against "new tenants pay"."""
        sides = (self.donor, noun, self.said), (self.base, anchor, self.base_said)
        return all(
            tree.words[i].tag == "NNS" and is_generic_subject(tree, i) for tree, i, _ in sides
        ) and any(
            k not in said and k < i and is_content(tree.words[k])
            for tree, i, said in sides
            for k in tree.children[i]
        )

    def in_base_terms(self, scope: Scope) -> Scope:
        same = {self.donor.words[i].stem: word.stem for i, word in self.stand_ins.items()}
        return scope._replace(embedding=tuple(same.get(stem, stem) for stem in scope.embedding))

    def scope_of(self, top: int, ours: Scope) -> Scope:
        """The scope in which the donor's phrase stands. A condition brings its own along."""
        scope = self.in_base_terms(scopes(self.donor)[self.donor.heads[top]])
        return scope._replace(conditional=ours.conditional) if is_condition(self.donor, top) else scope

    def keeps_referents(self, grown: Tree) -> bool:
        for pronoun in pronouns(grown):
            word = grown.words[pronoun]
            home = self.donor if word in self.donor.position else self.base
            mentions = product(_referent(grown, pronoun), _referent(home, home.position[word]))
            if not any(self._is_same_referent(now, was, home, word) for now, was in mentions):
                return False
        return True

    def _is_same_referent(self, now: Word | None, was: Word | None, home: Tree, pronoun: Word) -> bool:
        if now is was:
            return True
        if now is None:
            return False
        same = [{self.donor.words[i], word} for i, word in self.stand_ins.items()]
        if was is not None:
            return now.stem == was.stem or {now, was} in same
        # A pronoun without a referent of its own takes the one that fills its place in the other statement.
        kind = pronoun_kind(home, home.position[pronoun])
        return any({home.words[i], now} in same for i in pronouns(home) if pronoun_kind(home, i) == kind)

    def identify(self, i: int, anchor: int) -> None:
        self.stand_ins[i] = self.tree.words[anchor]
        self.said.add(i)


def _referent(tree: Tree, pronoun: int) -> list[Word | None]:
    """The noun that a pronoun stands for, and any name or description beside that."""
    noun = antecedent(tree, pronoun)
    return [None] if noun is None else [tree.words[i] for i in [noun, *tree.dependents(noun, ["appos"])]]


def _may_corefer(one: Tree, i: int, other: Tree, j: int) -> bool:
    """A name and a description each say something new, and are still one person."""
    a, b = one.words[i], other.words[j]
    is_argument = "oblique" not in (governor(one, i)[1], governor(other, j)[1])
    return {a.pos, b.pos} == NOUNS and is_argument and not (is_time(a) or is_time(b))


def _is_narrowed_kind(tree: Tree, noun: int, shared: set[int]) -> bool:
    """A bare plural that a phrase after it narrows, in a way that the other statement does not."""
    if tree.words[noun].tag != "NNS" or tree.dependent(noun, ["det", "poss", "nummod"]) is not None:
        return False
    limits = [k for k in tree.dependents(noun, ["prep", "relcl", "acl"]) if not is_set_off(tree, k)]
    if tree.deps[noun] == "pobj" and tree.deps[noun + 1 : noun + 2] == ["prep"]:
        # The parser often hangs such a phrase on the verb.
        limits += [noun + 1] * (not any(is_time(tree.words[k]) for k in tree.phrases[noun + 1]))
    return any(shared.isdisjoint(i for i in tree.phrases[k] if is_content(tree.words[i])) for k in limits)


def _stutters(tree: Tree) -> int:
    """How many words stand twice in a row, or content words twice within a few."""
    words = tree.words
    return sum(
        word.norm == later.norm
        for i, word in enumerate(words)
        for later in words[i + 1 : i + 1 + (_ECHO if is_content(word) else 1)]
    )
