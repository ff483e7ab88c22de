"""Saving a sheet changes what the GM changed, on that sheet, or nothing."""

from playwright.sync_api import expect

from tests.browser.visiting import answer, press


def editing(site, name):
    gm = site.gm("/setup")
    press(gm, f"Edit {name}")
    return gm, gm.get_by_role("dialog")


def test_one_sheets_pair_leaves_the_others_alone(crypt, game):
    game("character set Bo --ability str=1")
    gm, sheet = editing(crypt, "Bo")
    sheet.get_by_label("Skill", exact=True).fill("lockpicking")
    sheet.get_by_label("Value").first.fill("2")
    sheet.get_by_label("Goes with").first.select_option("str")
    answer(gm, "Save")
    assert [game(f"check {who} lockpicking --dc 10")["modifier"] for who in ("Mira", "Bo")] == [5, 3]
    expect(gm.locator("#cast li").last).to_contain_text("lockpicking")
    press(gm, "Edit Bo")
    expect(sheet.get_by_label("Goes with").first).to_have_value("str")


def test_a_refused_or_unchanged_save_records_nothing(crypt, game):
    before = game("state")["position"]
    gm, sheet = editing(crypt, "Mira")
    answer(gm, "Save")
    press(gm, "Edit Mira")
    sheet.get_by_label("Name").fill("Myra")
    sheet.get_by_label("Value").first.fill("lots")
    press(sheet, "Save")
    expect(sheet.get_by_role("alert")).to_contain_text("lots")
    assert game("state")["position"] == before


def test_an_open_dialog_keeps_a_newer_edit(crypt, game):
    gm, sheet = editing(crypt, "Mira")
    game("character set Mira --ability dex=4 --skill lockpicking=6 --skill swim=1 --level 5 --focus wis --player Ann")
    expect(gm.locator("#cast")).to_contain_text("swim")
    sheet.get_by_label("str", exact=True).fill("1")
    sheet.get_by_label("Focus on str").check()
    sheet.get_by_label("Goes with").first.select_option("int")
    answer(gm, "Save")
    mira = game("character show Mira")
    assert (mira["abilities"], mira["skills"]) == ({"dex": 4, "str": 1}, {"lockpicking": 6, "swim": 1})
    assert (mira["level"], mira["focus"], mira["player"]) == (5, ["wis", "str"], "Ann")
    assert mira["pairs"] == {"lockpicking": "int"}


def test_a_gms_character_is_secret_until_met(crypt, game):
    gm = crypt.gm("/setup")
    press(gm, "Add a character")
    gm.get_by_role("dialog").locator("[name='npc']").check()
    answer(gm, "Save", name="Strahd")
    expect(gm.locator("#cast")).to_contain_text("secret until met")
    assert "Strahd" not in game.text("log --view players")
    press(gm, "Edit Strahd")
    gm.get_by_label("The players have met them").check()
    answer(gm, "Save")
    expect(gm.locator("#cast")).not_to_contain_text("secret until met")
    assert "Strahd" in game.text("log --view players")
