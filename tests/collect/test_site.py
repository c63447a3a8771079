import csv
import html

import pytest
from starlette.testclient import TestClient

from sentfuse._collect.pairs import get_pair
from sentfuse._collect.site import owner
from sentfuse._collect.site.app import MAX_REQUEST_BYTES, create_app

MARKUP = '</textarea><img src=x onerror="alert(1)"> {{ 7 * 7 }}'


def test_a_sound_answer_is_saved_under_the_prolific_id(make_study, stored, visit, examples):
    study = make_study(2, "union")
    worker = visit(study, "5f3a9c")
    assert "ALL of the information" in worker.page.text
    assert "Your answer was saved" in worker.answer(examples[0]["union"])
    assert [(r.worker, r.text, r.flags) for r in stored(study)] == [("5f3a9c", examples[0]["union"], ())]


def test_a_warned_answer_is_saved_only_when_the_worker_insists(make_study, stored, visit, examples):
    study = make_study(1, "intersection")
    worker = visit(study)
    assert "looks like a union" in worker.answer(examples[0]["union"])
    assert stored(study) == []
    assert "Your answer was saved" in worker.answer(examples[0]["union"])
    assert "wrong_task" in stored(study)[0].flags


def test_an_answer_that_was_changed_after_a_warning_is_checked_again(make_study, stored, visit, examples):
    study = make_study(1, "intersection")
    worker = visit(study)
    worker.answer(examples[0]["union"])
    assert "copy of sentence 1" in worker.answer(examples[0]["sentences"][0])
    assert stored(study) == []


@pytest.mark.parametrize(
    ("text", "advice"), [("", "write"), (" \n", "write"), ("...", "write"), ("word " * 1100, "shorten")]
)
def test_an_empty_or_overlong_answer_is_sent_back(make_study, stored, visit, text, advice):
    study = make_study(1)
    worker = visit(study)
    shown = worker.answer(text)
    assert f">{text}</textarea>" in shown
    assert f"Please {advice}" in shown
    assert worker.page.status_code == 422
    assert stored(study) == []


def test_a_huge_request_is_refused(make_study, visit):
    worker = visit(make_study(1))
    worker.answer("x" * MAX_REQUEST_BYTES)
    assert worker.page.status_code == 413


def test_the_completion_code_comes_only_after_the_work(make_study, visit):
    study = make_study(3, "union", responses=1, tasks_per_worker=2, completion_code="C0DE77")
    worker = visit(study, "first")
    assert "C0DE77" not in worker.page.text + worker.client.get(worker.home).text
    assert "C0DE77" not in worker.attempt()
    assert "https://app.prolific.com/submissions/complete?cc=C0DE77" in worker.attempt()
    visit(study, "second").attempt()
    assert "C0DE77" not in visit(study, "latecomer").page.text


def test_coming_back_does_not_make_a_second_worker(make_study, visit):
    study = make_study(1, "union")
    visit(study, "same").attempt()
    assert "no more tasks" in visit(study, "same").page.text
    guest = visit(study)
    guest.attempt()
    assert "no more tasks" in guest.client.post(f"{guest.home}/join").text


def test_a_worker_never_sees_anothers_answer(make_study, visit):
    study = make_study(2, "union")
    visit(study, "first").insist("The pier wore a zebra costume.")
    for pid in ("second", "first"):
        worker = visit(study, pid)
        seen = worker.page.text + worker.answer("A warning.") + worker.answer("A warning.")
        seen += worker.open("/task/1")
        assert "Your answer to this task is saved" in seen
        assert "zebra" not in seen
        assert study.settings.owner_secret not in seen


def test_a_task_that_was_not_handed_out_takes_no_answer(make_study, stored, visit, examples):
    study = make_study(2, "union")
    worker = visit(study)
    for number, status in [(2, 404), (10**30, 400)]:
        reply = worker.client.post(f"{worker.home}/task/{number}", data={"text": examples[1]["union"]})
        assert reply.status_code == status
    assert stored(study) == []


def test_tasks_need_the_link_and_a_session(make_study):
    study = make_study(1)
    client = TestClient(create_app(study))
    assert client.get("/").status_code == client.post("/study/guess/join").status_code == 404
    assert client.get(f"/study/{study.settings.join_token}/task").status_code == 403


def test_nothing_that_a_worker_holds_opens_any_owners_route(make_study, stored, visit):
    study = make_study(1, "union")
    worker = visit(study)
    worker.insist("An answer.")
    form = {"status": "rejected", "1": "correct"}

    def statuses(secret):
        return {
            worker.client.request(
                method, route.path.format(secret=secret, number=1), params={"judge": "j"}, data=form
            ).status_code
            for route in owner.router.routes
            for method in route.methods
        }

    held = [study.settings.join_token, worker.client.cookies["worker"], study.settings.owner_secret[:-1], "é"]
    assert [statuses(secret) for secret in held] == [{404}] * 4
    assert get_pair(study, 1).status == "accepted"
    assert not stored(study)[0].verdicts
    assert statuses(study.settings.owner_secret) == {200}


def test_text_stays_text_on_every_page(make_study, visit):
    study = make_study([[f"First {MARKUP}", f"Second {MARKUP}"]], "union", completion_code=MARKUP)
    worker, home = visit(study), owner.home(study)
    pages = [worker.client.get(worker.home, params={"PROLIFIC_PID": MARKUP}).text, worker.page.text]
    pages += [worker.answer(f"Mine is about Paris {MARKUP}"), worker.answer(f"Mine is about Paris {MARKUP}")]
    pages += [worker.client.get(f"{home}/judge", params={"judge": MARKUP}).text]
    pages += [worker.client.get(f"{home}/review/1").text]
    for page in pages:
        assert "<img" not in page
        assert MARKUP in html.unescape(page)


@pytest.mark.parametrize(("format", "column"), [("responses", "text"), ("corpus", "reference")])
def test_a_formula_stays_text_in_csv(make_study, visit, collect, tmp_path, format, column):
    study = make_study([["@one sentence", "-another one"]], "union")
    visit(study).insist('=SUM(1,2) "quoted",\nand more')
    collect("export", study.path, "--format", format, "-o", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as stream:
        [row] = csv.DictReader(stream)
    assert row[column] == '\'=SUM(1,2) "quoted", and more'
    assert (row["sentence1"], row["sentence2"]) == ("'@one sentence", "'-another one")


def test_a_judge_sees_neither_workers_nor_another_judges_verdicts(make_study, visit):
    study = make_study(1, "union")
    worker = visit(study, "participant9")
    worker.insist("An answer.")
    judge = f"{owner.home(study)}/judge"
    assert "judged every case" in worker.client.post(f"{judge}/1?judge=A", data={"1": "lexical"}).text
    assert " checked" in worker.client.get(f"{judge}?judge=a&case=1").text
    second = worker.client.get(f"{judge}?judge=b").text
    assert "An answer." in second
    assert " checked" not in second
    assert "participant9" not in second


@pytest.mark.parametrize(
    "form", [{}, {"1": "splendid"}, {"2": "correct"}, {"1": "correct", "difficulty": "x"}]
)
def test_a_malformed_judgement_is_refused(make_study, stored, visit, form):
    study = make_study(1, "union")
    worker = visit(study)
    worker.insist("An answer.")
    assert worker.client.post(f"{owner.home(study)}/judge/1?judge=a", data=form).status_code == 400
    assert not stored(study)[0].verdicts


def test_a_worker_is_told_when_the_study_cannot_be_written(make_study, visit, examples):
    study = make_study(1, "union")
    worker = visit(study)
    with study.reading() as db:
        db.execute("PRAGMA query_only = ON")
    assert "Nothing was saved" in worker.answer(examples[0]["union"])
    assert worker.page.status_code == 503


def test_a_skip_keeps_the_kind_of_task_and_a_change_is_announced(make_study, visit, examples):
    worker = visit(make_study(2))
    pages = [html.unescape(text) for text in (worker.page.text, worker.skip(), worker.skip(), worker.skip())]
    assert ["ONLY the information" in page for page in pages] == [True, True, False, False]
    assert [examples[0]["sentences"][0] in page for page in pages] == [True, False, True, False]
    assert ["kind of task has changed" in page for page in pages] == [False, False, True, False]


@pytest.mark.parametrize("path", ["/task/1", "/task/1/skip", "/task/2", "/join", "/skipped"])
def test_a_forms_address_opened_afresh_leads_to_the_task(make_study, visit, path):
    worker = visit(make_study(2, "union"))
    worker.open(path)
    assert (worker.page.status_code, worker.action) == (200, f"{worker.home}/task/1")
    worker.client.cookies.clear()
    assert f'href="{worker.home}"' in worker.open(path)


def test_an_error_page_gives_away_no_link(make_study, visit):
    study = make_study(1)
    client = visit(study).client
    for path in ("/study/guess/join", "/study/guess/task/1", "/owner/guess/judge/1", "/owner/guess/review"):
        reply = client.get(path)
        assert reply.status_code == 404
        assert study.settings.join_token not in reply.text
        assert study.settings.owner_secret not in reply.text
