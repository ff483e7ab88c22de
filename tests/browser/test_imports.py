"""Importing a Foundry world on the page."""

import json
import re

import pytest
from playwright.sync_api import expect

from benchmarks.logs import foundry_message as message
from benchmarks.logs import foundry_roll as roll
from benchmarks.logs import tombstone, write_leveldb
from tests.application.transfer.fantasy_grounds import AMBUSH, said, written
from tests.browser.visiting import cut_off, press
from tests.infrastructure.readers.test_foundry_systems import strike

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
    expect(form.get_by_label("Mira", exact=True)).to_be_checked()
    expect(form.get_by_label("Goblin 1", exact=True)).not_to_be_checked()
    press(form, "Import")
    for fact in ("Imported 16 rolls from crypt into the new campaign crypt", "and 2 more", "1 deleted roll"):
        expect(form).to_contain_text(fact)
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
    form.get_by_label("Hours between sessions").fill("2.5")
    press(form, "Import")
    expect(form).to_contain_text("Imported 2 rolls from a copy")
    expect(form).to_contain_text("Sessions2 new")


def test_what_the_players_saw_and_a_sample_of_the_chat_come_before_anything_is_recorded(crypt, game, tmp_path):
    log = written(tmp_path, [*AMBUSH, said("Orla: <b>Run!</b>".replace("<", "&lt;"), "261A12")])
    gm = crypt.gm("/setup")
    form = gm.locator("#import")
    form.get_by_label("File", exact=True).set_input_files(log)
    form.get_by_label("Bring in the chat too").check()
    press(form, "Import")
    expect(form.locator("[data-questions] li")).to_have_text(["Orla: <b>Run!</b>"])
    assert game.refused("audit 1") == "unknown_name"
    form.get_by_label("The players saw the GM's rolls").check()
    game("character add Ash")
    expect(gm.locator("#cast")).to_contain_text("Ash")
    cut_off(gm, "**/import", arrives=False)
    press(form, "Import")
    expect(form).to_contain_text("can't be reached")
    press(form, "Import")
    expect(form).to_contain_text("Imported 10 rolls")
    assert len(game("log --view players --character Ogre")["entries"]) > 3


FOUNDRY = """([macro, messages]) => {
  const settings = { "midi-qol.ConfigSettings": { autoCheckHit: "all", key: "hunter2" }, "other.password": "hunter2" };
  const roles = Object.entries({ gm: 4, ann: 1, ben: 1 });
  const users = roles.map(([id, role]) => ({ id, role, name: id, isGM: role > 2, password: "hunter2" }));
  const blank = { flags: {}, rolls: [], whisper: [] };
  let saved;
  globalThis.foundry = { utils: { saveDataToFile: (data) => (saved = data) } };
  globalThis.ui = {};
  globalThis.game = {
    user: users[0], world: { id: "crypt" }, users: { contents: users }, actors: { contents: [] },
    messages: { contents: messages.map((each) => ({ toObject: () => ({ ...blank, ...each }) })) },
    settings: { storage: { get: () => ({ getSetting: (key) => settings[key] && { value: settings[key] } }) } },
  };
  new Function(macro)();
  return saved;
}"""


def test_the_macros_file_imports_and_holds_no_secret_of_the_players_or_the_world(crypt, game, tmp_path):
    gm = crypt.gm("/setup")
    gm.get_by_text("Foundry on The Forge").click()
    gm.evaluate("addEventListener('copy', () => (window.copied = document.activeElement.value))")
    press(gm, "Copy the macro")
    messages = [
        message("a", roll(7)) | {"author": "ann"},
        message("b", roll(8), minute=1) | {"author": "ann", "whisper": ["gm"]},
        message("c", roll(9), minute=2) | {"author": "ann", "whisper": ["ben"], "content": "between us"},
        {"_id": "d", "author": "ann", "whisper": ["gm", "ben"], "content": "between us"},
    ]
    saved = gm.context.new_page().evaluate(FOUNDRY, [gm.evaluate("window.copied"), messages])
    assert not re.search("hunter2|between us", saved)
    (tmp_path / "crypt.json").write_text(saved)
    report = game(f"import {(tmp_path / 'crypt.json').as_posix()}")
    assert (report["imported"], report["secret"]) == (2, 1)


@pytest.mark.parametrize("picked", ["crypt", "crypt/data"])
def test_of_a_worlds_settings_only_those_that_hide_something_are_sent(crypt, game, leveldb, tmp_path, picked):
    def setting(key, value):
        return f"!settings!{key}".encode(), json.dumps({"_id": key, "key": key, "value": json.dumps(value)}).encode()

    data, hides = tmp_path / "crypt" / "data", "pf2e.metagame_tokenSetsNameVisibility"
    write_leveldb(data / "messages", [strike("a", who="Ghoul 1"), message("b", roll(9), minute=1)])
    settings = leveldb(data / "settings")
    settings.write([setting(hides, False), setting("midi-qol.ConfigSettings", {"key": "hunter2"})])
    settings.write([setting(f"module.password{n}", "hunter2 " * n) for n in range(200)])
    settings.compact()
    settings.write([setting("module.long", "hunter2" * 10_000), setting(hides, True)])
    gm = crypt.gm("/setup")
    gm.evaluate("""() => {
      const append = FormData.prototype.append;
      window.sent = [];
      FormData.prototype.append = function (...part) { sent.push(part[1]); append.apply(this, part); };
    }""")
    form = gm.locator("#import")
    form.get_by_label(FOLDER).set_input_files(tmp_path / picked)
    press(form, "Import")
    expect(form.get_by_label("The players saw the GM's rolls")).not_to_be_checked()
    press(form, "Import")
    expect(form).to_contain_text("Imported 2 rolls")
    sent = gm.evaluate("Promise.all(sent.map((part) => part.text?.() ?? '')).then(String)")
    assert (hides in sent, "hunter2" in sent) == (True, False)
    assert (game("audit 1")["secret"], game("audit 2")["secret"]) == (True, False)
