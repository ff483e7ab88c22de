"""What a release stored opens, whole, in every later one. Never change these files: add a folder for a new format.

Each folder holds one campaign as the release wrote it: its database, both exports, and what that release read from it.
"""

import shutil
from pathlib import Path

import pytest

from tests.released.campaigns import assert_export_verifies, assert_is_the_campaign_of

FOLDERS = sorted(Path(__file__).parent.glob("format-*/*"))
pytestmark = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: f"{folder.parent.name}-{folder.name}")


def assert_is_whole_and_plays_on(folder, game):
    assert_is_the_campaign_of(folder, game)
    assert game("character add Newcomer", "check Newcomer none/whistling --mod 1", "verify")["ok"]


def test_its_database_opens_verifies_and_plays_on(folder, game):
    shutil.copy(folder / "campaign.db", game.location)
    assert_is_whole_and_plays_on(folder, game)


def test_its_export_imports(folder, any_game):
    any_game(f"import '{folder / 'gm.jsonl'}'")
    assert_is_whole_and_plays_on(folder, any_game)


@pytest.mark.parametrize("view", ["gm", "players"])
def test_its_exports_verify_against_their_fingerprint(folder, game, view):
    assert_export_verifies(folder, game, view)
