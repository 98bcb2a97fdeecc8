"""The study on a phone, in Chromium."""

from playwright.sync_api import expect

from tests.study.conftest import SUS_75
from tests.web.browsing import HOSTILE, PHONE, assert_usable, click, hold_next, spoil_next


def press(page, name):
    click(page.get_by_role("button", name=name))


def add_pair(page, specific, general):
    page.get_by_label("A tag for it").fill(specific)
    page.get_by_label("A more general tag").fill(general)
    press(page, "Add pair")


def begin(visit, url):
    page = visit(url, **PHONE)
    press(page, "Start")
    expect(page.get_by_text("beagle is a kind or part of dog")).to_be_visible()
    press(page, "Continue")
    return page


def answer_survey(page):
    for item, answer in enumerate(SUS_75):
        page.get_by_role("group").nth(item).get_by_role("radio").nth(answer - 1).check()
    assert_usable(page)
    page.reload()
    press(page, "Send answers")


def test_a_participant_does_both_modes_through_reloads(url, records, visit):
    page = begin(visit, url)
    add_pair(page, "tate", "Tate")
    expect(page.get_by_role("alert")).to_contain_text("the same")
    press(page, "Skip")
    expect(page.get_by_role("alert")).to_contain_text("not added yet")
    add_pair(page, HOSTILE, "gallery")
    expect(page.get_by_role("listitem")).to_contain_text(HOSTILE)
    page.reload()
    add_pair(page, "typo", "gallery")
    press(page, "Remove typo")
    expect(page.get_by_role("listitem")).to_have_count(1)
    expect(page.locator("img")).to_have_js_property("naturalWidth", 1)
    assert_usable(page)
    press(page, "Next")
    answer_survey(page)
    press(page, "Continue")
    expect(page.get_by_role("heading", level=1)).to_have_text(HOSTILE)
    expect(page.get_by_role("link")).to_have_count(0)
    page.get_by_label("Tags for it").fill("art, old")
    press(page, "Add tags")
    press(page, "Next")
    answer_survey(page)
    expect(page.get_by_role("heading", level=1)).to_have_text("Thank you")
    kept = [action.tags for action in records.actions() if not action.withdrawn]
    assert kept == [[HOSTILE, "gallery"], ["art", "old"]]
    assert [(each.mode, each.answers) for each in records.surveys()] == [("pairs", SUS_75), ("flat", SUS_75)]


def test_time_runs_from_the_form_and_then_from_each_submission(url, records, visit):
    page = visit(url)
    page.clock.set_fixed_time(1000)
    press(page, "Start")
    press(page, "Continue")
    expect(page.get_by_label("A tag for it")).to_be_focused()
    for count, now in enumerate((1007, 1010), 1):
        page.clock.set_fixed_time(now)
        add_pair(page, f"tag {count}", "thing")
        expect(page.get_by_role("listitem")).to_have_count(count)
    assert [action.seconds for action in records.actions()] == [7, 3]


def test_a_lost_reply_or_request_is_stored_once(url, records, visit):
    page = begin(visit, url)
    spoil_next(page, "**/api/submit", lambda route: (route.fetch(), route.abort()))
    add_pair(page, "tate", "gallery")
    expect(page.get_by_role("listitem")).to_have_count(1)
    page.route("**/api/submit", lambda route: route.abort())
    add_pair(page, "gallery", "building")
    expect(page.get_by_role("alert")).to_contain_text("try again")
    page.goto("about:blank")
    page.unroute("**/api/submit")
    page.goto(url)
    expect(page.get_by_role("listitem")).to_have_count(2)
    assert len(records.actions()) == 2


def test_a_slow_reply_loses_no_typing_and_a_reload_counts_no_time_twice(url, records, visit):
    page = visit(url)
    page.clock.set_fixed_time(1000)
    press(page, "Start")
    press(page, "Continue")
    expect(page.get_by_label("A tag for it")).to_be_focused()
    held = hold_next(page, "**/api/submit")
    page.clock.set_fixed_time(1007)
    add_pair(page, "tate", "gallery")
    page.get_by_label("A tag for it").fill("hall")
    held().continue_()
    expect(page.get_by_role("listitem")).to_have_count(1)
    expect(page.get_by_label("A tag for it")).to_have_value("hall")
    page.clock.set_fixed_time(1010)
    held = hold_next(page, "**/api/submit")
    add_pair(page, "hall", "room")
    held()
    page.goto("about:blank")
    page.goto(url)
    expect(page.get_by_role("listitem")).to_have_count(2)
    page.clock.set_fixed_time(1012)
    add_pair(page, "room", "room")
    expect(page.get_by_label("A tag for it")).to_have_value("room")
    page.clock.set_fixed_time(1014)
    add_pair(page, "room", "place")
    expect(page.get_by_role("listitem")).to_have_count(3)
    assert [action.seconds for action in records.actions()] == [7, 3, 4]


def test_the_second_half_of_a_double_click_skips_nothing(url, visit):
    page = begin(visit, url)
    page.get_by_role("button", name="Skip").dispatch_event("click", {"detail": 2})
    add_pair(page, "tate", "gallery")
    expect(page.get_by_role("listitem")).to_have_count(1)
