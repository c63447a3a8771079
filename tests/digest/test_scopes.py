import pytest

import sentfuse
from sentfuse._render.digest_text import as_markdown, report_lines

BODY = "Support is by email. Uploads are limited to {} GB."
PLANS = [f"# Free plan\n\n{BODY.format(5)}", f"# Pro plan\n\n{BODY.format(50)}"]


@pytest.mark.parametrize("mode", ["intersection", "union"])
@pytest.mark.parametrize("in_one_document", [False, True])
@pytest.mark.parametrize("names", [("Free plan", "Pro plan"), ("2.4.0", "2.5.0"), ("Basic", "Team")])
def test_the_same_words_under_other_headings_are_other_facts(names, in_one_document, mode):
    parts = [f"## {name}\n\n{BODY.format(size)}" for name, size in zip(names, (5, 50), strict=True)]
    digest = sentfuse.digest("\n\n".join(parts) if in_one_document else parts, mode=mode)
    assert sorted(digest.text.split("\n\n")) == sorted(part[3:].replace("\n\n", "\n") for part in parts)
    assert all(len(sentence.documents) == 1 and not sentence.conflicts for sentence in digest.sentences)


@pytest.mark.parametrize(
    "titles",
    [
        ("Fire destroys grain warehouse", "Blaze guts harbour store"),
        ("Warehouse fire", "Night at the harbour"),
        ("Damage report", "Damage Report"),
    ],
)
def test_two_titles_for_one_story_do_not_keep_it_apart(titles):
    story = "A fire destroyed a grain warehouse at the harbour at night."
    digest = sentfuse.digest([f"# {title}\n\n{story}" for title in titles])
    assert [s.documents for s in digest.sentences if s.kind != "heading"] == [(0, 1)]


def test_headings_count_towards_the_limit_and_never_stand_alone():
    for words in range(6, 30, 3):
        digest = sentfuse.digest(PLANS, words=words)
        claims = [sentence for sentence, _ in digest.table()]
        assert 0 < len(digest.text.split()) <= words
        assert all(len(claim.headings) == 1 for claim in claims)
        assert {s.inputs[0] for s in digest.sentences if s.kind == "heading"} == {
            c.headings[0] for c in claims
        }


def test_a_question_about_one_heading_is_answered_from_under_it():
    assert sentfuse.digest(PLANS, query="upload limit on the Pro plan").text.startswith(
        "Pro plan\nUploads are limited to 50 GB."
    )


def test_a_sentence_without_a_heading_is_set_off_from_the_section_before_it():
    digest = sentfuse.digest([PLANS[0], "The office closes at noon."], mode="union")
    assert digest.text.endswith("5 GB.\n\nThe office closes at noon.")
    assert list(report_lines(digest))[3:5] == ["", "The office closes at noon. [2]"]
    assert "\n---\n\nThe office" in as_markdown(digest)


def test_a_section_is_shown_once_though_one_document_has_a_title_over_it():
    sections = "## Free plan\n\n{}\n\n## Pro plan\n\n{}"
    first = "# Pricing\n\n" + sections.format("Support is by email.", "Single sign-on is included.")
    second = sections.format("Uploads are limited to 5 GB.", "Invoices are sent monthly.")
    text = sentfuse.digest([first, second], mode="union").text
    assert (text.count("Free plan"), text.count("Pro plan")) == (1, 1)
    assert text.index("5 GB") < text.index("Pro plan") < text.index("Single sign-on")


def test_a_title_is_no_cut_copy_of_a_sentence_that_opens_with_it():
    documents = ["# Membership\n\nThe fee is £22 a month.", "Membership costs £25 per month."]
    assert any(sentence.conflicts for sentence in sentfuse.digest(documents).sentences)


TIERS = (
    "**Hobby: ${} a month**\nOne project, 5 GB of storage.\n\n"
    "**Team plan: $30 a month for each user**\n- Ten projects and 80 GB of storage\n\nPrices exclude tax."
)


@pytest.mark.parametrize("words", [12, 18, 25, 60])
@pytest.mark.parametrize("marks", ["**", ""])
@pytest.mark.parametrize("title", ["", "# Prices\n\n"])
def test_a_line_of_a_plan_is_shown_under_its_label(title, marks, words):
    text = sentfuse.digest(title + TIERS.format(8).replace("**", marks), words=words).text
    assert "One project" not in text or "Hobby: $8 a month\nOne project" in text
    assert "Ten projects" not in text or "each user\nTen projects" in text
    assert "storage. Prices" not in text
    assert "storage.\nPrices" not in text
    assert words < 60 or text.count("storage") == 2


@pytest.mark.parametrize("mode", ["intersection", "union"])
def test_one_label_at_two_prices_is_a_disagreement(mode):
    digest = sentfuse.digest([TIERS.format(8), TIERS.format(9)], mode=mode)
    spans = [span for s in digest.sentences for conflict in s.conflicts for span in conflict.spans]
    assert [digest.documents[s.source].text[s.start : s.end] for s in spans] == ["$8", "$9"]
