"""Releasing one result: by name, in the same command as the next roll, or by making it personal."""

import pytest

from tests.answers import undo_offer
from tests.domain.expectations import locks


def test_a_change_can_release_one_result_and_no_other(given, game):
    given("check Ash climb --dc 10 --dice 2", "check Bryn climb --dc 10 --dice 3")
    changed = game("change 'a rope' --check 1")
    assert (changed["told"][0]["text"], locks(game)) == ("The situation changes for #1: a rope", {2: "failure"})
    assert game.why("change again --check 1") == "not_allowed: no_lock"
    assert game.why("change again --check 2 --all") == "bad_input: change_one_way"
    game("undo")
    assert locks(game) == {1: "failure", 2: "failure"}


@pytest.mark.parametrize(
    "lines",
    [
        ("check Ash climb --task wall --dc 10 --secret", "change xyzzy --check 1"),
        ("check Ash climb --task wall --dc 10 --secret", "check Bryn climb --task wall --dc 10 --changed xyzzy"),
        ("check Ash climb --task wall --dc 10", "check Bryn climb --task wall --dc 10 --changed xyzzy --secret"),
    ],
)
def test_the_reason_for_a_change_is_secret_if_either_roll_is(given, game, lines):
    given(*lines)
    assert 1 not in locks(game)
    assert "xyzzy" not in game.text("replay --view players")


@pytest.mark.parametrize(
    "roll", ["check Bryn climb", "call Bryn climb", "group Bryn,Cato:climb", "team Bryn,Cato climb"]
)
def test_a_roll_and_its_change_are_one_command_with_one_undo(given, game, roll):
    given("check Ash climb --task wall --dc 10 --dice 2", f"{roll} --task wall --dc 10 --changed 'a rope'")
    assert 1 not in locks(game)
    assert undo_offer(game.scope())["text"].startswith("The situation changes for #1: a rope\n#2 Bryn")
    assert game("undo")["status"] == "void"
    assert locks(game) == {1: "failure"}


def test_a_refused_roll_releases_nothing(given, game):
    given("check Ash climb --task wall --dc 10 --dice 2")
    assert (
        game.why("check Ash climb --task wall --dc 10 --changed 'a rope' --dice 21") == "bad_input: face_out_of_range"
    )
    assert locks(game) == {1: "failure"}


def test_a_change_outlives_the_void_of_its_roll_and_can_still_be_undone(given, game):
    given("check Ash climb --task wall --dc 10 --dice 2")
    event = game("check Ash climb --task wall --dc 10 --changed 'a rope'")["position"]
    game("void 2 --why slip")
    assert locks(game) == {}
    game(f"undo {event}")
    assert locks(game) == {1: "failure"}


def test_a_change_on_a_roll_does_not_release_an_open_call(given, game):
    given("call Ash climb --task wall --dc 10")
    assert game.why("check Bryn climb --task wall --dc 10 --changed 'a rope'") == "locked: call_waits"


@pytest.mark.parametrize("first", ["check Ash climb", "call Ash climb", "group Ash,Cato:climb"])
def test_the_fighter_can_climb_after_the_thief(given, game, first):
    given(f"{first} --task wall --dc 10")
    refusal = game.answer("check Bryn climb --task wall --dc 10")["error"]
    assert refusal["each"] and "letitroll amend 1 --each" in refusal["hint"]
    game("amend 1 --each --why 'everyone climbs'", "check Bryn climb --task wall --dc 10")
    for who in ("Ash", "Bryn"):
        refusal = game.answer(f"check {who} climb --task wall --dc 10")["error"]
        reason = "call_waits" if who == "Ash" and first.startswith("call") else "result_stands"
        assert (refusal["code"], refusal["reason"], refusal["each"]) == ("locked", reason, False)
    assert game.why("amend 1 --each --why again") == "not_allowed: already_personal"


def test_undo_offers_only_what_it_will_take_back(given, game):
    given("check Cato listen --dc 10 --dice 5", "contest Ash:str Bryn:str --dice 9/9", "settle 2 --again --dice 3/4")
    game("check Ash climb --dc 30 --dice 2", "deal 7", "void 7 --why slip")
    offer = undo_offer(game.scope())
    assert offer["text"].startswith("#1 Cato, listen")
    game(f"undo {offer['event']}")
    assert undo_offer(game.scope())["event"] is None


def test_undo_says_that_it_ends_the_second_chances_of_a_roll(given, game):
    given("check Ash climb --dc 30 --dice 2", "deal 1")
    warning = "Once its deal is undone, #1 gets no reroll and no deal."
    assert undo_offer(game.scope())["warning"] == warning
    assert game("undo")["notices"] == [warning]
    assert game.why("reroll 1") == "final: roll_is_final"
