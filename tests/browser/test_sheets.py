"""The sheet's editor: few taps, the server's bonuses, and a save that changes only what was touched."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_layout import faults_at_each_size
from tests.browser.visiting import PHONE, answer, cut_off, press, settled

# Each tap or field is counted as the browser reports it.
COUNT = """() => {
  window.touched = [];
  const note = (event) => event.type === "input" && touched.at(-1) === event.target || touched.push(event.target);
  for (const type of ["click", "input"]) addEventListener(type, note, true);
}"""


@pytest.fixture
def fifth(site, game):
    site.campaign = game("new Crypt Mira Bo --rules 5e")["campaign_id"]
    game("character set Mira --level 5 --ability dex=18 --skill stealth=expertise --ac 15")
    game("character set Mira --attack rapier=7 --damage 'rapier=1d8+4 piercing'")
    return site


def editing(site, name, **device):
    gm = site.gm("/setup", **device)
    press(gm, f"Edit {name}")
    return gm, gm.get_by_role("dialog")


def bonus(sheet, name):
    return sheet.locator(f'[data-bonus="{name}"]')


def field(sheet, label):
    return sheet.get_by_label(label, exact=True)


def test_a_whole_level_5_character_takes_under_40_taps_and_fields(fifth, game):
    gm = fifth.gm("/setup", PHONE)
    gm.evaluate(COUNT)
    press(gm, "Add a character")
    sheet = gm.get_by_role("dialog")
    scores = {"str": 8, "dex": 18, "con": 14, "int": 13, "wis": 12, "cha": 10}
    for label, value in {"Name": "Cy", "Player": "Ann", "Level": 5, "AC": 16, **scores}.items():
        field(sheet, label).fill(str(value))
    for name in ("dex save", "int save", "acrobatics", "deception", "insight", "investigation"):
        press(sheet, f"{name}: proficient")
    for name in ("perception", "stealth"):
        press(sheet, f"{name}: expertise")
    field(sheet, "New skill").fill("thieves' tools")
    field(sheet, "Ability for thieves' tools").select_option("dex")
    press(sheet, "thieves' tools: proficient")
    for name, damage in (("rapier", "1d8+4 piercing"), ("shortbow", "1d6+4 piercing")):
        field(sheet, "New attack").last.fill(name)
        field(sheet, f"Ability for {name}").select_option("dex")
        press(sheet, f"{name}: proficient")
        field(sheet, f"Damage of {name}").fill(damage)
    field(sheet, "New attack").last.fill("burning hands")
    field(sheet, "Damage of burning hands").fill("3d6 fire dex 12")
    finals = {"str": "-1", "dex save": "+7", "stealth": "+10", "arcana": "+1", "thieves' tools": "+7", "rapier": "+7"}
    for name, final in finals.items():
        expect(bonus(sheet, name)).to_have_text(final)
    answer(gm, "Save")
    assert gm.evaluate("touched.length") == 33
    cy = game("character show Cy")
    assert (cy["abilities"], cy["level"], cy["ac"], len(cy["skills"])) == (scores, 5, 16, 9)
    assert (list(cy["attacks"]), list(cy["damage"])) == (
        ["rapier", "shortbow"],
        ["rapier", "shortbow", "burning hands"],
    )
    assert [game(f"{roll} --dice 10")["modifier"] for roll in ("check Cy stealth", "attack Cy shortbow")] == [10, 7]


def test_entries_are_changed_and_taken_off(fifth, game):
    game("character set Mira --attack dagger=7 --damage dagger=1d4 --attack net=2 --damage net=1d4 --damage bolt=2d6")
    gm, sheet = editing(fifth, "Mira")
    press(sheet, "stealth: expertise")
    press(sheet, "history: type a number")
    gm.keyboard.type("-2")
    expect(bonus(sheet, "history")).to_have_text("-2")
    for label in ("AC", "dex", "Damage of rapier", "Number for net", "Damage of bolt"):
        field(sheet, label).fill("")
    press(sheet, "Remove dagger")
    answer(gm, "Save", name="Myra")
    myra = game("character show Myra")
    assert (myra["abilities"], myra["skills"], myra["ac"]) == ({}, {"history": -2}, None)
    assert (myra["attacks"], myra["damage"]) == ({"rapier": 7}, {"net": "d4"})


def test_one_sheets_pair_leaves_the_others_alone(crypt, game):
    game("character set Bo --ability str=1")
    gm, sheet = editing(crypt, "Bo")
    field(sheet, "New skill").fill("lockpicking")
    expect(field(sheet, "Ability for lockpicking")).to_have_value("dex")
    field(sheet, "Number for lockpicking").fill("2")
    field(sheet, "Ability for lockpicking").select_option("str")
    answer(gm, "Save")
    assert [game(f"check {who} lockpicking --dc 10")["modifier"] for who in ("Mira", "Bo")] == [5, 3]
    expect(gm.locator("#cast li").last).to_contain_text("lockpicking")
    press(gm, "Edit Bo")
    expect(field(sheet, "Ability for lockpicking")).to_have_value("str")


def test_a_refused_or_unchanged_save_records_nothing(fifth, game):
    before = game("state")["position"]
    gm, sheet = editing(fifth, "Mira")
    answer(gm, "Save")
    press(gm, "Edit Mira")
    field(sheet, "Name").fill("Myra")
    field(sheet, "Number for rapier").fill("lots")
    press(sheet, "arcana: half")
    field(sheet, "New skill").fill("sailing")
    press(settled(sheet), "Save")
    expect(sheet.get_by_role("alert")).to_contain_text("Sailing has no rank or number.")
    field(sheet, "New skill").first.fill("")
    expect(sheet.locator("li .fault")).to_contain_text("lots")
    expect(bonus(sheet, "arcana")).to_have_text("+1")
    press(settled(sheet), "Save")
    expect(sheet.get_by_role("alert")).to_contain_text("lots")
    assert game("state")["position"] == before


def test_an_open_dialog_shows_and_keeps_a_newer_edit(crypt, game):
    gm, sheet = editing(crypt, "Mira")
    field(sheet, "str").fill("1")
    press(sheet, "Focus on str")
    field(sheet, "Ability for lockpicking").select_option("int")
    game("character set Mira --ability dex=4 --skill lockpicking=6 --skill swim=1 --level 5 --focus wis --player Ann")
    expect(field(sheet, "Number for swim")).to_have_value("1")
    expect(bonus(sheet, "lockpicking")).to_have_text("+6")
    answer(gm, "Save")
    mira = game("character show Mira")
    assert (mira["abilities"], mira["skills"]) == ({"dex": 4, "str": 1}, {"lockpicking": 6, "swim": 1})
    assert (mira["level"], mira["focus"], mira["player"]) == (5, ["wis", "str"], "Ann")
    assert mira["pairs"] == {"lockpicking": "int"}


def test_a_bonus_that_could_not_be_read_is_not_shown_as_if_it_were_right(fifth):
    gm, sheet = editing(fifth, "Mira")
    expect(bonus(sheet, "stealth")).to_have_text("+10")
    cut_off(gm, "**/character/preview", arrives=False, times=None)
    press(sheet, "stealth: proficient")
    expect(bonus(sheet, "stealth")).to_have_text("?")
    gm.unroute("**/character/preview")
    press(sheet, "stealth: half")
    expect(bonus(sheet, "stealth")).to_have_text("+5")


def test_a_player_edits_their_own_sheet_on_a_phone(fifth, game):
    phone = fifth.seat(fifth.gm("/setup"), "Mira")
    press(phone, "Edit sheet")
    sheet = phone.get_by_role("dialog")
    expect(bonus(sheet, "stealth")).to_have_text("+10")
    expect(sheet.locator("[name='name'], [name='player'], [name='npc']")).to_have_count(0)
    field(sheet, "New skill").fill("lute")
    field(sheet, "Ability for lute").select_option("dex")
    press(sheet, "lute: proficient")
    game("character set Mira --level 9 --ac 17")
    field(sheet, "dex").fill("31")
    press(sheet, "Save")
    expect(sheet.get_by_role("alert")).to_contain_text("can't be 31")
    field(sheet, "dex").fill("20")
    expect(bonus(sheet, "lute")).to_have_text("+9")
    cut_off(phone, "**/character/set", arrives=True)
    answer(phone, "Save")
    mira = game("character show Mira")
    assert (mira["level"], mira["ac"], mira["abilities"], mira["pairs"]) == (9, 17, {"dex": 20}, {"lute": "dex"})
    assert "lute" not in game("rules")["pairs"]


def test_several_monsters_are_added_once_though_the_answer_is_lost(fifth, game):
    gm = fifth.gm("/setup")
    press(gm, "Add monsters")
    cut_off(gm, "**/character/add", arrives=True)
    answer(gm, "Save", name="Goblin", count="3", ac="13")
    expect(gm.locator("#cast .hush")).to_have_count(3)
    assert game("character show 'Goblin 3'")["ac"] == 13
    assert "Goblin" not in game.text("log --view players")
    press(gm, "Edit Goblin 2")
    gm.get_by_label("The players have met them").check()
    answer(gm, "Save")
    expect(gm.locator("#cast .hush")).to_have_count(2)
    assert "Goblin 2" in game.text("log --view players")


@pytest.mark.parametrize(
    ("book", "rank", "final"),
    [
        ("pf2e", "stealth: expert", "+5"),
        ("blades", "prowl: 2", "2d6"),
        ("expertise", "expert", "+4"),
        ("fate", "3", "+3"),
    ],
)
def test_other_games_have_their_own_grids(site, game, book, rank, final):
    site.campaign = game(f"new Crypt Mira --rules {book}")["campaign_id"]
    gm, sheet = editing(site, "Mira")
    skill, _, value = rank.rpartition(": ")
    if not skill:
        field(sheet, "New skill").fill(skill := "stealth")
    field(sheet, "Number for stealth").fill(value) if book == "fate" else press(sheet, f"{skill}: {value}")
    expect(bonus(sheet, skill)).to_have_text(final)
    answer(gm, "Save")
    assert str(game("character show Mira")["skills"][skill]) == value


@pytest.mark.parametrize("book", ["5e", "pf2e"])
def test_the_grid_fits_every_screen_and_size_of_text(site, game, book):
    site.campaign = game(f"new Crypt Mira --rules {book}")["campaign_id"]
    game("character set Mira --skill stealth=12 --attack 'heavy crossbow=7' --damage 'fireball=8d6 fire'")
    gm, sheet = editing(site, "Mira")
    expect(sheet).to_be_visible()
    assert "\n".join(faults_at_each_size(gm)) == ""
