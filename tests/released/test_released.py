"""What a release stored opens, whole, in every later one. Never change these files: add a folder for a new format.

Each folder holds one campaign as the release wrote it: its database, both exports, and what that release read from it.
"""

import json
import shutil
from pathlib import Path

import pytest

FOLDERS = sorted(Path(__file__).parent.glob("format-*/*"))
pytestmark = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: f"{folder.parent.name}-{folder.name}")


def assert_is_the_campaign_of(folder, game):
    state = game("state")
    assert json.loads((folder / "expected.json").read_text()) == {
        "fingerprint": game("fingerprint")["fingerprint"],
        "points": {name: each["points"] for name, each in state["characters"].items()},
        "locks": [[lock["check"], lock["outcome"]] for lock in state["locks"]],
        "d20": game("luck")["d20"]["histogram"],
    }
    rolls = json.loads((folder / "rolls.json").read_text())
    for view in ("gm", "players"):
        lines = (each for each in game(f"log --all --view {view}")["entries"] if each["type"] == "roll")
        assert [[line["check"][key] for key in rolls["keys"]] for line in lines] == rolls[view]
        assert game(f"verify --view {view}")["problems"] == []
    assert game("replay --summary") == state
    assert game("character add Newcomer", "check Newcomer none/whistling", "verify")["ok"]


def test_its_database_opens_verifies_and_plays_on(folder, game):
    shutil.copy(folder / "campaign.db", game.location)
    assert_is_the_campaign_of(folder, game)


def test_its_export_imports(folder, any_game):
    any_game(f"import '{folder / 'gm.jsonl'}'")
    assert_is_the_campaign_of(folder, any_game)


@pytest.mark.parametrize("view", ["gm", "players"])
def test_its_exports_verify_against_their_fingerprint(folder, game, view):
    pinned = json.loads((folder / "expected.json").read_text())["fingerprint"]
    assert game(f"verify '{folder / view}.jsonl' --fingerprint {pinned}")["problems"] == []
