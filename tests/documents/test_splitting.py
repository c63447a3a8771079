import random
import textwrap

import pytest

from sentfuse._documents.passages import passages_of
from sentfuse._documents.splitting import body_sentences, split_sentences


def texts(text, split=split_sentences):
    return [" ".join(text[start:end].split()) for start, end in split(text)]


SENTENCES = [
    ["The Rev. Canon of St. Anne's arrived at 9 a.m. on Jan. 5.", "The doors opened at noon."],
    ["Norvale Inc. bought a U.S. Navy tug for $2.5 million.", "It sails for the U.K.", "The crew stays."],
    ['"Is it safe?" the pilot asked.', '"It is," said the master.', '"Hooray!" The Gazette posted.'],
    ["See fig. 3 on p. 12, e.g. the map at example.org/a.b for Node.js users.", "Nothing else changed."],
    ["THE GOV. GENERAL LEFT THE U.S. ON MONDAY.", "THE TALKS FAILED."],
    ["the ferry left at 9 a.m. on monday.", "it came back late."],
    ["The room was clean .", "the staff were kind !"],
    ["The battery lasts a week.", "iPhones last a day."],
    ["The cook was ill.", "Guests left early."],
    ["Nuts (ie. Walnuts) keep well.", "See Orr v. Lund, 12 F.3d 45 (2d Cir. 2019).", "Costs follow."],
    ["The diet lacks vitamin K.", "Kale has it.", "We met J. Orr there."],
    ["The first boat left the pier at 6:40 a.m.", "Rain fell at 9 a.m. Monday."],
    ["Type `exit. Now` to stop.", "npm is not needed."],
    ["渡轮中午出发。", "天气很好。"],
]


@pytest.mark.parametrize("sentences", SENTENCES)
def test_abbreviations_and_quotations_do_not_end_a_sentence(sentences):
    assert texts(" ".join(sentences)) == sentences


def test_footnote_marks_part_sentences_and_are_no_part_of_them():
    text = "The mill opened in 1820.[1][a] It burned.[when needed] It was rebuilt.² Nobody runs it."
    assert texts(text) == ["The mill opened in 1820.", "It burned.", "It was rebuilt.", "Nobody runs it."]


def test_a_time_stamp_opens_its_own_line_and_a_videos_times_are_skipped():
    log = ["[09:14] the pump stopped and", "[09:15] the alarm rang"]
    assert texts("\n".join(log)) == log
    (passage,) = passages_of("0:00\nThe ferry leaves from the\n0:04\nnorth pier.")
    assert " ".join(passage.text.split()) == "The ferry leaves from the north pier."


def test_a_missing_space_after_a_stop_still_parts_sentences():
    assert texts("The ferry left in 2019.The pier closed.Gulls stayed.") == [
        "The ferry left in 2019.",
        "The pier closed.",
        "Gulls stayed.",
    ]


@pytest.mark.parametrize("width", [30, 45, 72])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("case", [str, str.upper, str.lower])
def test_hard_wrapping_does_not_change_the_sentences(reports, width, line_end, case):
    paragraphs = case("\n\n".join(reports)).split("\n\n")
    wrapped = (line_end * 2).join(line_end.join(textwrap.wrap(p, width)) for p in paragraphs)
    assert texts(wrapped) == texts("\n\n".join(paragraphs))


@pytest.mark.parametrize("case", [str, str.upper, str.lower])
def test_each_review_on_its_own_line_is_a_sentence(case):
    reviews = ["The battery lasts all week", "Screen is far too dim outside", "Loved the long battery life"]
    reviews = [case(review) for review in [*reviews, "Would buy this reader again!"]]
    assert texts("\n".join(reviews), body_sentences) == reviews


def test_odd_spaces_and_colour_codes_do_not_hide_a_dateline_or_a_stop():
    text = "\x1b[32mOBAN\u00a0(AP)\u00a0- The ferry left at noon.\x1b[0m\x00 The pier closed at dusk."
    assert texts(text, body_sentences) == ["The ferry left at noon.", "The pier closed at dusk."]


def test_list_items_lose_their_bullets():
    assert texts("- The pier is shut\n* the ferry is late\n2) Buses run") == [
        "The pier is shut",
        "the ferry is late",
        "Buses run",
    ]


@pytest.mark.parametrize(
    "dateline",
    ["OBAN (AP) — ", "OBAN, Scotland (Reuters) - ", "NEW YORK, May 3 (Reuters) - ", "Oban (CNN) ", "OBAN—"],
)
def test_datelines_are_skipped(dateline):
    assert texts(f"{dateline}The ferry left at noon.", body_sentences) == ["The ferry left at noon."]


@pytest.mark.parametrize(
    "line",
    [
        "Photo: The pier at low tide.",
        "The pier is seen at low tide. (AP Photo/Staff)",
        "Advertisement",
        "Home | News | Sport | Weather",
        "Read more: The ten best piers of the year.",
        "© 2024 Harbour Times. All rights reserved.",
        "We use cookies to improve your visit.",
        "Follow us on Twitter for more news.",
        "Ferry Leaves On Time Again",
    ],
)
def test_captions_headings_and_boilerplate_are_skipped(line):
    body = ["The ferry left the pier at noon on Monday.", "The crossing to the island took two hours."]
    assert texts(f"{body[0]}\n{line}\n{body[1]}", body_sentences) == body


@pytest.mark.parametrize(
    "sentence",
    [
        "Residents can sign up for flood alerts at the library.",
        "The photo shows a crack in the hull.",
        "NASA (the space agency) delayed the launch.",
        "COVID-19 closed the pier.",
        "Copyright law protects the chart.",
    ],
)
def test_content_that_resembles_boilerplate_is_kept(sentence):
    assert texts(sentence, body_sentences) == [sentence]


def test_sentences_never_overlap_and_hold_every_letter():
    rng = random.Random(0)
    parts = [
        "ferry",
        "The",
        "U.S.",
        "Dr.",
        ".",
        "!",
        "?",
        "...",
        '"',
        "”",
        "(",
        ")",
        " ",
        " ",
        "\n",
        "\r\n",
        "é",
        "。",
    ]
    for _ in range(1000):
        text = "".join(rng.choices(parts, k=rng.randrange(30)))
        spans = split_sentences(text)
        edges = [edge for span in spans for edge in span]
        assert edges == sorted(edges)
        kept = "".join(text[start:end] for start, end in spans)
        assert [c for c in kept if c.isalpha()] == [c for c in text if c.isalpha()]
