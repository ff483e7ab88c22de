"""Loading a rulebook keeps each house rule and pair that the GM set and that it can have, and names the others."""

import pytest

SET = ("rules set hide-dc=attacks natural-20=on help=3", "rules pair rowing str", "rules pair stealth none")
SPELLED_OUT = 'name = "long"\n[abilities]\nnames = ["strength", "rowing"]\n[check]\ndice = "d20"\n'


@pytest.fixture
def game(game):
    game("new Keep Mira --rules 5e", *SET)
    return game


def test_loading_ones_own_export_changes_nothing(game, tmp_path):
    before = game("character set Mira --ability dex=16 --skill dex/lockpicking=proficient", "rules")
    (file := tmp_path / "mine.toml").write_text(game.text("rules export"), encoding="utf-8")
    assert game(f"rules load '{file}'")["notices"] == []
    assert game("rules") == before
    assert game("attack Mira dex --dc 15 --dice 9", "audit 1 --view players")["dc"] is None
    assert game("check Mira lockpicking --dice 10")["total"] == 15
    assert game("verify")["ok"] and game("verify --view players")["ok"]


def test_what_the_gm_never_set_becomes_the_new_books(game):
    loaded, fresh = game("rules load pf2e"), game("new Fresh --rules pf2e", *SET)
    assert (loaded["switches"], loaded["pairs"]) == (fresh["switches"], fresh["pairs"])


def test_a_setting_is_kept_even_through_a_book_that_has_it_anyway(game):
    game("rules set heroic-points=on", "rules pair arcana int", "rules load 5e")
    loaded = game("rules load expertise")
    assert (loaded["switches"]["heroic-points"], loaded["pairs"]["arcana"]) == ("on", "int")


def test_what_the_new_book_cant_have_is_named_and_stays_dropped(game):
    for _ in range(2):
        loaded = game("rules load fate --request-id once")
        assert loaded["notices"] == [
            "Dropped the house rule natural-20=on, which fate can't have.",
            "Dropped the pair str/rowing, which fate can't have.",
        ]
    assert (loaded["switches"]["hide-dc"], loaded["switches"]["help"], loaded["pairs"]) == ("attacks", "3", {})
    back = game("rules load 5e")
    assert (back["notices"], back["switches"]["natural-20"], back["pairs"].get("rowing")) == ([], "off", None)
    assert game("verify")["ok"]


def test_a_pair_follows_its_ability_to_another_name_unless_its_skill_is_an_ability_there(game, tmp_path):
    (file := tmp_path / "long.toml").write_text(SPELLED_OUT, encoding="utf-8")
    loaded = game("rules pair hauling str", f"rules load '{file}'")
    assert loaded["pairs"] == {"hauling": "strength"}
    assert loaded["notices"] == ["Dropped the pair str/rowing, which long can't have."]
