"""The replay, and its one cursor."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visiting import card, press


@pytest.fixture
def positions(crypt, game):
    """Where each of four rolls ends."""
    lines = [
        "check Mira lockpicking --task door --dc 15 --dice 2",
        "check Bo climb --task wall --dc 10 --dice 20",
        "check Bo listen --task wight --dc 10 --dice 5 --secret",
        "check Mira search --task niche --dc 10 --dice 11",
    ]
    return [game(line)["position"] for line in lines]


def test_new_rolls_dont_move_someone_who_looks_back(crypt, game, positions):
    page = crypt.gm("/replay")
    game("check Bo str --task gate --dc 10")
    expect(card(page, 5)).to_be_visible()
    page.locator("#cursor").fill(str(positions[1]))
    expect(card(page, 3)).to_have_count(0)
    expect(page).to_have_url(re.compile(f"at={positions[1]}$"))
    before = [page.locator(part).inner_html() for part in ("#feed", "#locks", "#chart")]
    game("check Bo str --task portcullis --dc 10")
    expect(page.get_by_role("button", name="More has happened")).to_be_visible()
    assert [page.locator(part).inner_html() for part in ("#feed", "#locks", "#chart")] == before
    assert page.url.endswith(f"at={positions[1]}")
    press(page, "More has happened")
    expect(card(page, 6)).to_be_visible()


def test_the_url_the_arrows_the_marks_and_play_all_move_the_cursor(crypt, positions):
    page = crypt.gm(f"/replay?at={positions[0]}")
    locks = page.locator("#locks a")
    expect(locks).to_have_text(["door"])
    page.keyboard.press("ArrowRight")
    expect(locks).to_have_text(["wall", "door"])
    page.keyboard.press("ArrowLeft")
    expect(locks).to_have_text(["door"])
    page.locator("#chart .mark").click()
    expect(locks).to_have_text(["wall", "door"])
    press(page, "Play")
    expect(locks).to_have_text(["niche", "wight", "wall", "door"])
    expect(page.locator("#play")).to_have_text("Play")


def test_filters_and_the_players_view_survive_a_reload(crypt, positions):
    page = crypt.gm("/replay")
    titles = page.locator("#feed .title")
    page.get_by_label("Players' view").check()
    page.get_by_label("Character").select_option("Bo")
    expect(titles).to_have_text(["Bo, climb, wall"])
    expect(page).to_have_url(re.compile("character=Bo&view=players"))
    page.reload()
    expect(titles).to_have_text(["Bo, climb, wall"])
    page.get_by_label("Character").select_option("")
    page.get_by_label("Search").fill("nich")
    expect(titles).to_have_text(["Mira, search, niche"])
