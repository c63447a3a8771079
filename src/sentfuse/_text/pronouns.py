"""What a pronoun probably refers to."""

from sentfuse._text import lexicon
from sentfuse._text.quantities import is_time
from sentfuse._text.sentence import Word
from sentfuse._text.tree import SUBJECTS, Tree

_KINDS = (
    dict.fromkeys("he him his himself she her hers herself".split(), "person")
    | dict.fromkeys(["it", "its", "itself"], "thing")
    | dict.fromkeys(["they", "them", "their", "theirs", "themselves"], "many")
)
# WordNet files these under other first senses, or not at all.
_PEOPLE = frozenset(
    "mr. mrs. ms. dr. sen. rep. gov. people person police authority crew staff head star queen agent".split()
)
_MODIFIERS = frozenset(["compound", "amod", "nmod", "nummod", "npadvmod", "appos"])


def pronoun_kind(tree: Tree, i: int) -> str | None:
    """ "person", "thing" or "many" for a third-person pronoun."""
    return _KINDS.get(tree.norm(i)) if tree.words[i].pos == "PRON" else None


def _names_a_person(word: Word) -> bool:
    lemma = word.lemma.removesuffix("s") if word.tag == "NNPS" and word.entity == "NORP" else word.lemma
    return lemma in _PEOPLE or lemma in lexicon.people()


def is_person(tree: Tree, i: int) -> bool:
    word = tree.words[i]
    if word.entity == "PERSON" or _names_a_person(word) or pronoun_kind(tree, i) == "person":
        return True
    titles = (
        tree.dependents(i, ["appos"] if word.entity == "ORG" else ["compound", "appos"])
        if word.pos == "PROPN"
        else []
    )
    return any(_names_a_person(tree.words[k]) or tree.words[k].entity == "PERSON" for k in titles)


def is_plural(tree: Tree, i: int) -> bool:
    is_joined = tree.dependent(i, ["conj"]) is not None
    return tree.words[i].tag in ("NNS", "NNPS") or is_joined or tree.norm(i) in ("they", "we", "police")


def could_be(tree: Tree, noun: int, kind: str) -> bool:
    """Whether a pronoun of this kind could stand for the noun."""
    word = tree.words[noun]
    if word.pos == "PRON":
        return pronoun_kind(tree, noun) == kind
    if word.pos not in ("NOUN", "PROPN") or tree.deps[noun] in _MODIFIERS or is_time(word):
        return False
    if kind == "many" or is_plural(tree, noun):
        return kind == "many" and is_plural(tree, noun)
    if kind == "person":
        # The tagger takes many surnames for firms.
        return is_person(tree, noun) or (word.pos == "PROPN" and word.entity in ("", "ORG"))
    return not is_person(tree, noun)


def antecedent(tree: Tree, pronoun: int) -> int | None:
    """The nearest fitting subject before the pronoun, or else the nearest fitting noun."""
    kind = pronoun_kind(tree, pronoun)
    if kind is None:
        return None
    fitting = [i for i in range(pronoun) if tree.words[i].pos != "PRON" and could_be(tree, i, kind)]
    if tree.deps[pronoun] in ("dobj", "dative"):  # "The firm sold it" is not about the firm.
        fitting = [i for i in fitting if i != tree.subject(tree.heads[pronoun])]
    subjects = [i for i in fitting if tree.deps[i] in SUBJECTS]
    return max(subjects or fitting, default=None)


def keeps_antecedents(whole: Tree, part: Tree) -> bool:
    """Whether each pronoun of a part cut from the whole still has the noun that it referred to."""
    nouns = (antecedent(whole, whole.position[part.words[i]]) for i in pronouns(part))
    return all(noun is None or whole.words[noun] in part.position for noun in nouns)


def loose_pronouns(tree: Tree) -> list[int]:
    """Those that have nothing to refer to."""
    return [i for i in pronouns(tree) if antecedent(tree, i) is None]


def pronouns(tree: Tree) -> list[int]:
    return [i for i in range(len(tree)) if pronoun_kind(tree, i)]
