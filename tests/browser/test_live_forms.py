"""What is typed outlasts all that happens meanwhile, and a page says what holds the table up."""

from playwright.sync_api import expect

from benchmarks.logs import foundry_message, foundry_roll, write_nedb
from tests.browser.visiting import answer, card, press, serving


def test_typed_dice_outlast_a_granted_point(crypt, game):
    game("points remove Mira", "call Mira climb --dc 15")
    phone = crypt.seat(crypt.gm(), "Mira", may_type_dice=True)
    phone.get_by_text("I rolled real dice").click()
    phone.get_by_label("Real dice").fill("1")
    game("points grant Mira")
    expect(phone.get_by_label("for advantage")).to_be_visible()
    phone.keyboard.type("2")
    press(phone, "Record")
    expect(card(phone, 1).locator(".score")).to_have_text("15success")


def test_set_ups_forms_outlast_a_change_to_the_campaign(crypt, game):
    gm = crypt.gm("/setup")
    gm.locator("#new-seat").get_by_label("Bo").check()
    press(gm, "Choose the party")
    dialog = gm.get_by_role("dialog")
    dialog.get_by_label("Bo").uncheck()
    game("character add Ash", "rules set partial-success=on")
    expect(dialog.get_by_label("Ash")).to_be_visible()
    expect(dialog.get_by_label("Bo")).not_to_be_checked()
    press(dialog, "Cancel")
    expect(gm.locator("#new-seat").get_by_label("Bo")).to_be_checked()
    expect(gm.get_by_label("Partial success")).to_have_value("on")


def test_a_seat_waits_for_the_gm_to_start_the_next_session(crypt, game):
    game("session end")
    gm = crypt.gm()
    form = crypt.seat(gm, "Mira").locator("#dice")
    expect(form).to_contain_text("The GM hasn't started the session")
    form.get_by_label("Dice", exact=True).fill("d6")
    press(form, "Roll the dice")
    expect(form.get_by_role("alert")).to_contain_text("The GM hasn't started the session")
    press(gm, "Start session")
    answer(gm, "Start session")
    expect(form).not_to_contain_text("hasn't started")
    press(form, "Roll the dice")
    expect(card(gm, 1)).to_contain_text("d6")


def test_the_table_says_for_as_long_as_a_watch_fails(browser, game, tmp_path):
    chat, away = tmp_path / "messages.db", tmp_path / "away.db"
    write_nedb(chat, [foundry_message("a", foundry_roll(7))])
    made = game("new Crypt Mira")
    with serving(browser, game, "--watch", chat) as site:
        site.campaign = made["campaign_id"]
        gm = site.gm()
        expect(card(gm, 1)).to_be_visible()
        chat.rename(away)
        expect(gm.locator("#watch").get_by_role("alert")).to_contain_text("messages.db")
        away.rename(chat)
        expect(gm.locator("#watch")).to_be_empty()
