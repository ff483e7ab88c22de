"""Chromium, with what an older browser lacks taken away."""

import pytest
from playwright.sync_api import expect

from tests.browser.visiting import card, press


def test_a_seat_plays_without_what_safari_15_lacks(crypt, game):
    phone = crypt.seat(crypt.gm(), "Mira")
    phone.add_init_script("delete AbortSignal.timeout")
    crypt.go(phone, "/seat")
    game("call Mira climb --dc 10")
    press(phone, "Roll")
    expect(card(phone, 1)).to_contain_text("d20 (")
    expect(phone.locator("#too-old")).to_be_hidden()


@pytest.mark.parametrize("feature", ["Array.prototype.findLast", "window.TextDecoderStream"])
def test_an_older_browser_is_told_so_in_place_of_the_page(crypt, game, tmp_path, feature):
    phone = crypt.seat(crypt.gm(), "Mira")
    checker = tmp_path / "checker.html"
    game(f"checker -o '{checker}'")
    old = phone.context.new_page()
    old.add_init_script(f"delete {feature}")
    for address in (phone.url, checker.as_uri()):
        old.goto(address)
        expect(old.get_by_role("alert")).to_contain_text("This browser is too old for letitroll.")
        expect(old.locator("main .card:visible")).to_have_count(0)
