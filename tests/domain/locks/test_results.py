"""Let it roll."""

import pytest

from tests.domain.expectations import locks

MAST = "check Ash climb --task mast --dc 10 --dice 4"


@pytest.mark.parametrize("face", [4, 14])
def test_a_named_task_is_locked_for_everyone_in_every_scene_whatever_the_skill(given, game, face):
    given(f"check Ash climb --task mast --dc 10 --dice {face}", "scene harbour")
    for attempt in ("check Bryn str", "call Cato listen", "team Bryn,Cato dex", "group Bryn,Cato dex"):
        assert game.why(f"{attempt} --task mast --dc 5") == "locked: result_stands"
    assert game.why("contest Bryn:str Cato:str --task mast") == "locked: result_stands"


def test_each_locks_only_those_who_rolled_and_makes_later_checks_personal(given, game):
    given(f"{MAST} --each", "check Bryn climb --task mast --dc 10", "check Cato climb --task mast --dc 10")
    assert list(locks(game)) == [1, 2, 3]
    assert game.why("check Bryn str --task mast --dc 10") == "locked: result_stands"


def test_a_secret_personal_lock_makes_only_secret_checks_personal(given, game):
    given(f"{MAST} --each --secret", "check Bryn climb --task mast --dc 10 --secret")
    game("check Cato climb --task mast --dc 10")
    assert [lock["personal"] for lock in game("state")["locks"]] == [True, True, False]
    game("reveal 1", "verify", "verify --view players")


def test_later_checks_are_personal_only_while_a_personal_lock_stands(given, game):
    given(f"{MAST} --each", "change calm --task mast", "check Bryn climb --task mast --dc 10")
    assert game.why("check Cato climb --task mast --dc 10 --each") == "locked: result_stands"


@pytest.mark.parametrize("together", ["team Ash,Bryn", "group Ash,Bryn"])
def test_each_locks_all_who_rolled_together(given, game, together):
    given(f"{together} climb --task mast --each --dc 10")
    assert game.why("group Bryn,Cato climb --task mast --dc 10") == "locked: result_stands"
    assert game("check Cato climb --task mast --dc 10")["status"] == "resolved"


def test_a_check_with_no_task_locks_that_skill_for_those_who_rolled(given, game):
    given("check Ash climb --dc 10", "check Ash str --dc 10")
    assert game.why("check Ash wis/climb --dc 10") == game.why("check Ash strength --dc 10") == "locked: result_stands"
    game("check Ash dex --dc 10", "check Ash str/rowing --dc 10", "check Bryn climb --dc 10")
    assert len(locks(game)) == 5


def test_a_lock_with_no_task_binds_only_other_checks_with_no_task(given):
    assert (
        given("check Ash climb --dc 10", MAST, "check Bryn listen --task door --dc 9", "check Bryn listen --dc 9")["id"]
        == 4
    )


def test_a_second_skill_is_locked_like_the_first(given, game):
    given("check Ash climb --also search --dc 10")
    assert (
        game.why("check Ash search --dc 10")
        == game.why("check Ash listen --also climb --dc 10")
        == "locked: result_stands"
    )


def test_a_new_scene_gets_its_own_checks_and_coming_back_finds_the_old_results(given, game):
    given("scene 'The Jetty'", "check Ash search --dc 10", "scene boat", "check Ash search --dc 10", "scene JETTY")
    assert game.answer("check Ash search --dc 10")["error"]["check"] == 1


def test_all_members_of_a_team_count_as_having_rolled_and_helpers_do_not(given, game):
    given("team Ash,Bryn search --helper Cato --dc 10")
    assert game.why("check Bryn search --dc 10") == game.why("team Cato,Bryn search --dc 10") == "locked: result_stands"
    assert game("check Cato search --dc 10")["id"] == 2


def test_a_group_with_no_task_locks_each_members_own_skill(given, game):
    given("group Ash:climb Bryn:search --dc 10")
    assert game.why("check Bryn search --dc 10") == "locked: result_stands"
    assert game("check Bryn climb --dc 10")["id"] == 4


def test_a_contest_with_no_task_locks_only_that_combination(given, game):
    given("contest Ash:str Bryn:dex --dice 3/4")
    assert game.why("contest Bryn:dex Ash:str") == "locked: result_stands"
    game("contest Ash:dex Bryn:str --dice 3/4", "contest Ash:str Cato:dex --dice 3/4")
    game("contest Ash:str Bryn:dex Cato:dex --dice 3/4/5", "check Ash str --dc 10")
    assert len(locks(game)) == 5


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("The Señor's gate", "senors  GATE!", True),
        ("an old oak", "A old-oak", True),
        ("À la carte", "a la carte", True),
        ("the-sluice", "sluice", True),
        ("Straße", "strasse", True),
        ("Ворота", "ворота", True),
        ("the", "THE.", True),
        ("the", "a", False),
        ("anchor", "chor", False),
        ("A-wing", "wing", False),
        ("the the end", "end", False),
        ("gate 1", "gate 2", False),
        ("北門", "南門", False),
    ],
)
def test_task_and_scene_names_match_after_folding(given, game, one, other, same):
    given(f'scene "{one}"', "check Ash search --dc 9", f'check Ash climb --task "{one}" --dc 9', f'scene "{other}"')
    for attempt in ("search", f'climb --task "{other}"'):
        assert ("error" in game.answer(f"check Ash {attempt} --dc 9")) == same


def test_a_task_that_is_merely_close_goes_through_with_a_notice(given):
    (notice,) = given("check Ash climb --task 'main mast' --dc 9", "check Ash climb --task 'main mats' --dc 9")[
        "notices"
    ]
    assert "main mast" in notice


def test_a_group_or_contest_sets_one_lock(given, game):
    given("group party climb --task mast --dc 9 --dice 9/9/1", "contest Ash:str Bryn:str --task rope --dice 3/4")
    assert locks(game) == {1: "success", 5: None}


@pytest.mark.parametrize("holder", ["call Ash climb --dc 9", "contest Ash:str Bryn:str --dice 4/4"])
def test_an_open_call_or_a_tied_contest_holds_its_task_even_through_a_change(given, game, holder):
    assert given(f"{holder} --task mast", "change calm --all")["released"] == []
    assert game.why("check Cato climb --task mast --dc 9") == "locked: call_waits"


def test_a_partial_result_on_a_repeatable_task_locks_nothing(given, game):
    given("check Ash rowing --task weir --repeatable --dc 10 --dice 7", rules="expertise")
    assert locks(game) == {}
    game("check Ash rowing --task weir --repeatable --dc 10 --dice 2", "check Ash rowing --task race --dc 10 --dice 7")
    assert locks(game) == {2: "failure", 3: "partial"}


def test_a_refusal_shows_the_standing_result_and_the_ways_on(given, game):
    given(MAST)
    error = game.answer("check Bryn climb --task mast --dc 10")["error"]
    assert 'Ash failed "mast"' in error["message"] and "4 vs DC 10" in error["message"]
    assert all(way in error["hint"] for way in ("reroll 1", "change", "--override")) and "mast:" not in error["hint"]


def test_a_refusal_offers_another_skill_a_task_of_its_own(given, game):
    given(MAST)
    assert '--task "mast: search"' in game.answer("check Bryn search --task mast --dc 10")["error"]["hint"]
    assert game("check Bryn search --task 'mast: search' --dc 10")["id"] == 2


@pytest.mark.parametrize(
    ("reach", "released"), [("--task MAST --task keel", [1, 4]), ("--all", [1, 2, 3, 4]), ("", [3])]
)
def test_change_releases_its_tasks_or_everything_or_this_scenes_checks_with_no_task(given, game, reach, released):
    given(MAST, "check Ash search --dc 9", "scene hold", "check Ash search --dc 9", "check Ash str --task keel --dc 9")
    assert [lock["check"] for lock in game(f"change storm {reach}")["released"]] == released
    assert set(locks(game)) == {1, 2, 3, 4} - set(released)


def test_change_may_release_nothing_but_refuses_a_task_never_seen(given, game):
    assert given(MAST, "change storm --task mast", "change calm --task mast")["released"] == []
    assert game.why("change storm --task mast --task keel") == "unknown_name: unknown_task"


def test_a_new_scene_or_session_releases_nothing(given, game):
    given(MAST, "check Ash search --dc 9 --dice 9", "session end", "session start")
    assert game.why("check Ash search --dc 9") == "locked: result_stands"
    game("scene hold")
    assert locks(game) == {1: "failure", 2: "success"}


def test_override_releases_only_the_locks_in_the_way_and_the_log_shows_it(given, game):
    given(f"{MAST} --each", "check Bryn climb --task mast --dc 10", "check Cato climb --task mast --dc 10")
    game("group Ash,Bryn climb --task mast --dc 10 --override 'a rope is lowered'")
    assert list(locks(game)) == [3, 4]
    assert "a rope is lowered" in game.text("log") and "a rope is lowered" in game.text("audit 1")


def test_a_refused_override_releases_nothing(given, game):
    given(MAST)
    assert game.why("check Ash climb --task mast --dc 10 --override again --dice 21") == "bad_input: face_out_of_range"
    assert locks(game) == {1: "failure"}


def test_an_overridden_call_cannot_be_rolled_past_the_result_that_took_its_place(given, game):
    given("call Ash climb --task mast --dc 9", "check Bryn climb --task mast --dc 9 --override quicker")
    assert game.why("roll 1") == "locked: overruled"
    game("change storm --task mast", "roll 1 --dice 9")
    assert locks(game) == {1: "success"}


def test_an_overridden_tie_cannot_be_rolled_again_past_it_either(given, game):
    given("contest Ash:str Bryn:str --task rope --dice 4/4", "check Cato str --task rope --dc 9 --override snatches")
    assert game.why("settle 1 --again") == "locked: overruled"
