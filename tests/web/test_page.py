import pytest
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)> <script>alert(2)</script>"
SENTENCES = [
    "🚢🌧️ The old ferry left Oban at noon in heavy rain.",
    f"The ferry 👩‍✈️ left Oban at noon with 200 passengers {MARKUP}",
]
ARTICLE = "The ferry left Oban at noon in heavy rain. The crossing to Mull took two hours."
BULLETIN = "The old ferry left Oban at noon. The harbour office sold 200 tickets for the trip."


@pytest.fixture
def home(page, site):
    page.goto(site)
    return page


def submit(page):
    with page.expect_response("**/page/*"):
        page.locator("#submit").click()
    expect(page.locator("#status")).to_be_empty()


def output(page):
    return " ".join(page.locator(".sf-output .sf-text").all_inner_texts())


def fits_width(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_by_keyboard_alone_each_word_of_a_fusion_lights_its_span_past_emoji_and_markup(home, client):
    home.get_by_label("Sentences that overlap").fill("\n\n".join(SENTENCES))
    home.keyboard.press("Tab")
    home.keyboard.press("ArrowRight")
    home.keyboard.press("Control+Enter")
    expect(home.locator("#result")).to_be_focused()

    fusion = client.post("/v1/fuse", json={"sentences": SENTENCES, "mode": "union"}).json()
    assert output(home) == fusion["text"] != ""
    assert home.locator(".sf-source-text").all_text_contents() == SENTENCES
    assert home.locator("#result img, #result script").count() == 0
    for token in fusion["tokens"]:
        if token["source"] is not None and any(map(str.isalnum, token["text"])):
            home.keyboard.press("Tab")
            lit = home.locator(".sf-source").nth(token["source"]).locator(".sf-lit").all_text_contents()
            assert "".join(lit) == SENTENCES[token["source"]][token["start"] : token["end"]]


def test_the_length_and_the_phrase_to_keep_are_obeyed_and_the_rest_is_shown_as_left_out(home):
    home.get_by_label("Sentences that overlap").fill("\n".join(SENTENCES))
    home.get_by_label("Word limit").fill("10")
    home.get_by_label("Phrase to keep").fill("heavy rain")
    submit(home)
    assert "heavy rain" in output(home)
    assert len(output(home).split()) <= 10
    expect(home.locator(".sf-omissions")).to_contain_text("passengers")


def test_an_error_is_shown_as_text_and_the_input_is_kept(home):
    home.locator("#submit").click()
    expect(home.get_by_role("alert")).to_contain_text("paste some sentences")

    home.get_by_label("Sentences that overlap").fill(SENTENCES[0])
    home.get_by_label("Phrase to keep").fill("<b>submarine</b>")
    submit(home)
    expect(home.get_by_role("alert")).to_contain_text("<b>submarine</b>")
    expect(home.get_by_label("Sentences that overlap")).to_have_value(SENTENCES[0])

    home.get_by_label("Phrase to keep").fill("")
    submit(home)
    expect(home.locator("#error")).to_be_empty()
    assert output(home)


def test_a_server_that_has_stopped_is_reported(home):
    home.route("**/page/fuse", lambda route: route.abort())
    home.get_by_role("button", name="Try an example").click()
    expect(home.get_by_role("alert")).to_contain_text("did not answer")


def test_dropped_chosen_and_pasted_documents_make_one_digest(home):
    dropped = home.evaluate_handle(
        """([name, text]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], name));
            return transfer;
        }""",
        ["<img src=x onerror=alert(1)>.txt", ARTICLE],
    )
    home.dispatch_event("header", "drop", {"dataTransfer": dropped})
    expect(home.get_by_label("Documents", exact=True)).to_be_checked()
    with home.expect_file_chooser() as chooser:
        home.get_by_role("button", name="Choose files").click()
    chosen = {"bulletin.md": BULLETIN, "empty.txt": "", "unwanted.txt": "The zeppelin landed at dawn."}
    chooser.value.set_files(
        [{"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in chosen.items()]
    )
    home.get_by_role("button", name="Remove unwanted.txt").click()
    home.get_by_role("button", name="Paste a document").click()
    home.keyboard.insert_text(f"🚢 The ferry left Oban at noon.\n\n{MARKUP}")
    home.get_by_label("Word limit").fill("20")
    submit(home)

    assert 0 < len(output(home).split()) <= 20
    names = home.locator(".sf-source h3").all_text_contents()
    assert names[:2] == ["<img src=x onerror=alert(1)>.txt", "bulletin.md"]
    expect(home.locator(".sf-note", has_text="empty.txt")).to_be_visible()
    expect(home.locator(".sf-source").last).to_contain_text(MARKUP)
    expect(home.locator("#result")).not_to_contain_text("zeppelin")
    assert home.locator("img").count() == 0
    word = home.locator(".sf-word", has_text="ferry").first
    word.hover()
    expect(home.locator(".sf-lit")).to_have_text("ferry")


@pytest.mark.parametrize("kind", ["Sentences", "Documents"])
def test_the_examples_work_at_a_phones_width(home, kind):
    home.set_viewport_size({"width": 320, "height": 640})
    home.get_by_label(kind, exact=True).check()
    home.get_by_role("button", name="Try an example").click()
    expect(home.locator(".sf-word").first).to_be_in_viewport()
    assert fits_width(home)


def choose(page, *files):
    page.get_by_label("Documents", exact=True).check()
    page.locator("#picker").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in files]
    )


def saved(page, kind):
    with page.expect_download() as download:
        page.get_by_role("button", name=f"Save as {kind}").click()
    return download.value.path().read_text(encoding="utf-8")


def test_the_table_says_who_says_what_and_lights_the_sentence_that_differs(home):
    home.set_viewport_size({"width": 360, "height": 700})
    texts = ["The ferry carried 200 cars.", "The ferry carried 240 cars.", "The pier was painted."]
    choose(home, *((f"{n}.txt", text) for n, text in enumerate(texts)))
    submit(home)
    cells = home.locator(".sf-table tr", has=home.locator("th", has_text="200 cars")).locator("td")
    expect(cells).to_have_text(["says it", f"says otherwise {texts[1]}", "silent"])
    cells.get_by_text("says otherwise").focus()
    assert "".join(home.locator(".sf-lit").all_text_contents()) == texts[1]
    assert fits_width(home)


def test_copy_and_save_keep_the_citations_and_the_sources(home, tmp_path):
    home.context.grant_permissions(["clipboard-read", "clipboard-write"])
    choose(home, ("log_1.txt", "The fare rose by $& <b5>."), ("log_2.txt", "The fare rose by $& <b5>."))
    submit(home)
    text = "The fare rose by $& <b5>. [1][2]\n\n[1] log_1.txt\n[2] log_2.txt\n"
    home.get_by_role("button", name="Copy").click()
    expect(home.locator(".exports")).to_contain_text("Copied")
    assert home.evaluate("navigator.clipboard.readText()") == saved(home, "text") == text
    assert saved(home, "Markdown") == (
        "The fare rose by $\\& \\<b5\\>. [1][2]\n\n## Sources\n\n- [1] log\\_1.txt\n- [2] log\\_2.txt\n"
    )
    (tmp_path / "saved.html").write_text(saved(home, "HTML"), encoding="utf-8")
    home.goto((tmp_path / "saved.html").as_uri())
    expect(home.locator(".sf-citation")).to_have_text(["[1]", "[2]"])
    expect(home.locator(".sf-source h3")).to_have_text(["log_1.txt", "log_2.txt"])
    home.locator(".sf-word", has_text="fare").hover()
    expect(home.locator(".sf-lit")).to_have_text("fare")


def test_input_survives_a_reload_and_what_was_removed_stays_removed(home):
    home.get_by_label("Sentences that overlap").fill(SENTENCES[0])
    choose(home, ("article.txt", ARTICLE), ("unwanted.txt", BULLETIN))
    home.get_by_role("button", name="Remove unwanted.txt").click()
    home.get_by_role("button", name="Paste a document").click()
    home.keyboard.insert_text(BULLETIN)
    home.get_by_label("Everything they say").check()
    submit(home)
    before = output(home)
    home.reload()
    expect(home.locator("#files bdi")).to_have_text(["article.txt"])
    expect(home.get_by_label("Sentences that overlap")).to_have_value(SENTENCES[0])
    submit(home)
    assert output(home) == before != ""


def test_a_result_is_marked_while_its_input_differs(home):
    choose(home, ("article.txt", ARTICLE), ("bulletin.txt", BULLETIN))
    submit(home)
    stale = home.get_by_text("out of date")
    expect(stale).to_be_hidden()
    home.get_by_label("Word limit").fill("9")
    expect(stale).to_be_visible()
    home.get_by_label("Word limit").fill("")
    expect(stale).to_be_hidden()
    home.get_by_role("button", name="Remove bulletin.txt").click()
    expect(stale).to_be_visible()
    submit(home)
    expect(stale).to_be_hidden()


def test_long_work_shows_progress_and_can_be_cancelled(home):
    home.route("**/page/fuse", lambda route: None)
    home.get_by_role("button", name="Try an example").click()
    expect(home.get_by_role("progressbar")).to_be_visible()
    expect(home.locator("#elapsed")).to_contain_text(" s")
    with home.expect_event("requestfailed"):
        home.get_by_role("button", name="Cancel").click()
    expect(home.get_by_role("progressbar")).to_be_hidden()
    expect(home.locator("#status")).to_have_text("Cancelled.")
    expect(home.locator("#error")).to_be_empty()


def test_pasted_list_markers_are_not_fused(home):
    sentences = ["The ferry left.", "The old ferry left.", "The ferry left at noon.", "3.5 tonnes were lost."]
    lines = [marker + sentence for marker, sentence in zip(["1. ", "(2) ", "• ", ""], sentences, strict=True)]
    home.get_by_label("Sentences that overlap").fill("\n".join(lines))
    submit(home)
    assert home.locator(".sf-source-text").all_text_contents() == sentences


def test_files_of_one_name_are_told_apart_and_scripts_are_skipped(home):
    choose(home, ("notes.txt", ARTICLE), ("notes.txt", BULLETIN), ("app.js", "var ferry = 1;"))
    submit(home)
    expect(home.locator(".sf-source h3")).to_have_text(["notes.txt", "notes (2).txt"])
    expect(home.locator(".sf-note", has_text="app.js")).to_contain_text("script")


def test_a_dropped_folders_files_are_named_by_their_paths(home, tmp_path):
    for folder, text in (("may", ARTICLE), ("june", BULLETIN)):
        (tmp_path / "logs" / folder).mkdir(parents=True)
        (tmp_path / "logs" / folder / "notes.txt").write_text(text)
    browser = home.context.new_cdp_session(home)
    data = {"items": [], "files": [str(tmp_path / "logs")], "dragOperationsMask": 1}
    for stage in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": stage, "x": 100, "y": 30, "data": data})
    expect(home.locator("#files li")).to_have_count(2)
    submit(home)
    expect(home.locator(".sf-source h3")).to_have_text(["logs/june/notes.txt", "logs/may/notes.txt"])


def test_on_a_phone_a_citation_names_its_file_and_one_word_is_singular(home):
    home.set_viewport_size({"width": 360, "height": 1400})
    choose(home, ("ward.txt", "NKDA."))
    submit(home)
    home.locator(".sf-citation").click()
    expect(home.locator(".sf-peek")).to_contain_text("ward.txt: NKDA.")
    expect(home.locator("#result")).to_contain_text("1 word.")
    assert fits_width(home)


def test_the_reference_shows_every_route_and_its_links_lead_somewhere(home):
    home.set_viewport_size({"width": 320, "height": 640})
    home.get_by_role("link", name="HTTP interface").click()
    routes = ["POST /v1/fuse", "POST /v1/digest", "POST /v1/check", "GET /health"]
    expect(home.locator("h2")).to_have_text([*routes, "Objects"])
    targets = set(home.locator("a[href^='#']").evaluate_all("(links) => links.map((link) => link.hash)"))
    assert "#Fusion" in targets
    assert all(home.locator(target).count() == 1 for target in targets)
    assert fits_width(home)
