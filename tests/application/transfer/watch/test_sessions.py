"""Which session a watched roll joins, and how earlier evenings wait for the one in play."""

import pytest

from benchmarks.logs import foundry_message as message
from benchmarks.logs import tombstone, write_nedb
from tests.application.transfer.watch.evenings import TONIGHT, WEEK, d20s, news, points, rolled, sessions, totals


def test_rolls_join_the_session_in_play_and_change_nothing_in_it(game, foundry, watch):
    game("new Crypt Mira", "save Mira dex --dc 15 --dice 3")
    before = points(game)
    foundry.post(rolled("a", 5))
    watching = watch()
    foundry.post(rolled("b", 6, minute=1), rolled("c", 7, minute=600, who="Newcomer"))
    news(watching)
    foundry.post(tombstone("b"))
    news(watching)
    foundry.post(message("broken", rolls=["{"], minute=TONIGHT))
    assert news(watching)["skipped"] == 1
    assert sessions(game) == [[3, 5, 6, 7]]
    assert points(game) == before | {"Newcomer": 0}
    assert game("reroll --dice 18")["id"] == 1
    foundry.post(rolled("d", 8, minute=601))
    news(watching)
    game("undo")
    assert (game("audit 1")["total"], points(game)["Mira"]) == (3, before["Mira"])


def test_a_bare_undo_never_reaches_past_a_plain_import(game, world):
    game("new Crypt Mira", "dice Mira d6")
    write_nedb(world / "data" / "messages.db", [rolled("a", 5)])
    game(f"import {world}")
    assert game.refused("undo") == "not_allowed"


def test_a_campaign_that_only_a_watch_wrote_has_nothing_to_undo(game, foundry, watch):
    foundry.post(rolled("a", 5))
    watch()
    assert (game.refused("undo"), game.refused("reroll")) == ("not_allowed", "not_allowed")


def test_earlier_evenings_wait_for_the_session_in_play_to_end(game, foundry, watch):
    game("new Crypt Mira", "session start")
    foundry.post(rolled("a", 1, minute=-2 * WEEK), rolled("b", 2, minute=-WEEK), rolled("c", 3, minute=-30))
    watching = watch()
    assert (watching.first["waiting"], sessions(game)) == (2, [[3]])
    assert "Not imported yet: 2 rolls" in watching.first["notices"][-1]
    foundry.compact()
    foundry.post(rolled("d", 4))
    game("note 'still playing'")
    assert (news(watching)["imported"], news(watching)) == (1, None)
    game("session end")
    assert news(watching)["waiting"] == 0
    foundry.post(rolled("e", 5, minute=1))
    news(watching)
    assert sessions(game) == [[3, 4], [1], [2], [5]]


def test_last_weeks_rolls_are_not_tonights(game, foundry, watch, world):
    game("new Crypt Mira", "session start")
    foundry.post(rolled("a", 1, minute=-WEEK))
    assert (watch().first["waiting"], sessions(game)) == (1, [[]])
    assert game("session end", f"import {world}")["imported"] == 1


def test_next_weeks_game_is_a_session_of_its_own_and_earns_no_point(game, foundry, watch):
    foundry.post(rolled("a", 1, minute=-WEEK))
    watching = watch()
    for number, each in enumerate([rolled("b", 2), rolled("a", 3, minute=-WEEK), rolled("c", 4, minute=300)]):
        foundry.post(each)
        assert news(watching)["sessions"] == (number == 0)
    foundry.post(rolled("d", 5, minute=WEEK))
    news(watching)
    assert (sessions(game), points(game)) == ([[1], [2, 3, 4], [5]], {"Mira": 0})


@pytest.mark.parametrize("compacted", [False, True])
def test_earlier_evenings_are_recorded_at_once_if_the_chat_is_cleared_while_they_wait(game, foundry, watch, compacted):
    game("new Crypt Mira", "session start")
    foundry.post(rolled("a", 1, minute=-2 * WEEK), rolled("b", 2, minute=-WEEK))
    watching = watch()
    foundry.post(tombstone("a"), tombstone("b"), rolled("c", 3))
    if compacted:
        foundry.compact()
    report = news(watching)
    assert (report["waiting"], report["cleared"], report["superseded"]) == (0, 2, [])
    assert (totals(game, "--view players"), d20s(game)) == ([1, 2, 3], 3)


def test_a_chat_that_is_cleared_as_the_session_ends_loses_no_earlier_evening(game, foundry, watch):
    game("new Crypt Mira", "session start")
    foundry.post(rolled("a", 1, minute=-2 * WEEK), rolled("b", 2, minute=-WEEK))
    watching = watch()
    game("session end")
    foundry.post(tombstone("a"))
    foundry.compact()
    news(watching)
    assert (sessions(game), d20s(game)) == ([[], [1], [2]], 2)
