"""A digest under a limit reads as one text."""

import pytest

import sentfuse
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
    return Flow(documents, neighbours, scopes, judge, keeps_details=False), documents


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


def test_two_permissions_are_no_disagreement():
    texts = ["Members can visit at any hour.", "Members may bring a guest twice a month."]
    assert not any(sentence.conflicts for sentence in sentfuse.digest(texts).sentences)
