import json
import random

import pytest

from sentfuse._collect.cases import Case, Response
from sentfuse._collect.selection import select
from sentfuse._formats.instances import load_instances
from sentfuse._results.errors import InputError


def case(*texts, workers=None):
    names = workers or [None] * len(texts)
    return Case(
        id="c", responses=tuple(Response(text=t, worker=w) for t, w in zip(texts, names, strict=True))
    )


def chosen(cases, method):
    return [response.text for response in select(cases, method)]


@pytest.fixture
def run_select(tmp_path, collect):
    def run(records, *options):
        lines = (record if isinstance(record, str) else json.dumps(record) for record in records)
        (tmp_path / "in.jsonl").write_text("\n".join(lines))
        result = collect("select", tmp_path / "in.jsonl", "-o", tmp_path / "out.jsonl", *options)
        return result, [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]

    return run


def test_the_papers_method_takes_the_closest_pair_and_not_the_most_central_response():
    outliers = ["red fox den hill moss", "red fox den hill moss river"]
    crowd = ["river boat sail", "river boat oar", "river boat mast", "river boat sail oar mast"]
    assert chosen([case(*crowd, *outliers)], "paper") == ["red fox den hill moss river"]


def test_the_papers_method_compares_stems():
    assert chosen([case("blue kettle", "ships sailed", "ship sailing")], "paper") == ["ships sailed"]


def test_the_papers_method_weighs_words_by_idf_over_all_cases():
    target = case("the of and zebra", "the of and lion", "quartz gem", "quartz ore")
    others = [case("the of and") for _ in range(30)]
    assert chosen([target, *others], "paper")[0] == "quartz gem"


@pytest.mark.parametrize("method", ["paper", "default"])
def test_one_response_and_wordless_responses_still_give_a_choice(method):
    assert chosen([case("Alone."), case("...", "?!")], method) == ["Alone.", "..."]


def test_a_worker_who_agreed_with_others_elsewhere_wins_a_tie():
    history = [
        case(
            f"The boat {n} left.", f"The boat {n} left.", "Cheap pills.", workers=["steady", "third", "spam"]
        )
        for n in range(8)
    ]
    tie = case("The bus came early.", "The bus came late.", workers=["spam", "steady"])
    swapped = case("The bus came early.", "The bus came late.", workers=["steady", "spam"])
    assert chosen([tie, *history], "default")[0] == "The bus came late."
    assert chosen([swapped, *history], "default")[0] == "The bus came early."


def test_a_worker_cannot_outvote_others_by_answering_many_times():
    texts = ["The pier is open."] * 9 + ["A storm closed the road."] * 3
    assert "storm" in chosen([case(*texts, workers=["a"] * 8 + ["b", "c", "d", "e"])], "default")[0]
    assert "pier" in chosen([case(*texts, workers=list("abcdefghijkl"))], "default")[0]


def test_fluency_decides_between_two_responses_that_agree_equally():
    texts = ["The road was closed on Monday.", "Monday the on closed was road."]
    assert chosen([case(*texts), case(*texts[::-1])], "default") == [texts[0]] * 2


def test_the_default_finds_the_intersection_when_most_wrote_a_union(run_select, examples):
    records = [
        {
            "sentences": item["sentences"],
            "mode": "intersection",
            "responses": [item["union"]] * 3 + [item["sentences"][0], item["intersection"]],
        }
        for item in examples[:12]
    ]
    assert [line["text"] for line in run_select(records)[1]] == [e["intersection"] for e in examples[:12]]
    by_paper = run_select(records, "--method", "paper")[1]
    assert [line["text"] for line in by_paper] == [e["union"] for e in examples[:12]]


@pytest.mark.parametrize("method", ["paper", "default"])
def test_references_change_nothing(run_select, method):
    record = {"id": 7, "responses": [{"worker": 0, "text": "A b c."}, "A b d.", "X y z."]}
    plain = run_select([record], "--method", method)[1]
    assert run_select([record | {"references": ["X y z."]}], "--method", method)[1] == plain
    assert plain[0]["id"] == 7
    assert plain[0]["text"] != "X y z."


def test_the_default_does_not_depend_on_the_order_of_responses():
    rng = random.Random(1)
    words = "storm ferry harbour closed the on friday island wind".split()
    cases = [
        case(*(" ".join(rng.choices(words, k=7)) for _ in range(5)), workers=rng.sample("abcdefg", 5))
        for _ in range(20)
    ]
    shuffled = [Case(id="c", responses=tuple(rng.sample(item.responses, 5))) for item in cases]
    assert chosen(shuffled, "default") == chosen(cases, "default")


def test_output_with_sentences_is_training_data(run_select, tmp_path, examples):
    item = examples[0]
    run_select([{"sentences": item["sentences"], "responses": [item["union"]]}], "--mode", "union")
    [instance] = load_instances(tmp_path / "out.jsonl", need_references=True)
    assert (list(instance.sentences), instance.mode) == (item["sentences"], "union")
    assert instance.references == (item["union"],)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ('{"id": "b", "responses": [', "not valid JSON"),
        ({"id": "b"}, "needs 'responses'"),
        ({"id": "b", "responses": [" ", None]}, "holds no text"),
        ({"id": "b", "responses": [{"worker": "w"}]}, "response 1"),
        ({"id": "b", "responses": ["Fine."], "mode": "both"}, "mode must be"),
        ({"id": "b", "responses": ["Fine."], "sentences": [1, 2]}, "must be text"),
        ({"id": "b", "responses": ["Fine."], "format_version": 2}, "newer sentfuse"),
    ],
)
def test_a_bad_record_gets_an_error_line_and_the_rest_go_on(run_select, bad, cause):
    good = {"id": "a", "responses": ["Fine."]}
    result, lines = run_select([good, bad, good])
    assert result.exit_code == 1
    assert [line.get("text") for line in lines] == ["Fine.", None, "Fine."]
    assert lines[1]["id"] == "b"
    assert lines[1]["error"].startswith("line 2: ")
    assert cause in lines[1]["error"]


def test_a_file_without_any_responses_is_refused(run_select):
    with pytest.raises(InputError, match="no responses"):
        run_select([])
