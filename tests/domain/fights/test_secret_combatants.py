"""Nothing that the players see of a fight depends on a secret combatant."""

import pytest

from tests.game import Game


@pytest.fixture
def keep(game):
    game("new Keep Mira Bo --rules 5e")
    return game


def seen(game):
    """The fight and the standing results, as the players have them."""
    fight, state = game("fight --view players"), game("state --view players")
    return fight["order"], fight["round"], fight["turn"], fight["down"], [each["title"] for each in state["locks"]]


def told(game):
    return [each["text"].partition(" ")[2] for each in game("log --view players")["entries"]]


def test_a_secret_initiative_opens_no_fight_of_the_players(keep):
    keep("initiative Lurker --npc --secret", "fight next", "fight down Lurker", "fight up Lurker", "fight next")
    assert (seen(keep), keep("fight list --view players")["fights"]) == (([], None, None, [], []), [])
    keep("initiative Mira --dice 3", "fight next --round")
    assert (keep("fight")["round"], seen(keep)[1], keep("fight list")["fights"][0]["rounds"]) == (4, 2, 4)


def test_a_secret_fights_end_leaves_the_players_effects_and_results(keep):
    keep("initiative Lurker --npc --secret", "effect add Mira bless", "check Mira stealth")
    before = keep("state --view players")
    assert keep("fight end", "state --view players") | {"position": 0} == before | {"position": 0}


def test_a_secret_initiative_restarts_no_fight(keep):
    keep("initiative party --dice 12/5", "fight next")
    before = seen(keep)
    keep("initiative Mira --secret --dice 1", "initiative Lurker --npc --secret", "initiative Lurker --secret --dice 2")
    assert (seen(keep), keep("fight")["order"]) == (before, ["Mira", "Bo", "Lurker"])


@pytest.mark.parametrize("place", [20, 8, 1])
def test_the_players_see_the_turns_that_they_would_without_one(keep, tmp_path, place):
    with Game(tmp_path / "twin.db") as twin:
        twin("new Keep Mira Bo --rules 5e")
        for each in (keep, twin):
            each("initiative party --dice 12/5", "check Mira stealth --dice 9")
        keep(f"initiative Lurker --npc --secret --dice {place}")
        for _ in range(8):
            before = seen(keep)
            now = keep("fight next")["turn"]
            if now != "Lurker" and seen(keep) != before:
                twin("fight next")
            assert seen(keep) == (before if now == "Lurker" else seen(twin))
        for each in (keep, twin):
            each("fight next --round")
        assert seen(keep)[2:] == seen(twin)[2:]
        assert "Lurker" not in str(told(keep))


@pytest.mark.parametrize("place", [20, 8, 1])
def test_undo_goes_back_through_secret_turns(keep, place):
    keep("initiative party --dice 12/5", f"initiative Lurker --npc --secret --dice {place}")
    history = []
    for move in ["fight next"] * 4 + ["fight next --round"] + ["fight next"] * 2:
        history.append((keep("fight"), seen(keep)))
        keep(move)
    for earlier in reversed(history):
        keep("undo")
        assert (keep("fight"), seen(keep)) == earlier


def test_a_revealed_combatant_joins_the_players_order(keep):
    keep("initiative Lurker --npc --secret --dice 9", "fight down Lurker", "initiative party --dice 12/5", "reveal 1")
    assert seen(keep)[0::3] == (["Mira", "Lurker", "Bo"], ["Lurker"])


def test_a_reveal_from_an_earlier_fight_joins_no_order(keep):
    keep("initiative Lurker --npc --secret", "fight end", "initiative party --dice 12/5", "reveal 1")
    assert seen(keep)[0] == keep("fight")["order"] == ["Mira", "Bo"]


@pytest.mark.parametrize(
    "lines", [("initiative Lurker --npc --secret", None), (None, "initiative Lurker --npc --secret")]
)
def test_undoing_the_public_start_leaves_the_secret_combatants(keep, lines):
    before, after = lines
    start = keep(*filter(None, [before]), "initiative party")["position"]
    keep(*filter(None, [after]), f"undo {start}")
    assert (keep("fight")["order"], seen(keep)[1]) == (["Lurker"], None)
    assert [list(each["characters"]) for each in keep("fight list")["fights"]] == [["Lurker"]]


def test_an_effect_from_before_the_players_fight_ends_with_it_in_both_views(keep):
    keep("initiative Lurker --npc --secret", "effect add Mira bless", "initiative party", "initiative party")
    keep("save Mira dex")
    for view in ("gm", "players"):
        assert keep(f"character show Mira --view {view}")["effects"] == []
        assert keep(f"verify --view {view}")["problems"] == []
