"""Lookahead's private work on the conversation page."""

from agentgate import Gate
from tests.console.story import MARKUP
from tests.console.test_browser import LOWEST_CONTRAST, browser, visit  # noqa: F401
from tests.samples import user
from tests.turn.test_lookahead import BAD, GOOD, ON, REQUEST, Rehearsing


def rehearse(db, turns=2):
    drafts = f"It is 155. {MARKUP}", "It is 169.", "Gladly."
    with Gate(Rehearsing(*drafts, predictions=[BAD, GOOD]), db=db, lookahead=ON) as gate:
        messages, ids = [user(REQUEST)], []
        for _ in range(turns):
            answer = gate.chat(messages, user="zoe", conversation="sums")
            messages += [answer.message, user("Thank you kindly.")]
            ids.append(answer.agentgate.turn)
    return ids


def test_the_page_shows_each_draft_and_the_real_reply_beside_the_prediction(visit, http, db):  # noqa: F811
    rehearse(db)
    page = visit(http, "conversation?user=zoe")
    panel = page.locator(".drafts").first
    assert panel.locator("h2").all_inner_texts() == [
        "Plan, never seen by the user",
        "Draft 1, never seen by the user: it was revised",
        "Draft 2, sent",
    ]
    dropped, sent = panel.get_by_role("listitem").all()
    assert dropped.locator(".text").all_inner_texts() == [f"It is 155. {MARKUP}", BAD]
    guess, real = sent.locator(".replies .text").all()
    assert (guess.inner_text(), real.inner_text()) == (GOOD, "Thank you kindly.")
    assert guess.bounding_box()["x"] < real.bounding_box()["x"]
    assert page.evaluate(LOWEST_CONTRAST) >= 4.5
    page.set_viewport_size({"width": 320, "height": 600})
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_the_route_has_them_to_the_end_of_the_page_and_until_erasure(http, db):
    ids = rehearse(db, turns=12)
    turns = http.get("api/conversation", params={"turn": ids[0]}).json()["turns"]
    assert [(one["sent"], one["judgement"]) for one in turns[0]["drafts"]] == [
        (False, "unsatisfied"),
        (True, "satisfied"),
    ]
    assert [[one["turn"] for one in turn["real_replies"]] for turn in turns] == [[id] for id in ids[1:]]

    def found(text):
        return [one["turn"] for one in http.get("api/search", params={"text": text}).json()["entries"]]

    assert found("zebra") == ids[:1]
    assert found("add 120, walrus") == ids[:1]
    assert http.post("api/erasure", json={"user": "zoe", "confirm": "zoe"}).is_success
    assert (found("zebra"), http.get("api/conversation", params={"turn": ids[0]}).status_code) == ([], 404)
