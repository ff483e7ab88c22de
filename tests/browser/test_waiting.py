"""What waits for the GM, and how few taps answer it."""

import pytest
from playwright.sync_api import expect

from tests.browser.keep import keep, player  # noqa: F401
from tests.browser.test_invitations import ask
from tests.browser.visiting import answer, card, cut_off, press


@pytest.fixture
def mira(keep):  # noqa: F811
    with player(keep, "Mira") as seat:
        yield seat


def test_an_own_roll_gets_its_dc_and_task_afterwards(site, game, mira):
    gm = site.gm()
    mira.do("check", who="Mira", what="stealth", dice=[9])
    gm.get_by_label("Task of #1").fill("past the ")
    mira.do("check", who="Mira", what="arcana", dice=[3])
    expect(gm.locator("#own > li")).to_have_count(2)
    gm.keyboard.type("guards")
    gm.get_by_label("DC of #1").press_sequentially("steep\n")
    expect(gm.locator("#toasts")).to_contain_text("steep")
    cut_off(gm, "**/amend", arrives=True)
    press(gm.locator("[data-own='1']"), "DC 15")
    expect(card(gm, 1).locator(".score")).to_have_text("16success")
    assert game("audit 1")["task"] == "past the guards"
    press(gm, "Needs no DC")
    expect(card(site.go(gm), 2)).to_be_visible()
    expect(gm.locator("#waiting")).to_be_hidden()


def test_an_own_roll_waits_for_its_dc_after_it_has_left_the_feed(site, game, mira):
    gm = site.gm()
    older = gm.locator("#older-own")
    for skill in ("stealth", "arcana"):
        mira.do("check", who="Mira", what=skill, dice=[9])
    game(*(f"note line{number}" for number in range(31)))
    expect(older).to_contain_text("2 earlier rolls with no DC")
    site.go(gm).get_by_text("2 earlier rolls with no DC").click()
    press(older.locator("[data-own='1']"), "DC 15")
    expect(older).to_contain_text("1 earlier roll with no DC")
    assert game("audit 1")["outcome"] == "success"
    press(older, "Needs no DC")
    expect(gm.locator("#waiting")).to_be_hidden()
    game("undo --yes")
    expect(older).to_contain_text("Mira, stealth")
    game("scene Hall")
    expect(gm.locator("#waiting")).to_be_hidden()


def test_a_second_try_is_allowed_in_one_tap_and_its_call_warns_the_gm(site, game, mira):
    mira.do("check", who="Mira", what="stealth", dice=[2])
    mira.do("ask-again", who="Mira", what="stealth", how="the torch is out")
    gm = site.gm()
    expect(gm.locator("#asks")).to_contain_text("#1 Mira, stealth")
    press(gm, "Allow")
    press(gm.locator("#calls"), "Roll it here")
    expect(gm.get_by_role("dialog")).to_contain_text("may have tapped already")
    answer(gm, "Roll")
    expect(card(gm, 2)).to_be_visible()
    assert "the torch is out" in game.text("log")


def test_a_clash_and_a_players_changes_show_in_the_feed(site, game, mira):
    game("check Mira perception --dc 15 --secret")
    mira.do("check", who="Mira", what="perception")
    mira.do("character/set", name="Mira", ac=19)
    mira.do("effect/add", who="Mira", name="bless")
    gm = site.gm()
    expect(card(gm, 2)).to_contain_text("A secret result stands for this: #1")
    changes = gm.locator("#feed > .line", has_text="by Sam")
    expect(changes).to_contain_text(["bless", "AC 19"])


def test_appeals_are_upheld_in_one_tap_or_rejected_with_a_reason(site, game, mira):
    game("check Mira stealth --dc 15 --dice 7", "check Bo athletics --dc 15 --dice 3")
    mira.do("appeal", id=1, why="I had cover", mod=["2"])
    mira.do("appeal", id=2, why="too hard")
    gm = site.gm()
    first = gm.locator("#asks > li", has_text="I had cover")
    expect(first).to_contain_text("Rolled without advantage.")
    cut_off(gm, "**/uphold", arrives=True)
    press(first, "Uphold")
    expect(card(gm, 1).locator(".score")).to_have_text("16success")
    press(gm.locator("#asks"), "Reject")
    answer(gm, "Reject", why="the wall is wet")
    assert [game(f"audit {each}")["appeals"][0]["status"] for each in (1, 2)] == ["upheld", "rejected"]


def test_the_table_offers_to_let_the_players_roll(crypt, game):
    gm = crypt.gm()
    press(gm, "Let them")
    expect(gm.locator("#players-roll")).to_have_count(0)
    assert game("rules")["switches"]["players-roll"] == "on"


def test_a_newcomer_is_let_in_and_monsters_are_added_at_the_table(crypt):
    gm = crypt.gm()
    press(gm, "Invite players")
    link = gm.get_by_label("Link", exact=True).input_value()
    press(gm, "Done")
    ask(crypt, link, "Cy")
    press(gm.locator("#waiting"), "Let in")
    expect(gm.locator("#party h3")).to_have_text(["Mira", "Bo", "Cy"])
    press(gm, "Add monsters")
    answer(gm, "Save", name="Rat", count="2")
    expect(gm.locator("#monsters h3")).to_have_text(["Rat 1", "Rat 2"])
