"""A file that changes on the disk after it was picked. Each engine has its own way with that."""

import os

import pytest

from tests.devices.browsers import Firefox, WebKit, as_a_phone
from tests.web.service import InThread
from web.routes.links import link


@pytest.mark.parametrize(("engine", "said"), [(WebKit, "has changed since"), (Firefox, "Would import 6 rolls")])
def test_a_preview_of_a_mended_file_imports_nothing(engine, said, game, tmp_path):
    campaign, sheet = game("new Crypt Mira")["campaign_id"], tmp_path / "rolls.csv"
    sheet.write_text("Character,Skill,d20\nMira,climb,1\n")
    with InThread(game.location) as server, as_a_phone(engine, tmp_path / "home") as browser:
        browser.open(link(server.url, server.host.token))
        browser.open(f"{server.url}/c/{campaign}/setup")
        browser.sees("#cast", "Mira")
        browser.type("file", str(sheet))
        browser.press("Preview")
        browser.sees("#import:not([aria-busy])", "Would import 1 roll")
        sheet.write_text("Character,Skill,d20\n" + "Mira,swim,12\n" * 6)
        os.utime(sheet, (0, sheet.stat().st_mtime + 60))
        browser.press("Preview")
        browser.sees("#import", said)
    assert game.refused("audit 1") == "unknown_name"
