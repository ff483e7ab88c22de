"""The serve command, as a process of its own."""

import json
import os
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from tests.game import Game
from tests.web.service import InProcess, InThread, until


@pytest.mark.skipif(os.name == "nt", reason="Windows can't send Ctrl-C to one process")
def test_ctrl_c_ends_open_streams_which_resume_after_a_restart(game, tmp_path):
    game("new Crypt Mira")
    log = tmp_path / "log"
    with InProcess(game.location, log) as first:
        assert first.url.startswith("http://127.0.0.1:")
        assert first.client().see("/healthz") == {"ok": True}
        seat = first.seat("Mira")
        with seat.following() as messages, first.host.following():
            heard = until(messages, game("note one")["position"])
            assert first.interrupt() == 0
            # A stream that was cut off, and not ended, would raise here.
            assert list(messages) == []
    game("note two")
    with InProcess(game.location, log, "--no-link") as second:
        assert second.printed["gm_url"] is None
        with second.client(seat.token).following(last=heard[-1]["position"]) as messages:
            heard += until(messages, second.client(first.host.token).do("note", text="three")["position"])
    assert [each["text"] for each in heard] == ["Note: one", "Note: two", "Note: three"]
    assert {json.loads(line)["level"] for line in log.read_text().splitlines()} == {"info"}


def test_on_the_lan_seats_links_name_an_address_that_phones_can_reach(game, tmp_path):
    game("new Crypt Mira")
    with InProcess(game.location, tmp_path / "log", "--lan") as service:
        shared, seat = service.printed["shared_url"], service.host.do("seats", characters=["Mira"])
        assert service.host.see("me")["base_url"] == shared
        # Still over loopback, but under the name that a phone would give.
        phone = service.client().get(f"/enter/{seat['token']}", headers={"Host": shared.removeprefix("http://")})
    assert seat["url"].startswith(f"{shared}/enter/") and phone.status_code == 303
    assert not shared.startswith(("http://127.", "http://0.0.0.0"))


def test_the_hosts_old_links_can_be_revoked_and_seats_stay(service, game, tmp_path):
    seat = service.seat("Mira")
    with InProcess(game.location, tmp_path / "log", "--revoke-links") as later:
        statuses = [each.get("state").status_code for each in (service.host, seat, later.host)]
    assert statuses == [401, 200, 200]


def test_serve_says_what_is_wrong_with_its_options(game):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert game.refused(f"serve --port {taken.getsockname()[1]}") == "cannot_listen"
    assert game.refused("serve --lan --host 127.0.0.1") == "bad_input"
    assert game.refused("serve --url dice.invalid") == game.refused("serve --url https://a.invalid/b") == "bad_input"
    assert not game.database.path.exists()


def test_backups_are_whole_while_a_server_runs(game, tmp_path):
    game("new Crypt Mira")
    with InThread(game.location) as service, service.host.following(), ThreadPoolExecutor(1) as pool:
        rolling, enough = Event(), Event()

        def roll_on():
            while not enough.is_set():
                end = service.host.do("dice", who="Mira", formula="1d6")["position"]
                rolling.set()
            return end

        rolls = pool.submit(roll_on)
        try:
            assert rolling.wait(60)
            game(f"backup '{tmp_path / 'backup.db'}'")
        finally:
            enough.set()
        end = rolls.result()
        shutil.copy(game.location, tmp_path / "copy.db")
    with Game(tmp_path / "backup.db") as backup, Game(tmp_path / "copy.db") as copy:
        assert backup("verify")["ok"] and backup("audit 1")["status"] == "resolved"
        assert (copy("verify")["ok"], copy("verify")["events"]) == (True, end)


@pytest.mark.parametrize(("typed", "sent"), [("Würfel", "xn--wrfel-kva"), ("straße", "xn--strae-oqa")])
def test_a_url_that_is_not_ascii_answers_to_the_name_that_browsers_send(game, tmp_path, typed, sent):
    game("new Crypt Mira")
    with InProcess(game.location, tmp_path / "log", "--url", f"https://{typed}.invalid:8443") as service:
        site = f"{sent}.invalid:8443"
        answer = service.host.post("note", json={"text": "hi"}, headers={"Host": site, "Origin": f"https://{site}"})
    assert (answer.status_code, service.printed["shared_url"]) == (200, f"https://{site}")
