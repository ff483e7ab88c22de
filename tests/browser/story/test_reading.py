"""The sessions' and the characters' pages, as the GM and a player read them."""

import re
import shlex

from playwright.sync_api import expect

from benchmarks.logs import foundry_message, foundry_roll, write_nedb
from projections.story.leaves import LONGEST
from tests.browser.visiting import PHONE, answer, cut_off, press
from tests.web.service import Client

HOSTILE = "<img src=x onerror=alert(1)>{{7*7}}"
LINES = LONGEST + 10


def opens_on(site, page):
    page.goto(f"{site.url}/c/{site.campaign}")
    return page.locator(".top [aria-current]")


def imported(game, tmp_path, sessions):
    rows = "".join(f"{number},Orla,stealth,{number % 20 + 1}\n" for number in range(1, sessions + 1))
    (tmp_path / "rolls.csv").write_text(f"session,character,skill,natural\n{rows}")
    game(f"import {(tmp_path / 'rolls.csv').as_posix()} --new Far --rules 5e")
    return game("campaigns")["campaigns"][0]["id"]


def test_a_campaign_opens_on_its_sessions_unless_one_is_played_here(site, game):
    site.campaign = game("new Keep Mira")["campaign_id"]
    gm = site.gm()
    phone = site.seat(gm, "Mira")
    for page, way in ((gm, "Go to the table"), (phone, "Go to your seat")):
        expect(opens_on(site, page)).to_have_text("Sessions")
        expect(page.locator("#outset").get_by_role("link").first).to_have_text(way)
    game("check Mira str --dc 10")
    expect(gm.locator("#session-list")).to_contain_text("being played")
    expect(opens_on(site, phone)).to_have_text("Seat")
    expect(opens_on(site, gm)).to_have_text("Table")
    expect(gm).to_have_url(re.compile("/table$"))
    game("session end")
    expect(opens_on(site, gm)).to_have_text("Sessions")


def test_a_long_import_opens_on_its_latest_sessions_and_any_is_near(site, game, tmp_path):
    site.campaign = imported(game, tmp_path, 65)
    gm = site.gm("/sessions", PHONE)
    expect(opens_on(site, gm)).to_have_text("Sessions")
    numbers = gm.locator(".chapter-number")
    for link, first, last in ((None, 65, 36), ("Earlier", 35, 6), ("Earlier", 5, 1), ("Later", 35, 6)):
        if link:
            gm.get_by_role("link", name=f"{link} sessions").click()
        expect(numbers).to_have_text([str(number) for number in range(first, last - 1, -1)])
    gm.get_by_label("Session number").fill("40")
    gm.keyboard.press("Enter")
    expect(gm.locator(".tale-head")).to_contain_text("40")
    gm.get_by_role("link", name="Next").click()
    expect(gm).to_have_url(re.compile("/sessions/41$"))
    site.go(gm, "/sessions/99")
    expect(gm.get_by_role("heading", level=1)).to_contain_text("99")


def test_a_session_reads_in_order_and_leads_to_its_rolls_and_characters(tale, game):
    game("session summary 'They *broke* it.'", "star 2")
    phone = tale.go(tale.seat(tale.gm(), "Mira"), "/seat")
    phone.get_by_role("link", name="Sessions").click()
    phone.get_by_role("link", name="The gate", exact=True).click()
    expect(phone.locator(".tale :is(h1, h2, .prose em, .told)")).to_have_text(
        ["The gate", "broke", "Starred moments", "Gatehouse", "Rain falls on the gate.", "The numbers"]
    )
    expect(phone.locator(".tale").get_by_role("button")).to_have_count(0)
    assert "spy" not in phone.content()

    tale.go(phone, "/audit/3").get_by_role("link", name="Read it in its session").click()
    expect(phone.locator("#roll-3")).to_be_focused()
    expect(phone.locator("#roll-3")).to_be_in_viewport()
    expect(phone).to_have_url(re.compile("/sessions/1#roll-3$"))

    phone.locator("#roll-3").get_by_role("link").click()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Audit of #3")
    phone.go_back()
    expect(phone.locator("#roll-3")).to_be_in_viewport()

    phone.locator("#numbers").get_by_role("link", name="Mira").click()
    expect(phone.locator(".tale :is(h1, h2)")).to_have_text(["Mira", "Moments", "The sheet over time", "Luck"])
    game("character set Mira --ability dex=18")
    expect(phone.locator("#sheet li").last).to_contain_text("18")
    phone.get_by_role("link", name="All their rolls").click()
    expect(phone.get_by_label("Character", exact=True)).to_have_value("Mira")
    tale.go(phone, "/luck").locator("#cards").get_by_role("link", name="Mira").click()
    phone.locator("#moments .moment-text a").first.click()
    expect(phone.locator(".found-here")).to_be_in_viewport()


def test_the_players_view_hides_every_secret_and_keeps_the_draft(tale, game):
    game("check Bo insight --task porter --dc 10 --dice 20 --secret", "star 5")
    gm = tale.gm("/sessions/1")
    press(gm, "Write a summary")
    gm.get_by_role("textbox", name="Summary").fill("Half a thou")
    expect(gm.locator("#scenes")).to_contain_text("spy")
    gm.get_by_label("Players' view").check()
    expect(gm.locator("#scenes")).to_contain_text("Rain falls")
    assert not re.search("spy|porter|Half a", gm.locator("main").inner_html())
    expect(gm.locator(".top nav a:visible")).to_have_text(["Sessions", "Replay", "Luck"])
    assert gm.locator("main a:not([href*='view=players'])").count() == 0
    gm.get_by_label("Players' view").uncheck()
    expect(gm.get_by_role("textbox", name="Summary")).to_have_value("Half a thou")
    for path in ("/sessions", "/sessions/2", "/characters/2"):
        expect(tale.go(tale.gm(), f"{path}?view=players").locator(".tale")).not_to_contain_text("porter")


def test_hostile_text_stays_text_and_fits_a_phone(site, game):
    text, long = shlex.quote(HOSTILE), "W" * 80
    site.campaign = game(f"new {text} {text} {long} constructor")["campaign_id"]
    summary = f"{HOSTILE} [a](javascript:alert(1)) ![b](http://far.invalid/b.png) {long}"
    game(
        f"session start {text}",
        f"scene {text}",
        f"check {text} str --task {text} --how {text} --dc 20 --dice 20",
        f"check {long} str --task {long} --dc 2 --dice 1",
        f"note {text} --check 1",
        f"note {long}",
        f"session summary {shlex.quote(summary)}",
        "star 1",
    )
    gm = site.gm(device=PHONE)
    with Client(site.url, site.gm_url.rpartition("/")[2], site.campaign) as client:
        members = [f"/characters/{each['id']}" for each in client.see("contents")["party"]]
    for path in ("/sessions", "/sessions/1", *members):
        expect(site.go(gm, path).locator(".tale h1")).to_be_visible()
        assert gm.title().endswith(HOSTILE)
        assert gm.locator("main img, main a[href^='javascript']").count() == 0
        assert gm.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"], path


def test_a_session_is_started_and_ended_from_the_list(tale, game):
    gm = tale.gm("/sessions")
    press(gm, "Start session")
    gm.get_by_role("dialog").get_by_label("Bo").check()
    answer(gm, "Start session", title="The bell")
    expect(gm.locator("#session")).to_have_text("Session 2")
    expect(tale.go(gm, "/sessions").locator("#session-list > li").first).to_contain_text(re.compile("The bell.*Bo"))
    press(gm, "End session")
    gm.get_by_label("Summary").fill("It rang.\n\nTwice.")
    gm.keyboard.press("Escape")
    press(gm, "End session")
    answer(gm, "End session")
    gm.get_by_role("link", name="Read the session").click()
    expect(gm.locator("#summary .prose p")).to_have_text(["It rang.", "Twice."])


def test_a_long_session_comes_in_pages_and_a_link_finds_its_last_roll(site, game, tmp_path):
    chat = [foundry_message(f"said{each}", minute=1, style=2, content=f"Line {each}.") for each in range(LINES)]
    first, last = (foundry_message(f"roll{each}", foundry_roll(7), minute=each) for each in (0, 2))
    write_nedb(tmp_path / "messages.db", [first, *chat, last])
    game(f"import {(tmp_path / 'messages.db').as_posix()} --new Far --chat")
    site.campaign = game("campaigns")["campaigns"][0]["id"]
    gm = site.gm("/sessions/1")
    cut_off(gm, "**/fold?*", arrives=False)
    fold = gm.locator("#scenes details").first
    fold.locator("summary").click()
    expect(gm.locator("#toasts")).to_contain_text("can't be reached")
    fold.locator("summary").click()
    expect(gm.locator("#roll-1")).to_be_visible()
    gm.get_by_text("Read on", exact=True).click()
    expect(gm.locator(".said")).to_have_count(LINES)
    expect(site.go(gm, "/story#roll-2").locator(".found-here")).to_be_in_viewport()
    expect(gm.locator(".said")).to_have_count(LINES)
