import json
import random
import re

import pytest

import sentfuse
from sentfuse._models.writer import GLUE_MARKS, GLUE_WORDS

OTHER_STORIES = [
    "The orchard sold its first pears in August. Buyers queued along the lane for an hour.",
    "A chess club opened above the library. Members meet every Sunday evening.",
]


def codes(digest):
    return [note.code for note in digest.notes]


def assert_traced(digest):
    assert digest.sentences or digest.notes
    for sentence in digest.sentences:
        assert "".join(token.text for token in sentence.tokens).replace(" ", "") == "".join(
            sentence.text.split()
        )
        assert sentence.documents
        for token in sentence.tokens:
            if token.source is None:
                assert token.text in GLUE_WORDS | GLUE_MARKS
                continue
            original = digest.documents[token.source].text[token.start : token.end]
            assert (original[0].lower(), original[1:]) == (token.text[0].lower(), token.text[1:])
            assert token.source in sentence.documents
            assert token.source in token.support


def test_the_point_that_all_make_comes_first_once_and_cites_them_all(reports):
    digest = sentfuse.digest(reports)
    assert "warehouse" in digest.sentences[0].text
    assert digest.sentences[0].documents == (0, 1, 2)
    assert digest.text.count("warehouse") == 1


def test_a_point_that_one_document_makes_can_appear(reports):
    (sentence,) = [s for s in sentfuse.digest(reports).sentences if "conveyor" in s.text]
    assert sentence.documents == (2,)


@pytest.mark.parametrize("mode", ["intersection", "union"])
def test_datelines_and_boilerplate_stay_out(reports, mode):
    assert not re.search("ELLEN|newsletter", sentfuse.digest(reports, mode=mode).text)


@pytest.mark.parametrize("mode", ["intersection", "union"])
def test_the_word_limit_is_hard_and_every_word_is_traced(reports, mode):
    for words in [1, 3, 6, 9, 14, 20, 33, 50]:
        digest = sentfuse.digest(reports, words=words, mode=mode)
        assert len(digest.text.split()) <= words
        assert digest.text or (words < 9 and codes(digest) == ["limit_too_low"])
        assert_traced(digest)


def test_any_text_gives_a_traced_digest_within_the_limit(reports):
    rng = random.Random(0)
    parts = [
        *" ".join(reports).split(),
        *'" “ ” ( ) . , ... — \n \n\n 🚢 é\u0301 \u00a0 \x00 He But ?'.split(" "),
    ]
    for _ in range(60):
        documents = [
            rng.choice([" ", " ", ""]).join(rng.choices(parts, k=rng.randrange(60))) for _ in range(3)
        ]
        words = rng.choice([None, 5, 20, 60])
        digest = sentfuse.digest(
            documents * rng.choice([1, 2]), words=words, mode=rng.choice(["intersection", "union"])
        )
        assert words is None or len(digest.text.split()) <= words
        assert_traced(digest)


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("What was the cost of the damage?", "$4.5 million"),
        ("When were the ferries cancelled?", "Thursday"),
        ("What caused it?", "conveyor"),
        ("anything defective", "faulty"),
    ],
)
def test_a_query_changes_what_is_chosen(reports, query, answer):
    assert answer not in sentfuse.digest(reports, words=16).text
    assert answer in sentfuse.digest(reports, words=16, query=query).text


def test_a_query_that_nothing_matches_gives_the_general_digest_and_a_note(reports):
    digest = sentfuse.digest(reports, query="penguins")
    assert digest.text == sentfuse.digest(reports).text
    assert codes(digest) == ["query_not_found"]


@pytest.mark.parametrize("mode", ["intersection", "union"])
def test_a_disagreement_is_shown_with_its_place_in_each_document(reports, mode):
    (conflict,) = [c for s in sentfuse.digest(reports, mode=mode).sentences for c in s.conflicts]
    first, second = (reports[span.source][span.start : span.end] for span in conflict.spans)
    assert "Twelve" in first
    assert "Fourteen" in second


def test_a_document_with_another_number_is_not_cited_for_it():
    claim = "The ferry carried {} passengers to the island on Monday."
    texts = [claim.format(number) for number in (200, 200, 240)]
    (sentence,) = sentfuse.digest(texts).sentences
    assert (sentence.text, sentence.documents) == (texts[0], (0, 1))


def test_a_union_keeps_every_name_and_number_in_fewer_words(reports):
    text = sentfuse.digest(reports, mode="union").text
    for fact in [
        "twelve",
        "fourteen",
        "norvale mutual",
        "$4.5 million",
        "thursday",
        "dawn",
        "council",
        "large",
    ]:
        assert fact in text.lower()
    assert text.count("warehouse") < 3


def test_a_union_stitches_overlapping_passages_back_together():
    story = " ".join([*OTHER_STORIES, "The winner of the spring tournament takes home a silver rook."])
    passages = [story[story.index("above the") :], story[: story.index(" every Sunday")]]
    assert sentfuse.digest(passages, mode="union").text == story


def test_a_union_drops_a_headline_that_adds_nothing_and_keeps_one_that_does():
    body = "The harbour trust closed the old pier on Monday."
    text = sentfuse.digest(f"Trust Closes Old Pier\n\n{body}\n\nRepairs: $9,000", mode="union").text
    assert text == f"{body} Repairs: $9,000."


def test_a_union_keeps_records_of_one_shape_apart():
    orders = " ".join(f"Order {number} was shipped to the depot on day {number + 7}." for number in range(6))
    assert sentfuse.digest(orders, mode="union").text == orders


def test_a_union_keeps_both_a_claim_and_its_denial():
    text = sentfuse.digest(
        ["The pier is safe for cars.", "The pier is not safe for cars."], mode="union"
    ).text
    assert "is safe" in text
    assert "not safe" in text


@pytest.mark.parametrize("mode", ["intersection", "union"])
def test_identical_documents_give_one_documents_digest_and_are_all_cited(reports, mode):
    digest = sentfuse.digest([reports[1]] * 3, mode=mode)
    assert digest.text == sentfuse.digest(reports[1], mode=mode).text != ""
    assert {sentence.documents for sentence in digest.sentences} == {(0, 1, 2)}


def test_unrelated_documents_are_neither_fused_nor_interleaved():
    digest = sentfuse.digest(OTHER_STORIES)
    assert digest.text in (" ".join(OTHER_STORIES), " ".join(reversed(OTHER_STORIES)))


def test_upper_case_text_is_digested_like_any_other(reports):
    digest = sentfuse.digest([text.upper() for text in reports], words=40)
    assert digest.text.count("WAREHOUSE") == 1
    assert digest.sentences[0].documents == (0, 1, 2)
    assert_traced(digest)


@pytest.mark.parametrize("case", [str, str.lower, str.upper])
def test_text_without_full_stops_is_cut_into_sentences(reports, case):
    text = case(" ".join([reports[0].partition("— ")[2], *OTHER_STORIES]).replace(". ", " ").rstrip("."))
    digest = sentfuse.digest([text], words=30)
    assert codes(digest) == ["no_full_stops"]
    assert (
        digest.sentences[0].text.lower()
        == "a fire destroyed a grain warehouse at the harbour on monday night."
    )
    assert_traced(digest)


def test_a_missing_final_stop_does_not_lose_the_last_sentence():
    text = " ".join(OTHER_STORIES)
    assert sentfuse.digest(text.rstrip(".")).text == text


def test_text_in_another_language_stays_whole_and_gets_a_note():
    text = "Le bac est parti du port à midi. La traversée a duré deux heures et le vent est tombé."
    digest = sentfuse.digest([text])
    assert digest.text == text
    assert codes(digest) == ["not_english"]


def test_the_commonest_opinion_wins_wherever_it_stands():
    reviews = ["I wish my case came in green", "We bought ours in a sale", "My cat sleeps on the box"]
    reviews += [
        f"I think the battery life is {word}" for word in ("great", "really great", "great for trips")
    ]
    assert "battery" in sentfuse.digest("\n".join(reviews), words=10).text


def test_records_keep_their_ids_and_metadata(reports):
    records = [{"id": "x", "text": reports[0], "meta": {"year": 2024}, "url": "u"}, "", {"text": reports[1]}]
    digest = sentfuse.digest(records)
    record = json.loads(json.dumps(digest.to_dict()))
    assert [document["id"] for document in record["documents"]] == ["x", 1, 2]
    assert record["documents"][0]["meta"] == {"year": 2024, "url": "u"}
    assert record["sentences"][0]["documents"] == [0, 2]
    assert record["notes"] == [
        {"code": "skipped_document", "message": "Skipped: document 2 holds no sentences."}
    ]


def test_paths_are_read_but_strings_never_are(folder, reports):
    assert sentfuse.digest(folder).text == sentfuse.digest(reports).text
    digest = sentfuse.digest([str(folder / "a.txt")])
    assert "warehouse" not in digest.text
    assert "file_name_as_text" in codes(digest)


@pytest.mark.parametrize(
    ("documents", "options", "cause"),
    [
        ([], {}, "no documents"),
        (None, {}, "must be a list"),
        ({"a": "Text."}, {}, "must be a list"),
        (["Text.", 7], {}, "document 2"),
        ([{"id": "a"}], {}, "no 'text'"),
        ([{"text": None}], {}, "'text' must be text"),
        ([{"text": "Text.", "meta": 1}], {}, "'meta'"),
        (["Text."], {"words": 0}, "words"),
        (["Text."], {"mode": "both"}, "mode"),
        (["Text."], {"query": 7}, "query"),
    ],
)
def test_bad_input_names_its_cause(documents, options, cause):
    with pytest.raises(sentfuse.InputError, match=cause):
        sentfuse.digest(documents, **options)


def test_only_one_writer_says_i():
    reviews = [
        "I carry the kettle to work every day. The lid is stiff and the cord is short.",
        "My old kettle was much quieter than this one. The water boils in two minutes.",
        "I broke the handle within a week. The maker sent a new part for free.",
    ]
    digest = sentfuse.digest(reviews, words=40)
    assert len(digest.sentences) > 2
    assert sum(sentence.text.startswith(("I ", "My ")) for sentence in digest.sentences) <= 1


def test_sentences_that_answer_a_question_together_stay_in_their_order():
    postage = "Return shipping is free within the EU. Customers outside the EU pay for return shipping."
    query = "How long do I have to send something back, and who pays for postage?"
    digest = sentfuse.digest([postage, "You can return most items within 30 days of delivery."], query=query)
    assert digest.text == f"You can return most items within 30 days of delivery. {postage}"
