"""A digest under a limit reads as one text."""

import pytest

import sentfuse
from sentfuse._digest.appraiser.appraisals import Appraisals
from sentfuse._digest.excerpts import excerpts_of
from sentfuse._digest.flow import Flow
from sentfuse._digest.judge import Judge
from sentfuse._digest.neighbours import Neighbours
from sentfuse._digest.scopes import Scopes
from sentfuse._digest.wordings import wordings_of

LEAD = (
    "The harbour trust closed the old pier at Ellen Bay on Monday after divers found rot in six of its "
    "wooden legs, leaving two ferry routes without a berth."
)
SOFT_LEAD = (
    "For more than a century the old pier has been the first thing that visitors to Ellen Bay see from the "
    "deck of a ferry as it rounds the headland."
)


def flow_and_passages(*texts):
    documents = [excerpts_of(text, i, keep_connectives=False) for i, text in enumerate(texts)]
    judge = Judge()
    scopes = Scopes(documents, judge)
    neighbours = Neighbours(wordings_of([p for d in documents for p in d], scopes), scopes, set())
    appraisals = Appraisals(documents, neighbours, scopes, set())
    return Flow(documents, neighbours, scopes, appraisals, judge, keeps_details=False), documents


@pytest.mark.parametrize(
    ("before", "sentence"),
    [
        ("An engineer has written a survey for the council.", "The survey blames a species of shipworm."),
        ("A councillor resigned in protest.", "The gesture surprised several colleagues."),
        ("Fares will double in June.", "Island residents have protested against this rise."),
        ("Cranes cannot reach the site.", "Barges cannot get close either."),
        ("Ferries will not be cancelled.", "Passengers will instead board from a pontoon."),
        ("Captain Ana Ruiz runs a tug.", "Ruiz expects a lean summer."),
        ("Two brothers own a chandlery nearby.", "Repairs could ruin them."),
    ],
)
def test_a_sentence_waits_for_what_it_takes_for_known(before, sentence):
    filler = f"{SOFT_LEAD[:-1]}, and painters and poets have come from far away to admire its iron lamps."
    flow, ((lead, _, earlier, passage),) = flow_and_passages(f"{LEAD} {filler} {before} {sentence}")
    assert not flow.is_prepared(passage, [lead])
    assert flow.is_prepared(passage, [lead, earlier])


@pytest.mark.parametrize(
    "sentence",
    ["The pier was built in 1890.", "The head of the island council wants a new berth.", "Fares will rise."],
)
def test_a_sentence_that_the_opening_prepares_needs_no_more(sentence):
    flow, ((lead, _, passage),) = flow_and_passages(f"{LEAD} {SOFT_LEAD} {sentence}")
    assert flow.is_prepared(passage, [lead])


@pytest.mark.parametrize("words", [40, 200])
@pytest.mark.parametrize("turn", [1, -1])
def test_the_report_that_gives_the_news_opens_and_no_other_opens_again(words, turn):
    assert sentfuse.digest([SOFT_LEAD, LEAD][::turn], words=words).text == LEAD


def test_a_point_is_not_told_again_from_the_middle_of_another_report():
    retold = (
        "Divers had found that six wooden legs of the Ellen Bay pier were rotten, according to officials."
    )
    news = "Repairs to the pier are expected to cost £2 million and to take at least eighteen months."
    assert sentfuse.digest([LEAD, f"{SOFT_LEAD} {retold} {news}"]).text == f"{LEAD} {news}"


@pytest.mark.parametrize("label", ["Story Preview", "Harbour Correspondent Ana Ruiz", "PUBLIC NOTICE"])
def test_a_label_over_a_report_is_not_shown(label):
    assert sentfuse.digest([f"{label}\n\n{LEAD}", SOFT_LEAD]).text == LEAD


def test_a_report_that_breaks_off_is_not_finished_with_a_stop():
    cut = LEAD.removesuffix(" a berth.")
    whole = "Ferries to Ellen Bay were diverted on Monday when the trust that runs the harbour shut its pier."
    assert sentfuse.digest([cut, whole]).text == whole


def test_a_quotation_is_not_given_to_someone_who_did_not_speak():
    text = f'{LEAD} "We had no choice but to shut the old pier at once." {SOFT_LEAD}'
    assert "no choice" not in sentfuse.digest(text, words=45).text


def test_in_notes_he_reaches_back_to_the_last_person():
    notes = (
        "Tom Reyes fell from a ladder. It was an old one. The ground was soft. "
        "He was given 400 mg of ibuprofen."
    )
    digest = sentfuse.digest(notes, words=14)
    assert digest.text == "Tom Reyes fell from a ladder. He was given 400 mg of ibuprofen."
    assert not digest.notes


@pytest.mark.parametrize(
    "sentence",
    [
        "We have lost our best berth at the old pier in Ellen Bay.",
        'The skipper told me that the old pier at Ellen Bay was "as soft as cake" on Monday.',
        "So here's why the old pier at Ellen Bay matters to the ferry routes.",
    ],
)
def test_news_takes_no_other_writers_voice_or_signpost(sentence):
    flow, ((lead,), (_, passage)) = flow_and_passages(LEAD, f"{SOFT_LEAD} {sentence}")
    assert flow.jars(passage, [lead])


def test_an_essays_anecdote_is_not_told_as_news():
    essay = (
        "I have sailed from Ellen Bay every summer since I was a child, and I hope to do so for years yet. "
        "My grandmother kept eleven geese and a lame donkey in an orchard behind the chapel at Carrick. "
        "A travelling dentist once pulled forty teeth in a single afternoon at the autumn cattle fair. "
        "I think of those days whenever my ferry rounds the headland and the lamps come into view."
    )
    assert sentfuse.digest([LEAD, essay], words=70).text == LEAD


@pytest.mark.parametrize(
    ("before", "sentence"),
    [
        ("My aunt got one too.", "Sadly the clip on the bin broke, because she's always opening it."),
        ("Can I pause a delivery?", "Yes, for up to six weeks."),
        ("Each box holds ten filters.", "Spare ones cost 40 cents."),
        ("The rack is made of oak.", "Available in two widths."),
    ],
)
def test_a_note_waits_for_the_words_that_it_leaves_out(before, sentence):
    notes = f"I like my new kitchen. I cook a lot. I bake too. {before} {sentence}"
    flow, ((lead,), (*_, earlier, passage)) = flow_and_passages("Orders ship on Fridays.", notes)
    assert not flow.is_prepared(passage, [lead])
    assert flow.is_prepared(passage, [lead, earlier])


def test_an_answer_is_not_followed_by_what_is_said_of_something_else():
    documents = [
        "Green stains on a copper pan are verdigris.",
        "We sell a rack for pans. Available in green.",
    ]
    assert "Available" not in sentfuse.digest(documents, query="Why is my pan green?", words=12).text


def test_a_finding_waits_for_its_own_study_and_the_scene_is_set_once():
    flow, (first, (background, method, finding)) = flow_and_passages(
        "Mulch may save water. We tested 30 vineyards. Soil stayed 12% wetter.",
        "Drought threatens grapes. We pooled 52 trials of cover crops. Yields fell by 7% on average.",
    )
    assert flow.jars(background, first)
    assert not flow.is_prepared(finding, first)
    assert flow.is_prepared(finding, [*first, method])


def test_a_question_of_a_list_is_not_asked_without_its_answer():
    text = "Orders ship on Fridays. Is postage free? Postage costs £3. Are returns taken? Returns are free."
    assert "?" not in sentfuse.digest(text, words=14).text


def test_minutes_open_with_the_decision():
    decision = "It was resolved that the hall roof will be replaced in August."
    minutes = (
        f"Absent: A. Ruiz, T. Reyes, the caretaker.\n\n{decision} Three builders will quote for the roof."
    )
    assert sentfuse.digest(minutes, words=20).text.startswith(decision)


def test_two_permissions_are_no_disagreement():
    texts = ["Members can visit at any hour.", "Members may bring a guest twice a month."]
    assert not any(sentence.conflicts for sentence in sentfuse.digest(texts).sentences)
