"""What a merge does to a watch and a seat, and the undos, on both databases."""

import pytest

from application.access.links import NewSeat, described, issue_seat
from application.access.seats import play_from
from application.transfer.watch import Watch
from benchmarks.logs import foundry_message, foundry_roll, write_nedb
from domain.checks.rolls import RollCall
from domain.refusals import Refusal


def test_a_running_watch_follows(any_game, tmp_path):
    any_game("new Keep Mira")
    messages = [foundry_message(f"m{each}", foundry_roll(each), who="Mirra", minute=each) for each in (3, 12)]
    write_nedb(log := tmp_path / "messages.db", messages[:1])
    (watch := Watch(any_game.scope(), log)).start()
    any_game("character merge Mirra Mira")
    write_nedb(log, messages)
    # The first look only sees that the file has changed.
    assert (watch.look() or watch.look()).lines[0].startswith("#2 Mira:")
    assert (list(any_game("state")["characters"]), any_game("luck Mira")["d20"]["count"]) == (["Mira"], 2)


def test_a_seat_follows_only_into_a_player_character(any_game):
    any_game("new Keep Mira Mirra", "character add Ogre --npc --met", "call Mira str --dc 9", "call Ogre str --dc 9")
    scope = any_game.scope()
    seat, _ = issue_seat(scope, NewSeat(("Mirra",)))
    any_game("character merge Mirra Ogre")
    assert described(scope, [seat])[0].characters == []
    with pytest.raises(Refusal, match="only for its own characters"):
        play_from(seat, scope, RollCall(2))
    any_game("undo", "character merge Mirra Mira")
    assert play_from(seat, scope, RollCall(1)).character == "Mira"


def test_an_amendment_a_merge_and_a_session_are_undone_and_rebuilt(any_game):
    before = any_game("new Keep Mira Mirra", "session start", "session end", "state")["characters"]
    roll = any_game("check Mirra str --dc 15 --hide-dc")["position"]
    any_game("amend 1 --dc 5 --why slip", "undo", "character merge Mirra Mira", "undo", f"undo {roll}", "rebuild")
    for view in ("gm", "players"):
        state = any_game(f"state --view {view}")
        assert (state["sessions"], state["characters"], any_game(f"verify --view {view}")["ok"]) == (1, before, True)
