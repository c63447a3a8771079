"""The learned view of sentences, and what a digest of notes does with it."""

import random

import numpy as np
import pytest

import sentfuse
from scripts.appraiser.labelled import FOLDER, MAIN, document_sets
from sentfuse._digest.appraiser import appraisals
from sentfuse._digest.appraiser.appraisals import Appraisals
from sentfuse._digest.appraiser.reading import MOST_READ, read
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
LABELLED = list(document_sets("natural"))


def passages_and_scopes(texts):
    documents = [excerpts_of(text, i, keep_connectives=False) for i, text in enumerate(texts)]
    return documents, Scopes(documents, Judge())


def appraised(texts, foreign=()):
    documents, scopes = passages_and_scopes(texts)
    neighbours = Neighbours(wordings_of([p for d in documents for p in d], scopes), scopes, foreign)
    found = Appraisals(documents, neighbours, scopes, foreign)
    return {passage.text: found.worth(passage) for passages in documents for passage in passages}


def reading(texts):
    documents, scopes = passages_and_scopes(texts)
    return read([passage for passages in documents for passage in passages], scopes)


def test_the_main_fact_is_worth_more_than_chatter():
    found = appraised(NOTES)
    assert found[NEWS] > 2 * max(found[text] for text in CHATTER)


def test_it_finds_which_sentence_retells_a_point_and_which_one_prepares_another():
    found = reading(NOTES)
    news, that_one, retold = 2, 3, 5
    others = np.delete(np.arange(len(found.leans)), retold)
    assert others[found.tells[retold, others].argmax()] == news
    assert found.leans[news] < 0.5 < found.leans[that_one]
    assert found.prepares[that_one, :that_one].argmax() == news


def test_the_order_of_the_documents_does_not_change_a_reading():
    forward, backward = reading(NOTES), reading(NOTES[::-1])
    assert np.roll(backward.grades, 5, axis=0) == pytest.approx(forward.grades, abs=1e-4)


def test_another_language_is_not_taken_for_junk():
    found = appraised(["Le four est en panne. Merci à tous."], foreign={0})
    assert min(found.values()) > 0.5


def test_without_embeddings_notes_are_still_digested(monkeypatch):
    monkeypatch.setattr(appraisals, "missing_embeddings", lambda: Note("no_embeddings", ""))
    assert "4 March" in sentfuse.digest(NOTES, words=45).text


@pytest.mark.parametrize("words", [30, 45, 60])
def test_notes_open_with_the_subject_tell_it_once_and_leave_chatter_out(words):
    text = sentfuse.digest(NOTES, words=words).text
    assert text.startswith(NEWS)
    assert text.count("4 March") == 1
    assert not any(chatter in text for chatter in CHATTER)


def test_a_point_in_other_words_and_another_form_is_told_once():
    notes = [
        "Concert moved to 4 May, hall being painted. Tickets stay at £8.",
        "The choir met on Monday. We now sing on May 4th, because of the decorators. Two altos are needed.",
    ]
    assert sentfuse.digest(notes, words=25).text.count("May") == 1


def test_terse_facts_stay_where_there_is_room():
    text = "The oven was serviced on Monday. Door seal torn. Avoid steam. RCD fitted."
    assert sentfuse.digest(text).text == text


def test_a_ticket_in_lower_case_can_open_the_digest():
    ticket = "hi, my kettle has tripped the fuse four times since Sunday. It is a month old. I want a refund."
    assert sentfuse.digest(ticket, words=12).text.startswith("My kettle")


def test_a_copied_note_is_not_taken_for_boilerplate():
    assert sentfuse.digest([*NOTES, *NOTES], words=45).text == sentfuse.digest(NOTES, words=45).text


def test_two_plans_with_two_prices_are_no_disagreement():
    plans = [
        "Our top plan is called Summit. It suits big families. Installation takes a day. "
        "Get 800 Mbps in both directions for £48 a month, with free setup and two mesh units for the house. "
        "The contract runs for two years. Leaving early means paying for the remaining months.",
        "Renting, or moving soon? Try Nomad. Nomad gives you 100 Mbps with no long contract. "
        "It costs £33 a month plus £55 for setup, and you can leave with 30 days' notice. "
        "Students pay no setup fee. The router must be sent back when you leave.",
    ]
    assert not any(sentence.conflicts for sentence in sentfuse.digest(plans, words=120).sentences)


def test_a_table_can_open_a_digest():
    table = "| Plan | Price |\n|---|---|\n| Free | $0 |\n| Pro | $9 |\n| Team | $29 |"
    notes = [
        f"{table}\n\nThe office dog is called Biscuit. She sleeps under the stairs.",
        "Backups run nightly.",
    ]
    assert table.replace("|---|---|\n", "") in sentfuse.digest(notes, words=26).text


def test_no_step_is_skipped():
    steps = [
        "Unplug the mixer before you open it.",
        "Take off the lid.",
        "Replace the worn drive belt with part B-20, which stops the slipping.",
    ]
    text = "The mixer slips because its drive belt is worn.\n\n" + "".join(
        f"{n}. {step}\n" for n, step in enumerate(steps, 1)
    )
    for words in range(15, 35, 3):
        shown = [step in sentfuse.digest(text, words=words).text for step in steps]
        assert shown == sorted(shown, reverse=True)


@pytest.mark.parametrize("words", [40, 400])
def test_more_notes_than_it_reads_together_give_the_common_point_and_fill_a_long_limit(words):
    lift = [
        "The main lift has been out of order since Monday.",
        "Since Monday the main lift has been broken.",
    ]
    documents = [f"{lift[n % 2]}\n\n{LABELLED[29 * n].texts[0]}" for n in range(14)]
    assert sum(map(len, passages_and_scopes(documents)[0])) > MOST_READ
    text = sentfuse.digest(documents, words=words).text
    assert text.count("main lift") == 1
    assert words / 2 < len(text.split()) <= words


@pytest.mark.parametrize("seed", range(6))
def test_a_digest_of_notes_keeps_its_limit_and_says_no_sentence_twice(seed):
    generator = random.Random(seed)
    texts, words = generator.choice(LABELLED).texts, generator.randint(30, 120)
    digest = sentfuse.digest(texts, words=words)
    assert 0 < len(digest.text.split()) <= words
    assert len({sentence.text for sentence in digest.sentences if sentence.kind != "heading"}) == sum(
        sentence.kind != "heading" for sentence in digest.sentences
    )


@pytest.mark.parametrize("name", [file.stem for file in FOLDER.glob("*.txt")])
def test_every_labelled_set_has_clean_texts_and_a_main_fact(name):
    for labelled in document_sets(name):
        assert not any("{" in text for text in labelled.texts)
        assert any(label.worth == MAIN for labels in labelled.labels for label in labels)
