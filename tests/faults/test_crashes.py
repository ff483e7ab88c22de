"""kill -9 at random moments. The victim is forked with its imports done, so that the blow lands in real work."""

import json
import time
from itertools import count
from random import Random

import pytest

from infrastructure.db.shapes import PROJECTIONS
from infrastructure.store import projector
from tests.chance import SEED, rounds
from tests.faults.victims import FORKING, killed
from tests.game import Game
from tests.older import as_released

pytestmark = FORKING


def timed(work):
    start = time.monotonic()
    work()
    return time.monotonic() - start


def evening(turn):
    for number in count():
        yield f"points grant Mira --request-id grant-{turn}-{number}"
        yield f"check Mira climb --task 'wall {turn} try {number}' --dc 10 --request-id check-{turn}-{number}"
        yield f"reroll --request-id reroll-{turn}-{number}"


def survive_kills_in_play(game, turns):
    dice, acknowledged = Random(SEED + 1), []
    game("new Keep Mira", "check Mira climb --dc 10", "reroll")
    for turn in turns:
        acknowledged += killed(game.location, evening(turn), dice.uniform(0, 0.1), once_answered=True)
    assert acknowledged
    assert [answer for _, answer in acknowledged if "error" in answer] == []
    events = [json.loads(line)["event"] for line in game.text("export --format jsonl --view gm").splitlines()[1:]]
    requests = [event["request"] for event in events if "request" in event]
    assert len(requests) == len(set(requests))
    assert {line.split()[-1] for line, _ in acknowledged} <= set(requests)
    spends, rerolls = ([e["command"] for e in events if e["type"] == tag] for tag in ("point.spent", "check.rerolled"))
    assert spends == rerolls
    assert game("verify")["problems"] == []
    for line, answer in acknowledged[-20:]:
        assert game(line)["position"] == answer["position"]


def test_kills_in_play_lose_nothing_that_was_acknowledged(any_game):
    survive_kills_in_play(any_game, rounds(15, 300))


def test_that_test_fails_when_events_commit_apart_from_their_projections(game, monkeypatch):
    project = projector.project

    def commit_first(stream, *rest):
        stream.sql.execute("COMMIT")
        time.sleep(0.02)
        stream.sql.execute("BEGIN IMMEDIATE")
        project(stream, *rest)

    monkeypatch.setattr(projector, "project", commit_first)
    with pytest.raises(AssertionError):
        survive_kills_in_play(game, range(15))


def test_a_killed_rebuild_leaves_the_projections_as_they_were(any_game):
    def projections():
        return [sorted(any_game.sql(f"SELECT * FROM {table}")) for table in PROJECTIONS]

    any_game("demo --events 2500")
    before, dice, takes = projections(), Random(SEED + 2), timed(lambda: any_game("rebuild"))
    for _ in rounds(4, 70):
        killed(any_game.location, ["rebuild"], dice.uniform(0, takes * 1.3))
        assert projections() == before


def test_a_killed_import_is_there_whole_or_not_at_all(any_game, tmp_path):
    sheet = tmp_path / "rolls.csv"
    sheet.write_text("session,roll\n" + "".join(f"{n // 500 + 1},{n % 20 + 1}\n" for n in range(3000)))
    dice, takes = Random(SEED + 3), timed(lambda: any_game(f"import {sheet} --new First"))
    for turn in rounds(4, 70):
        answered = killed(any_game.location, [f"import {sheet} --new Try{turn}"], dice.uniform(0, takes * 1.3))
        # A write waits until a commit that was under way has ended.
        any_game("use First")
        if answered or f"Try{turn}" in [each["name"] for each in any_game("campaigns")["campaigns"]]:
            report = any_game(f"--campaign Try{turn} verify")
            assert (report["ok"], report["rolls"]["imported"]) == (True, 3000)
    whole = any_game("--campaign First fingerprint")["position"]
    assert {events for (events,) in any_game.sql("SELECT count(*) FROM events GROUP BY campaign")} == {whole}


def test_a_killed_upgrade_is_done_again_on_the_next_open(postgresql, tmp_path):
    dice = Random(SEED + 4)
    for turn in rounds(3, 30):
        for location in (tmp_path / f"{turn}.db", postgresql.fresh_database()):
            with Game(location) as game:
                pinned = as_released(game, "demo")["demo"]
                killed(game.location, ["fingerprint"], dice.uniform(0, 0.3))
                assert game("fingerprint")["fingerprint"] == pinned
                assert game("verify")["problems"] == []
