import json
import random
import re
from itertools import product
from math import prod

import pytest
from scipy.stats import binom

from sentfuse._collect.cases import Case, Response, load_cases
from sentfuse._collect.judging import judging_order, record_judgement, settled_verdict
from sentfuse._collect.report import Accuracy, agreement, build_report, chance_of_at_least
from sentfuse._formats.instances import load_instances
from sentfuse._results.errors import InputError

TEXTS = ["The pier closed.", "The pier closed.", "Cranes fall."]


def case(mode, difficulty, *verdicts):
    """The first response is the representative."""
    responses = (
        Response(text=text, verdicts={"a": verdict} if verdict else {})
        for text, verdict in zip(TEXTS, verdicts, strict=True)
    )
    return Case(id="c", mode=mode, responses=tuple(responses), ratings={"a": difficulty})


@pytest.fixture
def answered(make_study, answer_all):
    study = make_study(5, responses=3)
    for position, text in enumerate(TEXTS):
        answer_all(study, f"w{position}", text)
    return study


def judge(study, position, *verdicts):
    found = load_cases(study)[position]
    numbers = [response.number for response in found.responses]
    record_judgement(study, found.number, "a", dict(zip(numbers, verdicts, strict=True)), "easy")


def test_the_figures_match_a_count_by_hand():
    report = build_report(
        [
            case("intersection", "easy", "correct", "correct", "wrong_task"),
            case("intersection", "hard", "wrong_task", "wrong_task", "lexical"),
            case("intersection", "hard", "correct", "copied_input", "missing_clause"),
            case("intersection", "easy", None, None, None),
            case("union", "medium", "correct", "correct", "correct"),
        ],
        "paper",
    )
    assert (report.cases, report.judged) == (5, 4)
    task = report.tasks["intersection"]
    assert task.accuracy.responses == Accuracy(3, 9, 1 / 3)
    assert task.accuracy.representatives == Accuracy(2, 3, 2 / 3)
    assert task.without_wrong_task.responses == Accuracy(3, 6, 0.5)
    assert task.without_wrong_task.representatives == Accuracy(2, 2, 1.0)
    assert [level.responses.accuracy for level in task.by_difficulty.values()] == [2 / 3, None, 1 / 6]
    assert list(task.errors.values()) == [1, 3, 1, 0, 1]
    assert task.cases_by_correct == [1, 1, 1, 0]
    assert task.p_value == pytest.approx(2 / 3 * 1 / 3)
    assert report.tasks["union"].cases_by_correct == [0, 0, 0, 1]


def test_the_significance_test_matches_the_binomial_and_plain_enumeration():
    assert chance_of_at_least(95, [0.49] * 150) == pytest.approx(binom.sf(94, 150, 0.49))
    rng = random.Random(0)
    chances = [rng.randrange(6) / 5 for _ in range(8)]
    for least in range(9):
        outcomes = (draw for draw in product([0, 1], repeat=8) if sum(draw) >= least)
        exact = sum(prod(p if hit else 1 - p for p, hit in zip(chances, d, strict=True)) for d in outcomes)
        assert chance_of_at_least(least, chances) == pytest.approx(exact)


def test_kappa_is_cohens_over_the_items_that_two_judges_saw():
    table = {("yes", "yes"): 20, ("yes", "no"): 5, ("no", "yes"): 10, ("no", "no"): 15}
    items = [{"a": a, "b": b} for (a, b), count in table.items() for _ in range(count)]
    found = agreement([*items, {"a": "yes"}])
    assert (found.comparisons, found.observed, found.kappa) == (50, 0.7, pytest.approx(0.4))
    assert agreement([{"a": "yes", "b": "yes"}]).kappa is None


def test_the_majority_settles_a_verdict_and_the_first_judge_a_tie():
    assert settled_verdict({"a": "correct", "b": "lexical", "c": "missing_clause"}) == "lexical"
    assert settled_verdict({"b": "correct", "a": "lexical"}) == "correct"
    assert settled_verdict({"b": "lexical", "a": "correct"}) == "lexical"


def test_the_report_comes_as_text_json_and_a_page_with_a_chart(answered, collect, tmp_path):
    judge(answered, 0, "correct", "correct", "lexical")
    text = collect("report", answered.path, "--html", tmp_path / "report.html").stdout
    page = (tmp_path / "report.html").read_text()
    for shown in (text, page):
        assert all(part in shown for part in ["Table 1", "Table 2", "x of 3", "0.67 (2/3)", "1.00 (1/1)"])
        assert "S1/S2 is a copy of sentence 1 or sentence 2" in " ".join(shown.split())
    heights = re.findall(r'<rect class="intersection"[^>]* height="([\d.]+)">', page)
    assert [float(height) > 0 for height in heights] == [False, False, True, False]
    fields = json.loads(collect("report", answered.path, "--json").stdout)
    assert fields["tasks"]["intersection"]["errors"]["lexical"] == 1


def test_a_late_response_leaves_the_figures_as_they_were(make_study, answer_all, collect):
    study = make_study(1, "union")
    answer_all(study, "early", "Cranes fall.")
    judge(study, 0, "correct")
    before = json.loads(collect("report", study.path, "--json").stdout)
    for worker in ("late1", "late2"):
        answer_all(study, worker, "The pier closed.")
    assert json.loads(collect("report", study.path, "--json").stdout) == before | {"late_responses": 2}
    assert "until they are judged: 2" in " ".join(collect("report", study.path).stdout.split())


def test_judges_get_a_shuffled_order_with_complete_cases_first(make_study, answer_all):
    study = make_study(12, "union", responses=2, tasks_per_worker=8, join_token="fixed")
    for worker in "abc":
        answer_all(study, worker)
    order = [item.number for item in judging_order(study)]
    assert (sorted(order[:8]), sorted(order[8:])) == ([*range(1, 9)], [*range(9, 13)])
    assert order != sorted(order)


def test_a_report_needs_judgements(answered, collect):
    with pytest.raises(InputError, match="no case is judged"):
        collect("report", answered.path)


def test_verdicts_steer_the_corpus_but_not_the_selection(answered, collect, tmp_path):
    judge(answered, 0, "lexical", "lexical", "correct")
    judge(answered, 1, "lexical", "lexical", "lexical")
    result = collect("export", answered.path, "-o", tmp_path / "corpus.jsonl")
    corpus = {item.id: item.references for item in load_instances(tmp_path / "corpus.jsonl")}
    assert corpus["p1-intersection"] == (TEXTS[2],)
    assert "p1-union" not in corpus
    assert "judged wrong: 1" in result.stderr
    selected = collect("select", answered.path, "-o", "-").stdout.splitlines()
    assert {json.loads(line)["text"] for line in selected} == {TEXTS[0]}


@pytest.mark.parametrize("suffix", [".jsonl", ".csv"])
def test_a_pairs_two_tasks_stay_on_one_side_of_the_split(answered, collect, tmp_path, suffix):
    paths = [tmp_path / f"{name}{suffix}" for name in ("train", "dev")]
    collect("export", answered.path, "-o", paths[0], "--dev", paths[1])
    train, dev = (load_instances(path, need_references=True) for path in paths)
    assert (len(train), len(dev)) == (8, 2)
    assert not {item.sentences for item in train} & {item.sentences for item in dev}


def test_exported_responses_feed_select(answered, collect, tmp_path):
    collect("export", answered.path, "--format", "responses", "-o", tmp_path / "all.jsonl")
    options = ["-o", "-", "--method", "paper"]
    from_file = collect("select", tmp_path / "all.jsonl", *options).stdout
    assert from_file == collect("select", answered.path, *options).stdout
    assert len(from_file.splitlines()) == 10


@pytest.mark.parametrize("verb", [["export", "-o"], ["select", "-o"], ["report", "--html"]])
def test_no_output_replaces_a_study(answered, make_study, collect, verb):
    judge(answered, 0, "correct", "correct", "correct")
    for target in (answered.path, make_study(name="other.db").path):
        before = target.read_bytes()
        with pytest.raises(InputError, match="Name another"):
            collect(verb[0], answered.path, verb[1], target)
        assert target.read_bytes() == before
