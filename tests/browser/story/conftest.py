"""A campaign with one evening behind it."""

import pytest


@pytest.fixture
def tale(game, site):
    site.campaign = game("new Keep Mira Bo --rules 5e")["campaign_id"]
    game(
        "character set Mira --ability dex=16 --player Sam",
        "session start 'The gate'",
        "scene Gatehouse",
        "note 'Rain falls on the gate.'",
        *(f"dice Mira d6 --dice {face}" for face in (2, 3, 4)),
        "note 'The porter is a spy.' --secret",
        "check Mira athletics --task gate --dc 20 --dice 20",
        "session end",
    )
    return site
