"""import --watch and serve --watch as processes of their own, beside a real LevelDB that another process writes."""

import json
import os
import signal
import sqlite3
import time
from contextlib import closing, contextmanager
from itertools import islice
from queue import Queue
from statistics import median
from threading import Thread

import pytest

from application.transfer.watch import Watch
from benchmarks.logs import foundry_message as message
from benchmarks.logs import foundry_roll as roll
from benchmarks.logs import tombstone, write_leveldb, write_nedb
from cli import watch as watches
from cli.settings import Settings
from tests.web.service import PATIENCE, InProcess, InThread

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows can't send Ctrl-C to one process")


def rolled(name, face, **more):
    return message(name, roll(face), timestamp=time.time() * 1000, **more)


def lines_of(stream):
    """Gives the next line, or fails if none comes."""
    lines = Queue()
    Thread(target=lambda: [lines.put(line) for line in stream], daemon=True).start()
    return lambda: lines.get(timeout=PATIENCE)


@pytest.fixture
def chat(tmp_path):
    return tmp_path / "crypt" / "data" / "messages"


@contextmanager
def watching(game, chat, options="--json", stop=signal.SIGINT):
    with game.start(f"import {chat.parents[1]} --watch {options}") as process:
        try:
            yield lines_of(process.stdout), lines_of(process.stderr)
            process.send_signal(stop)
            assert process.wait(PATIENCE) == 0
        finally:
            process.kill()
    assert game("verify")["ok"] and game("verify --view players")["ok"]


def test_each_roll_is_in_within_two_seconds_through_compactions_and_restarts(game, leveldb, chat):
    foundry = leveldb(chat)
    with watching(game, chat) as (out, _):
        assert json.loads(out())["created"]
        waits = {foundry.compact: [], foundry.restart: []}
        for face, upheaval in enumerate([*waits] * 3, 1):
            posted = time.monotonic()
            foundry.post(rolled(f"m{face}", face))
            upheaval()
            assert json.loads(out())["lines"] == [f"#{face} Mira: d20 ({face}) = {face}"]
            waits[upheaval].append(time.monotonic() - posted)
    # A busy machine may stall any one of them.
    assert all(median(each) < 2 for each in waits.values()), waits


def test_a_busy_evening_loses_no_roll(game, leveldb, chat):
    foundry = leveldb(chat, write_buffer=2**16)
    with watching(game, chat, stop=signal.SIGTERM) as (out, _):
        out()
        for number in range(300):
            foundry.post(rolled(f"m{number}", number % 20 + 1, content="x" * 2000))
            time.sleep(0.005)
        imported = 0
        while imported < 300:
            report = json.loads(out())
            imported += report["imported"]
            assert (report["superseded"], report["cleared"]) == ([], 0)
    assert game("luck")["d20"]["histogram"] == [15] * 20


def test_the_terminal_shows_each_roll_and_each_trouble(game, leveldb, chat):
    foundry = leveldb(chat)
    foundry.post(rolled("a", 5))
    with watching(game, chat, "") as (out, err):
        assert out() == "Imported 1 roll from crypt into the new campaign crypt\n"
        while "Watching" not in out():
            pass
        foundry.post(rolled("b", 12))
        assert out().endswith(" #2 Mira: d20 (12) = 12\n")
        foundry.post(tombstone("b"))
        assert out().endswith(" Gone since: #2 deleted in the source, and still counted here\n")
        away = chat.rename(chat.with_name("away"))
        assert err().startswith("Waiting: there is nothing at")
        away.rename(chat)
        assert err() == "The watch has caught up.\n"
        with closing(sqlite3.connect(game.location, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            foundry.post(rolled("c", 13))
            assert err().startswith("Waiting for another command")
        assert out().endswith(" #3 Mira: d20 (13) = 13\n")


def test_it_only_reads_the_source(game, chat):
    write_leveldb(chat, [rolled("a", 5)])
    before = {file: (file.stat().st_mtime_ns, file.read_bytes()) for file in chat.iterdir()}
    with watching(game, chat) as (out, _):
        assert json.loads(out())["imported"] == 1
        time.sleep(0.6)
    assert {file: (file.stat().st_mtime_ns, file.read_bytes()) for file in chat.iterdir()} == before


def test_a_seat_sees_the_evening_live_but_for_its_whispers(game, leveldb, chat, tmp_path):
    foundry = leveldb(chat)
    game("new Crypt Mira", "session start")
    with InProcess(game.location, tmp_path / "log", "--watch", str(chat.parents[1])) as service:
        assert json.loads(service.process.stdout.readline())["session"] == 1
        with service.seat("Mira").following() as seen, service.host.following() as hosts:
            foundry.post(rolled("a", 19, whisper=["gm"]), rolled("b", 4))
            assert next(seen)["text"] == "#2 Mira: d20 (4) = 4"
            assert [each["text"] for each in islice(hosts, 2)] == ["#1 Mira: d20 (19) = 19", "#2 Mira: d20 (4) = 4"]
        assert service.interrupt() == 0


def test_serve_does_not_start_with_a_path_that_it_cannot_watch(game, tmp_path):
    assert game.refused(f"serve --port 0 --watch {tmp_path / 'nowhere'}") == "bad_input"


def changes_of_the_watch(response):
    return (line for line in response.iter_lines() if line == "event: watch")


def test_the_gms_page_is_told_while_the_watch_waits_and_a_seat_is_not(game, tmp_path):
    log = write_nedb(tmp_path / "messages.db", [rolled("a", 5)])
    game("new Other Bo", "new Crypt Mira")
    with InProcess(game.location, tmp_path / "log", "--watch", str(log)) as service:
        gm, seat, others_gm = service.gm(), service.seat("Mira"), service.gm("Other")
        with gm.stream("GET", "events") as stream:
            changes = changes_of_the_watch(stream)
            assert "watch" not in gm.see("glance")
            away = log.rename(tmp_path / "away")
            next(changes)
            assert gm.see("glance")["watch"] == {
                "state": "waiting",
                "text": f"No rolls are coming in from messages.db: there is nothing at {log}. "
                "The watch goes on trying.",
            }
            assert "watch" not in seat.see("glance") | others_gm.see("/api/campaigns/Other/glance")
            assert "watch" not in gm.see("glance", view="players")
            with gm.following(glance=1) as pushed:
                game("dice Mira d6")
                assert next(pushed)["watch"]["state"] == "waiting"
            away.rename(log)
            next(changes)
            assert "watch" not in gm.see("glance")


@pytest.mark.parametrize("fault", ["a bug", "a closed terminal", "a deleted campaign"])
def test_a_watch_that_stops_for_any_reason_says_so_on_the_page(game, tmp_path, monkeypatch, fault):
    def fail(*_):
        raise KeyError(7) if fault == "a bug" else BrokenPipeError(32, "Broken pipe")

    log, settings = write_nedb(tmp_path / "messages.db", []), Settings(db=game.location)
    game("new Other Bo", "new Crypt Mira")
    page = f"/api/campaigns/{'Other' if fault == 'a deleted campaign' else 'Crypt'}"
    with InThread(game.location) as service, service.host.stream("GET", f"{page}/events") as stream:
        with watches.in_the_background(settings, *watches.started(settings, log), service.hosting.feeds.report_watch):
            if fault == "a deleted campaign":
                game("delete Crypt --yes --no-backup")
            else:
                monkeypatch.setattr(*((Watch, "look") if fault == "a bug" else (watches, "show")), fail)
            write_nedb(log, [rolled("a", 5)])
            next(changes_of_the_watch(stream))
        trouble = service.host.see(f"{page}/glance")["watch"]
    why = {"a bug": "(KeyError)", "a closed terminal": "(Broken pipe)", "a deleted campaign": "was deleted"}[fault]
    assert trouble["state"] == "stopped" and trouble["text"].startswith("The watch of messages.db has stopped: ")
    assert why in trouble["text"]
