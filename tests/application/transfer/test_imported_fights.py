"""Targets, damage and fights from another tool's log."""

from benchmarks.logs import foundry_message, foundry_roll, write_nedb
from tests.application.transfer.fantasy_grounds import AMBUSH, attack, initiative, rolled, said, started, written


def fights(game, tmp_path, lines, options=""):
    game(f"import {written(tmp_path, lines)} --new Road --party Orla {options}")
    return game("fight list")["fights"]


def round_(number):
    return [said(f"[ROUND {number}]", "261A12"), *attack("Orla", "Rat 1", 12, "HIT")]


def test_a_fight_has_its_rounds_its_blows_and_who_fell(game, tmp_path):
    (fight,) = fights(game, tmp_path, AMBUSH)
    assert (fight["rounds"], fight["fell"], fight["session"]) == (2, ["Bandit 1"], 1)
    assert fight["characters"]["Orla"] == {"attacks": 1, "hits": 1, "damage": 9}
    assert fight["characters"]["Ogre"] == {"attacks": 1, "hits": 1, "damage": 7}
    blow = game("log --character Orla --skill damage")["entries"][0]["check"]
    assert (blow["target"], blow["attack"]) == ("Bandit 1", blow["id"] - 1)


def test_the_players_fight_has_only_what_they_saw_until_it_is_opened(game, tmp_path):
    fights(game, tmp_path, AMBUSH)
    assert list(game("fight list --view players")["fights"][0]["characters"]) == ["Orla"]
    game(f"import {tmp_path / 'chatlog.html'} --show gm-rolls")
    assert game("fight list --view players")["fights"] == game("fight list")["fights"]


def test_attacks_with_no_known_outcome_are_not_listed_as_misses(game, tmp_path):
    lines = [started(14), *initiative("Orla", "Rat 1"), rolled("Orla: [ATTACK (M)] Spear", "d20", 19)]
    assert [each["hits_known"] for each in fights(game, tmp_path, lines)] == [False]
    assert "Orla   1 attack   0 damage" in game.text("fight list")


def test_a_round_that_starts_again_starts_a_fight(game, tmp_path):
    lines = [started(14), *round_(1), *round_(2), *round_(3), *round_(1), *round_(2)]
    assert [each["rounds"] for each in fights(game, tmp_path, lines)] == [3, 2]


def test_two_who_roll_initiative_while_the_rounds_run_on_join_and_three_start_anew(game, tmp_path):
    lines = [started(14), *round_(1), *round_(2), *initiative("Rat 2", "Rat 3"), *round_(3)]
    lines += [*initiative("Orla", "Rat 4", "Rat 5"), *round_(4), *round_(5)]
    first, second = fights(game, tmp_path, lines)
    assert (first["rounds"], "Rat 3" in first["characters"], second["rounds"]) == (3, True, 2)


def test_initiative_with_no_attack_and_an_attack_alone_are_no_fights(game, tmp_path):
    lines = [started(7), *attack("Orla", "Door", 12, "HIT"), started(14), *initiative("Orla", "Rat 1")]
    assert fights(game, tmp_path, lines) == []


def test_a_tables_title_is_its_name_and_a_look_up_is_no_roll(game, tmp_path):
    lines = [started(14), rolled("GM: [TABLE] Weather = ", "d6", 4), rolled("GM: [TABLE] Names [+1] = ", "1d0+1", 1)]
    game(f"import {written(tmp_path, lines)} --new Road")
    assert [each["check"]["what"] for each in game("log")["entries"] if each["check"]] == ["Weather"]
    assert "incomplete" not in str(game("luck"))


def test_a_log_with_no_line_feeds_loses_no_roll(game, tmp_path):
    assert game(f"import {written(tmp_path, [chr(13).join(AMBUSH)])} --new Road")["imported"] == 10


def test_a_round_that_was_reset_counts_from_one_although_no_blow_of_the_first_rounds_is_known(game, tmp_path):
    lines = [started(14), *round_(1), *round_(6), *initiative("Orla", "Rat 1", "Rat 2"), *round_(4), *round_(5)]
    assert [each["rounds"] for each in fights(game, tmp_path, lines)] == [6, 5]
    assert "at least 5 rounds" in game.text("fight list")


def test_a_save_or_a_check_counts_the_rounds_in_which_the_players_have_no_blow(game, tmp_path):
    def message(minute, kind, round):
        flags = {"pf2e": {"context": {"type": kind, "options": [f"encounter:round:{round}"]}}}
        return foundry_message(f"m{minute}", foundry_roll(12), minute=minute, flags=flags)

    rounds = (("skill-check", 2), ("attack-roll", 3), ("attack-roll", 4), ("saving-throw", 5))
    log = write_nedb(tmp_path / "messages.db", [message(minute, *each) for minute, each in enumerate(rounds)])
    game(f"import {log} --new Road --party Mira")
    assert [each["rounds"] for each in game("fight list --view players")["fights"]] == [5]
