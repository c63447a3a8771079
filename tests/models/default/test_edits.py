"""One example of each way in which the default model edits its inputs."""

import pytest

import sentfuse

UNIONS = {
    "a measure follows its verb": (
        "Gas prices fell 4% on Friday after the strike ended.",
        "Gas prices dropped on Friday to their lowest level since March.",
        ["4% on Friday", "lowest level since March after the strike ended"],
    ),
    "a date needs a simple past": (
        "The painter Rolf Ek has died at the age of 91.",
        "Rolf Ek died at his home in Bergen on Monday, his gallery said.",
        ["The painter Rolf Ek died", "at the age of 91", "on Monday"],
    ),
    "a closing phrase goes over to another wording": (
        "Whisk the cream to soft peaks in a chilled bowl.",
        "Beat the cream to soft peaks, adding the sugar slowly.",
        ["soft peaks in a chilled bowl, adding the sugar slowly"],
    ),
    "a later statement of an input stays later": (
        "Customer can't print since the update, gets error PRN-12.",
        "User unable to print since the update. Tried a restart, no luck.",
        ["PRN-12; tried a restart, no luck"],
    ),
    "a rule for all is not narrowed to a group": (
        "Members get 3 free lessons a year.",
        "Junior members get free lessons on Saturdays.",
        ["embers get 3 free lessons a year", "unior members get free lessons on Saturdays"],
    ),
    "two conditions are never joined by or": (
        "The job fails when n > 50.",
        "The job fails when n < 50.",
        ["when n > 50", "when n < 50"],
    ),
}


@pytest.mark.parametrize(("one", "other", "phrases"), UNIONS.values(), ids=UNIONS)
def test_a_union_places_what_is_new(one, other, phrases):
    text = sentfuse.fuse([one, other], mode="union").text
    assert [phrase for phrase in phrases if phrase not in text] == [], text


def test_a_union_of_many_tells_the_shared_event_once():
    sentences = [
        "Fans ran onto the pitch on Sunday as Oakby won the title.",
        "Oakby won the league title on Sunday, their first in 20 years.",
        "A late penalty on Sunday gave Oakby the title.",
    ]
    text = sentfuse.fuse(sentences, mode="union").text
    assert text.count("Sunday") == 1
    assert all(news in text for news in ("ran onto the pitch", "20 years", "late penalty"))


INTERSECTIONS = {
    "a bracket goes": (
        [
            "The jab was 81% effective against flu (95% CI, 70 to 88).",
            "Against flu, the jab was 81% effective.",
        ],
        "(",
    ),
    "an exchanged word is not agreed": (
        ["The serum cut rashes by 40% in men over 60.", "The serum cut rashes in young children."],
        "children",
    ),
    "a third figure is not agreed": (
        [
            "At least 9 people died when a bus overturned near Tolby.",
            "At least 12 people died when a bus overturned near Tolby.",
            "The death toll from the bus crash near Tolby has risen to 15.",
        ],
        "15",
    ),
}


@pytest.mark.parametrize(("sentences", "unshared"), INTERSECTIONS.values(), ids=INTERSECTIONS)
def test_an_intersection_leaves_out_what_only_one_input_has(sentences, unshared):
    text = sentfuse.fuse(sentences).text
    assert text
    assert unshared not in text


def test_a_source_is_not_cut_in_half():
    sentences = [
        "Six people were hurt when a tram derailed on Monday, according to the transport agency TRA.",
        "Nine people were hurt when a tram derailed on Monday.",
    ]
    text = sentfuse.fuse(sentences).text
    assert ("according" in text) == ("according to the" in text)
    assert "tram derailed" in text


def test_an_amount_is_not_cut_from_its_unit():
    sentences = ["Metformin was raised to 750 mg twice daily.", "We raised her metformin to 750 mg at night."]
    assert "750 mg" in sentfuse.fuse(sentences).text


def test_an_exact_period_is_not_lost_to_a_month():
    sentences = ["Logs are retained for 30 days.", "Logs are kept for a month, after which they are erased."]
    union = sentfuse.fuse(sentences, mode="union")
    assert ("30 days" in union.text, " or " in union.text, union.conflicts) == (True, False, ())
