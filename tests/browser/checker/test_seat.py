"""Checking the record from a seat, and keeping its receipts."""

import sqlite3
from contextlib import closing
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tests.browser.visiting import card, downloaded, press


def checked(phone):
    press(phone, "Check the record")
    return phone.locator("[data-holds]")


def test_one_tap_confirms_the_seats_dice_and_its_download_does_the_same_elsewhere(crypt, game, checker):
    phone = crypt.seat(crypt.gm(), "Mira")
    game("call Mira climb --dc 10 --hide-dc")
    press(phone, "Roll")
    expect(card(phone, 1)).to_contain_text("d20 (")
    expect(phone.locator("#fingerprint")).to_have_text(
        game("note hush --secret", "note on", "fingerprint")["fingerprint"]
    )
    verdict = checked(phone)
    expect(verdict).to_have_attribute("data-holds", "true")
    expect(verdict).to_contain_text(f"#1, a plain roll, is confirmed: the dice are d20 {game('audit 1')['die']}.")
    log = downloaded(phone, phone.get_by_role("link", name="Download the log"))
    kept = downloaded(phone, phone.get_by_role("button", name="Download my receipts"))
    assert checker.give(log, kept).verdicts == [(1, "confirmed")]
    assert game(f"verify '{log}' --receipts '{kept}'")["rolls"]["confirmed"] == 1
    game("amend 1 --mod -5 --why mud")
    expect(checked(phone).filter(has_text="was changed after")).to_have_attribute("data-holds", "false")


def test_a_browser_that_forgot_says_that_it_has_nothing_to_compare_with(crypt, game):
    phone = crypt.seat(crypt.gm(), "Mira")
    game("note earlier")
    crypt.go(phone, "/seat")
    expect(checked(phone)).to_contain_text("The record holds")
    expect(phone.locator("#evidence")).to_contain_text("no receipts to compare with")
    phone.evaluate("localStorage.clear()")
    crypt.go(phone, "/seat")
    expect(checked(phone)).to_contain_text("nothing to compare it with")


def test_a_rewritten_history_fails_though_the_server_says_that_it_holds(crypt, game, tmp_path):
    phone = crypt.seat(crypt.gm(), "Mira")
    with closing(sqlite3.connect(game.location)) as live, closing(sqlite3.connect(tmp_path / "old.db")) as old:
        live.backup(old)
        kept = game("check Mira climb --dc 10 --dice 19", "fingerprint")["fingerprint"]
        expect(phone.locator("#fingerprint")).to_have_text(kept)
        phone.goto("about:blank")
        old.backup(live)
    game("check Mira climb --dc 10 --dice 2", "note later")

    def vouch(route):
        glance = route.fetch().json()
        is_asked = parse_qs(urlsplit(route.request.url).query).get("kept") == [kept.partition("-")[0]]
        route.fulfill(json=glance | {"kept": kept} if is_asked else glance)

    phone.route("**/glance*", vouch)
    crypt.go(phone, "/seat")
    expect(checked(phone).filter(has_text=kept)).to_have_attribute("data-holds", "false")
    expect(phone.locator("#alarm")).to_be_empty()
    phone.unroute_all(behavior="ignoreErrors")


def test_the_receipts_are_offered_after_each_session_even_one_that_ended_unseen(crypt, game):
    phone = crypt.seat(crypt.gm(), "Mira")
    offer = phone.locator("#offer")
    expect(offer).to_be_hidden()
    pinned = game("session end")["fingerprint"]
    assert pinned in downloaded(phone, offer.get_by_role("button", name="Save my receipts")).read_text()
    expect(crypt.go(phone, "/seat").locator("#fingerprint")).to_have_text(pinned)
    expect(offer).to_be_hidden()
    phone.goto("about:blank")
    game("session start", "session start")
    press(crypt.go(phone, "/seat"), "Not now")
    expect(offer).to_be_hidden()


def test_after_a_restore_the_player_can_go_on_and_keeps_the_evidence(crypt, game, tmp_path):
    phone = crypt.seat(crypt.gm(), "Mira")

    def roll(check, task):
        game(f"call Mira climb --dc 10 --task {task}")
        expect(phone.locator(".turn")).to_contain_text(task)
        press(phone, "Roll")
        expect(card(phone, check)).to_contain_text("d20 (")

    def restore():
        phone.goto("about:blank")
        game(f"restore '{tmp_path / 'old.db'}' --yes")
        return checked(crypt.go(phone, "/seat"))

    def receipts_in(name):
        lines = downloaded(phone, phone.get_by_role("button", name=name, exact=True)).read_text().splitlines()
        return [line.partition(":")[0] for line in lines if ":" in line]

    roll(1, "wall")
    game(f"backup '{tmp_path / 'old.db'}'")
    roll(2, "tower")
    expect(restore()).to_have_attribute("data-holds", "false")
    assert receipts_in("Save my evidence, and go on from here") == ["1", "2"]
    expect(phone.locator("[data-holds='true']")).to_contain_text("you went on from a changed history")
    roll(2, "mast")
    expect(phone.locator("#alarm")).to_be_empty()
    expect(checked(phone).filter(has_text="2 receipts confirmed")).to_have_attribute("data-holds", "true")
    assert receipts_in("Download my evidence") == ["1", "2", "2"]
    kept = downloaded(phone, phone.get_by_role("button", name="Download my receipts"))
    assert game(f"verify --receipts '{kept}'")["rolls"]["confirmed"] == 2
    # To accept one change is not to accept the next.
    expect(restore()).to_have_attribute("data-holds", "false")


def test_a_call_that_a_restore_opens_again_gets_the_same_dice(crypt, game, tmp_path):
    phone = crypt.seat(crypt.gm(), "Mira")
    game("call Mira climb --dc 10 --mod d1000", f"backup '{tmp_path / 'old.db'}'")
    press(phone, "Roll")
    expect(card(phone, 1)).to_contain_text("d20 (")
    total = game("audit 1")["total"]
    phone.goto("about:blank")
    game(f"restore '{tmp_path / 'old.db'}' --yes")
    expect(checked(crypt.go(phone, "/seat"))).to_have_attribute("data-holds", "false")
    press(phone, "Save my evidence, and go on from here")
    press(phone, "Roll")
    expect(card(phone, 1).locator(".score b")).to_have_text(str(total))
    expect(checked(phone).filter(has_text="1 receipt confirmed")).to_have_attribute("data-holds", "true")
