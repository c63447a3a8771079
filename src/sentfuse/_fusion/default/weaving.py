"""Grafting what a donor statement adds onto a base statement, at the words that they share."""

import math

from sentfuse._fusion.default.claims import main_verb, predicate
from sentfuse._fusion.default.noun_grafts import MODIFYING, comment_on, conjoin, graft_on_noun
from sentfuse._fusion.default.optional import Cut, cuts, is_set_off
from sentfuse._fusion.default.pruning import articles_fit
from sentfuse._fusion.default.splicing import after, before, hung, in_commas, lean, mark, spliced
from sentfuse._fusion.default.verb_grafts import graft_on_verb, restates_time
from sentfuse._text.alignment import Alignment, argument, governor
from sentfuse._text.amounts import amounts
from sentfuse._text.disputes import Dispute
from sentfuse._text.equivalence import is_content, is_kind_of, weight
from sentfuse._text.pronouns import antecedent, is_plural, pronoun_kind, pronouns
from sentfuse._text.quantities import is_time
from sentfuse._text.scope import NEGATIVES, Scope, is_attribution, is_reporting, scopes
from sentfuse._text.sentence import Word
from sentfuse._text.statements import is_headline
from sentfuse._text.tree import SUBJECTS, VERBS, Tree

_NOUNS = ("NOUN", "PROPN")
_ARGUMENTS = frozenset(["nsubj", "nsubjpass", "dobj", "pobj"])
_SETTINGS = frozenset(["in", "on", "at", "during", "near", "after"])
_QUALIFIERS = NEGATIVES | {"all", "every", "some", "or"}
# Statements that share this weight of words tell of one event.
_MUCH_IN_COMMON = 4


class Weave:
    """`tree` starts as the base and grows. `said` holds the donor's words that it says by now."""

    def __init__(self, alignment: Alignment, tolerance: float) -> None:
        """`alignment` runs from donor to base. A graft may repeat `tolerance` times as much as it adds."""
        self.donor, self.base = alignment.one, alignment.other
        self.tree = self.base
        self.said = set(alignment.forward) | alignment.echoed
        self.said |= _bounded_amounts(alignment)
        self.grafts = 0
        self.declined = False
        """Whether a graft was left out for repeating too much."""
        self.alignment = alignment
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
        """Whether the tree can stand for the donor. A few shared words in another claim cannot."""
        words = list(range(len(self.donor)))
        total = sum(weight(word) for word in self.donor.words)
        if self.pairs_predicate():
            return self.news(words) <= 0.5 * total
        return self.news(words) <= 0.3 * total and total - self.news(words) >= _MUCH_IN_COMMON

    def pairs_predicate(self) -> bool:
        """Whether the tree says the donor's predicate, and of the same subject and object."""
        donor, key = self.donor, predicate(self.donor)
        anchor = self.anchor(key)
        if anchor is None or donor.words[key].pos not in VERBS or self.tree.words[anchor].pos not in VERBS:
            return anchor is not None
        return self._same_actors(key, anchor)

    def _same_actors(self, verb: int, anchor: int) -> bool:
        donor, tree = self.donor, self.tree
        if donor.norm(donor.dependent(verb, ["prt"])) != tree.norm(tree.dependent(anchor, ["prt"])):
            if donor.words[verb].lemma == tree.words[anchor].lemma:
                return False
        verdicts = []
        for role in ("agent", "patient"):
            theirs, ours = argument(donor, verb, role), argument(tree, anchor, role)
            if theirs is not None and ours is not None and not is_reporting(donor, verb):
                shared = {
                    self.anchor(k) for k in donor.phrases[theirs] if k == theirs or is_content(donor.words[k])
                }
                is_same = not shared.isdisjoint(tree.phrases[ours]) or donor.norm(theirs) == tree.norm(ours)
                is_same = is_same or {donor.norm(theirs), tree.norm(ours)} == {"one", "nobody"}
                is_subject = donor.deps[theirs] in SUBJECTS or tree.deps[ours] in SUBJECTS
                verdicts.append(is_same or not (is_subject or self._shares_little()))
        return all(verdicts)

    def _shares_little(self) -> bool:
        return sum(weight(self.donor.words[i]) for i in self._stand_ins) < _MUCH_IN_COMMON

    def offer_alternative(self, dispute: Dispute) -> bool:
        """Write the donor's version of a disputed detail beside the base's, with "or", the lesser first."""
        donor, base, tree = self.donor, self.base, self.tree
        first, last = (tree.position[base.words[j]] for j in (dispute.other[0], dispute.other[-1]))
        if (
            any(donor.quoted[i] for i in dispute.one)
            or tree.quoted[last]
            or tree.norm(last + 1) in ("'s", "'")
        ):
            return False
        if _speakers(donor, dispute.one[0]) != _speakers(base, dispute.other[0]):
            return False  # Neither source said "or".
        head = next(base.words[j] for j in reversed(dispute.other) if base.heads[j] not in dispute.other)
        top = next(i for i in reversed(dispute.one) if donor.heads[i] not in dispute.one)
        links = [
            donor.link(i)
            if donor.heads[i] in dispute.one
            else (donor.words[i], head, "conj" if i == top else "dep")
            for i in dispute.one
        ]
        grown = tree.links()
        if _value(donor, dispute.one) < _value(base, dispute.other) and tree.norm(first - 1) not in (
            "a",
            "an",
        ):
            grown[first:first] = [*links, mark("or", head)]
        else:
            grown[last + 1 : last + 1] = [mark("or", head), *links]
        self.tree = Tree(grown)
        self.said.update(dispute.one)
        self._base_said.difference_update(dispute.other)
        return True

    def graft_all(self) -> None:
        self._graft_at(self.donor.top_down)
        self._attribute()

    def graft_names(self, subject: int | None = None) -> None:
        """Graft only onto names and a subject, which a second clause can refer to or leave out."""
        donor = self.donor
        inside = set() if subject is None else set(donor.phrases[subject])
        self._graft_at([i for i in donor.top_down if i in inside or donor.words[i].entity == "PERSON"])

    def _graft_at(self, heads: list[int]) -> None:
        donor = self.donor
        for i in heads:
            if donor.words[i] in self.tree.position or self.anchor(i) is None or is_headline(donor):
                continue
            if self._take_whole_phrase(i):
                continue
            if donor.words[i].pos in (*_NOUNS, "NUM") and self._take_fuller_wording(i):
                continue
            # Nearer modifiers first, so that each later one lands outside them.
            for child in sorted(donor.children[i], key=lambda k: (k > i, abs(k - i))):
                if (anchor := self.anchor(i)) is not None and self._is_new(child):
                    self._graft(child, anchor)

    def redundant(self) -> set[int]:
        """The donor's phrases that the tree already says, and says of the same thing."""
        donor, found = self.donor, set()
        for i, phrase in enumerate(donor.phrases):
            content = [k for k in phrase if is_content(donor.words[k])]
            if i == donor.root or not content or not self.said.issuperset(content):
                continue
            if donor.words[i] in self.tree.position or self._is_said_clause(i, content):
                found.add(i)
            elif self._is_known(donor.heads[i]) and (noun := self.anchor(donor.heads[i])) is not None:
                if {self.anchor(k) for k in content} <= set(self.tree.phrases[noun]):
                    found.add(i)
        return found

    def _is_said_clause(self, top: int, content: list[int]) -> bool:
        is_clause = self.donor.words[top].pos in VERBS or self.donor.dependent(top, ["pcomp"]) is not None
        paired = [k for k in content if k in self._stand_ins]
        is_restrictive = self.donor.deps[top] in ("relcl", "acl") and not is_set_off(self.donor, top)
        if is_restrictive or (self.donor.deps[top] == "conj" and not is_clause):
            return False
        return len(paired) >= (2 if is_clause else 4) and cuts(self.donor)[top] == Cut.SAFE

    def _is_known(self, noun: int) -> bool:
        """Whether the noun, cut short, still points back to its first mention."""
        word = self.donor.words[noun]
        is_definite = self.donor.norm(self.donor.dependent(noun, ["det"])) == "the"
        return word.pos == "PROPN" or (word.pos == "NOUN" and is_definite)

    def _take_whole_phrase(self, i: int) -> bool:
        """Swap a phrase for the donor's if that says all of it and more: safer than any graft."""
        donor, tree, anchor = self.donor, self.tree, self.anchor(i)
        if anchor is None or anchor == tree.root or not self.news([k for k in donor.phrases[i] if k > i]):
            return False
        ours, theirs = tree.words[anchor], donor.words[i]
        if ours.pos in _NOUNS and theirs.pos in _NOUNS:
            fits = {tree.deps[anchor], donor.deps[i]} <= _ARGUMENTS and is_plural(tree, anchor) == is_plural(
                donor, i
            )
            fits = fits and self._is_swappable(i, anchor) and not is_time(ours)
        else:
            fits = (
                tree.deps[anchor] == donor.deps[i] in ("ccomp", "xcomp", "advcl") and ours.tag == theirs.tag
            )
            fits = fits and self.anchor(donor.heads[i]) == tree.heads[anchor] and self._opens_alike(i, anchor)
        if (
            not fits
            or not (donor.is_contiguous(i) and tree.is_contiguous(anchor))
            or _is_inside_quotation(donor, i)
        ):
            return False
        if not scopes(tree)[anchor].admits(self._in_base_terms(scopes(donor)[i])):
            return False
        is_followed = (
            tree.span(anchor)[1] + 1 < len(tree) and not tree.words[tree.span(anchor)[1] + 1].is_punct
        )
        ends_openly = any(donor.words[k].pos in VERBS for k in donor.phrases[i] if k > i)
        if is_followed and ends_openly and tree.deps[anchor] not in SUBJECTS:
            return False
        whole, their_whole = tree.phrases[anchor], donor.phrases[i]
        return self._is_within(whole, their_whole) and self._swap(i, anchor, their_whole, whole)

    def _opens_alike(self, i: int, anchor: int) -> bool:
        openers = [t.norm(t.dependent(k, ["mark"])) for t, k in ((self.donor, i), (self.tree, anchor))]
        return openers[0] == openers[1] and self.donor.is_clause(i) == self.tree.is_clause(anchor)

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
        donor, tree, head = self.donor, self.tree, self.donor.heads[top]
        kept = lean(donor, top, self.redundant())
        repeats = sum(weight(donor.words[i]) for i in kept if i in self.said)
        if repeats > self._tolerance * self.news(kept):
            self.declined = True
            return
        if not self._keeps_scope(top, anchor) or not self._is_trusted(top):
            return
        if restates_time(tree, anchor, donor, top):
            self.said.update(kept)
            return
        theirs, ours = donor.words[head].pos, tree.words[anchor].pos
        is_setting = donor.deps[top] == "prep" and donor.norm(top) in _SETTINGS
        grown = None
        if ours in VERBS and theirs in VERBS and donor.deps[top] in ("dobj", "acomp"):
            grown = self._second_object(top, anchor, kept)
        elif ours in VERBS and (self._same_actors(head, anchor) if theirs in VERBS else is_setting):
            grown = graft_on_verb(tree, anchor, donor, top, kept)
        elif ours in _NOUNS and (theirs in _NOUNS or is_setting) and self._same_referent(head, anchor, top):
            grown = graft_on_noun(tree, anchor, donor, top, kept)
        elif ours == theirs == "ADJ" and donor.deps[top] == "conj" and tree.deps[anchor] == "acomp":
            grown = conjoin(tree, anchor, hung(donor, kept, top, tree.words[anchor], "conj"))
        self.accept(grown, kept)

    def _is_trusted(self, top: int) -> bool:
        """The parse of a fragment is too unsure to take a clause from."""
        donor = self.donor
        return donor.is_clause(donor.root) or donor.deps[top] in ("prep", "agent", "amod")

    def _same_referent(self, noun: int, anchor: int, top: int) -> bool:
        """One word may name two things. A name does not, nor does a noun in the same place."""
        donor, tree = self.donor, self.tree
        if donor.deps[top] != "conj" and "PROPN" in (donor.words[noun].pos, tree.words[anchor].pos):
            return True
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
        return described or self._is_known(noun) or tree.norm(tree.dependent(anchor, ["det"])) == "the"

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
        subjects = [argument(donor, donor.heads[top], "agent"), argument(tree, verb, "agent")]
        if self.anchor(subjects[0]) != subjects[1] or not self._shares_little():
            return None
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
        is_alike = (i, self.base.position.get(ours)) in self.alignment.alike
        if not is_alike and {ours.pos, theirs.pos} == {"NOUN", "PROPN"}:
            return self._name_and_describe(i, anchor)
        if ours.pos == "PRON":
            is_loose = antecedent(tree, anchor) is None
            return is_loose and self._swap(i, anchor, lean(donor, i, self.redundant()), tree.phrases[anchor])
        # The words up to the noun are one unit: "the Leeds plant", "President Ortega".
        front, their_front = (
            [k for k in tree.phrases[anchor] if k <= anchor],
            [k for k in donor.phrases[i] if k <= i],
        )
        if (
            (self.news(their_front) or is_kind_of(theirs, ours))
            and self._is_within(front, their_front)
            and self._is_swappable(i, anchor)
        ):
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
        is_same = articles[0] == articles[1] and self._same_referent(i, anchor, i)
        return is_same or is_same_place or donor.words[i].pos == "PROPN"

    def _is_within(self, ours: list[int], theirs: list[int]) -> bool:
        """Whether the donor's words say all that these do, and nothing that the tree says elsewhere."""
        anchors = {self.anchor(i) for i in theirs if i in self.said and is_content(self.donor.words[i])}
        needed = {k for k in ours if is_content(self.tree.words[k]) or self.tree.norm(k) in _QUALIFIERS}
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
        side, name = (donor, i) if donor.words[i].pos == "PROPN" else (tree, anchor)
        if side.dependent(name, ["compound"]) is None and side.dependent(name, ["det"]) is not None:
            return False  # "The Government" is a description too.
        kept = lean(donor, i, self.redundant())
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
        if (claim, self.base.root) not in self.alignment.alike or not self._same_actors(claim, tree.root):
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


def _bounded_amounts(alignment: Alignment) -> set[int]:
    """The words of each "at least 30" that the base makes exact."""
    exact = [b for b in amounts(alignment.other) if b.low == b.high]
    return {
        i
        for a in amounts(alignment.one)
        if a.low != a.high and a.counted in alignment.forward
        if any(b.counted == alignment.forward[a.counted] and a.agrees_with(b) for b in exact)
        for i in range(a.first, a.last + 1)
    }


def _speakers(tree: Tree, i: int) -> set[str]:
    """Who is given as the source of this word."""
    found = set()
    for above in tree.ancestors(i):
        sources = [k for k in tree.children[above] if is_attribution(tree, k)]
        if tree.dependent(above, ["ccomp"]) in (i, *tree.ancestors(i)):
            sources += tree.dependents(above, SUBJECTS)
        nouns = (tree.words[k] for source in sources for k in tree.phrases[source])
        found.update(word.stem for word in nouns if word.pos in _NOUNS)
    return found


def _value(tree: Tree, side: range) -> float:
    return next((a.low for a in amounts(tree) if a.top in side), math.nan)


def _is_inside_quotation(tree: Tree, top: int) -> bool:
    first, last = tree.span(top)
    return any(
        opener < last and first < closer and (opener < first - 1 or closer > last + 2)
        for opener, closer in tree.pairs
        if tree.norm(opener) not in ("(", "[") and (opener < first or closer > last)
    )
