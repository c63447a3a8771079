import json
import random
from pathlib import Path

import pytest

import sentfuse
from sentfuse._compare import comparer

STORM = (
    "A storm closed 12 schools in Leith on Friday. It also flooded 15 roads. "
    "Mayor Ada Quill opened the town hall as a shelter. She thanked the volunteers on Saturday. "
    "Councillor Tom Brack inspected the pier. Repairs will take 60 minutes a day and cost $4,000. "
    "The faulty pump has the part number PX-204."
)


def texts(report, spans):
    return [
        (report.documents[span.source].text if hasattr(span, "source") else report.text)[
            span.start : span.end
        ]
        for span in spans
    ]


@pytest.mark.parametrize(
    "text",
    [
        "On Friday, twelve schools in Leith were shut by a storm.",
        "Repairs will take one hour a day.",
        "Ada Quill thanked the volunteers.",
        "The storm closed 12 schools and flooded 15 roads.",
        "Councillor Tom Brack inspected the pier [1].",
    ],
)
def test_a_faithful_rewording_is_supported_and_unmarked(text):
    (sentence,) = sentfuse.check(text, [STORM]).sentences
    assert (sentence.verdict, sentence.unsupported, sentence.against) == ("supported", (), ())
    assert sentence.score >= 0.5
    assert sentence.evidence


@pytest.mark.parametrize(
    ("text", "ours", "theirs"),
    [
        ("A storm closed 14 schools in Leith on Friday.", "14", "12"),
        ("A storm closed 15 schools in Leith on Friday.", "15", "12"),
        ("A storm closed 12 schools in Leith on Saturday.", "Saturday", "Friday"),
        ("Repairs will take 60 hours a day.", "60 hours", "60 minutes"),
        ("The faulty pump has the part number PX-240.", "PX-240", "PX-204"),
    ],
)
def test_a_changed_value_is_contradicted_even_if_it_stands_elsewhere(text, ours, theirs):
    report = sentfuse.check(text, [STORM])
    (sentence,) = report.sentences
    assert (report.verdict, report.score) == ("contradicted", sentence.score)
    assert sentence.score < 0.5
    assert (texts(report, sentence.unsupported), texts(report, sentence.against)) == ([ours], [theirs])


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("A storm closed 12 schools in Dundee on Friday.", "Dundee"),
        ("Councillor Tom Black inspected the pier.", "Black"),
        ("Tom Brack opened the town hall as a shelter.", "Brack"),
    ],
)
def test_a_changed_name_is_marked(text, name):
    report = sentfuse.check(text, [STORM])
    assert report.verdict != "supported"
    assert name in " ".join(texts(report, report.sentences[0].unsupported))


def test_an_addition_is_partly_supported_an_invention_unsupported_and_the_worst_counts():
    text = "Tom Brack inspected the pier and rescued a stranded dolphin. Wheat prices rose sharply in Asia."
    report = sentfuse.check(text, [STORM])
    added, invented = report.sentences
    assert (added.verdict, invented.verdict, report.verdict) == ("partly_supported", *["unsupported"] * 2)
    assert "dolphin" in texts(report, added.unsupported)[-1]
    assert "pier" not in " ".join(texts(report, added.unsupported))
    assert texts(report, added.evidence) == ["Councillor Tom Brack inspected the pier."]
    assert invented.evidence == ()


def test_evidence_may_be_spread_over_documents():
    documents = [
        "Norvik bought Halden Foods in March.",
        "Gulls nest here.",
        "Halden Foods sells frozen fish.",
    ]
    report = sentfuse.check("Norvik bought Halden Foods, which sells frozen fish.", documents)
    assert report.verdict == "supported"
    assert [span.source for span in report.sentences[0].evidence] == [0, 2]


def test_a_pronoun_of_the_text_is_read_with_the_sentence_before_it():
    right = sentfuse.check("Ada Quill opened the town hall. She thanked the volunteers on Saturday.", [STORM])
    wrong = sentfuse.check("Tom Brack inspected the pier. He opened the town hall as a shelter.", [STORM])
    assert right.verdict == "supported"
    assert wrong.sentences[0].verdict == "supported"
    assert texts(wrong, wrong.sentences[1].unsupported) == ["He"]


def test_a_document_bears_itself_out_whatever_its_structure(reports):
    text = f"# Fire\n\n{reports[1]}\n\n| Ward | Beds |\n|---|---|\n| East | 4 |\n\n```\nmake test\n```\n"
    report = sentfuse.check(text, [text], complete=True)
    assert (report.verdict, report.score, report.missing) == ("supported", 1.0, ())
    assert "Sign up for our newsletter to get the news in your inbox." in texts(report, report.sentences)


def test_a_heading_that_states_nothing_is_named_in_a_note_and_one_that_does_is_checked():
    report = sentfuse.check(
        "## Key points\n\n## Storm closes 40 schools\n\n- 15 roads were flooded.", [STORM]
    )
    assert texts(report, report.sentences) == ["Storm closes 40 schools", "15 roads were flooded."]
    assert [(note.code, "Key points" in note.message) for note in report.notes] == [("not_checked", True)]


def test_a_long_document_is_searched_to_its_end_in_few_passes(monkeypatch):
    generator = random.Random(0)
    things = "barge crane depot ledger quarry signal tunnel wagon".split()
    filler = " ".join(
        f"The {generator.choice(things)} passed test {n} near the {generator.choice(things)}."
        for n in range(3000)
    )
    passes = []
    read = comparer.read
    monkeypatch.setattr(comparer, "read", lambda *pair: passes.append(pair) or read(*pair))
    report = sentfuse.check(
        "A storm shut 14 schools in Leith, and Tom Brack inspected the pier.", [f"{filler} {STORM}"]
    )
    assert texts(report, report.sentences[0].against) == ["12"]
    assert 0 < len(set(passes)) <= 12


def test_complete_lists_what_a_union_leaves_out_and_changes_no_verdict():
    sentences = ["The ferry left Oban at noon.", "The ferry left Oban with 200 passengers."]
    full = sentfuse.check("The ferry left Oban at noon with 200 passengers.", sentences, complete=True)
    short = sentfuse.check("At noon the ferry left Oban.", sentences, complete=True)
    assert (full.verdict, full.missing, short.verdict) == ("supported", (), "supported")
    assert texts(short, short.missing) == sentences[1:]
    assert "200 passengers" in texts(short, short.missing[0].unsaid)[0]
    assert sentfuse.check(short.text, sentences).missing == ()


def test_the_record_is_json_with_the_documented_fields():
    record = json.loads(
        json.dumps(sentfuse.check("The storm closed 15 schools.", "The storm closed 12 schools.").to_dict())
    )
    assert (
        list(record) == "id text verdict score sentences missing documents notes meta format_version".split()
    )
    assert record["sentences"] == [
        {
            "start": 0,
            "end": 28,
            "verdict": "contradicted",
            "score": record["score"],
            "unsupported": [{"start": 17, "end": 19}],
            "evidence": [{"source": 0, "start": 0, "end": 28}],
            "against": [{"source": 0, "start": 17, "end": 19}],
        }
    ]


def test_a_notebook_shows_the_marks_and_escapes_the_rest():
    html = sentfuse.check("The storm closed 15 schools & a <pier>.", [STORM])._repr_html_()
    assert '<mark class="sf-doubtful">15' in html
    assert "<pier>" not in html


def test_files_and_sentfuses_own_results_can_be_checked(folder):
    assert sentfuse.check(folder / "a.txt", [folder / "a.txt"]).score == 1
    assert sentfuse.check(sentfuse.digest(folder, words=15), folder).verdict == "supported"


@pytest.mark.parametrize(
    "odd", ["x" * 5000, "word " * 700, "[1]", "a\ud800b ☃", "1.", "```\n" + "a = 1\n" * 300]
)
def test_odd_text_on_either_side_gets_a_verdict(odd):
    assert sentfuse.check("Gulls nest on the pier.", [odd]).verdict == "unsupported"
    assert sentfuse.check(odd, ["Gulls nest on the pier."]).verdict == "unsupported"


def test_documents_without_sentences_support_nothing_and_say_so():
    report = sentfuse.check("The ferry left.", ["", " "], complete=True)
    assert (report.verdict, report.score) == ("unsupported", 0)
    assert [note.code for note in report.notes] == ["skipped_document"] * 2


@pytest.mark.parametrize(
    ("text", "documents", "error", "message"),
    [
        (" …", [STORM], sentfuse.InputError, "no text"),
        (["a"], [STORM], sentfuse.InputError, "must be text, not list"),
        (Path("absent.txt"), [STORM], sentfuse.InputError, "cannot be read"),
        ("The ferry left.", [], sentfuse.InputError, "no documents to check against"),
        ("The ferry left.", [5], sentfuse.InputError, "document 1 must be text"),
        pytest.param("a " * 500_001, [STORM], sentfuse.LimitError, "1,000,000", id="long"),
    ],
)
def test_bad_input_is_refused(text, documents, error, message):
    with pytest.raises(error, match=message):
        sentfuse.check(text, documents)


CHANGELOG = (
    "## 2.8.0\n\n### Added\n\n- Support for PostgreSQL 17\n\n### Removed\n\n- Support for Node 16\n\n"
    "## 2.7.1\n\n### Fixed\n\n- Wrong time zone in audit logs\n"
)


@pytest.mark.parametrize(
    ("text", "is_supported"),
    [
        ("Version 2.8.0 adds support for PostgreSQL 17.", True),
        ("Version 2.7.1 adds support for PostgreSQL 17.", False),
        ("Support for Node 16 was removed.", True),
        ("Support for Node 16 was added.", False),
        ("Removed:\n- Support for Node 16", True),
        ("Added:\n- Support for Node 16", False),
        ("Key points:\n- Support for PostgreSQL 17", True),
    ],
)
def test_an_item_of_a_list_is_read_under_its_headings(text, is_supported):
    assert (sentfuse.check(text, [CHANGELOG]).verdict == "supported") == is_supported


def test_the_trimmings_of_a_chat_answer_are_not_claims():
    text = (
        "Sure!\n\n- **Schools:** 12 closed in Leith (Source 1)\n\n"
        "| Role | Name |\n|---|---|\n| Mayor | Ada Quill |\n"
    )
    report = sentfuse.check(text, [STORM])
    assert texts(report, report.sentences) == ["**Schools:** 12 closed in Leith", "| Mayor | Ada Quill |"]
    assert report.verdict == "supported"
    assert "Sure!" in report.notes[0].message


@pytest.mark.parametrize(("bound", "is_supported"), [("About", True), ("Fewer than", False)])
def test_a_text_may_drop_an_about_but_no_other_bound(bound, is_supported):
    report = sentfuse.check("The town has 900 firefighters.", [f"{bound} 900 firefighters work in the town."])
    assert (report.verdict == "supported") == is_supported


def test_a_sentence_without_evidence_is_never_supported():
    assert sentfuse.check("No.", ["Gulls nest on the pier."]).verdict == "unsupported"
    assert sentfuse.check("The documentation was rewritten.", ["# Changelog"]).verdict == "unsupported"


@pytest.mark.parametrize(
    ("source", "is_supported"), [("2 November", True), ("2 November 2019", False), ("3 November", False)]
)
def test_a_date_may_take_its_year_from_elsewhere_unless_it_has_its_own(source, is_supported):
    document = f"This is the report for 2024. Gulls nest here. The pier reopened on {source}."
    report = sentfuse.check("The pier reopened on November 2, 2024.", [document])
    assert (report.verdict == "supported") == is_supported


def test_a_dropped_negation_is_a_contradiction():
    report = sentfuse.check("Dogs are allowed inside.", ["Dogs are not allowed inside."])
    assert (report.verdict, texts(report, report.sentences[0].against)) == ("contradicted", ["not allowed"])
