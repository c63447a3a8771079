import pytest

import sentfuse
from sentfuse._digest.referents import Lean, lean_of


@pytest.mark.parametrize(
    "sentence",
    [
        "He left at noon.",
        "Her deputy left at noon.",
        "But they left at noon.",
        "On Tuesday, she left the council.",
        "In a short statement, it denied the claim.",
        "This angered the crew.",
        "That was the last sailing.",
        "Both of them left.",
        "IT SANK AT NOON.",
        '"The pier is safe," she said.',
        '"The pier is safe."',
    ],
)
def test_a_sentence_that_points_back_leans(sentence):
    assert lean_of(sentence) is not Lean.NOTHING


@pytest.mark.parametrize(
    "sentence",
    [
        "The mayor said she would leave.",
        "The mayor and her deputy left.",
        "This year the fares rose.",
        "It is unclear whether the pier will open.",
        "IT staff fixed the ticket machines.",
        "Italy sent two tugs.",
        '"The pier is safe," the engineer said.',
        "The trust closed the pier, and it said that repairs would follow.",
    ],
)
def test_a_sentence_that_holds_its_referents_does_not_lean(sentence):
    assert lean_of(sentence) is Lean.NOTHING


@pytest.mark.parametrize("mode", ["intersection", "union"])
def test_a_pronoun_comes_straight_after_its_referent_or_not_at_all(reports, mode):
    seen = 0
    for words in [*range(10, 90, 8), None]:
        texts = [sentence.text for sentence in sentfuse.digest(reports, words=words, mode=mode).sentences]
        for before, text in zip(["", *texts], texts, strict=False):
            if text.startswith("They"):
                seen += 1
                assert before.startswith("Ferries")
    assert seen


def test_a_query_that_matches_after_a_pronoun_brings_its_referent(reports):
    assert sentfuse.digest(reports, query="resume at dawn").text.startswith("Ferries to the mainland")


def test_a_union_repeats_a_referent_rather_than_confuse_it():
    shared = "The trust bought a tug."
    documents = [f"{shared} It came from a yard in Leith.", f"{shared} This angered the pilots."]
    texts = [sentence.text for sentence in sentfuse.digest(documents, mode="union").sentences]
    assert texts == [shared, "It came from a yard in Leith.", shared, "This angered the pilots."]


def test_a_document_that_never_names_its_referent_gets_a_note():
    digest = sentfuse.digest(["She bought the old tug on Monday."])
    assert digest.text == "She bought the old tug on Monday."
    assert [note.code for note in digest.notes] == ["missing_referent"]
