"""The learned view of sentences, and what a digest of notes does with it."""

import pytest

import sentfuse
from scripts.document_sets import document_sets
from sentfuse._digest import appraisal
from sentfuse._digest.appraisal import appraise
from sentfuse._digest.excerpts import excerpts_of
from sentfuse._digest.judge import Judge
from sentfuse._digest.neighbours import Neighbours
from sentfuse._digest.scopes import Scopes
from sentfuse._digest.wordings import wordings_of
from sentfuse._results.fusion import Note

NEWS = "The pottery studio will close on 4 March for three weeks while a new kiln is installed."
CHATTER = ["What a week it has been.", "I nearly forgot to write this up.", "Anyway, back to my tea."]
NOTES = [
    f"{CHATTER[0]} {CHATTER[1]} {NEWS} That one was always too small. Members will get a £25 credit.",
    f"Because of the kiln work, the studio is shut for three weeks from 4 March. {CHATTER[2]} "
    "Unfired pots must be collected by 28 February, or they will be recycled.",
]


def appraised(texts, foreign=()):
    documents = [excerpts_of(text, i, keep_connectives=False) for i, text in enumerate(texts)]
    scopes = Scopes(documents, Judge())
    neighbours = Neighbours(wordings_of([p for d in documents for p in d], scopes), scopes, foreign)
    return {passage.text: found for passage, found in appraise(documents, neighbours, foreign).items()}


@pytest.mark.parametrize("note", [None, Note("no_embeddings", "")])
def test_the_main_fact_is_worth_more_than_chatter_with_or_without_embeddings(monkeypatch, note):
    monkeypatch.setattr(appraisal, "missing_embeddings", lambda: note)
    found = appraised(NOTES)
    assert found[NEWS].worth > 2 * max(found[text].worth for text in CHATTER)
    assert found[NEWS].leaning < 0.5 < found["That one was always too small."].leaning


def test_another_language_is_not_taken_for_junk():
    found = appraised(["Le four est en panne. Merci à tous."], foreign={0})
    assert min(sentence.worth for sentence in found.values()) > 0.5


@pytest.mark.parametrize("words", [30, 45, 60])
def test_notes_open_with_the_subject_tell_it_once_and_leave_chatter_out(words):
    text = sentfuse.digest(NOTES, words=words).text
    assert text.startswith(NEWS)
    assert text.count("4 March") == 1
    assert not any(chatter in text for chatter in CHATTER)


def test_terse_facts_stay_where_there_is_room():
    text = "The oven was serviced on Monday. Door seal torn. Avoid steam. RCD fitted."
    assert sentfuse.digest(text).text == text


def test_a_ticket_in_lower_case_can_open_the_digest():
    ticket = "hi, my kettle has tripped the fuse four times since Sunday. It is a month old. I want a refund."
    assert sentfuse.digest(ticket, words=12).text.startswith("My kettle")


def test_every_labelled_set_has_clean_texts_and_a_main_fact():
    for labelled in document_sets():
        assert not any("{" in text for text in labelled.texts)
        assert any(label.worth == 3 for labels in labelled.labels for label in labels)
