"""What a player can rely on, whatever the GM or another player does."""

import shlex
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.checker.seats import close, has_seen, opened, saved
from tests.browser.visiting import PHONE, answer, card, cut_off, downloaded, press

HOSTILE = "<img src=x onerror=alert(1)>{{7*7}}"


def test_hostile_text_stays_text_and_every_page_fits_a_phone(site, game):
    text, long = shlex.quote(HOSTILE), "W" * 80
    site.campaign = game(f"new {text} {text} {long} constructor")["campaign_id"]
    game(
        f"session start {text}",
        f"scene {text}",
        f"character set {text} --skill {shlex.quote('<b>x=1')} --player {text}",
        f"check {text} '<b>x' --task {text} --how {text} --dc 10 --dice 20",
        f"note {text} --check 1",
        f"call {long} climb --task {long} --dc 10",
    )
    gm = site.gm(device=PHONE)
    phone = site.seat_from_setup(gm, HOSTILE)
    shared = ["/replay", "/luck", "/audit/1"]
    for page, paths in ((gm, ["", "/setup", *shared]), (phone, ["/seat", *shared])):
        for path in paths:
            site.go(page, path)
            expect(page.locator("main :is(h1, h2, h3, .title)", has_text=HOSTILE).first).to_be_visible()
            assert page.title().endswith(HOSTILE)
            assert page.locator("img[src='x']").count() == 0
            assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"], path
        page.goto(site.url)
        expect(page.get_by_role("link", name=HOSTILE)).to_be_visible()


def test_a_seat_warns_when_the_history_was_rewritten(crypt, game, tmp_path):
    phone = crypt.seat(crypt.gm(), "Mira")
    with closing(sqlite3.connect(game.location)) as live, closing(sqlite3.connect(tmp_path / "old.db")) as old:
        live.backup(old)
        game("check Mira climb --dc 10 --dice 19")
        kept = game("fingerprint")["fingerprint"]
        has_seen(phone, kept)
        expect(phone.locator("#alarm")).to_have_count(0)
        phone.goto("about:blank")
        old.backup(live)
    game("check Mira climb --dc 10 --dice 2", "note later")
    for _ in ("the first visit", "a reload"):
        crypt.go(phone, "/seat")
        expect(phone.locator("#alarm")).to_contain_text("The history has changed")
    expect(opened(phone)).to_contain_text(kept)
    close(phone)
    assert kept in downloaded(phone, phone.get_by_role("button", name="Download my evidence")).read_text()
    press(phone, "Dismiss")
    expect(phone.locator("#alarm")).to_have_count(0)


def test_the_receipt_is_kept_before_the_word_is_sent(crypt, game):
    phone = crypt.seat(crypt.gm(), "Mira")
    pinned = game("call Mira climb --dc 10 --hide-dc")["fingerprint"]
    cut_off(phone, "**/roll", arrives=False)
    phone.get_by_label("Spend a heroic point").check()
    press(phone, "Roll")
    expect(phone.get_by_text("can't be reached")).to_be_visible()
    receipt = saved(phone).read_text().split()[-1]
    assert receipt.startswith(f"1+heroic:{pinned}:")
    expect(phone.get_by_label("Spend a heroic point")).to_be_disabled()
    game("note meanwhile")
    crypt.go(phone, "/seat")
    press(phone, "Roll")
    expect(card(phone, 1)).to_contain_text("heroic point")
    expect(card(phone, 1)).to_contain_text("vs a hidden DC")
    assert game(f"verify --receipt {receipt}")["rolls"]["confirmed"] == 1


def test_a_secret_has_no_audit_for_a_seat_and_a_revoked_seat_is_told(crypt, game):
    game("check Mira listen --dc 10 --secret --task wight")
    gm = crypt.gm("/setup")
    phone = crypt.seat(gm, "Mira")
    expect(crypt.go(phone, "/audit/1").locator("#audit")).to_have_text("There is no roll #1.")
    crypt.go(phone, "/seat")
    game("call Mira climb --dc 10")
    expect(phone.get_by_role("button", name="Roll", exact=True)).to_be_visible()
    press(gm, "Revoke")
    expect(gm.get_by_role("dialog")).to_contain_text("Mira")
    press(gm.get_by_role("dialog"), "Cancel")
    press(gm, "Revoke")
    answer(gm, "Revoke")
    expect(gm.locator("#seat-list")).to_have_text("Nobody has a seat yet.")
    expect(phone.locator("#live")).to_have_text("No access")
    expect(phone.get_by_role("main").get_by_role("button")).to_have_count(0)
    assert "-" in saved(phone).read_text()
    game("note 'after the seat was revoked'")
    assert "was revoked" not in phone.content()


def test_a_revoked_seat_still_gets_its_receipts_after_a_reload(crypt, game):
    gm = crypt.gm("/setup")
    phone = crypt.seat(gm, "Mira")
    game("call Mira lockpicking --dc 10")
    press(phone, "Roll")
    expect(card(phone, 1)).to_contain_text("vs DC 10")
    expect(phone.locator(".result")).to_be_visible()
    press(gm, "Revoke")
    answer(gm, "Revoke")
    expect(phone.locator("#live")).to_have_text("No access")
    assert phone.reload().status == 401
    kept = downloaded(phone, phone.get_by_role("button", name="Download my receipts")).read_text()
    (receipt,) = (line for line in kept.splitlines() if ":" in line)
    assert [each["verdict"] for each in game(f"verify --receipt {receipt}")["receipts"]] == ["confirmed"]

    stranger = crypt.visit(phone.url)
    expect(stranger.get_by_role("heading")).to_be_visible()
    expect(stranger.get_by_role("button")).to_have_count(0)
