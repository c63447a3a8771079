"""`POST /v1/check`, and its tab on the page."""

import json

import pytest
from playwright.sync_api import expect

import sentfuse
from sentfuse._web import schemas

MARKUP = "<img src=x onerror=alert(1)> <script>alert(2)</script>"
TEXT = "The storm closed 15 schools on Friday."
DOCUMENT = "The storm closed 12 schools on Friday. Engineers will inspect the pier."


def test_a_check_is_the_librarys_and_fits_the_published_schema(client):
    body = {"text": TEXT, "documents": [DOCUMENT], "complete": True, "id": 7, "meta": {"a": 1}}
    record = client.post("/v1/check", json=body).json()
    expected = sentfuse.check(TEXT, [DOCUMENT], complete=True).to_dict() | {"id": 7, "meta": {"a": 1}}
    assert record == json.loads(json.dumps(expected))
    assert schemas.Check.model_validate(record).verdict == "contradicted"


def test_a_form_takes_files(client):
    files = {"documents": ("a.html", f"<html><body><p>{DOCUMENT}</p></body></html>".encode())}
    record = client.post("/v1/check", files=files, data={"text": TEXT}).json()
    assert (record["verdict"], record["documents"][0]["id"]) == ("contradicted", "a.html")


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        ({"documents": [DOCUMENT]}, 422, "text is missing"),
        ({"text": " ", "documents": [DOCUMENT]}, 422, "no text"),
        ({"text": TEXT, "documents": []}, 422, "no documents"),
        ({"text": TEXT, "documents": [DOCUMENT], "mode": "union"}, 422, "mode is not a field"),
        ({"text": "a" * 1_000_001, "documents": [DOCUMENT]}, 413, "1,000,000 characters"),
    ],
)
def test_a_bad_request_is_told_its_fault(client, body, status, message):
    response = client.post("/v1/check", json=body)
    assert response.status_code == status
    assert message in response.json()["error"]


@pytest.fixture
def tab(page, site):
    page.goto(site)
    page.get_by_label("Check a text").check()
    return page


def test_the_tab_marks_words_beside_their_evidence_and_markup_stays_text(tab):
    tab.get_by_label("Text to check").fill(f"🚢 {TEXT}\n\nThe mayor wrote {MARKUP} in a letter.")
    tab.get_by_label("List what the text leaves out").check()
    name, content = "<b onmouseover=alert(3)>.txt", f"{DOCUMENT} The page showed {MARKUP} to visitors."
    tab.locator("#picker").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": content.encode()}
    )
    tab.get_by_role("button", name="Check", exact=True).click()

    first, second = tab.locator(".sf-checked").first, tab.locator(".sf-checked").last
    expect(first.locator(".sf-verdict")).to_contain_text("Contradicted")
    expect(first.locator(".sf-doubtful")).to_have_text("15")
    expect(first.locator(".sf-against")).to_have_text("12")
    expect(first.locator("cite")).to_have_text(name)
    expect(second.locator(".sf-claim")).to_contain_text("onerror=alert(1)>")
    expect(tab.locator(".sf-missing")).to_contain_text("Engineers will inspect the pier.")
    assert tab.locator("#result img, #result script, #result b").count() == 0

    with tab.expect_download() as saved:
        tab.get_by_role("button", name="Save as text").click()
    assert "closed [[15]] schools" in saved.value.path().read_text("utf-8")
    tab.reload()
    expect(tab.get_by_label("List what the text leaves out")).to_be_checked()
    assert TEXT in tab.get_by_label("Text to check").input_value()


def test_the_tab_asks_for_its_text_and_its_example_fits_a_phone(tab):
    tab.set_viewport_size({"width": 360, "height": 700})
    expect(tab.get_by_label("Word limit")).to_be_hidden()
    tab.locator("#submit").click()
    expect(tab.locator("#error")).to_contain_text("text to check")
    tab.get_by_role("button", name="Try an example").click()
    expect(tab.locator(".sf-verdict")).to_contain_text(["Supported", "Contradicted", "Partly supported"])
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360
