"""The first page: the sample, a new campaign by its game, or an import."""

from playwright.sync_api import expect

from tests.browser.visiting import LAPTOP, PHONE, answer, card, compose, press
from tests.game import Game


def test_the_sample_is_one_tap_away_and_can_be_played(site, game):
    gm = site.visit(site.gm_url, PHONE)
    press(gm, "Open the sample")
    expect(gm).to_have_title("Table · The Drowned Bell")
    press(compose(gm, "Bo", "athletics", 15, task="vault door"), "Roll")
    expect(gm.locator("#queue")).to_contain_text('Mira failed "vault door"')
    assert game("verify")["ok"]
    gm.goto(site.url)
    expect(gm.get_by_role("link", name="The Drowned Bell")).to_be_visible()
    expect(gm.get_by_role("button", name="Open the sample")).to_have_count(0)


def test_a_new_campaign_waits_for_its_game(site, game):
    gm = site.visit(site.gm_url)
    gm.locator("#new").get_by_label("Name").fill("Crypt")
    gm.get_by_label("Player characters").fill("Mira")
    press(gm, "Create campaign")
    expect(gm.locator("#new").get_by_role("alert")).to_contain_text("Pick your game")
    assert game.refused("state") == "no_campaign"
    gm.get_by_label("pf2e", exact=True).check()
    press(gm, "Create campaign")
    press(compose(gm, "Mira", "stealth", 10, dice="20"), "Record")
    expect(card(gm, 1)).to_contain_text("critical success")


def test_the_common_games_lead_and_create_is_in_view(site):
    for device in (LAPTOP, PHONE):
        gm = site.visit(site.gm_url, device)
        expect(gm.locator(".games b").first).to_have_text("D&D 5e")
        expect(gm.get_by_role("button", name="Create campaign")).to_be_in_viewport(ratio=1)
        expect(gm.get_by_label("cresthaven")).to_have_count(0)


def test_an_import_needs_a_game_unless_it_brings_its_own(site, game, tmp_path):
    (tmp_path / "rolls.csv").write_text("character,roll\nOrla,12\n")
    with Game(tmp_path / "far.db") as far:
        far("new Far Ash --rules fate")
        (tmp_path / "far.txt").write_text(far.text("export --view gm"), encoding="utf-8")
    form = site.visit(site.gm_url).locator("#import")
    for name, said in (("rolls.csv", "Pick your game"), ("far.txt", "Open the campaign")):
        form.get_by_label("File", exact=True).set_input_files(tmp_path / name)
        press(form, "Import")
        expect(form).to_contain_text(said)
    assert [each["name"] for each in game("campaigns")["campaigns"]] == ["Far"]
    assert game("state")["rulebook"] == "fate"


def test_only_the_host_is_offered_a_new_campaign(crypt):
    host = crypt.gm("/setup")
    press(host, "Make a GM's link")
    expect(host.get_by_role("dialog")).to_be_visible()
    gm = crypt.visit(host.get_by_label("Link", exact=True).input_value())
    answer(host, "Done")
    for page in (gm, crypt.seat(host, "Mira")):
        page.goto(crypt.url)
        expect(page.get_by_role("link", name="Sunless Crypt")).to_be_visible()
        expect(page.get_by_role("button")).to_have_count(0)
