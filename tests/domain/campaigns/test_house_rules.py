"""Rulebooks and house rules."""

import pytest

from tests.domain.expectations import locks, of, points
from tests.properties.random_play import RULEBOOKS

PLAIN = {"let-it-roll": "on", "natural-20": "off", "partial-success": "off", "heroic-points": "off", "deal": "off"}
PLAIN |= {"help": "advantage", "degree-step": "5", "hide-dc": "off", "reroll-window": "session"}
PLAIN |= {"players-roll": "off", "take-20": "on"}
every_rulebook = pytest.mark.parametrize("book", RULEBOOKS)


@pytest.mark.parametrize(
    ("book", "own"),
    [
        ("cresthaven", {"natural-20": "on", "heroic-points": "on", "deal": "session"}),
        ("expertise", {"partial-success": "on", "help": "2", "rank-step": "2"}),
        ("training", {}),
        ("skill-points", {}),
    ],
)
def test_each_rulebook_has_its_default_switches(given, book, own):
    assert given("rules", rules=book)["switches"] == PLAIN | own


def test_cresthaven_is_the_default(game):
    assert game("new Marsh", "rules")["rulebook"] == "cresthaven"


@pytest.mark.parametrize(
    ("setting", "why"),
    [
        ("rank-step=4", "not_allowed: switch_not_in_rulebook"),
        ("degree-step=7", "bad_input: bad_switch_value"),
        ("deal=on", "bad_input: bad_switch_value"),
        ("help=lots", "bad_input: bad_switch_value"),
        ("natural20=off", "unknown_name: unknown_switch"),
        ("natural-20=off deal", "bad_input: bad_switch_value"),
    ],
)
def test_a_switch_takes_only_its_own_values(given, game, setting, why):
    before = given("rules")
    assert game.why(f"rules set {setting}") == why
    assert game("rules") == before


def test_a_refused_command_changes_nothing_and_starts_no_session(given, game):
    before = given("state")
    assert game.why("check Wolf climb --npc --dc 10 --dice 0") == "bad_input: face_out_of_range"
    assert game("state") == before


def test_a_call_is_judged_by_the_switches_in_force_when_it_was_called(given, game):
    given(
        "call Ash climb --dc 25",
        "call Bryn climb --dc 12",
        "rules set natural-20=off partial-success=on degree-step=10",
    )
    assert game("roll 1 --dice 20")["outcome"] == "success"
    assert game("roll 2 --dice 10")["outcome"] == "failure"
    assert game("amend 2 --dc 17 --why steeper")["degree"] == -1


def test_an_amended_check_keeps_the_switches_that_it_was_called_under(given, game):
    given("character set Bryn --skill lore=expert", "check Ash lore --dc 15 --dice 8", rules="expertise")
    game("rules set rank-step=4 partial-success=off")
    assert of(game("amend 1 --who Bryn --why misheard"), "modifier outcome") == (4, "partial")


def test_no_lock_is_set_while_let_it_roll_is_off(given, game):
    given("rules set let-it-roll=off", "check Ash climb --task mast --dc 10", "rules set let-it-roll=on")
    assert locks(game) == {}
    assert game("check Ash climb --task mast --dc 10")["id"] == 2


def test_no_lock_is_enforced_while_let_it_roll_is_off(given, game):
    given("check Ash climb --task mast --dc 10", "rules set let-it-roll=off")
    assert game("check Bryn climb --task mast --dc 10")["id"] == 2
    assert game.why("reroll 1") == "final: roll_is_final"
    game("rules set let-it-roll=on")
    assert game.why("check Cato climb --task mast --dc 10") == "locked: result_stands"


def test_nobody_earns_or_spends_a_point_while_heroic_points_are_off(given, game):
    given("check Ash climb --dc 10", "rules set heroic-points=off")
    assert game.why("reroll 1") == game.why("check Ash listen --dc 10 --heroic") == "not_allowed: points_off"
    game("session start", "character add Dunn")
    assert (points(game, "Ash"), points(game, "Dunn")) == (1, 0)


@every_rulebook
def test_let_it_roll_is_on_everywhere(given, game, book):
    given("check Ash rowing --dc 10", rules=book)
    assert game.why("check Ash rowing --dc 10") == "locked: result_stands"


@every_rulebook
def test_what_the_gm_asks_for_works_under_every_rulebook(given, game, book):
    given("character set Ash --skill rowing=2", "character set Bryn --skill rowing=2", rules=book)
    assert game("check Ash rowing --task a --dc 10 --advantage --dice 2,13")["die"] == 13
    assert game(f"save Ash {'rowing' if book == 'skill-points' else 'con'} --dc 10")["kind"] == "save"
    assert game("check Ash rowing --task b --dc 10 --helper Bryn")["status"] == "resolved"
    assert game("group party rowing --task c --dc 10 --dice 19/19/1")["outcome"] == "success"
    assert game("contest Ash:rowing Bryn:rowing --dice 4/9")["winner"] == "Bryn"
    assert [game(f"check Ash rowing --task t{n} --dc 10 --take {n}")["die"] for n in (10, 20)] == [10, 20]


@every_rulebook
def test_points_and_deals_can_be_switched_on_under_every_rulebook(given, game, book):
    given(
        "rules set heroic-points=on deal=session", "check Ash rowing --dc 30", "check Bryn rowing --dc 30", rules=book
    )
    assert game("reroll 1 --dice 7")["die"] == 7
    assert of(game("deal 2"), "die outcome") == (20, "success" if book == "cresthaven" else "failure")


@every_rulebook
def test_flags_that_describe_the_task_are_always_accepted(given, game, book):
    given(rules=book)
    assert game("check Ash rowing --task weir --dc 9 --binary --repeatable --pressure --risky --solo --each")["id"] == 1


@every_rulebook
@pytest.mark.parametrize(
    ("flag", "home"),
    [
        ("--approach basic", "expertise"),
        ("--technical", "expertise"),
        ("--knowledge", "expertise"),
        ("--also poling --combine advantage", "training"),
    ],
)
def test_a_flag_of_another_rulebooks_arithmetic_is_refused(given, game, book, flag, home):
    given("character set Ash --skill rowing=2 --skill poling=2", rules=book)
    for command in ("odds Ash rowing", "call Ash rowing", "group Ash:rowing"):
        answer = game.answer(f"{command} --dc 10 {flag} --task '{command}'")
        assert answer.get("error", {}).get("code") == (None if book == home else "not_allowed")
