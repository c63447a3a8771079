"""Who gets the completion code, and what they and the owner are told."""

import json

import pytest

from sentfuse._collect import pairs
from sentfuse._collect.site import owner

CODE = "C0DE77"
RETURN = "return your submission"


@pytest.fixture
def paid(make_study):
    return lambda count, limit, **more: make_study(
        count, "union", tasks_per_worker=limit, completion_code=CODE, **{"responses": 1} | more
    )


@pytest.fixture
def ending(collect):
    def read(study, worker):
        found = json.loads(collect("progress", study.path, "--json").stdout)["endings"][worker]
        return found["reason"], found["got_code"]

    return read


@pytest.mark.parametrize("limit", [20, None])
def test_one_answer_and_24_skips_earn_no_code_even_after_others_do_the_rest(
    paid, visit, answer_all, ending, limit
):
    study = paid(25, limit)
    worker = visit(study, "skipper")
    worker.insist("Junk.")
    pages = [worker.skip() for _ in range(24)]
    assert "Only tasks that you skipped are left" in pages[-1]
    assert ending(study, "skipper") == ("skips_left", False)
    assert len(answer_all(study, "b") + answer_all(study, "c")) == 24
    pages.append(worker.open())
    assert "skipped more tasks than you answered" in pages[-1]
    assert ending(study, "skipper") == ("skipped_most", False)
    assert not any(CODE in page for page in pages)


@pytest.mark.parametrize("limit", [3, 20, None])
def test_junk_that_is_submitted_anyway_is_kept_but_earns_no_code(paid, visit, ending, stored, collect, limit):
    study = paid(3, limit)
    worker = visit(study, "a")
    worker.attempt()
    for junk in ("asdf", "I do not know."):
        assert "you get no completion code" in worker.answer(junk)
        assert CODE not in worker.answer(junk)
    assert "2 did not seem to be about the sentences" in worker.page.text
    assert ending(study, "a") == ("most_off_topic", False)
    assert "off the topic" in collect("progress", study.path, "--workers").stdout
    assert len(stored(study)) == 3


def test_correcting_junk_earns_the_code_and_one_stray_answer_does_not_cost_it(paid, visit, ending):
    study = paid(2, 2)
    worker = visit(study, "a")
    assert CODE not in worker.insist("Junk.") + worker.insist("Junk.")
    worker.open("/task/1")
    assert "Your correction is not sent yet" in worker.attempt()
    assert CODE in worker.attempt()
    assert ending(study, "a") == ("finished", True)


def test_skipped_tasks_can_be_taken_up_in_turn_and_then_count(paid, visit, ending):
    study = paid(2, 2)
    worker = visit(study, "a")
    for number in (1, 2, 1):
        worker.open("/skipped", "POST")
        assert worker.action.endswith(f"/task/{number}")
        worker.skip()
    for has_code in (False, True):
        worker.open("/skipped", "POST")
        assert (CODE in worker.attempt()) == has_code
    assert ending(study, "a") == ("finished", True)


def test_no_code_is_given_while_pairs_await_review(paid, visit, ending):
    study = paid(2, 20, accept_all=False)
    pairs.review(study, 1, "accepted")
    worker = visit(study, "a")
    shown = worker.attempt()
    assert "More tasks are being prepared" in shown
    assert CODE not in shown
    assert ending(study, "a") == ("awaiting_review", False)
    pairs.review(study, 2, "accepted")
    worker.open()
    assert CODE in worker.attempt()
    assert ending(study, "a") == ("ran_out", True)


def test_a_few_skips_that_others_answered_do_not_cost_the_code(paid, visit, answer_all, ending):
    study = paid(3, 20)
    worker = visit(study, "a")
    worker.skip()
    worker.attempt()
    assert CODE not in worker.attempt()
    answer_all(study, "b")
    assert CODE in worker.open()
    assert ending(study, "a") == ("ran_out", True)


def test_the_code_stays_when_a_task_comes_free_afterwards(paid, visit, ending):
    study = paid(2, 20)
    worker, other = visit(study, "a"), visit(study, "b")
    assert CODE in worker.attempt()
    other.skip()
    assert CODE in worker.open()
    assert ending(study, "a") == ("rest_taken", True)


def test_without_a_code_a_worker_may_go_on_when_a_task_comes_free(make_study, visit, collect):
    study = make_study(2, "union", responses=1)
    worker, other = visit(study, "a"), visit(study, "b")
    assert "no more tasks" in worker.attempt()
    other.skip()
    assert "Your sentence" in worker.open()
    assert list(json.loads(collect("progress", study.path, "--json").stdout)["endings"]) == ["b"]


def test_the_owner_can_tell_who_left_and_came_back_to_a_full_study(paid, visit, answer_all, ending, clock):
    study = paid(3, 20)
    worker = visit(study, "away")
    worker.attempt()
    clock.minutes = 31
    answer_all(study, "b")
    assert CODE in worker.open()
    assert ending(study, "away") == ("timed_out", True)


def test_one_who_skipped_everything_is_told_so_and_is_listed(paid, visit, collect):
    study = paid(1, 20)
    shown = visit(study, "a").skip()
    assert "done or taken" not in shown
    assert "skipped 1 task." in shown
    progress = json.loads(collect("progress", study.path, "--json").stdout)
    assert progress["workers"] == {"a": {"responses": 0, "flagged": 0, "skipped": 1}}


def test_only_a_prolific_participant_is_told_to_return_the_submission(paid, visit):
    study = paid(1, 1)
    assert RETURN not in visit(study, "first").attempt()
    late, guest = visit(study, "late").page.text, visit(study).page.text
    assert RETURN in late
    assert "Prolific" not in guest
    assert CODE not in late + guest


def test_the_owner_sees_who_finished_short_and_why(paid, visit, answer_all, collect):
    study = paid(3, 2)
    for name in ("whole", "short", "late"):
        answer_all(study, name)
    text = collect("progress", study.path, "--workers").stdout
    short = text[text.index("Finished short") : text.rindex("Workers")]
    rows = [" ".join(line.split()) for line in short.splitlines()[3:] if line.strip()]
    assert rows == ["late 0 Found the study full no", "short 1 No task was left yes"]
    assert "No task was left" in visit(study, "whole").client.get(owner.home(study)).text
