"""Setting statements side by side, the fallback of a union."""

from collections.abc import Collection, Sequence

from sentfuse._models.default.claims import main_verb, mentions
from sentfuse._models.default.shortening.optional import JOINED
from sentfuse._models.default.union.tree_edits import mark, rehung
from sentfuse._text.cutting import tidy
from sentfuse._text.pronouns import antecedent, could_be, pronoun_kind, pronouns
from sentfuse._text.scope import scopes
from sentfuse._text.sentence import Word
from sentfuse._text.tree import NOUNS, Tree

_LONGEST_SENTENCE, _LONGEST_WITH_SEMICOLONS = 45, 30


def join(parts: Sequence[Tree], *, apart: bool = False, named: Collection[Word] = ()) -> Tree:
    """Statements side by side. `apart` is for those that contradict each other.

    The pronouns of `named` stand for something that another of the statements names, and so follow it.
    """
    if len(parts) == 1:
        return parts[0]
    ordered = in_reading_order(parts, named)
    head = ordered[0].words[ordered[0].root]
    links = ordered[0].links()
    length = sum(part.length for part in parts)
    is_plain = len(ordered) == 2 and not apart and length <= _LONGEST_SENTENCE and _can_take_and(*ordered)
    stop = ";" if length <= _LONGEST_WITH_SEMICOLONS and len(parts) == 2 else "."
    for part in ordered[1:]:
        root = part.words[part.root]
        if links[-1][0].norm not in ("?", "!"):
            links.append(mark("," if is_plain else stop, root))
        links += [mark("and", root)] if is_plain else []
        links += rehung(part.links(), root, (root, head, JOINED))
    return Tree(tidy(links))


def in_reading_order(parts: Sequence[Tree], named: Collection[Word]) -> list[Tree]:
    """An order in which a full name comes first, and no pronoun is captured by another statement's noun.

    A pronoun without a referent goes right after the earlier words of its own input, or else first.
    """
    ordered = [part for part in parts if _loose_pronoun(part) is None]
    full = {name for part in parts for name, is_full in mentions(part) if is_full}
    ordered.sort(key=lambda part: (_continues(part), any(name in full for name in _short_names(part))))
    loose = [(word, part) for part in parts if (word := _loose_pronoun(part)) is not None]
    for pronoun, part in sorted(loose, key=lambda entry: entry[0].index):
        leads = [
            at
            for at, earlier in enumerate(ordered)
            if any(word.source == pronoun.source and word.index < pronoun.index for word in earlier.words)
        ]
        is_named = pronoun in named or (bool(ordered) and _takes_up_subject(part, pronoun, ordered[-1]))
        kind = pronoun_kind(part, part.position[pronoun])
        has_captor = kind is None or any(could_be(t, i, kind) for t in ordered for i in range(len(t)))
        can_follow = _continues(part) or is_named or not has_captor
        ordered.insert(leads[-1] + 1 if leads else len(ordered) if can_follow else 0, part)
    return ordered


def _continues(part: Tree) -> bool:
    """Whether it came after other words in its input, which it may lean on."""
    source = part.words[part.root].source
    return all(word.index > 2 for word in part.words if word.source == source)


def _short_names(tree: Tree) -> list[str]:
    """The names that it uses without giving them in full."""
    found = mentions(tree)
    return [name for name, _ in found if (name, True) not in found]


def _takes_up_subject(part: Tree, pronoun: Word, other: Tree) -> bool:
    """In texts on one matter, "They are at risk" is about the subject of "Reefs shelter fish"."""
    at, subject = part.position[pronoun], other.subject(main_verb(other))
    kind = pronoun_kind(part, at)
    if kind is None or subject is None or at != part.subject(main_verb(part)):
        return False
    return other.words[subject].pos in NOUNS and could_be(other, subject, kind)


def _loose_pronoun(tree: Tree) -> Word | None:
    return next(
        (tree.words[i] for i in pronouns(tree) if antecedent(tree, i) is None and not tree.quoted[i]), None
    )


def _can_take_and(first: Tree, second: Tree) -> bool:
    """After "said that" or "if", a clause with "and" would seem to be reported or conditional too."""
    if not (first.is_clause(first.root) and second.is_clause(second.root)):
        return False
    if any(word.norm in (";", ".", "?", "!", ":") for part in (first, second) for word in part.words):
        return False
    if any(
        part.norm(i - 1) == "," and part.deps[i] == "cc" for part in (first, second) for i in range(len(part))
    ):
        return False
    last = first.span(first.root)[1]
    scope = scopes(first)[last]
    is_open = scope.conditional or (scope.reported and not first.quoted[last])
    is_open = is_open or any(first.deps[i] == "ccomp" for i in [last, *first.ancestors(last)])
    reports_at_end = (report := second.dependent(second.root, ["ccomp"])) is not None and report < second.root
    return not is_open and not reports_at_end
