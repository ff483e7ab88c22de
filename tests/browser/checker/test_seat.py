"""The record's badge on a seat: its verdicts, when it checks by itself, and keeping the receipts."""

import sqlite3
from contextlib import closing
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.checker.seats import checked, close, has_seen, opened, saved, tap
from tests.browser.visiting import cut_off, downloaded, intercept, press


@pytest.fixture
def phone(crypt):
    return crypt.seat(crypt.gm(), "Mira")


@pytest.fixture
def backup(crypt, game, phone, tmp_path):
    class Backup:
        def make(self):
            game(f"backup '{tmp_path / 'old.db'}'")

        def restore(self):
            phone.goto("about:blank")
            game(f"restore '{tmp_path / 'old.db'}' --yes")
            return checked(crypt.go(phone, "/seat"))

    return Backup()


def go_on(phone):
    file = downloaded(phone, opened(phone).get_by_role("button", name="Save my evidence, and go on from here"))
    expect(phone.locator("[data-holds]")).not_to_contain_text("does not hold")
    return file


def ids_in(file):
    return [line.partition(":")[0] for line in file.read_text().splitlines() if ":" in line]


def test_one_tap_confirms_the_seats_dice_and_its_download_does_the_same_elsewhere(game, phone, checker):
    game("call Mira climb --dc 10")
    tap(phone, 1)
    verdict = checked(phone)
    expect(verdict).to_have_attribute("data-holds", "true")
    expect(verdict).to_contain_text(f"#1, a plain roll, is confirmed: the dice are d20 {game('audit 1')['die']}.")
    expect(verdict).not_to_contain_text("secret event")
    expect(phone.locator("#fingerprint")).to_have_text(game("note on", "fingerprint")["fingerprint"])
    log, kept = downloaded(phone, phone.get_by_role("link", name="Download the log")), saved(phone)
    expect(phone.locator("#badge")).to_have_text("Record holds")
    assert checker.give(log, kept).verdicts == [(1, "confirmed")]
    assert game(f"verify '{log}' --receipts '{kept}'")["rolls"]["confirmed"] == 1


def test_a_change_is_amber_until_it_is_accepted_and_the_next_is_amber_again(crypt, game, phone):
    game("call Mira climb --dc 30")
    tap(phone, 1)
    total = game("audit 1")["total"]
    game("amend 1 --mod 40 --why '<b>rope'")
    notice = phone.locator("[data-finding=changed]")
    expect(notice).to_contain_text(f"to {total + 40} (success) by the GM, who said “<b>rope”")
    expect(crypt.go(phone, "/luck").locator("#badge")).to_have_text("Roll changed")
    press(crypt.go(phone, "/seat"), "Accept")
    expect(phone.locator("#badge")).to_have_text("Record holds")
    verdict = checked(phone)
    expect(verdict).to_have_attribute("data-holds", "true")
    expect(verdict.locator("[data-verdict=changed]")).to_contain_text("You agreed to that")
    assert [each["verdict"] for each in game(f"verify --receipts '{saved(phone)}'")["receipts"]] == ["changed"]
    game("void 1 --why twice")
    expect(notice).to_contain_text(f"Voided at {total + 40} (success)")
    expect(notice).not_to_contain_text("rope")


def test_a_roll_that_went_otherwise_is_red_and_the_player_can_go_on(game, phone):
    game("call Mira climb --dc 10")
    cut_off(phone, "**/roll", arrives=False)
    press(phone, "Roll")
    expect(phone.get_by_text("can't be reached")).to_be_visible()
    expect(checked(phone)).to_have_attribute("data-holds", "false")
    close(phone)
    expect(phone.locator("[data-finding=waiting]")).to_contain_text("Tap Roll")
    game("roll 1")
    notice = phone.locator("[data-finding=failed]")
    expect(notice).to_contain_text("rolled otherwise")
    expect(checked(phone)).to_contain_text("1 roll did not go as you asked")
    close(phone)
    evidence = downloaded(phone, notice.get_by_role("button", name="Save the evidence, and go on"))
    assert game.run(f"verify --receipts '{evidence}'")[0] == 3
    expect(checked(phone).filter(has_text="1 failed receipt")).to_have_attribute("data-holds", "true")
    assert (ids_in(saved(phone)), ids_in(saved(phone, "Download my evidence"))) == ([], ["1"])


def test_the_check_runs_by_itself_when_a_session_ends_and_no_page_shows_a_hash(crypt, game):
    gm = crypt.gm()
    phone = crypt.seat(gm, "Mira")
    game("call Mira climb --dc 10")
    tap(phone, 1)
    for page in (gm, phone):
        expect(page.locator("#badge")).to_have_text("Check the record")
    pinned = game("session end")["fingerprint"]
    for page in (gm, phone):
        expect(page.locator("#badge")).to_have_text("Record holds")
        assert pinned not in page.locator("body").inner_text()
    expect(checked(crypt.go(gm, "/replay"))).to_contain_text("every result follows the rules")


def test_a_check_that_gets_no_log_vouches_for_nothing(crypt, game, phone):
    expect(checked(crypt.go(phone, "/seat"))).to_contain_text("The record holds")
    cut_off(phone, "**/export*", arrives=False)
    press(phone, "Check again")
    expect(phone.locator("#verdict")).to_contain_text("can't be reached")
    close(phone)
    expect(phone.locator("#badge")).to_have_text("Check the record")


def test_a_browser_that_forgot_has_nothing_to_compare_with_until_it_gets_the_saved_file(crypt, game, phone, tmp_path):
    game("call Mira climb --dc 10")
    tap(phone, 1)
    file = saved(phone)
    phone.goto(f"{crypt.url}/static/logo.svg")
    phone.evaluate("localStorage.clear()")
    expect(checked(crypt.go(phone, "/seat"))).to_contain_text("nothing to compare it with")
    (wrong := tmp_path / "list.txt").write_text("eggs")
    phone.get_by_label("Add saved receipts").set_input_files(wrong)
    expect(opened(phone).get_by_role("alert")).to_contain_text("is not a file of receipts")
    expect(phone.get_by_label("Add saved receipts")).to_have_value("")
    phone.get_by_label("Add saved receipts").set_input_files(file)
    expect(phone.locator("[data-holds=true]")).to_contain_text("1 receipt confirmed")


def test_a_rewritten_history_fails_though_the_server_says_that_it_holds(crypt, game, phone, tmp_path):
    with closing(sqlite3.connect(game.location)) as live, closing(sqlite3.connect(tmp_path / "old.db")) as old:
        live.backup(old)
        has_seen(phone, kept := game("check Mira climb --dc 10 --dice 19", "fingerprint")["fingerprint"])
        phone.goto("about:blank")
        old.backup(live)
    game("check Mira climb --dc 10 --dice 2", "note later")

    def vouch(route):
        glance = route.fetch().json()
        is_asked = parse_qs(urlsplit(route.request.url).query).get("kept") == [kept.partition("-")[0]]
        route.fulfill(json=glance | {"kept": kept} if is_asked else glance)

    intercept(phone, "**/glance*", vouch)
    crypt.go(phone, "/seat")
    expect(checked(phone).filter(has_text=kept)).to_contain_text("The record does not hold")
    expect(phone.locator("#alarm")).to_have_count(0)
    phone.unroute_all(behavior="ignoreErrors")


def test_the_receipts_are_offered_after_each_session_even_one_that_ended_unseen(crypt, game, phone):
    offer = phone.locator("#offer")
    expect(offer).to_be_hidden()
    pinned = game("session end")["fingerprint"]
    # On a first visit, the browser has kept nothing from earlier to hold the log against.
    expect(phone.locator("#badge")).to_have_text("Log is whole")
    assert pinned in downloaded(phone, offer.get_by_role("button", name="Download my receipts")).read_text()
    expect(crypt.go(phone, "/seat").locator("#badge")).to_have_text("Log is whole")
    expect(offer).to_be_hidden()
    phone.goto("about:blank")
    game("session start", "session start")
    press(crypt.go(phone, "/seat"), "Not now")
    expect(offer).to_be_hidden()


def test_a_seat_can_be_installed_and_asks_for_lasting_storage_at_its_first_receipt(crypt, game, phone):
    manifest = phone.context.new_cdp_session(phone).send("Page.getAppManifest")
    assert manifest["errors"] == [] and '"standalone"' in manifest["data"]
    assert phone.request.get(crypt.url + phone.locator("[rel=apple-touch-icon]").get_attribute("href")).ok
    # A headless browser never grants it.
    phone.evaluate("() => { navigator.storage.persist = async () => true; }")
    game("call Mira climb --dc 10")
    tap(phone, 1)
    game("session end")
    expect(opened(phone)).to_contain_text("It will keep them")
    expect(phone.locator("#offer")).to_have_count(0)


def test_after_a_restore_the_player_can_go_on_and_keeps_the_evidence(game, phone, backup):
    game("call Mira climb --dc 10 --task wall")
    tap(phone, 1)
    backup.make()
    game("call Mira climb --dc 10 --task tower")
    tap(phone, 2)
    expect(backup.restore()).to_contain_text("The record does not hold")
    assert ids_in(go_on(phone)) == ["1", "2"]
    expect(phone.locator("[data-holds='true']")).to_contain_text("you went on from a changed history")
    close(phone)
    game("call Mira climb --dc 10 --task mast")
    tap(phone, 2)
    expect(phone.locator("#alarm")).to_have_count(0)
    expect(checked(phone).filter(has_text="2 receipts confirmed")).to_have_attribute("data-holds", "true")
    assert ids_in(saved(phone, "Download my evidence")) == ["1", "2", "2"]
    assert game(f"verify --receipts '{saved(phone)}'")["rolls"]["confirmed"] == 2
    # To accept one change is not to accept the next.
    expect(backup.restore()).to_have_attribute("data-holds", "false")


@pytest.mark.parametrize("by_the_gm", [True, False])
def test_a_receipt_for_a_call_that_is_in_the_backup_still_binds(game, phone, backup, by_the_gm):
    game("call Mira climb --dc 10 --mod d1000")
    has_seen(phone, game("amend 1 --dc 12 --why slip", "fingerprint")["fingerprint"])
    backup.make()
    has_seen(phone, game("check Bo climb --dc 10 --dice 5", "fingerprint")["fingerprint"])
    tap(phone, 1)
    total = game("audit 1")["total"]
    expect(backup.restore()).to_have_attribute("data-holds", "false")
    if by_the_gm:
        game("roll 1")
    go_on(phone)
    if by_the_gm:
        expect(phone.locator("[data-holds=false] [data-verdict=failed]")).to_contain_text("#1, a plain roll")
        assert [each["verdict"] for each in game(f"verify --receipts '{saved(phone)}'")["receipts"]] == ["failed"]
        return
    close(phone)
    tap(phone, 1)
    expect(phone.locator("#badge")).to_have_text("Record holds")
    assert game("audit 1")["total"] == total


def test_a_green_verdict_goes_when_the_server_comes_back_with_a_backup(crypt, game, tmp_path):
    gm = crypt.gm()
    phone = crypt.seat(gm, "Mira")
    game(f"backup '{tmp_path / 'old.db'}'", "call Mira climb --dc 10")
    tap(phone, 1)
    expect(checked(phone)).to_contain_text("The record holds")
    game(f"restore '{tmp_path / 'old.db'}' --yes", "note afterwards")
    expect(phone.locator("[data-holds]")).to_have_attribute("data-holds", "false")
    close(phone)
    expect(phone.locator("#badge")).to_have_text("Record fails")
