import random
import re
from itertools import pairwise

import pytest

from sentfuse import Fuser, ImpossibleRequestError, InputError
from sentfuse._models.keep import locate
from sentfuse._text.analysis import analyse

FERRY = [
    "The ferry left Oban at noon on Friday, despite the storm.",
    "At noon the crowded ferry left Oban for the island of Mull.",
]
GROUPS = [
    FERRY,
    [
        "The mayor’s office said the bridge won’t reopen before May 3, 2031.",
        "“The bridge can't reopen yet,” the mayor's office (which owns it) said.",
        "Says the office, the old bridge — a listed structure — stays shut; repairs cost $2.4 million.",
    ],
    [
        'the council \'s " green plan " raised fares by 5 % , officials said',
        "Fares rose 5% under the “green plan”",
    ],
    ["STORM CLOSES NORTH HARBOUR", "A well-known café at the north harbour closed—again—after the storm 🌊!"],
]


@pytest.fixture(scope="module")
def fuser():
    return Fuser("paper")


def letters(text):
    return re.findall(r"\w+", text.lower())


def assert_sound(result, sentences):
    for token in result.tokens:
        if token.source is None:
            assert token.text == "."
        else:
            span = sentences[token.source][token.start : token.end]
            assert (token.text[0].lower(), token.text[1:]) == (span[0].lower(), span[1:])
            assert token.source in token.support
    text = result.text
    assert "".join(token.text for token in result.tokens) == text.replace(" ", "")
    assert not re.search(r"^[,;:.)]|[,;:]\s*[,;:.]|\s[,;:.)]|\(\s|\s\s", text), text
    assert text.count("(") == text.count(")"), text
    assert text.count("“") == text.count("”"), text
    assert text.count('"') % 2 == 0, text


def test_a_fusion_says_what_the_inputs_share(fuser):
    fusion = fuser.fuse(FERRY)
    assert {"ferry", "left", "oban"} <= set(letters(fusion.text))
    assert "storm" not in fusion.text
    assert fusion.optimal
    assert fusion.bound == pytest.approx(fusion.score)
    assert fusion.decode_seconds > 0
    assert all(token.support == (0, 1) for token in fusion.tokens if token.text == "Oban")
    omitted = " ".join(FERRY[span.source][span.start : span.end] for span in fusion.omitted)
    assert "storm" in omitted
    assert "Oban" not in omitted


@pytest.mark.parametrize("seed", range(60))
def test_every_result_is_traceable_tidy_and_within_the_request(fuser, seed):
    rng = random.Random(seed)
    sentences = GROUPS[seed % len(GROUPS)]
    least = rng.randint(1, 8)
    most = least + rng.randint(3, 6)
    plain_pairs = re.findall(r"(?=\b(\w+ \w+) )", rng.choice(sentences))
    keep = rng.sample(plain_pairs, rng.randint(0, 1))
    fusion = fuser.fuse(sentences, min_words=least, max_words=most, keep=keep, top=3)
    results = [fusion, *fusion.alternatives]
    assert len({result.text for result in results}) == 3
    assert all(a.score >= b.score - 1e-6 for a, b in pairwise(results))
    for result in results:
        assert_sound(result, sentences)
        assert least <= len(result.text.split()) <= most
        assert all(" ".join(letters(phrase)) in " ".join(letters(result.text)) for phrase in keep)


def test_both_decoders_reach_the_same_score(fuser):
    options = {"max_words": 7, "keep": "of Mull"}
    exact = Fuser("paper", decoder="ilp").fuse(FERRY, **options)
    assert fuser.fuse(FERRY, **options).score == pytest.approx(exact.score)


@pytest.mark.parametrize("copies", [1, 3])
def test_one_sentence_or_identical_ones_come_back_whole(fuser, copies):
    fusion = fuser.fuse([GROUPS[1][1]] * copies)
    assert fusion.text == GROUPS[1][1]
    assert not fusion.omitted


def test_one_sentence_is_compressed_to_fit_a_limit(fuser):
    assert 2 <= len(fuser.fuse(FERRY[:1], max_words=5).text.split()) <= 5


def test_inputs_with_no_shared_content_give_an_empty_result_with_a_note(fuser):
    fusion = fuser.fuse(["The ferry is in the bay.", "The bakery is closed on Sundays."])
    assert (fusion.text, [note.code for note in fusion.notes]) == ("", ["nothing_in_common"])


def test_part_of_a_hyphenated_word_counts_as_shared_content(fuser):
    assert fuser.fuse(["A storm-damaged pier closed.", "Crews feared the storm."]).text


@pytest.mark.parametrize("options", [{"mode": "union"}, {"strict": True}])
def test_modes_that_the_paper_lacks_point_to_the_default_model(fuser, options):
    with pytest.raises(InputError, match="default model"):
        fuser.fuse(FERRY, **options)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"keep": "Tiree"}, "no input holds"),
        ({"keep": "island of Mull", "max_words": 2}, "need 3 words"),
        ({"min_words": 40}, "at most 19 words"),
    ],
)
def test_an_impossible_request_says_why(fuser, options, reason):
    with pytest.raises(ImpossibleRequestError, match=reason):
        fuser.fuse(FERRY, **options)


@pytest.mark.parametrize(
    ("keep", "most"),
    [
        (["island of", "of Mull"], 3),
        (["Oban", "left Oban at"], 3),
        (["Oban at noon", "Oban for"], 5),
        (["Friday, despite"], 2),
        (["the storm."], 9),
    ],
)
def test_kept_phrases_may_overlap_repeat_a_word_or_hold_marks(fuser, keep, most):
    fusion = fuser.fuse(FERRY, keep=keep, max_words=most)
    assert all(phrase.lower() in fusion.text.lower() for phrase in keep)
    assert len(fusion.text.split()) <= most
    assert_sound(fusion, FERRY)


@pytest.mark.parametrize(
    ("phrase", "found"),
    [
        ("MAYOR'S  office", "mayor ’s office"),
        ("year", "three-year"),
        ("notable", "notable"),
        ("no table", "no table"),
    ],
)
def test_a_phrase_is_found_as_whole_words_whatever_its_case_or_quotes(phrase, found):
    sentences = analyse(["The mayor’s office has no table for its notable three-year plan."], entities=False)
    ((place,),) = locate([phrase], sentences)
    assert " ".join(word.text for word in place) == found


@pytest.mark.parametrize("phrase", ['"old bridge', "(in", "bridge,"])
def test_a_kept_mark_is_closed_and_never_dangles(fuser, phrase):
    sentences = ['They shut the "old bridge road" (in May).', "They shut the old bridge, police said."]
    text = fuser.fuse(sentences, keep=phrase).text
    assert phrase.lower() in text.lower()
    assert text.count('"') % 2 == text.count("(") - text.count(")") == text.count(",.") == 0


def test_a_contraction_is_never_cut(fuser):
    sentences = ["The crew can't sail today.", "The tired crew can't sail in fog."]
    for most in range(1, 6):
        fusion = fuser.fuse(sentences, max_words=most, top=5)
        for result in (fusion, *fusion.alternatives):
            texts = {token.text.lower() for token in result.tokens}
            assert ("ca" in texts) == ("n't" in texts)


def test_quotes_around_a_whole_phrase_and_a_shared_question_mark_stay(fuser):
    sentences = [
        "Did the council pass the “green plan” today?",
        "Will the council pass the “green plan” soon?",
    ]
    text = fuser.fuse(sentences, keep="green plan").text
    assert "“green plan”" in text
    assert text.endswith("?")


def test_a_large_group_is_shortlisted_but_still_obeys_the_request(fuser):
    sentences = [f"The ferry left Oban at noon with {count} cars on deck." for count in range(2, 51)]
    sentences.append("Gulls followed a trawler into the bay.")
    fusion = fuser.fuse(sentences, keep="a trawler", max_words=15)
    assert [note.code for note in fusion.notes] == ["shortlisted"]
    assert "a trawler" in fusion.text.lower()
    assert max(len(token.support) for token in fusion.tokens) >= 49
    assert_sound(fusion, sentences)


def test_the_explanation_names_features_largest_first(fuser):
    names, values = zip(*fuser.fuse(FERRY, explain=True).explanation, strict=True)
    assert any(name.startswith("support: ") for name in names)
    assert list(values) == sorted(values, key=abs, reverse=True)
