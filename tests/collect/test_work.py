import random
from collections import Counter

import pytest

from sentfuse._collect import pairs, work
from sentfuse._collect.cases import load_cases
from sentfuse._collect.judging import record_judgement
from sentfuse._collect.places import Task
from sentfuse._collect.work import Outcome
from sentfuse._results.errors import InputError


def claim(study, worker):
    work.join(study, worker)
    found = work.claim(study, worker)
    return found if isinstance(found, Task) else None


def test_by_default_each_pair_and_task_gets_five_distinct_workers(make_study, answer_all):
    study = make_study(2)
    assert [len(answer_all(study, f"w{n}")) for n in range(6)] == [4, 4, 4, 4, 4, 0]
    assert [case.workers for case in load_cases(study)] == [5] * 4


def test_only_accepted_pairs_are_handed_out(make_study, answer_all, examples):
    study = make_study(3, "union", accept_all=False)
    assert claim(study, "a") is None
    pairs.review(study, 1, "rejected")
    pairs.review(study, 2, "accepted")
    assert [list(task.sentences) for task in answer_all(study, "a")] == [examples[1]["sentences"]]


def test_a_worker_keeps_to_one_kind_of_task_while_it_lasts(make_study, answer_all):
    assert [task.mode for task in answer_all(make_study(3), "a")] == ["intersection"] * 3 + ["union"] * 3


def test_new_workers_are_spread_over_both_kinds(make_study):
    study = make_study(3)
    assert Counter(claim(study, f"w{n}").mode for n in range(6)) == {"intersection": 3, "union": 3}


def test_reloading_keeps_the_same_task(make_study):
    study = make_study(3)
    assert [claim(study, worker).number for worker in "aba"] == [1, 2, 1]
    work.skip(study, "a", 1)
    assert [claim(study, "a").number for _ in range(2)] == [3, 3]


def test_an_abandoned_task_is_handed_out_again_and_the_late_answer_is_refused(make_study, clock):
    study = make_study(1, "union", responses=1, minutes=10)
    task = claim(study, "slow")
    clock.minutes = 9
    assert claim(study, "quick") is None
    clock.minutes = 11
    assert claim(study, "quick") == task
    assert work.submit(study, "slow", task.number, "Late.", []) is Outcome.NO_PLACE
    assert work.submit(study, "quick", task.number, "On time.", []) is Outcome.SAVED


def test_a_late_answer_is_taken_while_its_place_is_free(make_study, clock):
    study = make_study(1, "union", responses=1, minutes=10)
    task = claim(study, "slow")
    clock.minutes = 600
    assert work.submit(study, "slow", task.number, "Late.", []) is Outcome.SAVED


def test_a_skipped_task_goes_to_others_at_once_and_does_not_come_back_unasked(make_study):
    study = make_study(1, "union", responses=1)
    task = claim(study, "a")
    work.skip(study, "a", task.number)
    assert claim(study, "a") is None
    assert claim(study, "b") == task


def test_a_correction_replaces_the_answer_until_it_is_judged(make_study, stored):
    study = make_study(1, "union", responses=1, tasks_per_worker=1)
    task = claim(study, "a")

    def send(text):
        return work.submit(study, "a", task.number, text, []), [item.text for item in stored(study)]

    assert send("First.") == (Outcome.SAVED, ["First."])
    assert send("First.") == (Outcome.ALREADY_SAVED, ["First."])
    assert send("Second.") == (Outcome.CORRECTED, ["Second."])
    assert send("First.") == (Outcome.CORRECTED, ["First."])
    record_judgement(study, task.number, "j", {stored(study)[0].number: "lexical"}, None)
    assert send("Third.") == (Outcome.FIRST_STANDS, ["First."])


def test_a_verdict_on_the_text_before_a_correction_does_not_pass_to_the_new_text(make_study, stored):
    study = make_study(1, "union")
    task = claim(study, "a")
    work.submit(study, "a", task.number, "First.", [])
    [on_screen] = stored(study)
    work.submit(study, "a", task.number, "Second.", [])
    record_judgement(study, task.number, "j", {on_screen.number: "lexical"}, None)
    assert [(item.text, item.verdicts) for item in stored(study)] == [("Second.", {})]


def test_a_worker_stops_at_the_limit(make_study, answer_all):
    assert len(answer_all(make_study(3, tasks_per_worker=2), "a")) == 2


@pytest.mark.parametrize("pid", ["{{%PROLIFIC_PID%}}", "=1+1", "a b", "x" * 81, "guest-1"])
def test_a_placeholder_or_an_odd_id_cannot_join(make_study, pid):
    with pytest.raises(InputError, match="PROLIFIC_PID"):
        work.join(make_study(1), pid)


@pytest.mark.parametrize("seed", range(3))
def test_random_claims_delays_and_skips_fill_every_task_exactly(make_study, answer_all, clock, seed):
    study, rng = make_study(2, responses=3, minutes=10), random.Random(seed)
    held, saved = [], set()
    for _ in range(80):
        clock.minutes += rng.choice([0, 0, 1, 8])
        worker = f"w{rng.randrange(12)}"
        if rng.random() < 0.6 and (task := claim(study, worker)):
            held.append((worker, task.number))
        elif held and rng.random() < 0.2:
            work.skip(study, *rng.choice(held))
        elif held and work.submit(study, *(key := rng.choice(held)), "Text.", []) is Outcome.SAVED:
            assert key not in saved
            saved.add(key)
    assert {(item.worker, case.number) for case in load_cases(study) for item in case.responses} == saved
    clock.minutes += 11
    for late in "xyz":
        answer_all(study, late)
    assert [(len(case.responses), case.workers) for case in load_cases(study)] == [(3, 3)] * 4
