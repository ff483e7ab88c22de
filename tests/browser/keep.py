"""A 5e party, its goblins and its players, for the tests of the GM's table."""

import pytest

from tests.web.service import Client


@pytest.fixture
def keep(game, site):
    site.campaign = game("new Keep Mira Bo --rules 5e")["campaign_id"]
    game(
        "character set Mira --ability dex=16 --skill stealth=7 --attack rapier=7 --damage 'rapier=1d8+4 piercing'"
        " --damage 'fireball=8d6 fire dex 15' --ac 15 --player Sam",
        "character set Bo --attack greataxe=6 --ac 17",
        "character add Goblin --count 3 --npc --met --ac 13 --attack shortbow=4 --attack scimitar=4"
        " --damage 'scimitar=1d6+2 slashing'",
        "session start",
    )
    return site


def player(site, name):
    """A seat with no page, which may type in its dice."""
    with Client(site.url, site.gm_url.rpartition("/")[2], site.campaign) as gm:
        return Client(site.url, gm.do("seats", characters=[name], may_type_dice=True)["token"], site.campaign)
