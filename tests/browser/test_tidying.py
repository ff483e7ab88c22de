"""Merging, undoing and deleting on the pages."""

from playwright.sync_api import expect

from tests.browser.visiting import PHONE, answer, card, press


def test_a_seat_follows_a_merge_and_its_undo(crypt, game):
    game("character add Mirra", "call Mirra str --dc 9")
    gm = crypt.gm("/setup", PHONE)
    seat = crypt.seat(gm, "Mirra")
    press(gm, "Merge")
    gm.get_by_label("Who goes").select_option("Mirra")
    gm.get_by_label("Who stays").select_option("Mira")
    answer(gm, "Merge")
    expect(gm.locator("#cast")).not_to_contain_text("Mirra")
    expect(seat.get_by_role("heading", level=1)).to_have_text("Mira")
    crypt.go(gm).locator("#undo").click()
    expect(gm.get_by_role("dialog")).to_contain_text("Mirra is merged into Mira")
    answer(gm, "Undo")
    expect(seat.get_by_role("heading", level=1)).to_have_text("Mirra")


def test_undo_offers_the_amendment_and_then_the_roll_with_its_session(crypt, game):
    game("session start", "session end", "check Mira str --dc 15 --dice 12", "amend 1 --dc 5 --why slip")
    gm = crypt.gm()
    gm.locator("#undo").click()
    expect(gm.get_by_role("dialog")).to_contain_text("#1 is amended (slip)")
    answer(gm, "Undo")
    expect(card(gm, 1)).to_contain_text("failure", ignore_case=True)
    assert (game("audit 1")["status"], game("audit 1")["dc"]) == ("resolved", 15)
    expect(gm.locator("body")).not_to_have_class("busy")
    gm.locator("#undo").click()
    expect(gm.get_by_role("dialog")).to_contain_text("which a roll started, is taken back too")
    answer(gm, "Undo")
    assert game("state")["session"] is None


def test_the_host_deletes_a_campaign_and_its_screens_are_shut_out(crypt, game):
    gm, asked = crypt.gm(), []
    seat, home = crypt.seat(gm, "Mira"), crypt.gm(device=PHONE)
    home.goto(crypt.url)
    home.on("dialog", lambda question: (asked.append(question.message), question.accept()))
    home.locator("#campaigns").get_by_role("button").click()
    answer(home, "Delete…")
    expect(home.locator("#toasts")).to_contain_text(".before-delete-")
    for page in (gm, seat):
        expect(page.locator("#feed")).to_have_count(0)
    expect(gm.locator("h1")).to_contain_text("There is no campaign")
    assert (len(asked), game("campaigns")["campaigns"]) == (1, [])
