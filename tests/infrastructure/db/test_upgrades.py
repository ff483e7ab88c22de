import json
import os
import subprocess
import sys

import pytest
from msgspec.structs import replace

from domain.log.chain import digest, next_link
from infrastructure.db.database import REVISIONS
from infrastructure.db.shapes import PROJECTIONS
from infrastructure.store import rebuilds, tokens
from tests.game import ROOT, Game
from tests.older import REVISION, as_released

NAMES = ("demo", "training")
OF_DEMO = "campaign = (SELECT campaign FROM campaigns WHERE name = 'demo')"


def rows(game, tables=PROJECTIONS):
    return [sorted(game.sql(f"SELECT * FROM {table}")) for table in tables]


@pytest.fixture
def older(any_game):
    """Its projections are wrong in every table, as they would be for a release that gave them another meaning."""
    any_game.pinned = as_released(any_game, *NAMES)
    any_game.sql(
        "UPDATE snapshots SET state = (SELECT link FROM events LIMIT 1)",
        "DELETE FROM mentions WHERE position > 50",
        "UPDATE locks SET audience = 7",
        "UPDATE entries SET words = 'stale'",
    )
    return any_game


def assert_is_rebuilt(game):
    upgraded = rows(game)
    for name in NAMES:
        assert game(f"--campaign {name} verify --fingerprint {game.pinned[name]}")["problems"] == []
        game(f"--campaign {name} rebuild")
    assert rows(game) == upgraded


def test_an_upgrade_rebuilds_every_campaign(older):
    older("campaigns")
    assert_is_rebuilt(older)


def test_an_older_seat_loses_the_name_that_would_go_into_each_of_its_events(older):
    seat = tokens.Grant("3fa9c1d2", "seat", "ab", "Mira (seat 3fa9c1d2)", 0, (1,))
    with older.database.unchecked() as sql:
        token = tokens.add(sql, seat)
    with older.database.connect() as sql:
        assert tokens.find(sql, token) == replace(seat, actor="seat 3fa9c1d2")


def test_so_does_alembic_by_hand(older):
    line = [sys.executable, "-m", "alembic", "upgrade", "head"]
    subprocess.run(line, cwd=ROOT, env=os.environ | {"LETITROLL_DB": older.location}, check=True)
    assert_is_rebuilt(older)


def test_an_older_file_is_copied_aside_first(game):
    as_released(game, "demo")
    before = rows(game, ["events", *PROJECTIONS])
    game("state")
    assert game.sql("SELECT * FROM alembic_version") == [(REVISIONS[-1],)]
    with Game(f"{game.location}.before-{REVISIONS[-1]}") as copy:
        assert rows(copy, ["alembic_version", "events", *PROJECTIONS]) == [[(REVISION,)], *before]


def test_an_interrupted_upgrade_changes_nothing(older, monkeypatch):
    before, catch_up, seen = rows(older, ["alembic_version", *PROJECTIONS]), rebuilds.catch_up, set()

    def until_the_second_campaign(stream, *rest):
        seen.add(stream.campaign)
        if len(seen) == 2:
            raise KeyboardInterrupt
        catch_up(stream, *rest)

    monkeypatch.setattr(rebuilds, "catch_up", until_the_second_campaign)
    assert older.refused("campaigns") == "interrupted"
    assert rows(older, ["alembic_version", *PROJECTIONS]) == before


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        (b"{", b"", "damaged"),
        (b"check.rolled", b"check.dreamed", "newer_database"),
        (b'"check":', b'"check":99', "damaged"),
    ],
)
def test_a_bad_event_stops_only_what_comes_after_it(older, old, new, code):
    def store(state):
        trigger = "events_refuse_update" if older.database.path else "events_refuse ON events"
        older.sql(f"DROP TRIGGER {trigger}")
        with older.database.unchecked() as sql:
            mark = "?" if older.database.path else "%s"
            # Only an event that matches its link is taken for a later release's.
            link = next_link(previous, audience, digest(state))
            change = f"UPDATE events SET state = {mark}, link = {mark} WHERE {OF_DEMO} AND position = {position}"
            sql.execute(change, [state, link])

    rolled = f"SELECT position, audience, state FROM events WHERE {OF_DEMO} AND topic = 'check.rolled'"
    position, audience, sound = min(older.sql(f"{rolled} AND position > 120"))
    [(previous,)] = older.sql(f"SELECT link FROM events WHERE {OF_DEMO} AND position = {position - 1}")
    store(sound.replace(old, new, 1))
    events = rows(older, ["events"])

    assert older("--campaign training verify")["problems"] == []
    assert rows(older, ["events"]) == [[(*row, None) for row in events[0]]]
    older("use demo")
    for line in ("state", "log --view players", "luck", "note Onward", "rebuild"):
        error = older.answer(line)["error"]
        assert (error["code"], error["position"]) == (code, position), line
    assert older(f"log --all --at {position - 1}")["entries"]
    assert older(f"export --view gm --at {json.loads(sound)['command'] - 1}")["content"]

    store(sound)
    assert older("rebuild", f"verify --fingerprint {older.pinned['demo']}")["problems"] == []
