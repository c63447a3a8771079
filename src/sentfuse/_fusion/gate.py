"""The last check of a model's drafts against the inputs: nothing is lost in silence or falsely agreed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sentfuse._compare.comparer import lost, missing_encoder, support
from sentfuse._compare.unsaid import agreement_threshold, unsaid
from sentfuse._models.options import Options
from sentfuse._models.strategy import Draft, Proposal
from sentfuse._models.writer import as_word, is_finished, length
from sentfuse._results.fusion import Note
from sentfuse._text.content import is_content, weight
from sentfuse._text.sentence import Sentence, Word, without_stop
from sentfuse._text.statements import statements
from sentfuse._text.tree import GLUE_SOURCE

# Each try costs a pass of the encoder for each input.
_TRIES = 3
_ENTAILED, _SURELY_FOLLOWS = 0.5, 0.8
# An input may lack words of this weight, and this share of the draft's, and still make its claim.
_SMALL_DETAIL, _SMALL_SHARE = 1.0, 0.2

_WHOLE = Note("joined", "The merge would have lost something, so a statement stands whole after it.")
_SHORTENED = Note("shortened", "Some of what the inputs say was left out to obey the length limit.")
_WEAK = Note("weak_agreement", "The inputs share a claim, but most of them do not say all of this sentence.")
_NOT_ALL = Note("nothing_in_common", "No input can be cut down to a claim that every input makes.")


def checked(proposal: Proposal, sentences: Sequence[Sentence], options: Options) -> Proposal:
    """The proposal with only the drafts that pass, or else with a plainer one."""
    if proposal.drafts:
        check = _checked_union if options.mode == "union" else _checked_intersection
        proposal = check(proposal, sentences, options)
    return replace(proposal, notes=[*proposal.notes, *filter(None, [missing_encoder()])])


def _words(draft: Draft) -> list[Word]:
    return without_stop([as_word(piece) for piece in draft.pieces])


def _checked_union(proposal: Proposal, sentences: Sequence[Sentence], options: Options) -> Proposal:
    parts = [tree.words for sentence in sentences for tree in statements(sentence)]
    everything = frozenset(word for sentence in sentences for word in sentence.words)
    passed: list[Draft] = []
    failures = 0
    for draft in proposal.drafts:
        words = _words(draft)
        if failures < _TRIES or not any(_dropped(part, words) for part in parts):
            if any(lost(part, words) for part in parts):
                failures += 1
            elif len(passed := [*passed, draft]) == options.top:
                break
    if passed:
        return replace(proposal, drafts=passed, covered=everything)
    words = _words(proposal.drafts[0])
    losses = [(part, missing) for part in parts if (missing := lost(part, words))]
    completed = _followed_by(proposal.drafts[0], [part for part, _ in losses])
    if options.max_words is None or sum(map(length, completed.pieces)) <= options.max_words:
        return replace(proposal, drafts=[completed], covered=everything)
    omitted = {word for part, missing in losses for word in _with_function_words(part, missing, words)}
    return replace(proposal, covered=everything - omitted, notes=[*proposal.notes, _SHORTENED])


def _dropped(part: Sequence[Word], written: Sequence[Word]) -> set[int]:
    present = set(written)
    return {i for i, word in enumerate(part) if word not in present and not word.is_punct}


def _with_function_words(part: Sequence[Word], missing: set[int], written: Sequence[Word]) -> list[Word]:
    """A small word that is not written goes with the content word after it."""
    dropped, found, is_lost = _dropped(part, written), [], False
    for i in reversed(range(len(part))):
        leads = i in dropped and not is_content(part[i]) and part[i].tag != "RP"
        is_lost = i in missing or (is_lost and leads)
        found += [part[i]] * is_lost
    return found


def _followed_by(draft: Draft, parts: Sequence[Sequence[Word]]) -> Draft:
    """A repeat is better than a loss."""
    pieces = list(draft.pieces)
    for part in parts:
        pieces += ["."] * (not is_finished(pieces))
        pieces += [word.text if word.source == GLUE_SOURCE else word for word in part]
    return Draft(pieces, fallback=True, notes=[_WHOLE])


@dataclass(frozen=True, slots=True)
class _Backing:
    """How the inputs bear a draft out."""

    draft: Draft
    entailing: int
    """How many inputs say all of it."""
    agreeing: int
    """How many say all but a small detail."""
    covered: frozenset[Word]


def _checked_intersection(proposal: Proposal, sentences: Sequence[Sentence], options: Options) -> Proposal:
    tried: list[_Backing] = []
    passed: list[_Backing] = []
    for draft in proposal.drafts:
        if draft.is_spare and not passed:
            break
        tried.append(backing := _backing(draft, sentences))
        is_backed = (
            backing.entailing == len(sentences) if options.strict else 2 * backing.agreeing > len(sentences)
        )
        passed += [backing] * (is_backed or draft.fallback)
        if len(passed) == options.top or len(tried) - len(passed) == _TRIES * (1 + options.strict):
            break
    if passed:
        return replace(proposal, drafts=[backing.draft for backing in passed], covered=passed[0].covered)
    if options.strict:
        return replace(proposal, drafts=[], notes=[*proposal.notes, _NOT_ALL])
    return replace(proposal, covered=tried[0].covered, notes=[*proposal.notes, _WEAK])


def _backing(draft: Draft, sentences: Sequence[Sentence]) -> _Backing:
    words = _words(draft)
    sources = {word.source for word in words if word.source >= 0}
    allowed = min(_SMALL_DETAIL, _SMALL_SHARE * sum(map(weight, words)))
    threshold = agreement_threshold(len(words))
    entailing = agreeing = 0
    covered: set[Word] = set()
    for source, sentence in enumerate(sentences):
        if sources == {source}:
            entailing, agreeing = entailing + 1, agreeing + 1
            continue
        premise = without_stop(sentence.words)
        found = support(premise, words)
        lacking = [words[i] for i in unsaid(words, found.new, threshold) if words[i].source != source]
        follows = found.inference >= _SURELY_FOLLOWS and not found.unmatched.any()
        is_entailed = follows or found.entailment >= _ENTAILED or all(map(_only_weakens, lacking))
        entailing += is_entailed
        agreeing += is_entailed or sum(weight(w) or _SMALL_DETAIL for w in lacking) <= allowed
        left_out = _with_function_words(premise, unsaid(premise, found.unused), words)
        covered.update(set(sentence.words).difference(left_out))
    return _Backing(draft, entailing, agreeing, frozenset(covered))


def _only_weakens(word: Word) -> bool:
    """ "It may rain" follows from "it will rain"."""
    return word.tag == "MD" and word.norm in ("may", "might", "could")
