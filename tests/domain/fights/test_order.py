"""Who is in a fight's order, and whose turn it is."""

import pytest


@pytest.fixture
def fight(game):
    """Goblin, Mira and Bo, in that order."""
    game("new Keep Mira Bo --rules 5e", "character add Goblin --npc --met --ac 10")
    game("initiative party Goblin --dice 12/5/19")
    return lambda view="gm": game(f"fight --view {view}")


def turn(answer):
    return answer["round"], answer["turn"]


def test_until_a_turn_is_passed_it_is_the_tops(fight, game):
    game("initiative Wolf --npc --dice 20")
    assert turn(fight()) == (1, "Wolf")
    game("fight next", "initiative Bat --npc --dice 20 --mod 5")
    assert turn(fight()) == (1, "Goblin")


def test_the_order_follows_a_corrected_or_struck_initiative(fight, game):
    game("amend 2 --dice 20 --why smudged", "void 1 --why absent")
    assert fight()["order"] == ["Bo", "Goblin"]


def test_only_the_gms_fallen_are_skipped(fight, game):
    game("fight down Goblin,Mira")
    assert [turn(game("fight next")) for _ in range(3)] == [(1, "Mira"), (1, "Bo"), (2, "Mira")]
    assert turn(game("fight up Goblin", "fight next --round")) == (3, "Goblin")


def test_initiative_again_starts_the_next_fight_with_those_who_came_early(fight, game):
    game("attack Mira --target Goblin", "initiative Orc --npc --dice 9", "initiative party --dice 3/15")
    assert (fight()["order"], turn(fight())) == (["Bo", "Orc", "Mira"], (1, "Bo"))
    assert [each["end"] is None for each in game("fight list")["fights"]] == [False, True]


def test_a_called_initiative_starts_the_next_fight_too(fight, game):
    game("fight next", "call party --kind initiative")
    assert (fight()["order"], fight()["waiting"]) == ([], ["Mira", "Bo"])
    game("roll 5 --dice 7")
    assert (fight()["order"], fight()["waiting"]) == (["Bo"], ["Mira"])


def test_a_fight_spans_sessions_and_ends_with_the_scene(fight, game):
    game("fight next", "session end", "session start")
    assert turn(fight()) == (1, "Mira")
    assert game("scene Road", "fight")["round"] is None


@pytest.mark.parametrize(
    "move",
    [
        "fight next",
        "fight next --round",
        "fight down Bo",
        "fight up Goblin",
        "fight end",
        "scene Road",
        "initiative party",
        "call Mira --kind initiative",
        "initiative Wolf --npc",
        "initiative Lurker --npc --secret",
    ],
)
def test_each_move_can_be_undone(fight, game, move):
    game("fight next", "fight down Goblin", "effect add party bless", "check Mira stealth", "check Bo history --secret")

    def seen():
        states = [game(f"state --view {view}") for view in ("gm", "players")]
        party = [[state["characters"][name] for name in ("Mira", "Bo")] for state in states]
        locks = [[each["check"] for each in state["locks"]] for state in states]
        return fight(), fight("players"), party, locks, states[0]["scene"], game("fight list")

    before = seen()
    game(move, "undo")
    assert seen() == before


def test_undoing_the_first_initiative_leaves_no_fight(fight, game):
    game("undo")
    assert (fight()["round"], game("fight list")["fights"]) == (None, [])


def test_moves_are_undone_from_the_latest_back(fight, game):
    first = game("fight next")["position"]
    game("fight next")
    assert game.why(f"undo {first}") == "not_allowed: fight_moved_on"
    game("undo", "undo")
    assert turn(fight()) == (1, "Goblin")


def test_a_round_is_not_undone_under_a_roll_that_it_allowed(fight, game):
    new_round = game("check Mira stealth", "fight next --round")["position"]
    game("check Mira stealth")
    assert game.why(f"undo {new_round}") == "not_allowed: later_rolls_depend"


def test_a_fights_end_releases_its_results_and_ends_temporary_effects(fight, game):
    game("effect add Mira bless", "effect add Mira poisoned", "check Mira stealth", "check Mira arcana --task runes")
    state = game("fight end", "state")
    assert [each["task"] for each in state["locks"]] == ["runes"]
    assert [each["name"] for each in state["characters"]["Mira"]["effects"]] == ["poisoned"]


def test_an_effect_cast_just_before_the_next_fight_outlasts_the_forgotten_one(fight, game):
    game("effect add Bo bless", "attack Bo", "effect add Mira bless", "initiative party")
    assert [len(game(f"character show {name}")["effects"]) for name in ("Mira", "Bo")] == [1, 0]


@pytest.mark.parametrize("line", ["fight next", "fight down Mira", "fight end"])
def test_with_no_fight_a_move_is_refused(game, line):
    game("new Keep Mira --rules 5e")
    assert game.why(line) == "not_allowed: no_fight"


@pytest.mark.parametrize(
    ("faces", "tally"),
    [
        ((12, 3), (1, 1, "dying")),
        ((1, 3), (0, 3, "dead")),
        ((10, 11, 9, 12), (3, 1, "stable")),
        ((3, 20), (1, 1, "revived")),
        ((10, 10, 10, 2), (0, 1, "dying")),
    ],
)
def test_death_saves_are_counted_as_the_rulebook_says(fight, game, faces, tally):
    game("save Mira death --dice 2", "fight down Mira")
    answer = game(*(f"save Mira death --dice {face}" for face in faces))
    assert tuple(fight("players")["death_saves"]["Mira"].values()) == tally
    assert tally[2] in answer["notices"][0]


def test_a_secret_or_void_death_save_is_in_no_tally_of_the_players(fight, game):
    game("fight down Mira", "save Mira death --dice 2", "undo", "save Mira death --dice 3 --secret")
    assert (fight()["death_saves"]["Mira"]["failures"], fight("players")["death_saves"]) == (1, {})


def test_several_of_a_kind_are_added_in_one_step(game):
    game("new Keep Mira --rules 5e", "character add Goblin --npc --count 2 --ac 15")
    added = game("character add Goblin --npc --count 1 --ac 15")
    assert (added["name"], added["ac"], len(game("character list")["characters"])) == ("Goblin 3", 15, 4)


@pytest.mark.parametrize("late", [["initiative Bo --dice 7"], ["call Bo --kind initiative", "roll 2 --dice 7"]])
def test_initiative_for_one_whose_call_still_waits_joins_the_same_fight(game, late):
    game("new Keep Mira Bo --rules 5e", "call party --kind initiative", "roll 1 --dice 12")
    game("initiative Goblin --npc --dice 19", "fight next --round", *late)
    now = game("fight")
    assert (now["order"], now["waiting"], turn(now)) == (["Goblin", "Mira", "Bo"], [], (2, "Goblin"))
    assert len(game("fight list")["fights"]) == 1 and game("verify")["ok"]


def test_an_answer_has_no_order_before_the_dice_and_tells_a_latecomer_the_whole_one(fight, game):
    late = game("initiative Wolf --npc --dice 8")
    assert (late["order"], late["notices"]) == (["Wolf"], ["The fight's order is now Goblin, Mira, Wolf, Bo."])
    assert "Order" not in game.text("call party --kind initiative")


def test_a_call_for_initiative_drops_no_skill_in_silence(game):
    game("new Keep Ida --rules pf2e", "character set Ida --skill stealth=9 --skill perception=2")
    assert game.why("call Ida stealth --kind initiative") == "not_allowed: initiative_has_its_skill"
    for what in ("initiative", "Perception", "wisdom/perception"):
        assert game(f"call Ida {what} --kind initiative")["working"] == "d20 + 2"


@pytest.mark.parametrize("line", ["initiative party", "call Mira --kind initiative", "initiative Wolf --npc --secret"])
def test_a_fight_begins_before_its_first_initiative(game, line):
    game("new Keep Mira Bo --rules 5e", line)
    kinds = [entry["type"] for entry in game("log")["entries"]]
    assert kinds.index("fight.started") < kinds.index("roll")
