"""The replay, and its one cursor."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visiting import card, press
from tests.game import Game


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


def test_the_url_the_arrows_the_marks_and_play_all_move_the_cursor(crypt, game, positions):
    game("star 2")
    page = crypt.gm(f"/replay?at={positions[0]}")
    locks = page.locator("#locks a")
    expect(locks).to_have_text(["door"])
    page.keyboard.press("ArrowRight")
    expect(locks).to_have_text(["wall", "door"])
    page.keyboard.press("ArrowLeft")
    expect(locks).to_have_text(["door"])
    page.locator("#chart .star").click()
    expect(locks).to_have_text(["wall", "door"])
    page.get_by_label("Speed").select_option("8")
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


def test_the_players_view_follows_every_link_out_and_back(crypt, game):
    game("check Mira climb --task wall --dc 27 --dice 4 --hide-dc", "check Bo listen --dc 10 --dice 5 --secret")
    page = crypt.gm("/replay")
    expect(card(page, 1)).to_contain_text("DC 27")
    page.get_by_label("Players' view").check()

    def follow(link, shown):
        link.click()
        expect(page.locator("main")).to_contain_text(shown)
        expect(page.get_by_label("Players' view")).to_be_checked()
        expect(page.locator("main")).not_to_contain_text(re.compile("DC ?27|listen"))
        expect(page.locator(".top nav a:visible")).to_have_text(["Sessions", "Replay", "Luck"])

    follow(card(page, 1).get_by_role("link"), "What happened to it")
    expect(page.get_by_role("button", name="Amend")).to_have_count(0)
    follow(page.get_by_role("link", name="See it in the replay"), "Standing results")
    follow(page.locator("#locks a"), "What happened to it")
    follow(page.locator(".steps a").last, "Standing results")
    follow(page.get_by_role("link", name="Luck"), "in 1 roll")
    page.get_by_label("Session").select_option("1")
    page.reload()
    follow(page.get_by_role("link", name="Replay"), "Mira, climb")
    follow(card(page, 1).get_by_role("link"), "What happened to it")
    page.get_by_label("Players' view").click()
    expect(page.locator("#audit")).to_contain_text("DC 27")


def test_a_gm_who_tries_a_seat_stays_in_its_view(crypt, game):
    game("check Mira climb --task wall --dc 27 --dice 4 --hide-dc")
    page = crypt.gm("/seat")
    card(page, 1).get_by_role("link").click()
    expect(page.locator(".facts").first).to_contain_text("hidden")
    expect(page.locator("#audit")).not_to_contain_text("DC 27")


def test_a_vague_memory_finds_the_roll_under_its_session(crypt, game, positions):
    game("session start Descent", "check Mira lockpicking --task tower --dc 15 --dice 20")
    page = crypt.gm("/replay")
    page.get_by_label("Search").fill("natural 20")
    expect(page.locator("#feed h3")).to_have_text(["Session 2: Descent", "Session 1"])
    expect(page.locator("#feed time")).to_have_count(2)
    page.get_by_label("Skill").fill("lock")
    expect(page.locator("#skills option")).to_have_count(1)
    expect(page.locator("#skills option")).to_have_attribute("value", "lockpicking")
    page.get_by_label("Task").fill("towre")
    press(page, "tower")
    expect(page.locator("#feed .title")).to_have_text(["Mira, lockpicking, tower"])
    page.get_by_label("Until").fill("2001-01-01")
    expect(page.locator("#feed")).to_have_text("Nothing matches up to this point.")


def test_an_audit_leads_to_the_roll_and_not_to_its_last_note(crypt, game, positions):
    game("note 'It was rusted' --check 1")
    page = crypt.gm("/audit/1")
    page.get_by_role("link", name="See it in the replay").click()
    expect(page.locator("#feed .title")).to_have_text(["Mira, lockpicking, door"])


def test_the_news_goes_once_the_cursor_has_caught_up(crypt, game, positions):
    page = crypt.gm(f"/replay?at={positions[-1]}")
    expect(card(page, 4)).to_be_visible()
    game("check Bo str --task gate --dc 10")
    expect(page.locator("#news")).to_be_visible()
    press(page, "Step on")
    expect(card(page, 5)).to_be_visible()
    expect(page.locator("#news")).to_be_hidden()


def test_an_unknown_session_is_named_and_the_replay_goes_on(crypt, positions):
    page = crypt.gm("/replay?session=9")
    expect(page.locator("#toasts")).to_contain_text("There is no session 9.")
    expect(card(page, 4)).to_be_visible()


def test_a_page_loads_again_when_a_longer_log_is_restored(crypt, game, tmp_path):
    game(f"backup '{tmp_path / 'other.db'}'", "note lost")
    with Game(tmp_path / "other.db") as other:
        other("note found", "note again")
    page = crypt.gm("/replay")
    expect(page.locator("#feed")).to_contain_text("lost")
    with page.expect_navigation():
        game(f"restore '{tmp_path / 'other.db'}' --yes")
    expect(page.locator("#feed")).to_contain_text("found")


def test_a_search_by_date_says_that_some_rolls_have_none(crypt, game, tmp_path):
    (tmp_path / "rolls.csv").write_text("character,d20\nMira,12\n")
    game(f"import {(tmp_path / 'rolls.csv').as_posix()}")
    page = crypt.gm("/replay")
    page.get_by_label("Since").fill("2001-01-01")
    expect(page.locator("#log")).to_contain_text("Some imported rolls have no date")
    page.get_by_label("Since").fill("")
    expect(page.locator("#log")).not_to_contain_text("no date")


def test_a_search_can_look_past_the_cursor_and_leads_to_its_roll(crypt, positions):
    page = crypt.gm(f"/replay?at={positions[0]}&search=wall")
    expect(page.locator("#feed")).to_have_text("Nothing matches up to this point.")
    press(page, "Look after the cursor too")
    press(page, "Go there")
    expect(page.locator("#locks a")).to_have_text(["wall", "door"])
    expect(page.get_by_label("Search")).to_have_value("")


def test_a_session_that_has_just_been_opened_is_searched_to_its_end(crypt, positions):
    page = crypt.gm("/replay?session=1")
    expect(page.locator("#part")).to_have_text("Session 1")
    expect(page.locator("#place")).to_contain_text("event")
    expect(page.locator("#moment")).to_have_text("Session 1")
    expect(page.locator("#feed")).to_have_text("Nothing has happened yet.")
    page.get_by_label("Search").fill("nich")
    expect(page.locator("#feed .title")).to_have_text(["Mira, search, niche"])
