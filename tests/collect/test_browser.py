"""From articles to a trained model, with the owner and the workers in Chromium."""

import json

from playwright.sync_api import expect
from typer.testing import CliRunner

import sentfuse
from sentfuse._cli.commands import app
from sentfuse._collect.cases import load_cases
from sentfuse._collect.site.app import create_app
from sentfuse._collect.study import Study

# What two articles share, and what each adds.
STORIES = [
    (
        "The harbour authority closed the north pier",
        "after a crane fell on Monday",
        "to all forty fishing boats",
    ),
    (
        "The city council approved the new tram line",
        "by nine votes on Tuesday",
        "despite protests from shop owners",
    ),
    (
        "The county hospital opened a new cancer ward",
        "with sixty beds on Friday",
        "after a gift from local farmers",
    ),
]
MARKUP = ' <img src=x onerror="alert(1)">'


def run(*words):
    result = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def story_in(text):
    return next(story for story in STORIES if story[0] in text)


def union(story):
    return f"{story[0]} {story[2]} {story[1]}."


def review(page, owner):
    page.goto(owner)
    page.get_by_role("link", name="Review pairs").click()
    for key, to_go in [("a", 3), ("r", 2), ("b", 1), ("a", 1), ("r", 1)]:
        expect(page.get_by_text(f"{to_go} to go")).to_be_visible()
        with page.expect_navigation():
            page.keyboard.press(key)
    expect(page.get_by_text("2 accepted, 1 rejected, 0 to go")).to_be_visible()


def submit(page, text, button="Submit"):
    page.get_by_label("Your sentence").fill(text)
    with page.expect_navigation():
        page.get_by_role("button", name=button, exact=True).click()


def answer(page, link, pid, careless):
    page.goto(f"{link}?PROLIFIC_PID={pid}")
    with page.expect_navigation():
        page.get_by_role("button", name="Start").click()
    for _ in range(4):
        story = story_in(page.locator(".task").inner_text())
        if page.locator(".badge").inner_text() == "Union":
            submit(page, union(story))
        elif careless:
            submit(page, union(story) + MARKUP)
            expect(page.get_by_role("alert")).to_contain_text("looks like a union")
            submit(page, union(story) + MARKUP, "Submit anyway")
        else:
            submit(page, f"{story[0]}.")
        expect(page.get_by_text("Your answer was saved")).to_be_visible()
    expect(page.get_by_text("C0DE77")).to_be_visible()


def judge(page, owner):
    page.goto(f"{owner}/judge")
    page.get_by_label("Your name").fill("first judge")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    for _ in range(4):
        for text in page.locator(".response legend").all_inner_texts():
            page.keyboard.press("2" if text.endswith(MARKUP) else "c")
        page.keyboard.press("e")
        with page.expect_navigation():
            page.keyboard.press("Enter")
    expect(page.get_by_text("You have judged every case")).to_be_visible()


def test_from_articles_through_review_answers_selection_and_export_to_a_model(page, serving, tmp_path):
    articles, pairs, path, train, dev, model = (
        tmp_path / name
        for name in ("articles.jsonl", "pairs.jsonl", "study.db", "train.jsonl", "dev.jsonl", "own.model")
    )
    clusters = [{"documents": [f"{shared} {one}.", f"{shared} {other}."]} for shared, one, other in STORIES]
    articles.write_text("\n".join(map(json.dumps, clusters)))
    run("corpus", "pairs", articles, "-o", pairs)
    run("collect", "create", pairs, "-o", path, "--responses", 2, "--completion-code", "C0DE77")

    with Study(path) as study, serving(create_app(study)) as address:
        owner = f"{address}/owner/{study.settings.owner_secret}"
        review(page, owner)
        page.goto(owner)
        link = page.locator("code").first.inner_text()
        answer(page, link, "careless1", careless=True)
        answer(page, link, "careful2", careless=False)
        judge(page, owner)
        page.get_by_role("link", name="Report", exact=True).click()
        expect(page.get_by_role("img", name="Figure 3")).to_be_visible()
        expect(page.get_by_role("row", name="Union/Intersection 2 0")).to_be_visible()
        assert [case.workers for case in load_cases(study)] == [2] * 4

    selected = [json.loads(line) for line in run("collect", "select", path, "-o", "-").splitlines()]
    assert {line["worker"] for line in selected if line["mode"] == "intersection"} == {"careful2"}
    run("collect", "export", path, "-o", train, "--dev", dev)
    run("train", train, "--dev", dev, "-o", model, "--kind", "paper", "--epochs", 2)
    sentences = clusters[2]["documents"]
    fusion = sentfuse.Fuser(model=str(model)).fuse(sentences)
    assert fusion.text
    assert not fusion.fallback
