"""Corrections: void and undo."""

import pytest

from tests.domain.expectations import debts, locks, of, points

MAST = "check Ash climb --task mast --dc 15 --dice 12"
OVERRIDE = "check Bryn climb --task mast --dc 15 --dice 16 --override axe"


@pytest.mark.parametrize(
    "roll",
    [
        "check Ash climb --dc 9",
        "call Ash climb --dc 9",
        "group party climb --dc 9",
        "contest Ash:str Bryn:str --dice 4/4",
    ],
)
def test_void_strikes_a_check_an_open_call_or_a_whole_group_or_contest(given, game, roll):
    struck = given(f"{roll} --task mast", "void 1 --why slip")
    assert {each["status"] for each in (struck, *struck.get("members", ()))} == {"void"}
    assert of(game("state"), "locks calls") == ([], [])
    assert [game.why(line) for line in ("void 1 --why slip", "reroll 1", "roll 1")] == [
        "final: void",
        "final: roll_is_final",
        "final: not_waiting",
    ]
    assert game(MAST)["status"] == "resolved"


def test_one_member_of_a_group_is_not_voided_alone(given, game):
    given("group party climb --dc 9")
    assert game.why("void 2 --why slip") == "not_allowed: part_of_a_group"


def test_points_spent_on_a_void_roll_come_back(given, game):
    given("points grant Ash", "group party climb --dc 9 --heroic-for Ash", "reroll 2", "reroll 3", "undo", "reroll 4")
    game("void 1 --why slip")
    assert [points(game, who) for who in ("Ash", "Bryn", "Cato")] == [2, 1, 1]


def test_a_deal_on_a_void_roll_is_undone(given, game):
    given(MAST, "deal 1", "void 1 --why slip")
    assert debts(game, "Ash") == 0
    assert game(MAST, "deal 2")["die"] == 20


def test_a_deal_whose_debt_was_collected_is_not_undone(given, game):
    given(MAST, "deal 1", "save Ash con --dc 9", "collect 2", "void 1 --why slip", MAST)
    assert game.why("deal 3") == "not_allowed: deal_used"
    assert (debts(game, "Ash"), game("audit 2")["die"]) == (0, 1)


def test_a_debt_collected_on_a_void_roll_is_owed_again(given, game):
    given(MAST, "deal 1", "save Ash con --dc 9", "collect 2", "void 2 --why slip")
    assert debts(game, "Ash") == 1


def test_locks_that_a_void_roll_overrode_stand_again(given, game):
    given(MAST, OVERRIDE, OVERRIDE, "void 3 --why slip")
    assert locks(game) == {2: "success"}
    game("void 2 --why slip")
    assert locks(game) == {1: "failure"}
    assert game("reroll 1")["id"] == 1


def test_they_stay_released_if_the_void_rolls_own_lock_was(given, game):
    given(MAST, OVERRIDE, "change calm --task mast", "void 2 --why slip")
    assert locks(game) == {}


def test_an_overridden_call_holds_its_task_again(given, game):
    given("call Ash climb --task mast --dc 9", OVERRIDE, "void 2 --why slip")
    assert game.why(MAST) == "locked: call_waits"
    assert game("roll 1")["status"] == "resolved"


@pytest.mark.parametrize(
    "roll",
    [
        (f"{MAST},2 --heroic",),
        ("call Ash climb --dc 9", "roll 1 --heroic"),
        ("group party climb --dc 9",),
        ("dice Ash d6",),
    ],
)
def test_undo_voids_a_roll(given, game, roll):
    assert of(given(*roll, "undo"), "id status") == (1, "void")
    assert (locks(game), points(game, "Ash")) == ({}, 1)


def test_undo_of_a_change_lets_its_locks_stand_again(given, game):
    given(MAST, "contest Ash:str Bryn:str --dice 3/4", "check Ash str --dc 9 --dice 9", "change calm --all", "undo")
    assert locks(game) == {1: "failure", 2: None, 5: "success"}
    assert game("reroll 1")["id"] == 1


def test_undo_of_a_reroll_returns_the_die_and_the_point_but_the_roll_stays_final(given, game):
    assert of(given(MAST, "reroll 1 --dice 19", "undo"), "dice outcome") == ([12], "failure")
    assert (points(game, "Ash"), locks(game)) == (1, {1: "failure"})
    assert game.why("reroll 1") == game.why("deal 1") == "final: roll_is_final"


def test_undo_of_a_deal_returns_the_die_and_the_deal_but_the_roll_stays_final(given, game):
    assert given(MAST, "deal 1", "undo")["die"] == 12
    assert (debts(game, "Ash"), game.why("deal 1"), game.why("reroll 1")) == (
        0,
        "final: roll_is_final",
        "final: roll_is_final",
    )
    assert game("save Ash con --dc 9", "deal 2")["die"] == 20


def test_undo_of_a_collect_returns_the_die_and_the_debt_but_the_roll_stays_final(given, game):
    assert given("save Ash con --dc 9", "deal 1", MAST, "reroll 2 --dice 16", "collect 2", "undo")["die"] == 16
    assert (debts(game, "Ash"), game.why("collect 2")) == (1, "final: roll_is_final")


def test_undo_takes_back_the_command_at_a_given_event_once(given, game):
    event = given(MAST, "change calm --all")["position"]
    game("check Bryn search --dc 9 --dice 9", f"undo {event}")
    assert locks(game) == {1: "failure", 2: "success"}
    assert game.why(f"undo {event}") == "final: already_undone"
    assert game.why("undo 999") == "unknown_name: unknown_event"


@pytest.mark.parametrize("other", ["scene hold", "points grant Ash", "void 1 --why slip", "undo"])
def test_undo_takes_back_no_other_kind_of_command(given, game, other):
    given(MAST, other)
    assert game.why("undo") == "not_allowed: not_undoable"


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ((MAST,), (OVERRIDE,)),
        ((MAST, "change calm --all"), (MAST,)),
        ((f"{MAST} --each", "change calm --all"), ("check Bryn climb --task mast --dc 9",)),
        ((MAST, "reroll 1"), ("change calm --all", MAST)),
        ((MAST, "deal 1"), ("save Ash con --dc 9", "collect 2")),
    ],
)
def test_undo_is_refused_naming_the_later_rolls_that_depend_on_the_command(given, game, earlier, later):
    event = given(*earlier)["position"]
    game(*later)
    error = game.answer(f"undo {event}")["error"]
    assert (error["code"], error["reason"]) == ("not_allowed", "later_rolls_depend") and "#2" in error["message"]
    assert "error" not in game("void 2 --why slip", f"undo {event}")


def test_points_locks_and_history_follow_a_renamed_character(given, game):
    given("check Ash climb --dc 9", "character rename Ash Asher", "character add Ash")
    assert (points(game, "Asher"), game("audit 1")["character"]) == (1, "Asher")
    assert game.why("check Asher climb --dc 9") == "locked: result_stands"
    assert game("check Ash climb --dc 9")["id"] == 2


@pytest.mark.parametrize("slip", ["check Bryn dex", "note oops", "amend 1 --mod 2 --why slip", "reroll 1"])
def test_a_bare_undo_passes_over_undos_and_what_they_took_back(given, game, slip):
    given("check Ash str --dc 30", slip, "undo", "undo")
    assert game("audit 1")["status"] == "void"
    assert game.why("undo") == "not_allowed: not_undoable"


def test_a_bare_undo_passes_over_a_command_that_was_undone_by_name(given, game):
    given("check Ash str")
    second = game("check Ash dex")["position"]
    game("check Ash con", f"undo {second}")
    assert [game("undo")["id"], game("undo")["id"]] == [3, 1]


@pytest.mark.parametrize("since", ["void 2 --why slip", "erase {} --why spoiler --yes", "scene Yard"])
def test_a_bare_undo_stops_at_any_other_command(given, game, since):
    note = given("check Ash str", "check Ash dex", "note hello")["position"]
    game(since.format(note), "check Ash con", "undo")
    assert game.why("undo") == "not_allowed: not_undoable"


def test_a_bare_reroll_and_undo_pass_over_an_undone_import(given, game, tmp_path):
    (sheet := tmp_path / "rolls.csv").write_text("Character,Skill,d20\nAsh,climb,7\n")
    before = given("rules set reroll-window=open", "check Ash str --dc 30")["position"]
    game(f"import {sheet}", f"undo {before + 1} --yes")
    assert [game("reroll")["id"], game("undo")["id"], game("undo")["status"]] == [1, 1, "void"]
