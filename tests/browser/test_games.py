"""The pages in other games than the default, from the first page on."""

import pytest
from playwright.sync_api import expect

from tests.browser.visiting import answer, card, compose, downloaded, pick, press

PARTY = """name,level,str,dex,con,wis,stealth,perception,dex save,rapier
Mira,5,10,16,12,13,expertise,proficient,proficient,7
Bo,5,17,12,15,8,,,,
"""
PERCENTILE = """name = "percentile"
[skills]
are = "percentages"
min = 1
max = 99
[check]
dice = "d100"
results = [
  { name = "hard success", is = "success", when = "total <= modifier / 2" },
  { name = "success", is = "success", when = "total <= modifier" },
  { name = "failure", is = "failure" },
]
"""
DIE_SIZES = """name = "sizes"
[skills]
are = "die sizes"
min = 4
max = 12
unset = 4
[check]
dice = "{1d(skill)!, 1d6!}kh"
modifiers = []
results = [
  { name = "raise", is = "success", when = "total >= 8" },
  { name = "success", is = "success", when = "total >= 4" },
  { name = "failure", is = "failure" },
]
[points]
name = "token"
session = "3"
"""


def upload(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def begin(site, book, characters="", rulebook=None, sheets=None):
    gm = site.visit(site.gm_url)
    press(gm, "Another game…")
    gm.get_by_label(book, exact=True).check()
    if rulebook:
        gm.get_by_label("Rulebook file").set_input_files(upload("mine.toml", rulebook))
    gm.locator("#new").get_by_label("Name").fill("Sunless Crypt")
    gm.get_by_label("Player characters").fill(characters)
    if sheets:
        gm.get_by_label("Or the party's sheets").set_input_files(upload("party.csv", sheets))
    press(gm, "Create campaign")
    expect(gm.locator("#cast input").first).to_be_attached()
    site.campaign = gm.url.split("/")[4]
    return gm


def terms_of(gm):
    press(gm, "More terms")
    shown = gm.locator("#composer [data-term]")
    return set(shown.evaluate_all("terms => terms.map(term => term.dataset.term)"))


def test_an_evening_of_5e(site, game):
    gm = begin(site, "5e", sheets=PARTY)
    mira = site.seat_from_setup(gm, "Mira", may_type_dice=True)

    # Three taps, and no DC.
    compose(gm, "Mira")
    form = pick(gm, "check stealth")
    expect(gm.locator("#odds")).to_contain_text("Only the total is recorded")
    press(form, "Roll")
    expect(card(mira, 1)).to_contain_text("stealth")
    assert (game("audit 1")["modifier"], game("audit 1")["outcome"]) == (9, None)

    # The whole party saves, each against their own odds.
    press(gm, "Party")
    expect(form.locator(".is-save")).to_have_text(["str", "dex", "con", "int", "wis", "cha", "death"])
    pick(gm, "save dex")
    press(form, "DC 15")
    expect(gm.locator("#rollers .working")).to_have_text(["success 60%, failure 40%", "success 35%, failure 65%"])
    gm.get_by_label("Mira's real dice").fill("5")
    gm.get_by_label("Bo's real dice").fill("14")
    press(form, "Record")
    expect(card(mira, 3).locator(".score")).to_have_text("15success")

    # A bonus after the roll, and a reroll that costs nothing.
    press(card(gm, 2), "More for #2")
    press(card(gm, 2), "Add a bonus")
    answer(gm, "Add the bonus", mod="bardic=1d8", dice="4")
    expect(card(mira, 2).locator(".score")).to_have_text("15success")
    press(card(gm, 3), "More for #3")
    press(card(gm, 3), "Free reroll")
    answer(gm, "Reroll", free="Lucky", dice="18")
    expect(card(mira, 3).locator(".score")).to_have_text("19success")

    # A death save has its own DC, whichever is still lit.
    compose(gm, "Bo")
    pick(gm, "save death")
    press(compose(gm, dice="10"), "Record")
    expect(card(gm, 4).locator(".score")).to_have_text("10success")

    press(gm, "Start a fight")
    gm.get_by_label("Mira's real dice").fill("4")
    gm.get_by_label("Bo's real dice").fill("12")
    press(form, "Record")
    expect(gm.locator("#order h3")).to_have_text(["Bo", "Mira"])

    # Mira attacks with inspiration, and rolls her own damage.
    press(gm, "Mira has 0 inspiration")
    answer(gm, "Grant")
    compose(gm, "Mira", "rapier", 15, "attack")
    expect(gm.locator("#odds")).to_contain_text("critical hit 5%, hit 60%, miss 35%")
    press(form, "Player rolls")
    mira.get_by_label("Spend inspiration for advantage").check()
    mira.get_by_text("I rolled real dice").click()
    mira.locator(".turn").get_by_label("Real dice").fill("3.20")
    press(mira, "Record")
    expect(card(gm, 7)).to_contain_text("critical hit")
    mira.get_by_label("Dice", exact=True).fill("2d8+3 piercing")
    press(mira, "Roll the dice")
    expect(card(gm, 8)).to_contain_text("piercing")
    mira.reload()
    press(mira, "2d8+3 piercing")
    expect(card(gm, 9)).to_contain_text("piercing")

    # The DC that is still lit doesn't judge plain dice.
    press(compose(gm, kind="dice", formula="1d6"), "Roll")
    expect(card(gm, 10)).to_be_visible()
    assert game("audit 10")["dc"] is None
    assert game("verify")["ok"]


def test_an_evening_of_blades(site, game):
    gm = begin(site, "blades", "Mira, Bo")
    site.go(gm, "/setup")
    expect(gm.locator("#rules .switch select")).to_have_count(4)
    press(gm, "Edit Mira")
    press(gm, "prowl: 2")
    answer(gm, "Save")
    mira = site.seat_from_setup(site.go(gm), "Mira", may_type_dice=True)

    form = compose(gm, "Mira", mod="push=1")
    pick(gm, "check prowl")
    expect(gm.locator("#odds")).to_contain_text("critical 7.4%")
    assert terms_of(gm).isdisjoint({"dc", "hide_dc", "advantage", "heroic", "take", "passive", "floor"})
    expect(gm.get_by_text("Initiative").or_(gm.get_by_text("Start a fight"))).to_have_count(0)
    press(form, "Player rolls")
    mira.get_by_text("I rolled real dice").click()
    expect(mira.get_by_label("Real dice")).to_have_attribute("placeholder", "d6, d6, d6")
    mira.get_by_label("Real dice").fill("2.5.1")
    press(mira, "Record")
    expect(mira.locator(".result .score")).to_have_text("5partial success")
    expect(mira.locator(".points")).to_have_count(0)

    press(gm, "Party")
    gm.get_by_role("radio", name="Group").check()
    pick(gm, "check skirmish")
    gm.get_by_label("Mira's real dice").fill("6,6")
    gm.get_by_label("Bo's real dice").fill("2,6")
    press(form, "Record")
    expect(card(mira, 2).locator(".score")).to_have_text(["full success", "6full success", "2bad outcome"])
    assert game("verify")["ok"]


def test_fate_dice_are_tapped_in_and_a_point_buys_a_bonus(site):
    gm = begin(site, "fate", "Mira")
    mira = site.seat_from_setup(gm, "Mira", may_type_dice=True)
    press(compose(gm, "Mira", "fight", 2), "Player rolls")
    mira.get_by_text("I rolled real dice").click()
    for face in "+-0+":
        press(mira, face)
    press(mira, "Record")
    press(mira, "+2 for a fate point")
    expect(card(gm, 1).locator(".score")).to_have_text("3success")
    expect(mira.locator("#mine .points")).to_have_text("2 fate points")
    site.go(gm, "/audit/1")
    expect(gm.locator(".faces li").first).to_contain_text("dF")


@pytest.mark.parametrize(
    ("rulebook", "skill", "faces", "score"),
    [(PERCENTILE, 60, "27", "27hard success"), (DIE_SIZES, 8, "8,3,2", "11raise")],
    ids=["percentile", "die sizes"],
)
def test_a_gms_own_rulebook_shapes_the_pages(site, game, rulebook, skill, faces, score):
    gm = begin(site, "My own rulebook", "Mira", rulebook)
    game(f"character set Mira --skill notice={skill}")
    compose(gm, "Mira")
    pick(gm, "check notice")
    expect(gm.locator("#odds .chances i")).to_have_count(3)
    assert terms_of(gm).isdisjoint({"dc", "advantage", "passive"})
    press(compose(gm, dice=faces), "Record")
    expect(card(gm, 1).locator(".score")).to_have_text(score)
    site.go(gm, "/setup")
    assert downloaded(gm, gm.get_by_role("link", name="Download the rulebook")).read_text() == rulebook


def test_another_rulebook_is_loaded_and_an_open_table_follows(crypt, game):
    table, gm = crypt.gm(), crypt.gm("/setup")
    press(gm, "Load another")
    gm.get_by_label("5e", exact=True).check()
    press(gm, "Load")
    expect(gm.get_by_role("dialog").get_by_role("alert")).to_contain_text("Mira's sheet has abilities")
    gm.get_by_label("Empty the sheets").check()
    press(gm, "Load")
    expect(gm.get_by_text("5e rulebook")).to_be_visible()
    expect(table.locator("[data-line='check arcana']")).to_be_attached()

    gm.get_by_label("Import sheets").set_input_files(upload("party.csv", PARTY))
    expect(gm.get_by_role("dialog")).to_contain_text("rapier")
    answer(gm, "Save")
    expect(gm.locator("#cast")).to_contain_text("rapier")

    gm.get_by_label("Hide DCs").select_option("on")
    expect(table.get_by_label("Show DC")).to_be_enabled()
    press(compose(table, "Mira", "stealth", 15), "Roll")
    expect(card(table, 1)).to_contain_text("DC hidden")


def test_an_import_gets_the_game_that_is_picked(site, game):
    gm = site.visit(site.gm_url)
    gm.get_by_label("pf2e").check()
    gm.get_by_label("File", exact=True).set_input_files(upload("rolls.csv", "character,skill,total\nMira,stealth,14\n"))
    press(gm, "Import")
    expect(gm.get_by_role("link", name="Open the campaign")).to_be_visible()
    assert game("rules")["rulebook"] == "pf2e"


def test_the_total_that_plain_dice_must_reach_is_amended_in_a_game_with_no_dcs(site, game):
    site.campaign = game("new Docks Mira --rules blades")["campaign_id"]
    game("dice Mira 2d6 --dc 9 --dice 3,4", "check Mira prowl")
    gm = site.gm("/audit/2")
    press(gm, "Amend")
    expect(gm.get_by_role("dialog").get_by_label("Total to reach")).to_be_hidden()
    press(site.go(gm, "/audit/1"), "Amend")
    answer(gm, "Amend", why="misheard", reach="7")
    assert game("audit 1")["outcome"] == "success"
