"""Reviewing and judging in Chromium."""

import pytest
from playwright.sync_api import expect

from sentfuse._collect import pairs
from sentfuse._collect.cases import load_cases

LAPTOP, PHONE = {"width": 1366, "height": 650}, {"width": 360, "height": 640}
IS_UNCOVERED = """element => {
    const box = element.getBoundingClientRect();
    return [box.top + 2, box.bottom - 2]
        .every(y => element.contains(document.elementFromPoint(box.left + 9, y)));
}"""
CONTRASTS = """hints => hints.map(hint => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d", {willReadFrequently: true});
    const paint = colour => {
        canvas.fillStyle = colour;
        canvas.fillRect(0, 0, 1, 1);
        const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map(value => value / 255)
            .map(value => value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const styles = [];
    for (let item = hint; item; item = item.parentElement) styles.unshift(getComputedStyle(item));
    const ground = styles.map(style => paint(style.backgroundColor)).at(-1);
    canvas.globalAlpha = styles.reduce((alpha, style) => alpha * style.opacity, 1);
    const ink = paint(styles.at(-1).color);
    return Math.max(ink / ground, ground / ink);
})"""


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def leave_by(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


@pytest.fixture
def judging(page, make_study, answer_all, serve, examples):
    """`judging(count)` opens a case that has so many responses."""

    def start(count):
        study = make_study(1, "union", responses=12)
        for number in range(count):
            answer_all(study, f"w{number}", examples[number]["union"])
        site = serve(study)
        page.goto(f"{site.owner}/judge?judge=j")
        return study, site

    return start


def verdicts(study):
    return [response.verdicts.get("j") for response in load_cases(study)[0].responses]


def test_a_key_judges_the_missed_response_that_the_browser_points_at(page, judging):
    study, _ = judging(5)
    press(page, "c ArrowDown c c c Enter 2")
    leave_by(page, "Enter")
    assert verdicts(study) == ["correct", "wrong_task", "correct", "correct", "correct"]


def test_keys_follow_the_focus_after_tab_and_judge_nothing_from_outside(page, judging):
    study, _ = judging(3)
    press(page, "c c c ArrowUp ArrowUp Tab Tab 5")
    page.get_by_role("button", name="Save").focus()
    press(page, "1")
    leave_by(page, "Enter")
    assert verdicts(study) == ["correct", "lexical", "correct"]


def test_a_case_that_returns_opens_at_its_new_response_and_stays_in_the_report(page, judging, answer_all):
    study, site = judging(2)
    press(page, "c c")
    leave_by(page, "Enter")
    answer_all(study, "late")
    page.goto(f"{site.owner}/report")
    expect(page.get_by_role("row", name="All – 1.00 (2/2)").first).to_be_visible()
    page.goto(f"{site.owner}/judge?judge=j")
    press(page, "3")
    leave_by(page, "Enter")
    assert verdicts(study) == ["correct", "correct", "copied_input"]


@pytest.mark.parametrize(("keys", "arrival"), [("b r", 1), ("s a", 3), ("s s r", 3)])
def test_on_a_slow_link_no_key_decides_the_pair_being_left(page, make_study, serve, keys, arrival):
    study = make_study(3, accept_all=False)
    site = serve(study)
    page.goto(f"{site.owner}/review")
    leave_by(page, "a")
    with page.expect_navigation(), site.stalled():
        press(page, keys)
    expect(page.get_by_text(f"Pair {arrival} of 3")).to_be_visible()
    leave_by(page, "r")
    expected = ["accepted", "pending", "pending"]
    expected[arrival - 1] = "rejected"
    assert [pairs.get_pair(study, number).status for number in (1, 2, 3)] == expected


def test_keys_work_again_when_the_loading_is_stopped(page, make_study, serve):
    study = make_study(2, accept_all=False)
    site = serve(study)
    page.goto(f"{site.owner}/review")
    with site.stalled():
        page.evaluate("document.querySelector('[data-key=s]').click(); window.stop()")
    expect(page.locator("body")).not_to_have_class("wide leaving")
    leave_by(page, "r")
    assert pairs.get_pair(study, 1).status == "rejected"


def test_a_resumed_review_goes_back_to_the_last_decision(page, make_study, serve):
    study = make_study(3, accept_all=False)
    for number in (1, 2):
        pairs.review(study, number, "rejected")
    page.goto(f"{serve(study).owner}/review")
    leave_by(page, "b")
    expect(page.get_by_text("Pair 2 of 3")).to_contain_text("rejected")


@pytest.mark.parametrize("screen", [LAPTOP, PHONE])
def test_the_sentences_and_the_response_in_focus_are_both_in_view(page, judging, screen):
    page.set_viewport_size(screen)
    judging(10)
    for key in ["c"] * 9 + ["ArrowUp"] * 9:
        press(page, key)
        for part in (".sentences", ".response:focus legend"):
            assert page.locator(part).evaluate(IS_UNCOVERED), part


def test_the_judges_name_is_kept_between_pages_and_can_be_changed(page, judging):
    judging(1)
    page.get_by_role("link", name="Change judge").click()
    page.get_by_label("Your name").fill("Zoë; 李")
    leave_by(page, "Enter")
    for name in ("Progress", "Judge responses"):
        page.get_by_role("link", name=name).click()
    expect(page.get_by_text("zoë; 李 has judged 0 of 1")).to_be_visible()


def test_the_judge_chooses_among_plain_names_and_is_told_what_s1_s2_is(page, judging):
    judging(1)
    expect(page.get_by_role("radio", name="3 Copied input")).to_be_attached()
    expect(page.get_by_text("S1/S2")).to_contain_text("sentence 1 or sentence 2")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_key_hints_have_a_contrast_of_at_least_4_5(page, judging, scheme):
    page.emulate_media(color_scheme=scheme)
    judging(3)
    press(page, "c 1 e")
    assert min(page.locator("kbd").evaluate_all(CONTRASTS)) >= 4.5
