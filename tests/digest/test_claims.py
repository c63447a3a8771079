import json
import random
import re
import unicodedata
from pathlib import Path

import pytest

import sentfuse

CASES = [json.loads(line) for line in (Path(__file__).parent / "cases.jsonl").read_bytes().splitlines()]


def union(*documents, **options):
    return sentfuse.digest(documents, mode="union", **options)


def cited(digest):
    return [(sentence.text, sentence.documents) for sentence in digest.sentences]


def disputed(digest):
    return [
        {digest.documents[span.source].text[span.start : span.end] for span in conflict.spans}
        for sentence in digest.sentences
        for conflict in sentence.conflicts
    ]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_a_case_from_real_work(case):
    digest = sentfuse.digest(case["documents"], **case["options"])
    shown = " ".join([digest.text, *(words for versions in disputed(digest) for words in versions)])
    assert [need for need in case["needs"] if not re.search(need, shown, re.DOTALL)] == []
    assert [ban for ban in case["bans"] if re.search(ban, digest.text, re.DOTALL)] == []
    assert len(disputed(digest)) >= case.get("conflicts", 0)


def test_a_claim_in_other_words_is_said_once_and_cites_both():
    digest = union("Gift cards cannot be returned.", "We do not accept returns of gift cards.")
    assert [documents for _, documents in cited(digest)] == [(0, 1)]


def test_accents_that_are_stored_apart_make_no_other_claim():
    claim = "The café in Besançon closed on Monday."
    assert cited(union(claim, unicodedata.normalize("NFD", claim))) == [(claim, (0, 1))]


def test_a_document_that_lacks_a_detail_is_not_cited_for_it():
    fuller = "The permit costs $80, and the fee is not refundable."
    digest = union("The permit costs $80.", fuller)
    assert cited(digest) == [(fuller, (1,))]
    assert [stance.position for stance in digest.sentences[0].stances] == ["says_part", "says"]


def test_a_document_can_say_a_sentence_in_two_of_its_own():
    whole = "The mill opened in 1820 and employed forty weavers."
    assert cited(union(whole, "The mill opened in 1820. The mill employed forty weavers.")) == [
        (whole, (0, 1))
    ]


def test_a_passage_that_has_only_a_cut_piece_is_not_cited():
    whole = "The orchard sold its first pears in August to a shop in the town."
    opening = "Buyers queued along the lane."
    assert cited(union(f"{opening} {whole}", f"{opening} {whole[:31]}")) == [(opening, (0, 1)), (whole, (0,))]


def test_one_changed_word_is_never_lost_or_falsely_cited():
    rng = random.Random(0)
    slots = [["The red", "The blue"], ["pump", "valve"], ["was tested", "was not tested"]]
    slots += [["before", "after"], ["3", "30", "-3"], ["minutes.", "hours."]]
    for _ in range(20):
        words = [rng.choice(slot) for slot in slots]
        changed = list(words)
        at = rng.randrange(len(slots))
        changed[at] = rng.choice([word for word in slots[at] if word != words[at]])
        texts = " ".join(words), " ".join(changed)
        assert cited(union(*texts)) == [(texts[0], (0,)), (texts[1], (1,))]


def test_the_same_words_about_different_people_are_two_claims():
    digest = union(
        "The pilot met the press. He resigned on Friday.", "A baker won a prize. He resigned on Friday."
    )
    assert [documents for _, documents in cited(digest)] == [(0,), (0,), (1,), (1,)]


@pytest.mark.parametrize("mode", ["intersection", "union"])
@pytest.mark.parametrize(
    ("first", "second", "versions"),
    [
        ("The cabin sleeps 6 guests.", "There are beds for 8 guests in the cabin.", {"6", "8"}),
        ("Employees receive 25 days of leave.", "Staff get 28 days of leave.", {"25 days", "28 days"}),
        (
            "The mayor visited the site of a landslide that killed 31 people, and promised new homes.",
            "Rescuers have stopped digging after the landslide that left 29 people dead in the valley.",
            {"31", "29"},
        ),
        (
            "It was agreed that the pool will close on 3 May for five weeks while the tiles are replaced.",
            "We're closing the pool on 10 May for five weeks so they can do the tiles.",
            {"3 May", "10 May"},
        ),
        ("Admits the late payment.", "Contests the late payment in full.", {"Admits", "Contests"}),
        (
            "Shares in the mill rose on the news.",
            "The mill's stock fell after the announcement.",
            {"rose", "fell"},
        ),
    ],
)
def test_a_disagreement_in_other_words_is_reported_once(mode, first, second, versions):
    assert disputed(sentfuse.digest([first, second], mode=mode)) == [versions]


@pytest.mark.parametrize(
    "documents",
    [
        ["The council approved a $1.37 billion budget.", "The council approved a $1.4 billion budget."],
        ["In v2.3 the retry limit is 3.", "In v2.4 the retry limit is 5."],
        ["The tank holds 40 litres. The tank holds 60 litres.", "The pump is new."],
        ["The port handled 400 ships in March 2019.", "The port handled 520 ships in June 2021."],
        ["Sales were expected to fall 12%.", "Sales fell 16%."],
        ["More than 900 people applied.", "The scheme drew 900 applications."],
        ["The report has around 80,000 rows.", "Reports under 10,000 rows download fine."],
        ["A fix is scheduled for Thursday.", "We need this for the month-end close on Friday."],
        ["Basic: $12 per month", "Basic includes 300 each month."],
        ["There is a booking fee of £9.", "Trolleys take a £1 coin."],
        ["The ideal shed for your mower", "Do not tilt a hot mower, since fuel can leak onto the engine."],
        ["## Removed\n\n- Support for fax orders", "We're waving farewell to fax orders, too."],
        ["Gate: north yard, bay 4", "Paint no-parking lines at all bay ends."],
        ["The skates feel too stiff for long outings.", "Sadly the wheels wore flat after only 200 km."],
        ["Glass collection, free until now, will cost £30 a year.", "Paper collections stay weekly."],
        [
            "Students who live on campus can ask for our Lite plan, which gives them 20 GB for £6 a month.",
            "Join our 200 GB Max plan before 3 June and the first two months cost nothing.",
        ],
        [
            "The 2.1% fixed rate on the £90,000 loan ends on 30 April.",
            "The suggested loan is a three-year fix at 5.2%, costing about £610 a month with a £400 fee.",
        ],
        ["Three stars from the two of us.", "Five cats, and at last a clean rug"],
        ["Peru will get 5 million doses and Chile 3 million.", "Peru and Chile will get 8 million doses."],
        [
            "The board approved the repair.",
            "The board must decide on the repair. The board approves the repair.",
        ],
    ],
)
def test_what_can_both_hold_is_no_disagreement(documents):
    assert disputed(union(*documents)) == []


def test_a_disagreement_stays_as_long_as_its_claim_does():
    claim = "The storm, which came in from the west, closed {} schools on Friday."
    digests = [sentfuse.digest([claim.format(12), claim.format(15)], words=words) for words in (5, 8, 13, 30)]
    assert [disputed(digest) for digest in digests] == [[{"12", "15"}]] * 4
    assert all("12" in digest.text or "15" in digest.text for digest in digests)


def test_a_limit_that_no_sentence_fits_gives_a_shortened_one():
    sentence = "The harbour trust closed the old pier on Monday after divers found rot in six of its legs."
    digest = sentfuse.digest(sentence, words=8)
    assert "closed the" in digest.text
    assert len(digest.text.split()) <= 8
    assert digest.sentences[0].omitted


def test_a_query_finds_its_answer_by_meaning_and_puts_it_first():
    documents = [
        "The invoice shows the wrong address. Exports are slow.",
        "One customer is unable to sign in.",
    ]
    assert sentfuse.digest(documents, query="can't log in").sentences[0].text == documents[1]


def test_courtesies_are_left_out_under_a_limit_but_news_of_one_stays():
    news = "The minister apologised for the disruption."
    text = f"Sorry for the trouble. {news} Please get in touch if anything is unclear."
    assert sentfuse.digest(text).text == news
    assert union(text).text == text
    assert sentfuse.digest("Sorry for the trouble.").text == "Sorry for the trouble."


def test_a_merge_puts_the_versions_of_a_claim_side_by_side():
    first = "The course lasts five days. Avoid alcohol. Call the clinic if a rash appears."
    second = "Store the tablets in a cool place. The course lasts seven days."
    assert "five days. The course lasts seven days." in union(first, second).text


def test_a_second_report_does_not_begin_the_story_again():
    reports = [
        "A federal judge ruled on Monday that the port must reopen its northern terminal to fishing boats "
        "while an appeal is heard. The terminal was closed in March after a crane collapsed onto the quay.",
        "A judge ruled Monday that the port authority broke its own rules by keeping fishing boats out of a "
        "terminal that they have used for decades. About 300 crew members have been without work since then.",
    ]
    assert sentfuse.digest(reports, words=65).text.count("ruled") == 1
