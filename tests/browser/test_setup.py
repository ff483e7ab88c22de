"""House rules, import and export."""

from pathlib import Path

from playwright.sync_api import expect

from application.chat.bindings import bind
from application.chat.members import member_at
from tests.browser.visiting import answer, card, compose, cut_off, press

ROLLS = "Character,Skill,Natural,Total\nMira,stealth,12,15\nBo,climb,3,4\n"


def test_a_house_rule_reaches_the_table(crypt, game):
    gm = crypt.gm("/setup")
    gm.get_by_label("Partial success").select_option("on")
    expect(gm.locator("#toasts")).to_contain_text("Partial success: on")
    compose(crypt.go(gm), "Bo", "str", 15)
    expect(gm.locator("#odds")).to_contain_text("success 30%, partial 20%, failure 50%")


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
    assert game("verify")["ok"]
    expect(crypt.go(gm, "/audit/2").locator("#audit")).to_contain_text("rolls.csv")
    expect(crypt.go(gm, "/luck").locator("#everyone")).to_contain_text("Nothing unusual in 2 rolls")


def test_a_first_campaign_can_come_from_a_file(site, tmp_path):
    (tmp_path / "rolls.csv").write_text(ROLLS)
    gm = site.visit(site.gm_url)
    gm.get_by_label("File", exact=True).set_input_files(tmp_path / "rolls.csv")
    gm.get_by_label("5e", exact=True).check()
    gm.get_by_label("Name of the new campaign").fill("Old Crypt")
    press(gm, "Preview")
    expect(gm.get_by_text("Who is in the party?")).to_be_visible()
    press(gm, "Import")
    gm.get_by_role("link", name="Open the campaign").click()
    expect(gm.locator("#characters")).to_contain_text("Mira")
    expect(gm).to_have_title("Sessions · Old Crypt")
    gm.get_by_role("link", name="Set-up").click()
    expect(gm.locator("#cast")).to_contain_text("Bo")
    press(gm, "Choose the party")
    press(gm, "Clear")
    gm.get_by_role("dialog").get_by_label("Mira").check()
    answer(gm, "Save")
    gm.get_by_role("link", name="Table", exact=True).click()
    expect(gm.locator("#party h3")).to_have_text(["Mira"])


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
    expect(crypt.gm("/setup#import").locator("#import")).to_be_in_viewport()


def test_an_older_campaign_is_offered_the_newer_rulebook(site, game):
    game(f"import {Path(__file__).parents[1] / 'released/format-2/5e/gm.jsonl'}", "rules set hide-dc=on")
    site.campaign = game("campaigns")["campaigns"][0]["id"]
    before, gm = game("character list")["characters"], site.gm("/setup")
    expect(gm.locator("#newer")).to_contain_text("players roll from their own sheets")
    cut_off(gm, "**/rules/load", arrives=True)
    press(gm, "Update the rulebook")
    expect(gm.locator("#newer")).to_have_count(0)
    expect(gm.get_by_label("Players roll for themselves")).to_have_value("on")
    assert (game("character list")["characters"], game("rules")["switches"]["hide-dc"]) == (before, "on")
