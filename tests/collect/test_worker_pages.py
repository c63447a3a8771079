"""A worker's pages in Chromium."""

import pytest
from fastapi import FastAPI
from fastapi.responses import PlainTextResponse, RedirectResponse
from playwright.sync_api import expect

from sentfuse._collect.site import worker
from sentfuse._collect.site.app import _links

JUNK = "My cat enjoys long afternoon naps."


@pytest.fixture
def phone(browser):
    with browser.new_context(
        viewport={"width": 360, "height": 560}, is_mobile=True, has_touch=True
    ) as context:
        context.set_default_timeout(60_000)
        yield context.new_page()


def click(page, name, role="button"):
    with page.expect_navigation():
        page.get_by_role(role, name=name, exact=True).click()


def start(page, link):
    page.goto(link)
    click(page, "Start")


def box(page):
    return page.get_by_label("Your sentence")


def submit(page, text):
    box(page).fill(text)
    click(page, "Submit")


@pytest.mark.parametrize("steps_back", [1, 2])
def test_going_back_says_that_the_answer_is_saved_and_takes_a_correction(
    phone, make_study, serve, stored, examples, steps_back
):
    study = make_study(2, "union")
    start(phone, serve(study).workers)
    submit(phone, JUNK)
    click(phone, "Submit anyway")
    for _ in range(steps_back):
        phone.go_back()
    expect(phone.get_by_text("Your answer to this task is saved")).to_be_in_viewport()
    expect(phone.get_by_text("Not saved yet")).to_have_count(0)
    expect(box(phone)).to_have_value(JUNK)
    submit(phone, examples[0]["union"])
    expect(phone.get_by_text("Your correction was saved")).to_be_visible()
    expect(box(phone)).to_be_empty()
    assert [(item.text, item.flags) for item in stored(study)] == [(examples[0]["union"], ())]


def test_the_warning_pages_address_opens_afresh_with_the_task_and_the_text(page, make_study, serve):
    start(page, serve(make_study(1, "union")).workers)
    submit(page, JUNK)
    assert page.goto(page.url.partition("?")[0]).ok
    expect(box(page)).to_have_value(JUNK)


def test_the_plain_link_keeps_its_promise_after_a_prolific_link(page, make_study, serve, stored, examples):
    study = make_study(1, "union")
    site = serve(study)
    start(page, f"{site.workers}?PROLIFIC_PID=abc123")
    box(page).fill(examples[0]["union"])
    tab = page.context.new_page()
    tab.goto(site.workers)
    expect(tab.get_by_text("stored with a random id")).to_be_visible()
    expect(tab.get_by_role("link", name="go on under your Prolific id")).to_be_visible()
    click(tab, "Start")
    expect(box(tab)).to_be_empty()
    submit(tab, examples[0]["union"])
    assert [item.worker[:6] for item in stored(study)] == ["guest-"]

    click(page, "Submit")
    expect(page.get_by_text("under another id")).to_be_visible()
    start(page, f"{site.workers}?PROLIFIC_PID=abc123")
    click(page, "Submit")
    assert [item.worker[:6] for item in stored(study)] == ["guest-", "abc123"]


def test_on_a_phone_each_task_opens_at_its_instruction(phone, make_study, serve, examples):
    start(phone, serve(make_study(3, "union")).workers)
    for item in examples[:2]:
        submit(phone, item["union"])
        expect(phone.get_by_role("heading", level=1)).to_be_in_viewport(ratio=1)
        expect(box(phone)).not_to_be_focused()
    submit(phone, JUNK)
    expect(phone.get_by_role("alert")).to_be_in_viewport(ratio=0.99)


def test_on_a_phone_the_box_shows_the_whole_answer_and_keeps_it_over_a_reload(phone, make_study, serve):
    start(phone, serve(make_study(1)).workers)
    long = " ".join([JUNK] * 10)
    box(phone).fill(long)
    for _ in range(2):
        expect(box(phone)).to_have_value(long)
        assert box(phone).evaluate("box => box.scrollHeight <= box.clientHeight + 1")
        phone.reload()


def test_an_answer_outlives_a_lost_connection_and_a_failed_write(phone, make_study, serve, stored, examples):
    study = make_study(1, "union")
    site = serve(study)
    start(phone, site.workers)
    box(phone).fill(examples[0]["union"])
    phone.context.set_offline(True)
    with phone.expect_event("framenavigated"):
        phone.get_by_role("button", name="Submit").click()
    phone.context.set_offline(False)
    phone.go_back()
    with study.reading() as db:
        db.execute("PRAGMA query_only = ON")
    click(phone, "Submit")
    expect(phone.get_by_text("Nothing was saved")).to_be_visible()
    with study.reading() as db:
        db.execute("PRAGMA query_only = OFF")
    click(phone, "Go to the study", "link")
    click(phone, "Submit")
    assert [item.text for item in stored(study)] == [examples[0]["union"]]


def test_the_round_trip_from_a_stand_in_for_prolific(
    page, make_study, serve, live_server, monkeypatch, stored, examples
):
    study = make_study(1, "union", responses=1, tasks_per_worker=1, completion_code="C0DE&77")
    printed = _links(study, serve(study).workers.partition("/study/")[0])
    link = printed.partition("Workers on Prolific: ")[2]
    stand_in, codes = FastAPI(), []

    @stand_in.get("/start/{participant}")
    def send_to_study(participant: str):
        return RedirectResponse(link.replace("{{%PROLIFIC_PID%}}", participant) + "&STUDY_ID=s&SESSION_ID=t")

    @stand_in.get("/submissions/complete")
    def complete(cc: str):
        codes.append(cc)
        return PlainTextResponse("Submitted")

    monkeypatch.setattr(worker, "PROLIFIC", live_server(stand_in))
    start(page, f"{worker.PROLIFIC}/start/{'a1' * 12}")
    submit(page, examples[0]["union"])
    click(page, "Return to Prolific", "link")
    assert (codes, [item.worker for item in stored(study)]) == (["C0DE&77"], ["a1" * 12])

    start(page, f"{worker.PROLIFIC}/start/{'b2' * 12}")
    expect(page.get_by_text("return your submission")).to_contain_text("Cancel participation")
    expect(page.get_by_role("link")).to_have_count(0)
