"""Named numbers and scores at a seat, in the sheet editor and at the GM's table."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_own_rolls import seated, tap
from tests.browser.visiting import card, compose, press
from tests.rulebooks import INVENTED


@pytest.fixture
def night(game, site):
    site.campaign = game(f"new Night Mira Bo --rules '{INVENTED['hunger']}'")["campaign_id"]
    game("character set Mira --skill hunt=3 --number hunger=2", "rules set players-roll=on", "session start")
    return site


def numbers(game, check):
    return {each["name"]: each["value"] for each in game(f"audit {check}")["numbers"]}


def test_a_player_sees_a_number_changes_it_and_sets_it_for_one_roll(night, game):
    phone = seated(night)
    hunger = phone.locator(".numbers .entry", has_text="Hunger")
    expect(hunger).to_contain_text("2")
    press(phone, "Edit sheet")
    phone.locator("#sheet").get_by_label("Hunger").fill("3")
    press(phone.locator("#sheet"), "Save")
    expect(hunger).to_contain_text("3")

    press(phone, "More for this roll")
    phone.get_by_label("More wounds").fill("1")
    phone.get_by_label("More advantage").fill("2")
    tap(phone, "check hunt")
    expect(phone.get_by_text("successes").first).to_be_visible()
    assert numbers(game, 1) == {"hunger": 3, "wounds": 1, "surge": 9, "more advantage": 2}
    assert len(game("audit 1")["dice"]) == 5


def test_the_gm_sets_a_number_and_the_card_shows_the_score(night, game):
    gm = night.gm()
    compose(gm, "Mira", "hunt", **{"with": "surge=8", "dice": "8,8,1,1"})
    gm.locator("#composer [name=dice]").press("Enter")
    expect(card(gm, 1).locator(".score b")).to_have_text("4")
    assert numbers(game, 1)["surge"] == 8
