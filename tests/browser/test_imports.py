"""Importing a Foundry world on the page."""

from playwright.sync_api import expect

from benchmarks.logs import foundry_message as message
from benchmarks.logs import foundry_roll as roll
from benchmarks.logs import tombstone, write_leveldb
from tests.browser.visiting import press

FOLDER = "Or a Foundry world's folder"
MONSTERS = [message(f"m{n}", roll(n + 1), who=f"Goblin {n}", minute=n + 2) for n in range(14)]
CHAT = [message("a", roll(7)), message("b", roll(9), who="Bo", minute=1), *MONSTERS, tombstone("m0")]


def test_a_world_is_picked_reported_in_full_and_its_party_chosen(site, tmp_path):
    write_leveldb(tmp_path / "crypt" / "data" / "messages", CHAT)
    (tmp_path / "crypt" / "map.webp").write_bytes(b"never sent")
    gm = site.visit(site.gm_url)
    gm.get_by_label("5e", exact=True).check()
    form = gm.locator("#import")
    form.get_by_label(FOLDER).set_input_files(tmp_path / "crypt")
    press(form, "Import")
    for said in ("Imported 16 rolls from crypt into the new campaign crypt", "and 3 more", "1 deleted roll"):
        expect(form).to_contain_text(said)
    form.get_by_label("Mira", exact=True).check()
    form.get_by_label("Bo", exact=True).check()
    press(form, "Save the party")
    expect(form).to_contain_text("The party: Mira, Bo.")
    site.campaign = gm.get_by_role("link", name="Open the campaign").get_attribute("href").removeprefix("/c/")

    day = gm.evaluate("(time) => new Date(time).toLocaleDateString([], { dateStyle: 'medium' })", CHAT[0]["timestamp"])
    for at in ("", "?at=22"):
        site.go(gm, f"/replay{at}")
        expect(gm.locator("#party h3")).to_have_text(["Mira", "Bo"])
        expect(gm.locator("#place")).to_contain_text(day)
        expect(gm.locator("#feed")).not_to_contain_text("sheet")
    expect(site.go(gm, "/audit/1").locator(".facts")).to_contain_text(day)


def test_one_file_of_a_chat_folder_points_to_the_folder_which_then_imports(crypt, tmp_path):
    copy = write_leveldb(tmp_path / "a copy", [CHAT[0], message("late", roll(3), minute=200)])
    form = crypt.gm("/setup").locator("#import")
    form.get_by_label("File", exact=True).set_input_files(next(copy.glob("*.log")))
    press(form, "Import")
    expect(form).to_contain_text("only one file of a Foundry chat log")
    form.get_by_label(FOLDER).set_input_files(copy)
    form.get_by_text("Options").click()
    form.get_by_label("Gap").fill("2.5")
    press(form, "Import")
    expect(form).to_contain_text("Imported 2 rolls from a copy")
    expect(form).to_contain_text("Sessions2 new")
