"""Choosing one representative among a case's responses. Nothing here reads references or verdicts."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from sentfuse._collect import checks
from sentfuse._collect.cases import Case, Response
from sentfuse._text.analysis import stem
from sentfuse._text.language_model import END, shipped_language_model
from sentfuse._text.normalise import plain

Method = Literal["paper", "default"]
Floats = NDArray[np.float64]

_WORD = re.compile(r"[^\W_]+")
_SPOKEN_WORD = re.compile(r"[^\W_]+(?:'[a-z]+)?")
_DIGITS = 12  # Sums that differ only by rounding are a tie, which the earlier response wins.

# Scores are in units of agreement, which runs from 0 to 1.
_FLUENCY = 0.05
_WORKER_FLUENCY = 0.6
_RELIABILITY = 0.8
_VOTE_SHARPNESS = 4.0
_PRIOR_RESPONSES = 3
_PENALTIES = {
    checks.OFF_TOPIC: 0.8,
    checks.WRONG_TASK: 0.8,
    checks.COPIED_INPUT: 0.25,
    checks.MISSING_CONTENT: 0.12,
    checks.ADDED_CONTENT: 0.12,
}


def select(cases: Sequence[Case], method: Method = "default") -> list[Response]:
    """A representative for each case. Idf and reliability are learned from all the cases together."""
    chosen = _paper(cases) if method == "paper" else _default(cases)
    return [case.responses[position] for case, position in zip(cases, chosen, strict=True)]


def _stems(text: str) -> list[str]:
    return [stem(word) for word in _WORD.findall(text.casefold())]


def _paper(cases: Sequence[Case]) -> list[int]:
    """McKeown et al. (2010), section 3.2: of the closest two responses, the one closer to all the rest."""
    counts = [[Counter(_stems(response.text)) for response in case.responses] for case in cases]
    holders = Counter(word for case in counts for response in case for word in response)
    # One more than the count, so that a word which every response has still links them.
    documents = sum(map(len, counts)) + 1
    idf = {word: math.log(documents / held) for word, held in holders.items()}
    return [_closest_of_closest_pair(_cosines(case, idf)) for case in counts]


def _cosines(responses: Sequence[Counter[str]], idf: dict[str, float]) -> Floats:
    words = list(dict.fromkeys(word for response in responses for word in response))
    vectors = np.array([[response[word] * idf[word] for word in words] for response in responses])
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    vectors /= np.where(lengths > 0, lengths, 1)
    cosines: Floats = (vectors @ vectors.T).round(_DIGITS)
    np.fill_diagonal(cosines, 0)
    return cosines


def _closest_of_closest_pair(cosines: Floats) -> int:
    pair = max(combinations(range(len(cosines)), 2), key=lambda pair: cosines[pair], default=(0, 0))
    return max(pair, key=lambda position: round(cosines[position].sum(), _DIGITS))


@dataclass(frozen=True, slots=True)
class _Evidence:
    """One case. `votes[i, j]` is response j's say about response i."""

    workers: list[str | None]
    overlap: Floats
    votes: Floats
    fluency: Floats
    penalty: Floats

    def agreement(self, trust: Floats) -> Floats:
        votes = self.votes * np.exp(_VOTE_SHARPNESS * (trust - self.penalty))
        agreement: Floats = (self.overlap * votes).sum(axis=1) / np.maximum(votes.sum(axis=1), 1e-300)
        return agreement


def _default(cases: Sequence[Case]) -> list[int]:
    """The response that trusted workers agree with most, less a penalty for each of its warnings."""
    evidence = [_evidence(case.responses) for case in cases]
    reliability = _reliability(evidence)
    chosen = []
    for case in evidence:
        trust = np.array([reliability.get(worker, 0.0) for worker in case.workers])
        score = case.agreement(trust) + _RELIABILITY * trust + _FLUENCY * case.fluency - case.penalty
        chosen.append(int(score.round(_DIGITS).argmax()))
    return chosen


def _evidence(responses: Sequence[Response]) -> _Evidence:
    # A worker has one vote however often they answered, and none about their own answers.
    voters = [response.worker or position for position, response in enumerate(responses)]
    votes = np.array([[voter != own for voter in voters] for own in voters]) / list(map(voters.count, voters))
    stems = [_stems(response.text) for response in responses]
    overlap = (_dice([Counter(s) for s in stems]) + _dice([Counter(pairwise(s)) for s in stems])) / 2
    return _Evidence(
        [response.worker for response in responses],
        overlap,
        votes,
        np.array([_fluency(response.text) for response in responses]),
        np.array([sum(_PENALTIES.get(flag, 0.0) for flag in response.flags) for response in responses]),
    )


def _dice(bags: Sequence[Counter[str]] | Sequence[Counter[tuple[str, str]]]) -> Floats:
    shared = np.array([[(a & b).total() for b in bags] for a in bags])  # type: ignore[operator]
    sizes = shared.diagonal()
    dice: Floats = 2 * shared / np.maximum(sizes[:, None] + sizes, 1)
    return dice


def _fluency(text: str) -> float:
    """How much likelier the words are in this order than on their own, so rare words cost nothing."""
    model = shipped_language_model()
    words = _SPOKEN_WORD.findall(plain(text).lower())
    if not words:
        return 0.0
    return float(np.mean(model.sequence(words) - [model.unigram(word) for word in [*words, END]]))


def _reliability(evidence: Sequence[_Evidence]) -> dict[str | None, float]:
    """How far each worker's responses stand above the others to the same cases. Few responses give near 0.

    Fluency counts beside agreement, because workers who paste the same machine's output agree too.
    """
    margins = defaultdict(list)
    for case in evidence:
        quality = case.agreement(np.zeros(len(case.workers))) + _WORKER_FLUENCY * case.fluency - case.penalty
        for worker, margin in zip(case.workers, quality - quality.mean(), strict=True):
            if worker is not None:
                margins[worker].append(margin)
    return {worker: sum(found) / (len(found) + _PRIOR_RESPONSES) for worker, found in margins.items()}
