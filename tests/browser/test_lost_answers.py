"""A request id belongs to one intent: a second try records once, and a second wish records twice."""

from playwright.sync_api import expect

from tests.browser.visiting import card, cut_off, press, settled


def rolls(game):
    return sum(entry["check"] is not None for entry in game("log")["entries"])


def test_a_seats_dice_are_recorded_once_for_each_wish(crypt, game):
    phone = crypt.seat(crypt.gm(), "Mira")
    form = phone.locator("#dice")
    form.get_by_label("Dice", exact=True).fill("d6")
    cut_off(phone, "**/dice", arrives=True)
    press(form, "Roll the dice")
    press(settled(form), "d6")
    expect(card(phone, 2)).to_be_visible()
    expect(settled(form).get_by_role("alert")).to_have_count(0)

    # The connection stays down for a while after the roll has arrived.
    cut_off(phone, "**/recorded*", arrives=False, times=None)
    cut_off(phone, "**/dice", arrives=True)
    press(form, "d6")
    expect(form.get_by_role("alert")).to_contain_text("can't be reached")
    phone.unroute("**/recorded*")
    game("note 'The door creaks'")
    expect(form.get_by_role("alert")).to_contain_text("that was recorded")
    press(form, "d6")
    expect(card(phone, 4)).to_be_visible()

    cut_off(settled(form).page, "**/dice", arrives=False)
    press(form, "d6")
    expect(form.get_by_role("alert")).to_contain_text("can't be reached")
    press(form, "d6")
    expect(card(phone, 5)).to_be_visible()
    assert rolls(game) == 5


def test_a_second_try_is_recorded_once_while_the_outcome_is_unknown(crypt, game):
    game("session end")
    gm = crypt.gm("/sessions")
    cut_off(gm, "**/recorded*", arrives=False, times=None)
    cut_off(gm, "**/session/start", arrives=True)
    press(gm, "Start session")
    dialog = gm.get_by_role("dialog")
    press(dialog, "Start session")
    expect(dialog.get_by_role("alert")).to_contain_text("can't be reached")
    press(dialog, "Start session")
    expect(dialog).to_have_count(0)
    assert game("state")["sessions"] == 2
