"""Watching the replay, and what can happen meanwhile."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visiting import PHONE, cut_off, intercept, press

LONG = "The butler did it. " * 20
VIEWS = pytest.mark.parametrize("view", ["", "&view=players"])


@pytest.fixture
def evenings(crypt, game):
    """Two sessions. Gives the position of a note that takes long to read."""
    game("scene Gate", "check Mira lockpicking --task door --dc 15 --dice 19", "star 1")
    note = game(f"note '{LONG}'")["position"]
    game(
        "note 'The wight was watching.' --secret",
        "initiative Mira Bo --dice 15/5",
        "attack Mira str --target Bo --dc 10 --dice 12",
        "fight down Bo",
        "fight end",
        "session end --summary 'They *broke* in.'",
        "session start Descent",
        "scene Cellar",
        "note 'It drips.'",
    )
    return note


def playing(page):
    return expect(page.locator("#play")).to_have_text("Pause")


def paused(page):
    return expect(page.locator("#play")).to_have_text("Play")


def watch(site, at, view="", speed="0.5"):
    page = site.gm(f"/replay?at={at}{view}")
    expect(page.locator("#part")).to_be_visible()
    page.get_by_label("Speed").select_option(speed)
    press(page, "Play")
    playing(page)
    return page


def test_it_plays_from_the_start_through_each_scene_and_fight_to_the_end(crypt, evenings):
    page = crypt.gm("/replay")
    expect(page.locator("#part")).to_have_text("Cellar")
    page.evaluate("""() => {
      window.seen = [];
      const note = () => seen.at(-1) === part.textContent || seen.push(part.textContent);
      new MutationObserver(note).observe(stage, { subtree: true, childList: true });
    }""")
    for key in "++++ ":
        page.keyboard.press(key)
    playing(page)
    paused(page)
    parts = ["Session 1", "Gate", "A fight", "Session 2: Descent", "Cellar"]
    assert page.evaluate("seen")[-5:] == parts
    expect(page).not_to_have_url(re.compile("at="))


def test_a_phone_goes_a_scene_at_a_time_with_the_table_beside_it(crypt, evenings):
    page = crypt.gm("/replay?session=1", PHONE)
    for title in ("Session 1", "Gate"):
        expect(page.locator("#part")).to_have_text(title)
        press(page, "Next scene or fight")
    expect(page.locator("#part")).to_have_text("A fight")
    page.locator("#chart").scroll_into_view_if_needed()
    box = page.locator("#chart .fight").bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] * 0.9, box["y"] - 15)
    expect(page.locator("#order li span")).to_have_text(["Mira", "Bo"])
    expect(page.locator("#party h3")).to_have_text(["Mira", "Bo"])
    expect(page.locator("#locks a")).to_have_text(["door"])
    for title in ("A fight", "Gate"):
        press(page, "Previous scene or fight")
        expect(page.locator("#part")).to_have_text(title)


def test_the_keys_cross_from_session_to_session_and_the_next_visit_resumes(crypt, evenings):
    page = crypt.gm(f"/replay?at={evenings}")
    expect(page.locator("#part")).to_have_text("Gate")
    for key, title in (("Right", "A fight"), ("Right", "Session 2: Descent"), ("Left", "A fight")):
        page.keyboard.press(f"Shift+Arrow{key}")
        expect(page.locator("#part")).to_have_text(title)
    expect(page.locator("#stage")).not_to_contain_text("broke")
    crypt.go(page, "/replay")
    press(page, "Resume in session 1")
    expect(page.locator("#part")).to_have_text("A fight")
    playing(page)


@VIEWS
def test_it_plays_on_through_a_new_roll_and_an_erasure(crypt, game, evenings, view):
    game(f"star --event {evenings}")
    page = watch(crypt, evenings, view)
    expect(page.locator("#chart")).to_contain_text("butler")
    game("check Bo str --dc 10")
    expect(page.locator("#news")).to_be_visible()
    expect(page.locator(".beat").last).to_contain_text("butler")
    game(f"erase {evenings} --why spoiler --yes")
    expect(page.locator("body")).not_to_contain_text("butler")
    playing(page)
    page.get_by_label("Speed").select_option("8")
    expect(page.locator("#part")).to_have_text("Cellar")
    paused(page)
    expect(page.locator("#news")).to_be_hidden()


@VIEWS
def test_a_failed_request_or_a_refusal_pauses_it_and_it_goes_on_from_there(crypt, evenings, view):
    page = watch(crypt, evenings, view)
    cut_off(page, "**/reel?*", arrives=False)
    page.get_by_label("Speed").select_option("8")
    expect(page.locator("#stage")).to_contain_text("The server can't be reached.")
    paused(page)
    press(page, "Try again")
    expect(page.locator("#part")).to_have_text("Session 2: Descent")
    refusal = {"error": {"code": "rate_limited", "message": "this seat is sending requests too fast."}}
    intercept(page, "**/frame?*", lambda route: route.fulfill(status=429, json=refusal), times=1)
    press(page, "Play")
    expect(page.locator("#toasts")).to_contain_text("too fast")
    paused(page)
    press(page, "Play")
    expect(page.locator("#stage")).to_contain_text("It drips.")


def test_a_secret_leaves_the_stage_when_the_view_changes_in_the_middle(crypt, evenings):
    page = watch(crypt, evenings + 1)
    expect(page.locator("#stage")).to_contain_text("wight")
    page.get_by_label("Players' view").check()
    assert "wight" not in page.content()
    expect(page.locator("#stage")).to_contain_text("butler")
    assert "wight" not in page.content()
    playing(page)


def test_a_seat_that_is_revoked_stops_playing(crypt, game, evenings):
    gm = crypt.gm()
    phone = crypt.go(crypt.seat(gm, "Mira"), f"/replay?at={evenings}")
    expect(phone.locator("#stage")).to_contain_text("butler")
    press(phone, "Play")
    crypt.go(gm, "/setup")
    press(gm, "Revoke")
    press(gm.get_by_role("dialog"), "Revoke")
    expect(phone.locator("#live")).to_have_text("No access")
    paused(phone)


def test_previously_on_plays_by_itself_and_loses_a_summary_that_is_erased(crypt, game, evenings):
    summary = game(f"session summary '{LONG}' --session 1")["position"]
    page = crypt.gm("/replay?previously=1")
    playing(page)
    expect(page.locator("#stage .prose")).to_contain_text("butler")
    game(f"erase {summary} --why spoiler --yes")
    expect(page.locator("#stage .moment")).to_contain_text("Mira, lockpicking, door")
    expect(page.locator("body")).not_to_contain_text("butler")
    page.get_by_label("Speed").select_option("8")
    paused(page)
    page.get_by_label("Session", exact=True).select_option("")
    expect(page.locator("#stage")).to_contain_text("It drips.")
    press(page, "Full replay")
    expect(page.locator("#feed")).to_contain_text("It drips.")


def test_a_summary_that_is_taller_than_the_stage_turns_its_pages(crypt, game):
    game(f"session summary '{LONG * 3}'")
    page = crypt.gm("/replay?previously=all", PHONE)
    page.get_by_label("Speed").select_option("8")
    page.wait_for_selector(".prose")
    expect(page.locator(".beats")).to_have_js_property("scrollTop", 0)
    expect(page.locator(".beats")).not_to_have_js_property("scrollTop", 0)


@pytest.mark.parametrize("start", ["/replay", "/sessions"])
def test_previously_on_starts_without_the_gms_secrets(crypt, game, start):
    game("check Mira listen --task Zqxambush --dc 5 --secret", "session summary 'They listened.'")
    page = crypt.gm(start)
    page.get_by_text("Previously on").click()
    expect(page.locator("#stage")).to_contain_text("They listened.")
    expect(page.get_by_role("switch", name="Players' view")).to_be_checked()
    expect(page.locator("body")).not_to_contain_text("Zqxambush")
