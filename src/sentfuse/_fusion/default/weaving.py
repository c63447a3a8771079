"""Grafting what a donor statement adds onto a base statement, at the words that they share."""

from sentfuse._fusion.default.claims import main_verb, predicate
from sentfuse._fusion.default.noun_grafts import MODIFYING, comment_on, conjoin, graft_on_noun
from sentfuse._fusion.default.optional import is_set_off
from sentfuse._fusion.default.pruning import articles_fit
from sentfuse._fusion.default.splicing import after, before, hung, in_commas, lean, mark, spliced
from sentfuse._fusion.default.verb_grafts import graft_on_verb
from sentfuse._text.alignment import Alignment, governor
from sentfuse._text.disputes import Dispute
from sentfuse._text.equivalence import is_content, weight
from sentfuse._text.pronouns import antecedent, is_plural, pronoun_kind, pronouns
from sentfuse._text.quantities import is_time
from sentfuse._text.scope import Scope, is_reporting, scopes
from sentfuse._text.sentence import Word
from sentfuse._text.tree import SUBJECTS, VERBS, Tree

_NOUNS = ("NOUN", "PROPN")


class Weave:
    """`tree` starts as the base and grows. `said` holds the donor's words that it says by now."""

    def __init__(self, alignment: Alignment, tolerance: float) -> None:
        """`alignment` runs from donor to base. A graft may repeat `tolerance` times as much as it adds."""
        self.donor, self.base = alignment.one, alignment.other
        self.tree = self.base
        self.said = set(alignment.forward) | alignment.echoed
        self.grafts = 0
        self.declined = False
        """Whether a graft was left out for repeating too much."""
        self._alignment = alignment
        self._tolerance = tolerance
        self._stand_ins = {i: self.base.words[j] for i, j in alignment.forward.items()}
        self._base_said = set(alignment.backward) | {j for _, j in alignment.alike}

    def anchor(self, i: int | None) -> int | None:
        """Where the tree says this word of the donor."""
        if i is None:
            return None
        own = self.tree.position.get(self.donor.words[i])
        return (
            own if own is not None or i not in self._stand_ins else self.tree.position.get(self._stand_ins[i])
        )

    def news(self, words: list[int]) -> float:
        return sum(weight(self.donor.words[i]) for i in words if i not in self.said)

    def says_main_claim(self) -> bool:
        """Whether the tree can stand for the donor. A few shared words in an unrelated claim cannot."""
        words = list(range(len(self.donor)))
        total = sum(weight(word) for word in self.donor.words)
        return self.news(words) <= (0.5 if predicate(self.donor) in self.said else 0.3) * total

    def offer_alternative(self, dispute: Dispute) -> bool:
        """Write the donor's version of a disputed detail after the base's, with "or"."""
        donor = self.donor
        ours = [self.tree.position.get(self.base.words[j]) for j in dispute.other]
        if ours[-1] is None or any(donor.quoted[i] for i in dispute.one):
            return False
        head = next(
            self.base.words[j] for j in reversed(dispute.other) if self.base.heads[j] not in dispute.other
        )
        top = next(i for i in reversed(dispute.one) if donor.heads[i] not in dispute.one)
        links = [
            donor.link(i)
            if donor.heads[i] in dispute.one
            else (donor.words[i], head, "conj" if i == top else "dep")
            for i in dispute.one
        ]
        at = ours[-1] + 1
        if self.tree.quoted[ours[-1]] or self.tree.norm(at) in ("'s", "'"):
            return False
        grown = self.tree.links()
        grown[at:at] = [mark("or", head), *links]
        self.tree = Tree(grown)
        self.said.update(dispute.one)
        self._base_said.difference_update(dispute.other)
        return True

    def graft_all(self) -> None:
        donor = self.donor
        for i in donor.top_down:
            if donor.words[i] in self.tree.position or self.anchor(i) is None:
                continue
            if donor.words[i].pos in (*_NOUNS, "NUM") and self._take_fuller_wording(i):
                continue
            # Nearer modifiers first, so that each later one lands outside them.
            for child in sorted(donor.children[i], key=lambda k: (k > i, abs(k - i))):
                if (anchor := self.anchor(i)) is not None and self._is_new(child):
                    self._graft(child, anchor)
        self._attribute()

    def accept(self, grown: Tree | None, words: list[int]) -> bool:
        if grown is None or not articles_fit(grown) or not self.keeps_referents(grown):
            return False
        self.tree = grown
        self.said.update(words)
        self.grafts += 1
        return True

    def _is_new(self, top: int) -> bool:
        donor = self.donor
        if donor.words[top] in self.tree.position or not self.news(donor.phrases[top]):
            return False
        core = donor.dependent(top, ["pobj", "pcomp"]) if donor.deps[top] in ("prep", "agent") else top
        if core is not None and core in self._stand_ins and not self._is_mere_mention(core):
            return False
        return donor.is_contiguous(top) and not _is_inside_quotation(donor, top)

    def _is_mere_mention(self, i: int) -> bool:
        """Whether the base has the word only to describe another, where it can take no grafts."""
        anchor = self.anchor(i)
        is_head = self.donor.deps[i] not in MODIFYING
        return anchor is not None and is_head and self.tree.deps[anchor] in MODIFYING - {"poss"}

    def _graft(self, top: int, anchor: int) -> None:
        donor, tree = self.donor, self.tree
        kept = lean(donor, top, self.said)
        repeats = sum(weight(donor.words[i]) for i in kept if i in self.said)
        if repeats > self._tolerance * self.news(kept):
            self.declined = True
            return
        if not self._keeps_scope(top, anchor):
            return
        theirs, ours = donor.words[donor.heads[top]].pos, tree.words[anchor].pos
        grown = None
        if ours in VERBS and (theirs in VERBS or donor.deps[top] == "prep" and donor.norm(top) != "of"):
            grown = graft_on_verb(tree, anchor, donor, top, kept) or self._second_object(top, anchor, kept)
        elif ours in _NOUNS and (theirs in _NOUNS or donor.deps[top] == "prep"):
            grown = graft_on_noun(tree, anchor, donor, top, kept)
        elif ours == theirs == "ADJ" and donor.deps[top] == "conj" and tree.deps[anchor] == "acomp":
            grown = conjoin(tree, anchor, hung(donor, kept, top, tree.words[anchor], "conj"))
        self.accept(grown, kept)

    def _second_object(self, top: int, verb: int, kept: list[int]) -> Tree | None:
        """ "Sells boats" and "sells cars" give "sells boats and cars"."""
        donor, tree = self.donor, self.tree
        dep = donor.deps[top]
        own = tree.dependent(verb, [dep]) if dep in ("dobj", "acomp") else None
        if own is None or tree.words[verb].lemma != donor.words[donor.heads[top]].lemma:
            return None
        own_in_base = self.base.position.get(tree.words[own])
        if scopes(tree)[verb].negated or own_in_base is None or own_in_base in self._base_said:
            return None
        is_whole = len(kept) == len(donor.phrases[top]) and not self.said.intersection(
            i for i in kept if is_content(donor.words[i])
        )
        if not is_whole or "PRON" in (tree.words[own].pos, donor.words[top].pos):
            return None
        # What follows the object would come to describe both.
        if (
            tree.span(own)[1] < tree.span(verb)[1]
            and not set(range(self.base.span(own_in_base)[1] + 1, len(self.base))) <= self._base_said
        ):
            return None
        return conjoin(tree, own, hung(donor, kept, top, tree.words[own], "conj"))

    def _keeps_scope(self, top: int, anchor: int) -> bool:
        donor = self.donor
        head = donor.heads[top]
        theirs, ours = scopes(donor)[head], scopes(self.tree)[anchor]
        if donor.words[head].pos in _NOUNS:
            is_name = donor.words[head].pos == "PROPN" and donor.deps[top] in MODIFYING
            if is_name or (is_set_off(donor, top) and donor.deps[top] in ("appos", "relcl")):
                return True
        return ours.admits(self._in_base_terms(theirs))

    def _in_base_terms(self, scope: Scope) -> Scope:
        same = {self.donor.words[i].stem: word.stem for i, word in self._stand_ins.items()}
        return scope._replace(embedding=tuple(same.get(stem, stem) for stem in scope.embedding))

    def _take_fuller_wording(self, i: int) -> bool:
        """Swap a noun phrase for the donor's if that says all of it and more. True if all of it was taken."""
        donor, tree, anchor = self.donor, self.tree, self.anchor(i)
        if anchor is None or _is_inside_quotation(donor, i) or not donor.is_contiguous(i):
            return False
        ours, theirs = tree.words[anchor], donor.words[i]
        if ours.pos not in (*_NOUNS, "PRON", "NUM") or not tree.is_contiguous(anchor) or anchor == tree.root:
            return False
        if donor.deps[i] in MODIFYING - {"poss"} or tree.deps[anchor] in MODIFYING - {"poss"}:
            return False
        if (donor.deps[i] == "poss") != (tree.deps[anchor] == "poss"):
            return False
        if is_time(ours) and (tree.deps[anchor] == "pobj") != (donor.deps[i] == "pobj"):
            return False
        if ours.tag != theirs.tag and is_plural(tree, anchor) != is_plural(donor, i):
            return False
        is_alike = (i, self.base.position.get(ours)) in self._alignment.alike
        if not is_alike and {ours.pos, theirs.pos} == {"NOUN", "PROPN"}:
            return self._name_and_describe(i, anchor)
        if ours.pos == "PRON":
            is_loose = antecedent(tree, anchor) is None
            return is_loose and self._swap(
                i, anchor, lean(donor, i, self._said_elsewhere(anchor)), tree.phrases[anchor]
            )
        # The words up to the noun are one unit: "the Leeds plant", "President Ortega".
        front, their_front = (
            [k for k in tree.phrases[anchor] if k <= anchor],
            [k for k in donor.phrases[i] if k <= i],
        )
        if self.news(their_front) and self._is_within(front, their_front) and self._is_swappable(i, anchor):
            self._swap(i, anchor, their_front, front)
            for child in donor.children[i]:
                if child > i and (grown := self.anchor(i)) is not None and self._is_new(child):
                    self._graft(child, grown)
            return True
        return False

    def _is_swappable(self, i: int, anchor: int) -> bool:
        donor, tree = self.donor, self.tree
        if donor.words[i].pos != "PROPN" and not scopes(tree)[anchor].admits(
            self._in_base_terms(scopes(donor)[i])
        ):
            return False
        if donor.words[i].lemma != tree.words[anchor].lemma and tree.span(anchor)[1] > anchor:
            return False
        articles = [t.norm(t.dependent(k, ["det"])) for t, k in ((donor, i), (tree, anchor))]
        is_same_place = (
            governor(donor, i)[1] == governor(tree, anchor)[1]
            and self.anchor(governor(donor, i)[0]) is not None
        )
        return articles[0] == articles[1] or is_same_place or donor.words[i].pos == "PROPN"

    def _said_elsewhere(self, anchor: int) -> set[int]:
        inside = set(self.tree.phrases[anchor])
        return {i for i in self.said if self.anchor(i) not in inside}

    def _is_within(self, ours: list[int], theirs: list[int]) -> bool:
        """Whether the donor's words say all that these do, and nothing that the tree says elsewhere."""
        anchors = {self.anchor(i) for i in theirs if is_content(self.donor.words[i])} - {None}
        needed = {
            k for k in ours if is_content(self.tree.words[k]) or self.tree.norm(k) in ("no", "all", "every")
        }
        return needed <= anchors <= set(ours)

    def _swap(self, i: int, anchor: int, theirs: list[int], ours: list[int]) -> bool:
        tree = self.tree
        _, head, dep = tree.link(anchor)
        links = hung(self.donor, theirs, i, head, dep)
        grown = spliced(tree, before(tree, ours[0]), after(tree, ours[-1]), links, self.donor.words[i])
        return self.accept(grown, theirs)

    def _name_and_describe(self, i: int, anchor: int) -> bool:
        """ "The minister" and "Ortega" give "Ortega, the minister,"."""
        donor, tree = self.donor, self.tree
        if donor.deps[i] == "poss" or donor.dependent(i, ["conj"]) is not None:
            return False
        kept = lean(donor, i, self.said - {i})
        others = [k for k in kept if k != i and k in self.said and is_content(donor.words[k])]
        if others or donor.words[i].stem in {word.stem for word in tree.words}:
            return False
        return self.accept(comment_on(tree, anchor, hung(donor, kept, i, tree.words[anchor], "appos")), kept)

    def _attribute(self) -> None:
        """Name the donor's source after a base that makes the same claim without one."""
        donor, tree = self.donor, self.tree
        claim = main_verb(donor)
        if claim == donor.root or donor.root in self.said or self.anchor(claim) != tree.root:
            return
        speaker = donor.dependent(donor.root, SUBJECTS)
        kept = [k for k in donor.phrases[donor.root] if k not in set(donor.phrases[claim])]
        if speaker is None or not is_reporting(donor, donor.root) or scopes(tree)[tree.root].reported:
            return
        if donor.heads[claim] != donor.root or donor.dependent(donor.root, ["conj"]) is not None:
            return
        if kept[-1] - kept[0] >= len(kept) + 4 or speaker in self.said or donor.words[speaker].pos == "PRON":
            return
        head = tree.words[tree.root]
        links = in_commas(hung(donor, kept, donor.root, head, "parataxis"), head)
        if self.accept(spliced(tree, len(tree), len(tree), links), kept):
            self.graft_all()

    def keeps_referents(self, grown: Tree) -> bool:
        for pronoun in pronouns(grown):
            word, noun = grown.words[pronoun], antecedent(grown, pronoun)
            now = None if noun is None else grown.words[noun]
            home = self.donor if word in self.donor.position else self.base
            was = antecedent(home, home.position[word])
            if not self._is_same_referent(now, None if was is None else home.words[was], home, word):
                return False
        return True

    def _is_same_referent(self, now: Word | None, was: Word | None, home: Tree, pronoun: Word) -> bool:
        if now is was:
            return True
        if now is None:
            return False
        same = [{self.donor.words[i], word} for i, word in self._stand_ins.items()]
        if was is not None:
            return now.stem == was.stem or {now, was} in same
        # A pronoun without a referent of its own takes the one that fills its place in the other statement.
        kind = pronoun_kind(home, home.position[pronoun])
        return any({home.words[i], now} in same for i in pronouns(home) if pronoun_kind(home, i) == kind)

    def identify(self, i: int, anchor: int) -> None:
        self._stand_ins[i] = self.tree.words[anchor]
        self.said.add(i)


def _is_inside_quotation(tree: Tree, top: int) -> bool:
    first, last = tree.span(top)
    return any(
        opener < last and first < closer and (opener < first - 1 or closer > last + 2)
        for opener, closer in tree.pairs
        if tree.norm(opener) not in ("(", "[") and (opener < first or closer > last)
    )
