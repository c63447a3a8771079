"""Where two aligned statements disagree."""

from collections.abc import Iterator
from dataclasses import dataclass

from sentfuse._text.alignment import Alignment, argument, complement, governor
from sentfuse._text.amounts import Amount, amounts, dates
from sentfuse._text.equivalence import are_opposed, is_content, weight
from sentfuse._text.quantities import is_time
from sentfuse._text.scope import NEGATIVES, Scope, scopes
from sentfuse._text.tree import VERBS, Tree

_DENYING = frozenset(["deni", "fail", "refus", "declin", "disput", "reject"])
_MUTUAL = frozenset("meet marry wed divorce merge play face fight join tie date border be equal".split())
_ANY_PEOPLE = frozenset(["people", "person", "other"])
_PLACES = frozenset(["GPE", "LOC"])
# Two names compete only where the statements are otherwise this much alike.
_NAME_OVERLAP = 0.7


@dataclass(frozen=True, slots=True)
class Dispute:
    """The words at odds in each statement. A dispute over a detail leaves the claim itself standing."""

    kind: str
    one: range
    other: range
    is_detail: bool


def disputes(alignment: Alignment) -> list[Dispute]:
    if not alignment.forward:
        return []
    found: list[Dispute] = []
    for finder in (_negations, _roles, _opposites, _numbers, _dates, _names):
        for dispute in finder(alignment):
            if not any(set(dispute.one) & set(earlier.one) for earlier in found):
                found.append(dispute)
    return found


def _just(i: int) -> range:
    return range(i, i + 1)


def _whole(tree: Tree, i: int) -> range:
    first, last = tree.span(i)
    return range(first, last + 1)


def _verb_pairs(alignment: Alignment) -> list[tuple[int, int]]:
    one, other = alignment.one, alignment.other
    pairs = sorted(alignment.forward.items())
    return [(i, j) for i, j in pairs if one.words[i].pos in VERBS and other.words[j].pos in VERBS]


def _agreement(alignment: Alignment, i: int, j: int) -> list[bool]:
    """For each role that both verbs fill with more than a pronoun, whether they fill it alike."""
    one, other = alignment.one, alignment.other
    verdicts = []
    for role in ("agent", "patient", "predicate"):
        a, b = complement(one, i, role), complement(other, j, role)
        if a is None or b is None:
            continue
        if (a, b) in alignment.alike or alignment.forward.get(a) in other.phrases[b]:
            verdicts.append(not alignment.tells_apart(a, b))
        elif "PRON" not in (one.words[a].pos, other.words[b].pos):
            verdicts.append(False)
    return verdicts


def _same_event(alignment: Alignment, i: int, j: int) -> bool:
    verdicts = _agreement(alignment, i, j)
    return bool(verdicts) and all(verdicts)


def _differ_in_setting(alignment: Alignment, i: int, j: int) -> bool:
    """Whether each verb has a time of its own that the other statement lacks."""

    def own_times(tree: Tree, verb: int, paired: dict[int, int]) -> bool:
        return any(is_time(tree.words[k]) and k not in paired for k in tree.phrases[verb])

    one, other = alignment.one, alignment.other
    return own_times(one, i, alignment.forward) and own_times(other, j, alignment.backward)


def _is_denied(scope: Scope) -> bool:
    return scope.negated != (bool(scope.embedding) and scope.embedding[-1] in _DENYING)


def _negations(alignment: Alignment) -> Iterator[Dispute]:
    one, other = alignment.one, alignment.other
    ours, theirs = scopes(one), scopes(other)
    for i, j in _verb_pairs(alignment):
        if _is_denied(ours[i]) == _is_denied(theirs[j]) or ours[i].conditional != theirs[j].conditional:
            continue
        denied = ours[i] if _is_denied(ours[i]) else theirs[j]
        # "Did not say that it rained" does not deny the rain.
        if denied.negated and denied.embedding and ours[i].embedding != theirs[j].embedding:
            continue
        if _same_event(alignment, i, j) and not _differ_in_setting(alignment, i, j):
            yield Dispute("negation", _with_negator(one, i), _with_negator(other, j), is_detail=False)


def _with_negator(tree: Tree, verb: int) -> range:
    marks = [i for i in tree.children[verb] if tree.norm(i) in NEGATIVES | {"almost", "nearly"}]
    if verb != tree.root and tree.words[tree.heads[verb]].stem in _DENYING:
        marks.append(tree.heads[verb])
    first = min([verb, *marks])
    return range(first - tree.words[first].binds_left, max([verb, *marks]) + 1)


def _roles(alignment: Alignment) -> Iterator[Dispute]:
    one, other = alignment.one, alignment.other
    for i, j in _verb_pairs(alignment):
        if one.words[i].lemma in _MUTUAL:
            continue
        for first, second in (("agent", "patient"), ("from", "to")):
            a, b = _filler(one, i, first), _filler(one, i, second)
            c, d = _filler(other, j, first), _filler(other, j, second)
            if a is None or b is None or c is None or d is None:
                continue
            if {(a, d), (b, c)} <= alignment.alike.keys() and (a, c) not in alignment.alike:
                yield Dispute("role", _covering(one, [a, b, i]), _covering(other, [c, d, j]), is_detail=False)


def _filler(tree: Tree, verb: int, role: str) -> int | None:
    if role in ("agent", "patient"):
        return argument(tree, verb, role)
    objects = (i for i in tree.phrases[verb] if tree.deps[i] == "pobj")
    return next((i for i in objects if tree.norm(tree.heads[i]) == role), None)


def _covering(tree: Tree, heads: list[int]) -> range:
    names = [k for i in heads for k in [i, *tree.dependents(i, ["compound"])]]
    return range(min(names), max(names) + 1)


def _opposites(alignment: Alignment) -> Iterator[Dispute]:
    one, other = alignment.one, alignment.other
    theirs = [j for j, word in enumerate(other.words) if is_content(word) and j not in alignment.backward]
    for i, word in enumerate(one.words):
        if not is_content(word) or i in alignment.echoed:
            continue
        for j in theirs:
            if word.pos != other.words[j].pos or not are_opposed(word, other.words[j]):
                continue
            is_claim = word.pos == "VERB" or one.deps[i] in ("acomp", "attr", "oprd")
            if word.pos == "VERB":
                matches = _same_event(alignment, i, j) and not _differ_in_setting(alignment, i, j)
            else:
                matches = _same_place(alignment, i, j) and _same_owner(alignment, i, j)
            if matches and scopes(one)[i].negated == scopes(other)[j].negated:
                if one.dependent(i, ["nummod"]) is not None and other.dependent(j, ["nummod"]) is not None:
                    yield Dispute("number", _counted(one, i), _counted(other, j), is_detail=True)
                elif not (is_time(word) and word.pos == "NOUN" and one.deps[i] == "npadvmod"):
                    yield Dispute("opposite", _just(i), _just(j), is_detail=not is_claim)


def _counted(tree: Tree, unit: int) -> range:
    return range(min(unit, *(tree.span(i)[0] for i in tree.dependents(unit, ["nummod"]))), unit + 1)


def _preposition(tree: Tree, i: int) -> str:
    norm = tree.norm(tree.heads[i]) if tree.deps[i] == "pobj" and tree.deps[tree.heads[i]] == "prep" else ""
    return "in" if norm in ("on", "at") else norm


def _same_place(alignment: Alignment, i: int, j: int) -> bool:
    one, other = alignment.one, alignment.other
    (head, role), (their_head, their_role) = governor(one, i), governor(other, j)
    if role != their_role or _preposition(one, i) != _preposition(other, j):
        return False
    if head < 0 or alignment.forward.get(head) == their_head:
        return True
    # The parser often hangs a verb's phrase on the noun before it.
    return role == "oblique" and alignment.forward.get(one.verb_above(i)) == other.verb_above(j)


def _same_owner(alignment: Alignment, i: int, j: int) -> bool:
    """Whether the clauses around two details tell of the same thing."""
    verb, their_verb = alignment.one.verb_above(i), alignment.other.verb_above(j)
    tolerated = int(
        any(i in alignment.one.phrases[k] for k in _core(alignment.one, verb) if k not in alignment.forward)
    )
    verdicts = _agreement(alignment, verb, their_verb)
    return alignment.forward.get(verb) == their_verb and verdicts.count(False) <= tolerated


def _core(tree: Tree, verb: int) -> list[int]:
    found = [complement(tree, verb, role) for role in ("agent", "patient", "predicate")]
    return [i for i in found if i is not None]


def _numbers(alignment: Alignment) -> Iterator[Dispute]:
    ours, theirs = amounts(alignment.one), amounts(alignment.other)
    rivals = [(a, b) for a in ours for b in theirs if _measure_the_same(alignment, a, b)]
    settled = [(a, b) for a, b in rivals if a.shape == b.shape and a.agrees_with(b)]
    for a, b in rivals:
        if not any(a is c or b is d for c, d in settled):
            yield Dispute("number", range(a.first, a.last + 1), range(b.first, b.last + 1), is_detail=True)


def _measure_the_same(alignment: Alignment, a: Amount, b: Amount) -> bool:
    one, other = alignment.one, alignment.other
    is_other_currency = {a.shape, b.shape} <= set("$£€¥₹") and a.agrees_with(b)
    if a.shape != b.shape and not is_other_currency:
        return False
    i, j = (a.top if a.counted is None else a.counted), (b.top if b.counted is None else b.counted)
    if a.counted is not None and b.counted is not None:
        is_same_noun = (i, j) in alignment.alike or alignment.forward.get(i) == j
        if alignment.forward.get(i) == j and a.shape.endswith("old"):
            return True
        is_vague = bool({one.words[i].lemma, other.words[j].lemma} & _ANY_PEOPLE)
        if not is_same_noun and not is_vague:
            return False
        if is_same_noun and alignment.forward.get(governor(one, i)[0]) == governor(other, j)[0]:
            return _same_owner(alignment, i, j)
    return _same_place(alignment, i, j) and _same_owner(alignment, i, j)


def _dates(alignment: Alignment) -> Iterator[Dispute]:
    ours, theirs = dates(alignment.one), dates(alignment.other)
    for a in ours:
        for b in theirs:
            differing = [part for part in a.parts if b.parts.get(part, a.parts[part]) != a.parts[part]]
            if not differing or a.preposition != b.preposition or alignment.forward.get(a.event) != b.event:
                continue
            part = differing[0]
            is_echoed = any(date.parts.get(part) == a.parts[part] for date in theirs) or any(
                date.parts.get(part) == b.parts[part] for date in ours
            )
            if not is_echoed and all(_agreement(alignment, a.event, b.event)):
                yield Dispute("date", range(a.first, a.last + 1), range(b.first, b.last + 1), is_detail=True)


def _names(alignment: Alignment) -> Iterator[Dispute]:
    one, other = alignment.one, alignment.other
    their_names = list(_own_names(alignment.flipped()))
    for i, ours in _own_names(alignment):
        for j, theirs in their_names:
            is_alike = (one.words[i].entity in _PLACES) == (other.words[j].entity in _PLACES)
            if _may_abbreviate(one.words[ours[0]].text, other.words[theirs[0]].text):
                continue
            if not (is_alike and _same_place(alignment, i, j) and _same_owner(alignment, i, j)):
                continue
            overlap = min(_overlap(one, alignment.forward, ours), _overlap(other, alignment.backward, theirs))
            if overlap >= _NAME_OVERLAP:
                is_detail = governor(one, i)[1] not in ("agent", "patient", "attr")
                yield Dispute("name", ours, theirs, is_detail=is_detail)


def _may_abbreviate(one: str, other: str) -> bool:
    short, long = sorted((text.replace(".", "") for text in (one, other)), key=len)
    return long.startswith(short) or (short.isupper() and not long.isupper() and short[0] == long[0])


def _own_names(alignment: Alignment) -> Iterator[tuple[int, range]]:
    """The names in the first statement that the other has no word of."""
    tree = alignment.one
    for i, word in enumerate(tree.words):
        is_part = tree.deps[i] == "compound" and tree.words[tree.heads[i]].pos == "PROPN"
        if word.pos != "PROPN" or is_time(word) or is_part or tree.deps[i] in ("appos", "conj"):
            continue
        name = _covering(tree, [i])
        if not alignment.echoed.intersection(_whole(tree, i)) - _function_words(tree):
            yield i, name


def _function_words(tree: Tree) -> set[int]:
    return {i for i, word in enumerate(tree.words) if not is_content(word)}


def _overlap(tree: Tree, paired: dict[int, int], apart_from: range) -> float:
    weights = [(weight(word), i in paired) for i, word in enumerate(tree.words) if i not in apart_from]
    return sum(w for w, is_paired in weights if is_paired) / max(sum(w for w, _ in weights), 1e-9)
