"""Loading a rulebook, in a campaign that an earlier release began."""

import shutil
from pathlib import Path

RELEASED = Path(__file__).parent


def test_what_the_gm_set_in_format_1_is_kept_and_a_secret_pair_stays_secret(game):
    shutil.copy(RELEASED / "format-1/odd-input/campaign.db", game.location)
    loaded = game("rules load cresthaven")
    assert (loaded["switches"]["natural-20"], loaded["pairs"]["lurking"]) == ("off", "dex")
    assert "lurking" not in game.text("export --view players") + game.text("rules --view players")
    assert game("verify")["ok"] and game("verify --view players")["ok"]


def test_what_a_load_in_format_2_reset_stays_reset(game):
    shutil.copy(RELEASED / "format-2/odd-input/campaign.db", game.location)
    for rules in (game("rules"), game("rules load cresthaven")):
        assert (rules["switches"]["hide-dc"], rules["pairs"].get("rowing")) == ("off", None)
