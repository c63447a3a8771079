"""What the scorer sees of the findings about a claim."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sentfuse._check.findings import Findings
from sentfuse._check.search import Evidence
from sentfuse._check.values import Change
from sentfuse._text.similarity import plain_words, term

_SUREST = 0.999
_FLOOR = 0.05


def claim_features(findings: Findings, changes: Sequence[Change]) -> dict[str, float]:
    """A claim is judged as a copy so far as it is one, and else as a rewording. Higher is always better.

    Words copied from two places often make a false claim that the encoder accepts, so a copy should come
    from one passage. Of a rewording, that cannot be asked.
    """
    words = plain_words(" ".join(word.text for word in findings.tree.words))
    triples = set(_runs(words, 3))
    shared = [triples.intersection(_runs(found.words, 3)) for found in findings.matches.passages]
    copied = len(set().union(*shared)) / max(len(triples), 1)
    nearest = findings.alone[0].support
    either = {
        "bias": 1.0,
        "best_inference": _log_odds([probe.support.inference for probe in findings.whole]).max(),
        "no_contradiction": -_log_odds([probe.support.contradiction for probe in findings.whole]).min(),
    }
    as_a_copy = {
        "in_one_passage": max(map(len, shared)) / max(len(triples), 1),
        "agrees_with_nearest": -_log_odds([nearest.contradiction])[0],
        "no_own_words": _beside_the_same(words, findings.matches.passages) ** 3,
    }
    as_a_rewording = {
        "joint_inference": _log_odds([probe.support.inference for probe in findings.together]).mean(),
        "little_new": -np.log(_FLOOR + findings.weights @ findings.new),
        "little_absent": -np.log(_FLOOR + findings.weights @ (findings.new * findings.absent)),
    }
    return {
        **{f"copied.{name}": copied * float(value) for name, value in (either | as_a_copy).items()},
        **{
            f"reworded.{name}": (1 - copied) * float(value)
            for name, value in (either | as_a_rewording).items()
        },
        "no_conflict": -float(any(change.is_conflict for change in changes)),
    }


def word_features(findings: Findings) -> dict[str, NDArray[np.float64]]:
    tree, new = findings.tree, findings.new
    padded = np.pad(new, 1)
    signs = {
        "bias": np.ones(len(tree)),
        "new": _log_odds(new),
        "new_together": _log_odds(np.mean([probe.support.new for probe in findings.together], axis=0)),
        "new_beside": (padded[:-2] + padded[2:]) / 2,
        "new_head": new[tree.heads],
        "absent": findings.absent,
        "linked": np.max([probe.support.affinity.max(axis=0) for probe in findings.whole], axis=0),
        "weight": findings.weights,
        "name": [word.pos == "PROPN" for word in tree.words],
        "number": [word.pos == "NUM" for word in tree.words],
        "verb": [word.pos == "VERB" for word in tree.words],
        "newest": new / (new.max() or 1),
    }
    return {name: np.asarray(values, np.float64) for name, values in signs.items()}


def _beside_the_same(words: Sequence[str], passages: Sequence[Evidence]) -> float:
    """The share of the words that have the same neighbour in some passage."""
    known = {pair for found in passages for pair in _runs(found.words, 2)}
    starts = [i for i, pair in enumerate(_runs(words, 2)) if pair in known]
    return len({i + step for i in starts for step in (0, 1)}) / max(len(words), 1)


def _runs(words: Sequence[str], length: int) -> list[tuple[str, ...]]:
    stems = [term(word)[0] for word in words]
    return [tuple(stems[i : i + length]) for i in range(len(stems) - length + 1)]


def _log_odds(chances: Sequence[float] | NDArray[np.float32]) -> NDArray[np.float64]:
    bounded = np.clip(np.asarray(chances, np.float64), 1 - _SUREST, _SUREST)
    return np.log(bounded / (1 - bounded))
