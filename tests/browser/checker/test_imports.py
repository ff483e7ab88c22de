"""Logs with imported chat, and with imported rolls that the GM opens to the players in part."""

from tests.application.transfer.fantasy_grounds import AMBUSH, rolled, written
from tests.application.transfer.test_chat import EVENING
from tests.application.transfer.test_hidden_names import importing


def test_chat_that_is_erased_and_undone_holds(checker, game, tmp_path):
    imported = game(f"import {written(tmp_path, EVENING)} --new Road --chat")["event"]
    [line] = game("log --search swordfish")["entries"]
    pinned = game("fingerprint")["fingerprint"]
    for step in (f"erase {line['position']} --why private --yes", f"undo {imported} --yes"):
        game(step)
        assert checker.agrees_in_both_views(game, tmp_path, pinned).holds


def test_rolls_that_are_opened_bit_by_bit_and_then_undone_hold(checker, game, tmp_path):
    log = written(tmp_path, AMBUSH)
    imported = game(f"import {log} --new Road")["event"]
    [save] = [each["check"]["id"] for each in game("log --search Wisdom")["entries"] if each["type"] == "roll"]
    shown = (f"import {log} --show {what}" for what in ("gm-rolls", "gm-rolls --show outcomes"))
    for step in (*shown, f"reveal {save}", f"undo {imported} --yes"):
        pinned = game("fingerprint")["fingerprint"]
        game(step)
        assert checker.agrees_in_both_views(game, tmp_path, pinned).holds


def test_an_import_of_which_the_players_had_no_event_holds_once_it_is_opened_and_undone(checker, game, tmp_path):
    game(f"import {written(tmp_path, AMBUSH)} --new Road")
    log = written(tmp_path, [*AMBUSH, rolled("Wolf 1: [SKILL] Perception", "d20", 4)])
    imported = game(f"import {log}")["event"]
    game(f"import {log} --show gm-rolls", f"undo {imported} --yes")
    assert checker.agrees_in_both_views(game, tmp_path).holds


def test_a_name_and_a_line_that_are_hidden_and_opened_again_hold(checker, game, tmp_path):
    first = game(importing(tmp_path, hides_names=False))["event"]
    for step in (again := importing(tmp_path), f"{again} --show gm-rolls", f"undo {first} --yes"):
        game(step)
        assert checker.agrees_in_both_views(game, tmp_path).holds
