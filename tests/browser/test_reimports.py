"""Importing again: after an undo, a mended file, a question, or into one more campaign."""

import os

import pytest
from playwright.sync_api import expect

from benchmarks.logs import foundry_message, foundry_roll, write_nedb
from tests.browser.visiting import cut_off, press, settled

ROLLS = "Character,Skill,d20\nOrla,stealth,12\nGoblin,climb,3\n"


def pick(form, path, text=None):
    if text is not None:
        path.write_text(text)
    form.get_by_label("File", exact=True).set_input_files(path)


def first_page(site):
    gm = site.visit(site.gm_url)
    gm.get_by_label("5e", exact=True).check()
    return gm, gm.locator("#import")


def test_an_import_that_was_undone_comes_in_again(crypt, tmp_path):
    gm = crypt.gm("/setup")
    gm.on("dialog", lambda question: question.accept())
    form, cast = gm.locator("#import"), gm.locator("#cast")
    pick(form, tmp_path / "rolls.csv", ROLLS)
    cut_off(gm, "**/import", arrives=False)
    press(form, "Import")
    expect(form).to_contain_text("can't be reached")
    for _ in range(2):
        press(settled(form), "Import")
        expect(form).to_contain_text("Who is in the party?")
        press(settled(form), "Import")
        expect(form).to_contain_text("Imported 2 rolls")
        expect(cast).to_contain_text("Orla")
        press(gm, "Undo the import")
        expect(cast).not_to_contain_text("Orla")
        expect(form).not_to_contain_text("Imported 2 rolls")


@pytest.mark.parametrize("wrong", ["a,b\nc,d\n", ""])
def test_a_file_that_was_mended_on_the_disk_is_asked_for_again(crypt, tmp_path, wrong):
    form, path = crypt.gm("/setup").locator("#import"), tmp_path / "rolls.csv"
    pick(form, path, wrong)
    press(form, "Import")
    expect(form.get_by_role("alert")).to_be_visible()
    path.write_text(ROLLS)
    os.utime(path, (0, path.stat().st_mtime + 60))
    press(form, "Import")
    expect(form.get_by_role("alert")).to_contain_text('"rolls.csv" has changed since you picked it')
    expect(form.get_by_label("File", exact=True)).to_have_value("")
    pick(form, path)
    press(form, "Import")
    expect(form).to_contain_text("Would import 2 rolls")


def test_a_question_about_a_sheet_is_answered_in_one_press(crypt, game, tmp_path):
    form, path = crypt.gm("/setup").locator("#import"), tmp_path / "rolls.csv"
    low = "Name,Skill,Result\nMira,Stealth,12\nBo,Climb,20\nBo,Lore,17\n"
    path.write_text(low)
    game(f"import {path.as_posix()}")
    pick(form, path, f"{low}Bo,Swim,23\n")
    press(form, "Preview")
    form.get_by_role("alert").get_by_role("button", name="afresh").click()
    expect(form).to_contain_text("Would import")
    press(settled(form), "Import")
    expect(form).to_contain_text("Mended")

    # The answer was for that file alone.
    (tmp_path / "later").mkdir()
    pick(form, tmp_path / "one.csv", "Character,Skill,d20\nMira,Ride,4\n")
    press(settled(form), "Import")
    expect(form).to_contain_text("Imported 1 roll from one.csv")
    pick(form, tmp_path / "later" / "one.csv", "Character,Skill,d20\nMira,Ride,5\n")
    press(settled(form), "Import")
    form.get_by_role("alert").get_by_role("button", name="new sheet").click()
    expect(form).to_contain_text("Imported 1 roll from one.csv")


def test_a_previews_guess_is_corrected_in_one_press(crypt, game, tmp_path):
    form = crypt.gm("/setup").locator("#import")
    pick(form, tmp_path / "rolls.csv", "Name,Skill,Result\nMira,Stealth,12\nBo,Climb,20\nBo,Lore,17\n")
    press(form, "Preview")
    settled(form).get_by_role("status").get_by_role("button", name="total").click()
    expect(settled(form)).to_contain_text("Would import 3 rolls")
    press(form, "Import")
    expect(form).to_contain_text("Imported 3 rolls")
    assert (game("audit 2")["natural"], game("audit 2")["total"]) == (None, 20)


def test_the_party_is_as_it_was_ticked(site, tmp_path):
    gm, form = first_page(site)
    pick(form, tmp_path / "rolls.csv", ROLLS)
    press(form, "Import")
    form.get_by_label("Goblin").uncheck()
    press(settled(form), "Import")
    gm.get_by_role("link", name="Open the campaign").click()
    expect(gm.locator("#characters").get_by_role("link")).to_have_accessible_name("Orla")


def test_the_list_follows_each_import_and_other_programs(site, game, tmp_path):
    gm, form = first_page(site)
    listed = gm.locator("#campaigns b")
    for world, names in (("a", ["Foundry campaign"]), ("b", ["Foundry campaign", "Foundry campaign 2"])):
        (tmp_path / world).mkdir()
        write_nedb(tmp_path / world / "messages.db", [foundry_message(world, foundry_roll(7))])
        pick(form, tmp_path / world / "messages.db")
        press(settled(form), "Import")
        expect(listed).to_have_count(len(names))
        assert sorted(listed.all_inner_texts()) == names
    game("new Keep Ash")
    gm.evaluate("dispatchEvent(new Event('focus'))")
    expect(gm.get_by_role("link", name="Keep")).to_be_visible()


def test_a_database_needs_no_game_to_be_told_of_restore(site, game, tmp_path):
    game("new Keep Ash", f"backup {(tmp_path / 'kept.db').as_posix()}")
    form = site.visit(site.gm_url).locator("#import")
    pick(form, tmp_path / "kept.db")
    press(form, "Import")
    expect(form.get_by_role("alert")).to_contain_text("restore")
