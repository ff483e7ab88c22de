"""A file's sheet is shown, with what couldn't be read, before anything is saved."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.visiting import answer, cut_off, press, settled


def build(name):
    """A Pathbuilder export whose untrained skills can't be worked out."""
    facts = {
        "name": name,
        "level": 3,
        "abilities": dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 14),
        "proficiencies": {"fortitude": 4, "reflex": 2, "will": 2, "perception": 2, "athletics": 2, "arcana": 0},
        "feats": [["Untrained Improvisation"]],
        "acTotal": {"acTotal": 19},
    }
    return picked(f"{name}.json", json.dumps({"success": True, "build": facts}))


def picked(name, text):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": text.encode()}


@pytest.fixture
def pathfinder(site, game):
    site.campaign = game("new Crypt Mira Bo --rules pf2e")["campaign_id"]
    return site


def test_the_gm_reads_several_files_and_says_whose_one_is(pathfinder, game):
    gm, before = pathfinder.gm("/setup"), game("state")["position"]
    gm.get_by_label("Import sheets").set_input_files([build("Ida"), build("Boromir"), picked("map.pdf", "%PDF-1.7")])
    dialog = gm.get_by_role("dialog")
    ida, boromir, broken = (dialog.locator(".rows > li").nth(place) for place in range(3))
    expect(ida).to_contain_text("AC 19")
    expect(ida.locator(".warm")).to_contain_text("Untrained Improvisation")
    expect(broken.get_by_role("alert")).to_be_visible()
    boromir.get_by_label("Whose sheet this is").select_option("Bo")
    expect(boromir.get_by_role("heading")).to_have_text("Bo changes this sheet")
    assert game("state")["position"] == before
    game("character add Cy")
    expect(ida.get_by_role("option", name="Cy")).to_be_attached()
    cut_off(gm, "**/party/import", arrives=True)
    answer(gm, "Save")
    armour = {name: each["ac"] for name, each in game("character list")["characters"].items()}
    assert armour == {"Mira": None, "Bo": 19, "Cy": None, "Ida": 19}


def test_a_party_file_is_previewed_too(pathfinder, game):
    gm = pathfinder.gm("/setup")
    gm.get_by_label("Import sheets").set_input_files(picked("party.csv", "name,level\nMira,4\nIda,2\n"))
    expect(gm.locator(".read h3")).to_have_text(["Mira changes this sheet", "Ida new character"])
    expect(gm.get_by_label("Whose sheet this is")).to_have_count(0)
    answer(gm, "Save")
    assert game("character show Mira")["level"] == 4


def test_a_seats_file_changes_only_its_own_sheet(pathfinder, game):
    phone = pathfinder.seat(pathfinder.gm("/setup"), "Mira")
    press(phone, "Edit sheet")
    dialog = phone.get_by_role("dialog")
    dialog.get_by_label("Level").fill("2")
    dialog.get_by_label("From a file").set_input_files(picked("map.pdf", "%PDF-1.7"))
    expect(dialog.locator("li").get_by_role("alert")).to_be_visible()
    press(settled(dialog), "Save")
    expect(dialog).to_contain_text("there is nothing to save")
    press(dialog, "Back")
    expect(dialog.get_by_label("Level")).to_have_value("2")
    dialog.get_by_label("From a file").set_input_files(build("Bo"))
    expect(dialog.locator(".read h3")).to_have_text("Mira changes this sheet")
    answer(phone, "Save")
    assert [game(f"character show {name}")["ac"] for name in ("Mira", "Bo")] == [19, None]
