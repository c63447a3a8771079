"""Promises that hold for any group, on seeded random reports of one event."""

import random

import pytest

import sentfuse
from sentfuse._models.writer import GLUE_MARKS, GLUE_WORDS

SUBJECTS = [
    "The council",
    "The city council",
    "The council, which met in Leeds,",
    "The well-known council (LCC)",
]
VERBS = ["approved", "backed", "did not approve", "may approve", "rejected"]
OBJECTS = [
    "the plan",
    "a $2.4 billion plan",
    'the "green belt" plan',
    "14 projects",
    "19 projects and a park",
]
ENDINGS = [
    "",
    " on Monday",
    " after a long debate",
    ", officials said",
    " if costs fall",
    ", citing its cost",
]


def group(seed):
    rng = random.Random(seed)
    verb, target = rng.choice(VERBS), rng.choice(OBJECTS)
    return [
        f"{rng.choice(SUBJECTS)} {rng.choice([verb] * 4 + VERBS[:1])} "
        f"{rng.choice([target] * 8 + OBJECTS)}{rng.choice(ENDINGS)}."
        for _ in range(rng.randint(2, 6))
    ]


@pytest.fixture(scope="module")
def fuser():
    return sentfuse.Fuser()


@pytest.mark.parametrize("mode", ["intersection", "union"])
def test_results_are_traceable_balanced_and_blind_to_order(fuser, mode):
    groups = [group(seed) for seed in range(40)]
    fusions = list(fuser.fuse_many(groups, mode=mode, top=3))
    assert [f.text for f in fusions] == [
        f.text for f in fuser.fuse_many([g[::-1] for g in groups], mode=mode)
    ]
    assert sum(bool(fusion.text) for fusion in fusions) >= 25
    for fusion in fusions:
        assert fusion.text or fusion.notes
        for result in (fusion, *fusion.alternatives):
            assert result.text.count('"') % 2 == 0
            assert result.text.count("(") == result.text.count(")")
            for token in result.tokens:
                if token.source is None:
                    assert token.text in GLUE_WORDS | GLUE_MARKS
                else:
                    span = fusion.sentences[token.source][token.start : token.end]
                    assert (span[0].lower(), span[1:]) == (token.text[0].lower(), token.text[1:])
                    assert token.source in token.support


@pytest.mark.parametrize("mode", ["intersection", "union"])
def test_limits_are_obeyed_or_refused_alike_by_both_decoders(fuser, mode):
    reference = sentfuse.Fuser(decoder="ilp")
    answered = 0
    for seed in range(12):
        limits = {"mode": mode, "min_words": 5, "max_words": 7 + seed % 5, "keep": "council"}
        try:
            fusion = fuser.fuse(group(seed)[:2], **limits)
        except sentfuse.ImpossibleRequestError:
            with pytest.raises(sentfuse.ImpossibleRequestError):
                reference.fuse(group(seed)[:2], **limits)
            continue
        for text in filter(None, [fusion.text, reference.fuse(group(seed)[:2], **limits).text]):
            answered += 1
            assert 5 <= len(text.split()) <= limits["max_words"]
            assert "council" in text
    assert answered >= 10


def test_a_group_of_fifty_is_fused_in_both_modes(fuser):
    sentences = [f"{subject} approved the plan{ending}." for subject in SUBJECTS for ending in ENDINGS[:3]]
    for mode in ("intersection", "union"):
        assert fuser.fuse((sentences * 5)[:50], mode=mode).text.count("approved the plan") == 1
