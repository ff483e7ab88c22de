"""The event stream has no gap and no repeat."""

from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from itertools import islice

import pytest

from application.queries import news
from tests.game import Game
from tests.web.service import until
from web import feeds
from web.routes.events import STREAMS_PER_SEAT


def positions(messages):
    return [message["position"] for message in messages]


def test_a_roll_on_the_command_line_reaches_the_stream(any_service, any_game):
    with any_service.seat("Mira").following() as messages:
        end = any_game("check Mira climb --dc 10 --dice 12")["position"]
        heard = until(messages, end)
    assert positions(heard) == list(range(4, end + 1))
    assert {
        "position": end - 1,
        "type": "check.rolled",
        "text": "#1 Mira, climb: d20 (12) = 12 vs DC 10, success",
    } in heard


def test_a_stream_resumes_from_its_last_id_while_others_write(any_service, monkeypatch):
    monkeypatch.setattr(news, "PAGE", 7)
    host, heard = any_service.host, []
    with ThreadPoolExecutor(3) as pool:
        writes = [pool.submit(host.do, "note", text=f"n{number}") for number in range(60)]
        while len(heard) < 63:
            with host.following(last=len(heard), after=1) as messages:
                heard += until(messages, min(len(heard) + 10, 63))
    assert sorted(each.result()["position"] for each in writes) == list(range(4, 64))
    assert positions(heard) == list(range(1, 64))


def test_only_the_gms_stream_carries_secrets(service, game):
    with service.host.following() as gm, service.seat("Bo").following() as seat:
        end = game("note hush --secret", "note hello")["position"]
        assert [each["text"] for each in until(gm, end)] == ["Note: hush", "Note: hello"]
        assert [each["text"] for each in until(seat, end)] == ["Note: hello"]


def test_an_id_past_the_end_still_hears_what_comes(service, game):
    with service.host.following(last=500) as messages:
        game("note hello")
        assert next(messages)["position"] == 4


def test_a_revoked_seat_hears_nothing_more(any_service, any_game):
    seat = any_service.host.do("seats", characters=["Mira"])
    with any_service.client(seat["token"]).following() as messages:
        any_game("note before")
        assert next(messages)["text"] == "Note: before"
        any_service.host.delete(f"seats/{seat['id']}")
        any_game("note after")
        assert list(messages) == []
    assert any_service.host.see("seats")["seats"] == []


def test_revoking_ends_a_quiet_stream_at_once(service, monkeypatch):
    monkeypatch.setattr(feeds, "HEARTBEAT", 3_600)
    seat = service.host.do("seats", characters=["Mira"])
    with service.client(seat["token"]).following() as messages:
        service.host.delete(f"seats/{seat['id']}")
        assert list(messages) == []


def test_the_heartbeat_is_an_event_and_secrets_do_not_put_it_off(service, game, monkeypatch):
    monkeypatch.setattr(feeds, "HEARTBEAT", 1)
    with service.seat("Mira").stream("GET", "events") as response, ThreadPoolExecutor(1) as pool:
        lines = response.iter_lines()
        heard = pool.submit(list, islice(lines, 3, 6))
        for _ in range(100):
            game("note hush --secret")
            if wait([heard], 0.1).done:
                break
        assert heard.result(0) == ["event: heartbeat", "data:", ""]


def test_a_seat_has_only_so_many_streams_at_once(service):
    seat = service.seat("Mira")
    with ExitStack() as streams:
        for _ in range(STREAMS_PER_SEAT):
            streams.enter_context(seat.following())
        assert seat.get("events").json()["error"]["code"] == "rate_limited"
    # The server notices the closed ones in its own time.
    for _ in range(200):
        with seat.stream("GET", "events") as response:
            if response.status_code == 200:
                break
    assert response.status_code == 200


def test_a_screen_gets_the_glance_that_it_would_have_asked_for(service, game):
    game("check Bo climb --dc 10", "try Bo door")
    kept, mira = game("state")["position"], service.seat("Mira")
    with mira.following(glance=True) as seat, service.host.following(glance=True) as gm:
        game("note hush --secret")
        assert next(gm) == service.host.see("glance", kept=kept)
        game("call Mira climb --dc 10 --hide-dc")
        assert next(seat) == mira.see("glance", kept=kept)
        assert next(seat)["type"] == "check.called"


def test_a_seats_call_reaches_the_screens_with_its_roll_or_else_alone(service, game, monkeypatch):
    game("rules set players-roll=on")
    monkeypatch.setattr(feeds, "POLL", 0.001)
    mira = service.seat("Mira")
    with service.host.following(glance=True) as gm:
        monkeypatch.setattr(feeds, "HOLD", 60)
        call = mira.do("call", who="Mira", what="climb")
        rolled = mira.do("roll", id=call["id"], word="0" * 32)
        assert next(gm)["state"]["position"] == rolled["position"]
        next(each for each in gm if each["type"] == "check.rolled")
        monkeypatch.setattr(feeds, "HOLD", 0.01)
        call = mira.do("call", who="Mira", what="swim")
        assert [each["id"] for each in next(each for each in gm if "calls" in each)["calls"]] == [call["id"]]


@pytest.mark.parametrize("notes", [0, 1, 2], ids=["shorter", "as long", "longer"])
def test_a_stream_says_when_another_log_takes_its_place_and_ends(service, game, tmp_path, notes):
    game(f"backup '{tmp_path / 'other.db'}'")
    with Game(tmp_path / "other.db") as other:
        for _ in range(notes):
            other("note elsewhere")
    with service.host.following() as messages:
        until(messages, game("note lost")["position"])
        game(f"restore '{tmp_path / 'other.db'}' --yes")
        assert list(messages) == ["replaced"]
