import csv
import json

import pytest

from sentfuse._collect.cases import answered_cases
from sentfuse._collect.importing import import_files
from sentfuse._collect.study import Study
from sentfuse._collect.submissions import Choices
from sentfuse._results.errors import InputError

PAIR = ["The dam opened in May, flooding two farms.", "The dam opened in May after years of protests."]
SHARED = "The dam opened in May."
EVERYTHING = "After years of protests, the dam opened in May, flooding two farms."
HEADER = ["HITId", "Title", "AssignmentId", "WorkerId", "AssignmentStatus"]


@pytest.fixture
def results(tmp_path):
    """Writes a results file. Like Mechanical Turk's own, its rows lack the last two fields."""

    def write(*rows, inputs=("sentence1", "sentence2"), answers=("fusion",), title="Combine", values=PAIR):
        columns = [*(f"Input.{name}" for name in inputs), *(f"Answer.{name}" for name in answers)]
        with (tmp_path / "batch.csv").open("w", newline="", encoding="utf-8") as stream:
            writer = csv.writer(stream, quoting=csv.QUOTE_ALL)
            writer.writerow([*HEADER, *columns, "Approve", "Reject"])
            for worker, status, *cells in rows:
                writer.writerow(["H1", title, worker and f"by-{worker}", worker, status, *values, *cells])
        return tmp_path / "batch.csv"

    return write


@pytest.fixture
def load(tmp_path):
    def run(file, mode="intersection", **choices):
        result = import_files(tmp_path / "study.db", [file], Choices(mode, **choices))
        with Study(tmp_path / "study.db") as study:
            return result, answered_cases(study)

    return run


def texts(cases):
    return [response.text for case in cases for response in case.responses]


def test_short_rows_and_line_breaks_are_read_and_rejected_work_is_skipped(results, load):
    result, [case] = load(
        results(
            ("A", "Approved", "The dam\r\nopened in May."),
            ("B", "Submitted", 'The "dam" opened in May.'),
            ("C", "Rejected", "Spam."),
            ("D", "Submitted", "More spam.", "", "Off topic"),
            ("E", "Approved", "{}"),
        )
    )
    assert [(r.worker, r.text) for r in case.responses] == [("A", SHARED), ("B", 'The "dam" opened in May.')]
    assert (result.added, result.rejected, result.empty, result.errors) == (2, 2, 1, [])
    assert list(case.sentences) == PAIR


def test_importing_twice_adds_nothing_even_without_worker_ids(results, load):
    file = results(("A", "Approved", SHARED), ("", "", SHARED), ("", "", SHARED))
    first, cases = load(file)
    again, same = load(file)
    assert (first.added, first.without_worker, again.added, again.known) == (3, 2, 0, 3)
    assert same == cases


def test_a_data_frames_marks_for_missing_values_are_no_worker_and_no_rejection(results, load):
    _, [case] = load(results(("NA", "NA", SHARED, "NA", "NA"), ("7.0", "Approved", SHARED, "nan", "nan")))
    assert [response.worker for response in case.responses] == [None, "7"]


def test_imported_answers_get_the_same_checks(results, load):
    _, [case] = load(results(("A", "", SHARED), ("B", "", EVERYTHING), ("C", "", PAIR[0])))
    sound, union, copy = (response.flags for response in case.responses)
    assert sound == ()
    assert "wrong_task" in union
    assert "copied_input" in copy


def test_work_that_was_rejected_later_is_withdrawn_and_an_old_file_does_not_bring_it_back(results, load):
    load(results(("A", "Submitted", SHARED), ("B", "Submitted", "Spam.")))
    result, cases = load(results(("A", "Approved", SHARED), ("B", "Rejected", "Spam.")))
    assert (result.withdrawn, texts(cases)) == (1, [SHARED])
    assert texts(load(results(("B", "Submitted", "Spam.")))[1]) == [SHARED]


def test_answers_join_the_studys_own_pair_in_any_order(make_study, results, load):
    make_study([PAIR[::-1]], "union", accept_all=False)
    result, [case] = load(results(("A", "", EVERYTHING)), mode=None)
    assert (result.new_pairs, case.id) == (0, "p1-union")


@pytest.mark.parametrize(
    ("layout", "cell"),
    [
        ({"title": "Write the union"}, EVERYTHING),
        ({"inputs": ("task", "s1", "s2"), "values": ["Union", *PAIR]}, EVERYTHING),
        ({"answers": ("union_text",)}, EVERYTHING),
        ({"answers": ("taskAnswers",)}, json.dumps([{"union": EVERYTHING, "comments": "Fun.", "ok": True}])),
    ],
)
def test_the_task_is_read_from_the_file_where_it_says(results, load, layout, cell):
    _, [case] = load(results(("A", "", cell), **layout), mode=None)
    assert (case.mode, list(case.sentences), texts([case])) == ("union", PAIR, [EVERYTHING])


@pytest.mark.parametrize(
    "inputs",
    [
        ("context", "text_a", "text_b"),
        ("example_sentence", "Sentence 1", "Sentence 2"),
        ("source1", "first_sentence", "second_sentence"),
    ],
)
def test_a_field_that_only_resembles_a_sentence_is_left_out(results, load, inputs):
    _, [case] = load(results(("A", "", SHARED), inputs=inputs, values=["Something else.", *PAIR]))
    assert list(case.sentences) == PAIR


def test_one_form_may_answer_both_tasks(results, load):
    file = results(("A", "", SHARED, EVERYTHING, "Thanks"), answers=("intersection", "union", "feedback"))
    _, cases = load(file, mode=None)
    assert [(case.mode, *texts([case])) for case in cases] == [
        ("intersection", SHARED),
        ("union", EVERYTHING),
    ]


@pytest.mark.parametrize(
    ("layout", "choices", "advice"),
    [
        ({}, {"mode": None}, "--mode"),
        ({"inputs": ("left", "right")}, {}, "--sentence-column"),
        ({"answers": ("q1", "q2")}, {}, "--answer-column"),
        ({}, {"answer_column": "typo"}, "no field is named 'typo'"),
    ],
)
def test_an_unsafe_guess_stops_the_import_and_makes_no_study(
    results, load, tmp_path, layout, choices, advice
):
    with pytest.raises(InputError, match=f"batch.csv: line 2: .*{advice}"):
        load(results(("A", "", SHARED), **layout), **choices)
    assert [path.name for path in tmp_path.iterdir()] == ["batch.csv"]


def test_named_columns_settle_it(results, load):
    file = results(("A", "", "5", SHARED), inputs=("left", "right"), answers=("q1", "q2"))
    _, [case] = load(file, sentence_columns=["Input.left", "right"], answer_column="Answer.q2")
    assert (list(case.sentences), texts([case])) == (PAIR, [SHARED])


def test_a_bad_row_is_named_and_the_others_go_in(results, collect, tmp_path):
    file = results(("A", "", SHARED), ("B", "", "word " * 1100))
    result = collect("import", tmp_path / "study.db", file, "--mode", "intersection")
    assert result.exit_code == 1
    assert "Responses added: 1" in result.stdout
    assert "line 3: the answer has" in result.stderr


def test_a_file_of_another_kind_is_refused(load, tmp_path):
    (tmp_path / "other.csv").write_text("name,age\nx,3\n")
    with pytest.raises(InputError, match="neither a Mechanical Turk result"):
        load(tmp_path / "other.csv")
