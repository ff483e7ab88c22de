"""Sheets, house rules, import and export."""

import pytest
from playwright.sync_api import expect

from application.chat.bindings import bind
from application.chat.members import member_at
from tests.browser.visiting import answer, card, compose, downloaded, press

ROLLS = "Character,Skill,Natural,Total\nMira,stealth,12,15\nBo,climb,3,4\n"


def test_a_sheet_can_be_made_and_mended(crypt, game):
    gm = crypt.gm("/setup")
    press(gm, "Add a character")
    sheet = gm.get_by_role("dialog")
    sheet.get_by_label("wis", exact=True).fill("2")
    sheet.get_by_label("Focus on wis").check()
    sheet.get_by_label("Skill", exact=True).fill("lore")
    sheet.get_by_label("Value").first.fill("3")
    sheet.get_by_label("Goes with").first.select_option("wis")
    answer(gm, "Save", name="Tasmin", level="3")
    assert game("check Tasmin lore --dc 10")["modifier"] == 7
    press(gm, "Edit Tasmin")
    sheet.get_by_label("Skill", exact=True).first.fill("")
    sheet.get_by_label("Focus on wis").uncheck()
    answer(gm, "Save", name="Tamsin")
    mended = game("character show Tamsin")
    assert (mended["abilities"], mended["skills"], mended["focus"]) == ({"wis": 2}, {}, [])


def test_a_house_rule_reaches_the_table(crypt, game):
    gm = crypt.gm("/setup")
    gm.get_by_label("Partial success").select_option("on")
    expect(gm.locator("#toasts")).to_contain_text("partial-success=on")
    compose(crypt.go(gm), "Bo", "str", 15)
    expect(gm.locator("#odds")).to_contain_text("success 30%, partial 20%, failure 50%")


@pytest.mark.parametrize(
    ("book", "skill", "total"), [("expertise", "expert", 14), ("training", "2", 12), ("skill-points", "9", 14)]
)
def test_the_other_rulebooks_can_be_played(site, game, book, skill, total):
    site.campaign = game(f"new Crypt Mira --rules {book}")["campaign_id"]
    gm = site.gm("/setup")
    press(gm, "Edit Mira")
    gm.get_by_role("dialog").get_by_label("Skill", exact=True).fill("stealth")
    gm.get_by_label("Value").first.fill(skill)
    answer(gm, "Save")
    press(compose(site.go(gm), "Mira", "stealth", 10, dice="10"), "Record")
    expect(card(gm, 1).locator(".score b")).to_have_text(str(total))


def test_a_log_is_previewed_and_then_imported(crypt, game, tmp_path):
    (tmp_path / "rolls.csv").write_text(ROLLS)
    gm = crypt.gm("/setup")
    form = gm.locator("#import")
    form.get_by_label("File", exact=True).set_input_files(tmp_path / "rolls.csv")
    press(form, "Preview")
    expect(form).to_contain_text("Would import 2 rolls")
    assert game.refused("audit 1") == "unknown_name"
    press(form, "Import")
    expect(form).to_contain_text("Imported 2 rolls from rolls.csv into Sunless Crypt")
    press(gm, "Verify the log")
    expect(gm.locator("#verified")).to_contain_text("is whole")
    expect(crypt.go(gm, "/audit/2").locator("#audit")).to_contain_text("rolls.csv")
    expect(crypt.go(gm, "/luck").locator("#everyone")).to_contain_text("Nothing unusual in 2 rolls")


def test_a_first_campaign_can_come_from_a_file(site, tmp_path):
    (tmp_path / "rolls.csv").write_text(ROLLS)
    gm = site.visit(site.gm_url)
    gm.get_by_label("File", exact=True).set_input_files(tmp_path / "rolls.csv")
    gm.get_by_label("5e", exact=True).check()
    gm.get_by_label("Name of the new campaign").fill("Old Crypt")
    press(gm, "Import")
    gm.get_by_role("link", name="Open the campaign").click()
    expect(card(gm, 1)).to_contain_text("Mira, stealth")
    expect(gm).to_have_title("Table · Old Crypt")
    gm.get_by_role("link", name="Set-up").click()
    expect(gm.locator("#cast")).to_contain_text("Bo")
    press(gm, "Choose the party")
    press(gm, "Clear")
    gm.get_by_role("dialog").get_by_label("Mira").check()
    answer(gm, "Save")
    gm.get_by_role("link", name="Table").click()
    expect(gm.locator("#party h3")).to_have_text(["Mira"])


def test_an_export_holds_secrets_only_when_asked_to(crypt, game):
    game("check Mira listen --dc 10 --secret --task wight")
    gm = crypt.gm("/setup")
    download = gm.get_by_role("button", name="Download", exact=True)
    assert b"wight" not in downloaded(gm, download).read_bytes()
    gm.locator("#export [name='view']").select_option("gm")
    with gm.expect_download() as saved:
        download.click()
    assert b"wight" in saved.value.path().read_bytes()
    assert saved.value.suggested_filename == "Sunless Crypt - gm.html"


def test_a_backup_holds_the_secrets_whatever_the_form_says(crypt, game):
    game("check Mira listen --dc 10 --secret --task wight")
    gm = crypt.gm("/setup")
    assert b"wight" in downloaded(gm, gm.get_by_role("button", name="Download a backup")).read_bytes()


def test_the_host_makes_a_code_for_discord_and_can_unseat_whoever_used_it(crypt, game):
    gm = crypt.gm("/setup")
    press(gm, "Make a code")
    code = gm.locator("#code code").inner_text().removeprefix("/table code:")
    assert bind(game.database, code, [7], user=4242, moment=1) == "Sunless Crypt"
    expect(crypt.go(gm, "/setup").locator("#gm-list")).to_contain_text("Discord user 4242")
    press(gm.locator("#gms"), "Revoke")
    answer(gm, "Revoke")
    expect(gm.locator("#gm-list")).to_be_empty()
    assert member_at(game.database, [7], 4242).gm is None


def test_a_co_gm_sees_secrets_until_the_link_is_revoked(crypt, game):
    game("check Mira listen --dc 10 --secret --task wight")
    gm = crypt.gm("/setup")
    press(gm, "Make a GM's link")
    expect(gm.get_by_role("dialog")).to_contain_text("see all its secrets")
    other = crypt.visit(gm.get_by_label("Link", exact=True).input_value())
    expect(card(other, 1)).to_contain_text("wight")
    expect(crypt.go(other, "/setup").locator("#gm-list")).to_contain_text("the link that you are using")
    press(gm, "Done")
    press(gm.locator("#gms"), "Revoke")
    answer(gm, "Revoke")
    expect(gm.locator("#gm-list")).to_be_empty()
    assert other.reload().status == 401


def test_loading_a_rulebook_names_what_it_drops(site, game):
    site.campaign = game("new Crypt Mira")["campaign_id"]
    game("rules pair juggling dex")
    gm = site.gm("/setup")
    press(gm, "Load another")
    gm.get_by_label("blades", exact=True).check()
    answer(gm, "Load")
    expect(gm.get_by_text("blades rulebook", exact=True)).to_be_visible()
    expect(gm.locator("#toasts")).to_contain_text("juggling")
    press(gm.locator("#toasts"), "Close")
    expect(gm.locator("#toasts")).to_be_empty()


def test_a_link_to_a_section_arrives_there(crypt):
    expect(crypt.gm("/setup#export").locator("#export")).to_be_in_viewport()
