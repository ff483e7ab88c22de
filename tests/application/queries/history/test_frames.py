"""What the live screens and the replay page are given."""

import json

import pytest

from application.queries import screen_model as screens
from application.queries.history.filters import Filters
from application.queries.screen_model import LOCKS, as_seen_by
from tests.answers import read_frame, read_offer, read_screen_model, read_timeline


@pytest.fixture
def crypt(game):
    game("new Crypt Mira Bo", "session start Arrival", "check Mira climb --task wall --dc 15 --dice 1")
    return game


def moves(game, check, **scope):
    return read_offer(game.scope(**scope), check)["offer"]["moves"]


def test_the_timeline_has_the_sessions_and_the_ends_of_its_stretch(crypt):
    crypt("reroll 1 --dice 12", "session start", "session title Descent", "check Bo str --dc 10 --dice 20")
    drawn = read_timeline(crypt.scope())
    assert [(each["session"], each["title"]) for each in drawn["sessions"]] == [(1, "Arrival"), (2, "Descent")]
    assert (drawn["start"], drawn["end"]) == (1, crypt("state")["position"])
    assert read_timeline(crypt.scope(), session=2)["start"] == read_timeline(crypt.scope(), session=1)["end"] + 1


def test_players_get_nothing_of_a_secret_until_it_is_revealed(crypt):
    crypt("check Wight listen --npc --secret --task ambush --dc 17 --dice 20")
    players = crypt.scope(view="players")
    shown = json.dumps([read_timeline(players), read_frame(players, Filters()), read_screen_model(players)])
    assert "Wight" not in shown
    assert "ambush" not in shown
    crypt("reveal 2")
    assert "ambush" in json.dumps(read_frame(players, Filters()))


def test_steps_stop_at_whole_commands_in_both_directions(crypt):
    first = crypt("state")["position"]
    second = crypt("group party listen --dc 10 --dice 4/15")["position"]
    assert read_frame(crypt.scope(), Filters(), first, 1)["state"]["position"] == second
    assert read_frame(crypt.scope(), Filters(), second, -1)["state"]["position"] == first
    assert read_frame(crypt.scope(), Filters(), second, 1)["state"]["position"] == second
    assert [lock["check"] for lock in read_frame(crypt.scope(), Filters(), first - 1)["state"]["locks"]] == [1]


def test_a_filter_reaches_back_past_a_new_name_and_a_session_start(crypt):
    then = crypt("state")["position"]
    crypt("character rename Mira Mirabel", "character add Cy", "session start")
    assert read_frame(crypt.scope(), Filters(character="Mirabel"), then)["entries"][0]["check"]["character"] == "Mira"
    assert read_frame(crypt.scope(), Filters(character="Cy"), then)["entries"] == []
    assert read_frame(crypt.scope(), Filters(session=2), then)["entries"] == []


def test_only_what_the_rules_allow_is_offered(crypt):
    assert moves(crypt, 1) == ["reroll", "deal", "boost", "free reroll"]
    crypt("deal 1", "call Mira listen --dc 10")
    assert moves(crypt, 1) == []
    assert moves(crypt, 2) == ["roll", "heroic"]
    crypt("roll 2 --heroic")
    assert moves(crypt, 2) == ["collect", "boost", "free reroll"]


@pytest.mark.parametrize("call", ["call Bo listen --dc 10", "call Bo poison --kind save --dc 10 --hide-dc"])
def test_a_seat_is_given_the_fingerprint_that_its_receipt_will_hold(crypt, call):
    pinned = crypt(call)["fingerprint"]
    crypt("note later")
    offers = as_seen_by(screens.read_screen_model(crypt.scope(view="players")), "players", ["Bo"], False).offers
    assert list(offers) == [2]
    assert offers[2].fingerprint == pinned


def test_a_glance_holds_only_the_latest_locks_and_says_so(crypt):
    assert not read_screen_model(crypt.scope())["state"]["more_locks"]
    crypt(*(f"group party skill{'x' * 2 * number} --dc 10" for number in range(LOCKS)))
    state = read_screen_model(crypt.scope())["state"]
    assert state["more_locks"]
    assert [lock["check"] for lock in state["locks"]] == list(range(2, 3 * LOCKS, 3))
