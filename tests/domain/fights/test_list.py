"""What each fight came to."""

import shutil

import pytest

from tests.game import ROOT, Game


@pytest.fixture
def mira(game):
    game("new Keep Mira --rules 5e", "character set Mira --attack rapier=7 --damage rapier=1d8+4 --damage fire=1d6")
    game("character add Goblin --npc --met --ac 13", "initiative Mira Goblin --dice 12/5")
    game("attack Mira rapier --target Goblin --dice 10")
    return lambda view="gm": tuple(game(f"fight list --view {view}")["fights"][0]["characters"]["Mira"].values())


@pytest.mark.parametrize(
    ("since", "counts"),
    [
        ((), (1, 1, 9)),
        (("void 4 --why slip",), (1, 1, 0)),
        (("void 3 --why slip",), (0, 0, 0)),
        (("amend 3 --mod -5 --why cover",), (1, 0, 0)),
        (("damage Mira fire --dice 2",), (1, 1, 11)),
        (("fight end", "attack Mira rapier", "damage Mira fire"), (1, 1, 9)),
    ],
)
def test_damage_counts_while_it_and_its_hit_do(mira, game, since, counts):
    game("damage Mira --dice 5", *since)
    assert mira() == mira("players") == counts


def test_the_last_blows_damage_may_follow_the_fights_end(mira, game):
    game("fight down Goblin", "fight end", "damage Mira --dice 5")
    assert (mira(), game("fight list")["fights"][0]["fell"]) == ((1, 1, 9), ["Goblin"])


def test_a_secret_attack_counts_for_the_players_once_it_is_revealed(mira, game):
    game("attack Mira rapier --target Goblin --dice 10 --secret")
    assert (mira(), mira("players")) == ((2, 2, 0), (1, 1, 0))
    game("reveal 4")
    assert mira("players") == (2, 2, 0)


def test_the_list_can_look_back(mira, game):
    at = game("fight next --round")["position"]
    game("fight next --round", "fight end")
    assert [(each["rounds"], each["end"]) for each in game(f"fight list --at {at}")["fights"]] == [(2, None)]
    assert game(f"fight --at {at}")["round"] == 2


def test_an_older_logs_initiative_makes_a_fight_only_for_reading(tmp_path):
    with Game(shutil.copy(ROOT / "tests/released/format-2/5e/campaign.db", tmp_path)) as old:
        fights = old("fight list")["fights"]
        assert fights and all(each["rounds"] is None and each["end"] and each["characters"] for each in fights)
        assert old("fight")["round"] is None
        old("initiative party")
        assert len(old("fight list")["fights"]) == len(fights) + 1


def test_whoever_is_taken_along_fought_only_in_the_next_fight(mira, game):
    def fought():
        return [list(each["characters"]) for each in game("fight list")["fights"]]

    game("initiative Wolf --npc", "initiative Mira")
    assert fought() == [["Mira", "Goblin"], ["Wolf", "Mira"]]
    game("undo")
    assert fought() == [["Mira", "Goblin", "Wolf"]]
