"""Choosing dice and points on a seat and at the GM's table."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_seat import receipts_of
from tests.browser.visiting import card, cut_off, press
from tests.rulebooks import FILES

WILLPOWER = "Willpower for a point of will…"


def begun(site, game, rules, may_type_dice=False):
    game(f"new Keep Ash --rules {FILES[rules].as_posix() if rules in FILES else rules}", "session start")
    site.campaign = game("rules set let-it-roll=off", "campaigns")["campaigns"][0]["id"]
    gm = site.gm()
    return gm, site.seat(gm, "Ash", may_type_dice=may_type_dice)


def tap(page, *places):
    for place in places:
        page.locator(f"#choose-dice [data-die='{place}']").click()


def test_a_player_taps_dice_and_the_receipt_names_them_through_a_lost_answer(site, game):
    _, phone = begun(site, game, "willpower")
    game("call Ash occult --mod 4 --dc 30")
    press(phone, "Roll")
    press(phone, WILLPOWER)
    press(phone, "Throw again")
    expect(phone.locator("#choose-dice")).to_contain_text("Choose a die first")
    expect(phone.locator("[data-die='6']")).to_be_disabled()
    tap(phone, 5, 1, 2)
    expect(phone.locator("[data-die='3']")).to_be_disabled()
    game("note meanwhile")
    tap(phone, 1)
    cut_off(phone, "**/reroll", arrives=False)
    press(phone, "Throw again")
    expect(phone.locator("#choose-dice [role=alert] strong")).to_be_visible()
    press(phone, "Cancel")
    # The GM may know the word by now, so the same tap is all that is left.
    press(phone, WILLPOWER.removesuffix("…"))
    expect(card(phone, 1).locator(".marks")).to_contain_text("willpower")
    assert "(willpower; dice 2 and 5)" in game.text("log")
    assert receipts_of(phone, game) == ["confirmed", "confirmed"]


def test_the_gm_picks_a_die_of_damage_and_types_its_face(site, game):
    gm, _ = begun(site, game, "5e")
    game("points grant Ash", "damage Ash 2d6+3 --dice 5,1")
    press(gm, "Reroll for inspiration…")
    tap(gm, 1, 2)
    gm.locator("#choose-dice").get_by_label("Real dice").fill("7")
    press(gm, "Throw again")
    expect(gm.locator("#choose-dice")).to_contain_text("can't show 7")
    gm.locator("#choose-dice").get_by_label("Real dice").fill("6")
    press(gm, "Throw again")
    expect(card(gm, 1)).to_contain_text("2d6 (5, 1 → 6) + 3 = 14")


def test_a_player_sees_what_each_number_of_points_gives(site, game):
    gm, phone = begun(site, game, "fate")
    game("check Ash fight --dc 3 --dice 0,0,0,0")
    expect(gm.get_by_role("button", name="Spend several fate points…")).to_be_visible()
    press(phone, "Spend several fate points…")
    expect(phone.locator("#choose-points option:checked")).to_have_text("+4 for 2 fate points: 4, success")
    press(phone, "Spend")
    expect(card(gm, 1)).to_contain_text("= 4 vs DC 3")


def test_a_hidden_dc_is_not_given_away_by_what_points_would_buy(site, game):
    _, phone = begun(site, game, "fate")
    game("check Ash fight --dc 3 --hide-dc --dice 0,0,0,0")
    press(phone, "Spend several fate points…")
    expect(phone.locator("#choose-points option")).to_have_text(
        ["+2 for a fate point: 2", "+4 for 2 fate points: 4", "+6 for 3 fate points: 6"]
    )


@pytest.mark.parametrize("screen", [0, 1], ids=["table", "seat"])
def test_a_choice_is_not_sent_for_dice_that_have_changed_meanwhile(site, game, screen):
    page = begun(site, game, "willpower")[screen]
    game("check Ash occult --mod 4 --dc 9 --dice 2,2,2,2,2,2")
    press(page, WILLPOWER)
    tap(page, 1)
    game("reroll 1 --free luck --only 1 --dice 10")
    expect(card(page, 1).first).to_contain_text("(10, 2")
    press(page, "Throw again")
    expect(page.locator("#choose-dice")).to_contain_text("has changed meanwhile")


def test_a_push_is_one_tap(site, game):
    _, phone = begun(site, game, "stress")
    game("check Ash wits --mod 2 --dice 2,3")
    press(phone, "Push")
    expect(card(phone, 1).locator(".marks")).to_contain_text("push")
