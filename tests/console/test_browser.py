"""The pages in real Chromium."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from agentgate.learn.calibration.from_log import labels_in_log
from agentgate.store import Store
from tests.console.story import MARKUP
from tests.server.talk import AUDIT

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)

LOWEST_CONTRAST = """() => {
  const light = color => color.match(/[\\d.]+/g).slice(0, 3).map(v => v / 255)
    .map(v => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4)
    .reduce((sum, v, i) => sum + v * [0.2126, 0.7152, 0.0722][i], 0.05);
  const fill = e => getComputedStyle(e).backgroundColor;
  const behind = e => fill(e) == "rgba(0, 0, 0, 0)" ? behind(e.parentElement) : fill(e);
  return Math.min(...[...document.querySelectorAll("body *")]
    .filter(e => [...e.childNodes].some(n => n.nodeType == 3 && n.data.trim()))
    .map(e => light(getComputedStyle(e).color) / light(behind(e))).map(r => Math.max(r, 1 / r)));
}"""


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        missing = pytest.fail if os.environ.get("CI", "").lower() == "true" else pytest.skip
        missing("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser):
    """Signs in by keyboard. A script error, a breach of the page's policy or an outside request fails."""
    contexts, faults = [], []

    def open_page(http, address, **options):
        contexts.append(browser.new_context(base_url=str(http.base_url), **options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda one: one.url.startswith(str(http.base_url)[:-1]) or faults.append(one.url))
        page.goto(address)
        expect(page.get_by_label("Audit key")).to_be_focused()
        page.keyboard.insert_text(AUDIT)
        page.keyboard.press("Enter")
        page.get_by_role("navigation").wait_for()
        page.wait_for_load_state()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def tab_to(page, text):
    for _ in range(40):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.textContent").startswith(text):
            return
    pytest.fail(f"the keyboard does not reach {text!r}")


def test_the_keyboard_leads_from_signing_in_to_a_held_call(visit, reader):
    page = visit(reader, "overview")
    expect(page.get_by_text("The log verifies.")).to_be_visible()
    for link in ("Tool calls held", "The kettle"):
        tab_to(page, link)
        with page.expect_navigation():
            page.keyboard.press("Enter")
    turn = page.get_by_role("article").first
    expect(turn.locator(".held")).to_contain_text('"amount": 120')
    expect(turn.locator(".arguments li.bad")).to_contain_text("Appears nowhere in the conversation")
    expect(page.locator(".said mark")).to_have_text(["A-1042", "35"])
    regret, price = (bar.bounding_box()["width"] for bar in turn.locator(".bars rect").all())
    assert regret / price == pytest.approx(1.8 / 0.18, rel=0.02)
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_label("Audit key")).to_be_visible()
    assert page.goto("search").status == 401


def test_an_acknowledgment_leads_to_its_revision(visit, reader):
    page = visit(reader, "beliefs?user=bob")
    page.get_by_role("link", name="The revision that it admits").click()
    expect(page.locator("li:target")).to_contain_text("9 euros -> 5 euros")


def test_users_text_stays_text(visit, reader, turns):
    page = visit(reader, "search")
    page.get_by_label("Words").fill(MARKUP)
    page.keyboard.press("Enter")
    expect(page.locator(".listing > li")).to_have_count(1)
    expect(page.get_by_label("Words")).to_have_value(MARKUP)
    for link in ("ZÜRICH", "Full record", MARKUP, "Export or erase"):
        assert MARKUP in page.inner_text("main") and "\u202e" not in page.content()
        assert page.locator("script, img").count() == 0
        with page.expect_navigation():
            page.get_by_role("link", name=link).first.click()
    expect(page.get_by_label("User").first).to_have_value(MARKUP)


def test_the_slider_moves_the_rate_and_a_mark_reaches_calibration(visit, http, db, turns):
    page = visit(http, "shadow")
    expect(page.locator("#rate")).to_have_text("66.7%")
    page.get_by_role("slider").press("End")
    expect(page.locator("output")).to_contain_text(
        "0.0% of turns (0) would have a question at a price of 2.00"
    )
    page.locator(f"#turn-{turns['would_ask']}").get_by_role("button", name="Wrong").press("Enter")
    expect(page.locator("li:target").get_by_role("button", pressed=True)).to_have_text("Wrong")
    with Store(db) as store:
        [label] = labels_in_log(store, [], tenant="default", since=None, infer=False)
    assert (label.turn, label.should_ask) == (turns["would_ask"], False)


def test_export_and_erasure_need_no_script(visit, http):
    page = visit(http, "records?user=bob", java_script_enabled=False)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert "No, it's 60 days" in download.value.path().read_text()
    page.get_by_role("button", name="Review what would be erased").click()
    page.get_by_label("Type the id to confirm").fill("bob")
    assert http.get("api/search?user=bob").json()["entries"]
    page.get_by_role("button", name="Erase for good").click()
    expect(page.get_by_text("No copy is left in the database's files.")).to_be_visible()
    assert http.get("api/search?user=bob").json()["entries"] == []


def test_every_page_fits_a_phone_and_is_legible_in_light_and_dark(visit, reader, turns):
    page, backgrounds = visit(reader, "overview", viewport={"width": 320, "height": 640}), set()
    conversations = [f"conversation?turn={turns[name]}" for name in ("held", "asked", "markup")]
    for address in [
        "overview",
        "search",
        "beliefs?user=bob",
        "shadow",
        "records",
        "erasure?user=bob",
        *conversations,
    ]:
        assert page.goto(address).ok
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, address
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert page.evaluate(LOWEST_CONTRAST) >= 4.5, (address, scheme)
            backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2
