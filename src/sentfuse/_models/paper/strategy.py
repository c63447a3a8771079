"""Fusing with the 2013 paper's model: the best path through the inputs' words."""

import re
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice, pairwise

import numpy as np

from sentfuse._decode.problem import Problem, Solution
from sentfuse._decode.solve import solve
from sentfuse._models.keep import Occurrence, holds, locate
from sentfuse._models.options import Decoder, Options
from sentfuse._models.paper.graph import WordGraph
from sentfuse._models.paper.marks import with_marks
from sentfuse._models.paper.model import Description, PaperModel
from sentfuse._models.paper.shortlist import shortlist
from sentfuse._models.paper.support import NO_GROUP, support_groups
from sentfuse._models.paper.top import other_wordings
from sentfuse._models.strategy import Draft, Proposal
from sentfuse._models.writer import render
from sentfuse._results.errors import ImpossibleRequestError, InputError
from sentfuse._results.fusion import Note
from sentfuse._text.analysis import stem
from sentfuse._text.sentence import Sentence, Word

_NOTHING_IN_COMMON = Note("nothing_in_common", "The inputs have no content word in common.")
_SHORTLISTED = Note("shortlisted", "The group is large, so only its most central passages were fused.")


class PaperStrategy:
    needs_entities = needs_encoder = False

    def __init__(self, model: PaperModel, decoder: Decoder = "search") -> None:
        self.model = model
        self._decoder: Decoder = decoder

    def problem(self, sentences: Sequence[Sentence]) -> Problem:
        """What the decoder is given for a small group, with no options."""
        return self.model.describe(sentences).problem(self.model.weights)

    def propose(self, sentences: Sequence[Sentence], options: Options) -> Proposal:
        if options.mode != "intersection" or options.strict:
            missing = "strict" if options.mode == "intersection" else options.mode
            raise InputError(f"the paper's model has no {missing} mode: use the default model for that")
        phrases = _outermost(locate(options.keep, sentences))
        words = [word for sentence in sentences for word in sentence.words]
        group_of = dict(zip(words, support_groups(words), strict=True))
        support = _support(group_of)
        if len({tuple(w.norm for w in sentence.words if not w.is_punct) for sentence in sentences}) == 1:
            if whole := _whole_input(sentences, phrases, options):
                further = (
                    self._decode(sentences, group_of, phrases, options).drafts if options.top > 1 else ()
                )
                return Proposal(drafts=[whole, *further], support=support, covered=frozenset(words))
        elif self.model.uses_support and not _share_content(group_of, support):
            return Proposal(notes=[_NOTHING_IN_COMMON])
        return replace(self._decode(sentences, group_of, phrases, options), support=support)

    def _decode(
        self,
        sentences: Sequence[Sentence],
        group_of: Mapping[Word, int],
        phrases: Sequence[Sequence[Occurrence]],
        options: Options,
    ) -> Proposal:
        words = shortlist(sentences, group_of, phrases, options.min_words or 0)
        is_cut = len(words) < len(group_of)
        if is_cut:
            listed = set(words)
            phrases = [[place for place in phrase if place[0] in listed] for phrase in phrases]
        description = self.model.describe(sentences, words, None if is_cut else [*group_of.values()], phrases)
        problem = description.problem(self.model.weights, options.min_words, options.max_words)
        _warm_up(self._decoder)
        started = time.perf_counter()
        solution = self._solve(problem)
        if not solution.paths:
            raise ImpossibleRequestError(_why_impossible(description, phrases, options, solution.optimal))
        nodes = description.graph.words
        paths = list(solution.paths)
        if options.top > 1:
            further = other_wordings(problem, [word.norm for word in nodes], paths[0], self._solve)
            paths += islice(further, options.top - 1)
        seconds = time.perf_counter() - started
        chosen = [[nodes[i] for i in path.nodes] for path in paths]
        drafts = [
            Draft(with_marks(w, sentences, options.max_words), p.score)
            for w, p in zip(chosen, paths, strict=True)
        ]
        drafts[0].explanation = self.model.explain(description, paths[0].nodes) if options.explain else ()
        return Proposal(
            drafts=drafts,
            covered=_covered(chosen[0], group_of),
            bound=solution.bound,
            optimal=solution.optimal,
            notes=[_SHORTLISTED] if is_cut else [],
            decode_seconds=seconds,
        )

    def _solve(self, problem: Problem) -> Solution:
        return solve(problem, self._decoder)


@cache
def _warm_up(decoder: Decoder) -> None:
    """Load the decoder's code, which would otherwise count as the first fusion's decoding time."""
    solve(Problem(np.ones(2), np.ones((3, 3))), decoder)


def _outermost(phrases: list[list[Occurrence]]) -> list[list[Occurrence]]:
    """Without the phrases that another one holds."""
    needed: list[list[Occurrence]] = []
    for phrase in sorted(phrases, key=lambda places: -min(map(len, places))):
        if not any(all(holds(place, phrase) for place in longer) for longer in needed):
            needed.append(phrase)
    return needed


def _whole_input(
    sentences: Sequence[Sentence], phrases: Sequence[Sequence[Occurrence]], options: Options
) -> Draft | None:
    for sentence in sentences:
        count = len(render(sentence.words, sentences).split())
        fits = (options.min_words or 0) <= count <= (options.max_words or count)
        if fits and all(holds(sentence.words, phrase) for phrase in phrases):
            return Draft(sentence.words)
    return None


def _support(group_of: Mapping[Word, int]) -> dict[Word, tuple[int, ...]]:
    """The inputs with a word of the same support group or, for other words, of the same spelling."""
    sources: dict[int | str, dict[int, None]] = defaultdict(dict)
    for word, group in group_of.items():
        sources[word.norm][word.source] = sources[group][word.source] = None
    return {word: tuple(sources[word.norm if g == NO_GROUP else g]) for word, g in group_of.items()}


def _share_content(group_of: Mapping[Word, int], support: Mapping[Word, tuple[int, ...]]) -> bool:
    """Whether two inputs share a support group, or a part of a word like "storm-damaged"."""
    content = [word for word, group in group_of.items() if group != NO_GROUP]
    if any(len(support[word]) > 1 for word in content):
        return True
    parts = {(stem(part), word.source) for word in content for part in re.findall(r"\w{3,}", word.norm)}
    return len({part for part, _ in parts}) < len(parts)


def _covered(said: Sequence[Word], group_of: Mapping[Word, int]) -> frozenset[Word]:
    """Equivalents of the content words that were said, and the function words that were said beside them."""
    groups = {group_of[word] for word in said} - {NO_GROUP}
    norms = {word.norm for word in said}
    covered = {word for word, group in group_of.items() if group in groups}.union(said)
    words = list(group_of)
    for run in (words, words[::-1]):
        for previous, word in pairwise(run):
            if word.norm in norms and previous in covered and previous.source == word.source:
                covered.add(word)
    return frozenset(covered)


def _why_impossible(
    description: Description, phrases: Sequence[Sequence[Occurrence]], options: Options, proven: bool
) -> str:
    if not proven:
        return "no fusion that obeys the request was found within the search's budget"
    needed = sum(min(sum(word.length for word in place) for place in phrase) for phrase in phrases)
    if options.max_words and needed > options.max_words:
        return f"the phrases to keep need {needed} words, and max_words is {options.max_words}"
    if options.min_words and (most := _most_words(description.graph)) < options.min_words:
        return f"min_words is {options.min_words}, and the inputs give at most {most} words without repeating"
    return "no order of the inputs' words obeys both the length limits and the phrases to keep"


def _most_words(graph: WordGraph) -> int:
    return int(graph.lengths.sum()) - sum(len(group) - 1 for group in graph.groups)
