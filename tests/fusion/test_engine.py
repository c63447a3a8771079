from itertools import permutations

import pytest

import sentfuse
from sentfuse import Conflict, ImpossibleRequestError, InputError, LimitError, Span
from sentfuse._fusion import engine
from sentfuse._fusion.engine import Request
from sentfuse._models.options import Options
from sentfuse._models.strategy import Draft, Proposal
from sentfuse._models.writer import GLUE_MARKS, GLUE_WORDS

FERRY = [
    "The firm's ferry left Oban at noon on Friday.",
    "On Friday the firm's ferry left Oban with 40 cars.",
    "The ferry, an old boat, left Oban on Friday.",
]
FORMS = {
    "clean": str,
    "upper": str.upper,
    "lower": str.lower,
    "no stop": lambda text: text.rstrip("."),
    "typographic": lambda text: "  " + text.replace("'", "’").replace(" left", "\u00a0left"),
    "accents and emoji": lambda text: "🎉 " + text.replace("Oban", "Ålesund"),
    "tokenised": lambda text: text.replace("'s", " 's").replace(",", " ,").replace(".", " ."),
    "paragraph": lambda text: f"{text} The sea was calm.",
}
SYSTEMS = [{"model": "paper"}, {"model": "default"}, {"model": "default", "mode": "union"}]


def assert_traceable(fusion, sentences):
    assert "".join(token.text for token in fusion.tokens).replace(" ", "") == fusion.text.replace(" ", "")
    for token in fusion.tokens:
        if token.source is None:
            assert token.text in GLUE_WORDS | GLUE_MARKS
        else:
            span = sentences[token.source][token.start : token.end]
            assert (span[0].lower(), span[1:]) == (token.text[0].lower(), token.text[1:])
            assert token.source in token.support


@pytest.mark.parametrize("system", SYSTEMS, ids=str)
@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_text_gives_a_traceable_fusion_in_any_order(form, system):
    groups = list(permutations(map(FORMS[form], FERRY)))[::2]
    fusions = [sentfuse.fuse(group, **system) for group in groups]
    assert len({fusion.text for fusion in fusions}) == 1
    for group, fusion in zip(groups, fusions, strict=True):
        assert "ferry" in fusion.text.lower()
        assert_traceable(fusion, group)


@pytest.mark.parametrize("mode", ["intersection", "union"])
@pytest.mark.parametrize("copies", [1, 3])
def test_one_sentence_or_identical_ones_come_back_whole(copies, mode):
    fusion = sentfuse.fuse([FERRY[0]] * copies, mode=mode)
    assert (fusion.text, fusion.omitted) == (FERRY[0], ())


class FirstWords:
    """Says two words of the first sentence that it is given, and finds the first words in conflict."""

    needs_entities = needs_encoder = False

    def propose(self, sentences, options):
        words = sentences[0].words
        spans = tuple(Span(s.words[0].source, s.words[0].start, s.words[0].end) for s in sentences)
        return Proposal(
            drafts=[Draft(words[:2], 3.0), Draft([*words[:2], "."], 2.0), Draft(words[:1], 1.0)],
            support={words[0]: (0, 1)},
            conflicts=[Conflict("word", spans)],
        )


def run(*groups, **options):
    return list(engine.run(FirstWords(), (Request(tuple(group), Options(**options)) for group in groups)))


def test_sources_are_numbered_as_the_user_gave_them_even_past_blank_inputs():
    (fusion,) = run(["Zinc rose.", "...", " Copper fell, again."])
    assert [(token.source, token.start, token.support) for token in fusion.tokens[:2]] == [
        (2, 1, (0, 2)),
        (2, 8, (2,)),
    ]
    assert fusion.omitted == (Span(0, 0, 9), Span(2, 14, 19))
    assert fusion.conflicts[0].spans == (Span(0, 0, 4), Span(2, 1, 7))
    assert [note.code for note in fusion.notes] == ["skipped_input"]


def test_alternatives_have_distinct_texts():
    (fusion,) = run(["Copper fell.", "Zinc rose."], top=5)
    assert [(result.text, result.score) for result in (fusion, *fusion.alternatives)] == [
        ("Copper fell.", 3.0),
        ("Copper.", 1.0),
    ]


def test_only_punctuation_gives_an_empty_text_with_a_reason():
    (fusion,) = run(["...", "?!"])
    assert (fusion.text, [note.code for note in fusion.notes]) == ("", ["no_words"])


@pytest.mark.parametrize(
    ("group", "error", "message"),
    [
        ([], InputError, "no sentences"),
        (["It left.", 7], InputError, "sentence 2 must be text"),
        (["It left."] * 101, LimitError, "101 sentences, past the limit of 100"),
        (["a " * 4001], LimitError, "4,001 tokens, past the limit of 4,000"),
        (["a" * 100_001], LimitError, "characters, past the limit of 100,000"),
    ],
)
def test_a_bad_group_gives_its_error_and_the_rest_go_on(group, error, message):
    bad, good = run(group, ["Copper fell.", "Zinc rose."])
    assert (type(bad), good.text) == (error, "Copper fell.")
    assert message in str(bad)


FRENCH = ["Le musée rouvrira « en mai » ; c’est sûr !", "Le musée de la ville rouvrira en mai."]


@pytest.mark.parametrize("group", [FRENCH, ["博物馆五月重新开放。", "博物馆将于五月开放。"]])
def test_text_that_is_not_english_is_given_whole_with_a_warning(group):
    intersection, union = (run(group, mode=mode)[0] for mode in ("intersection", "union"))
    assert intersection.text in group
    assert union.text in (" ".join(group), " ".join(group[::-1]))
    for fusion in (intersection, union):
        assert (fusion.fallback, fusion.optimal, fusion.notes[0].code) == (True, None, "not_english")
        assert_traceable(fusion, group)


def test_text_that_is_not_english_is_never_cut_to_fit_a_limit():
    assert isinstance(run(FRENCH, max_words=3)[0], ImpossibleRequestError)
