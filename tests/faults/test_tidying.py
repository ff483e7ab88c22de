"""Erasing, merging and undoing an import, under kills, races and full disks. Words that must go start with Zqx."""

import json
import resource
from itertools import count
from pathlib import Path
from random import Random

import pytest

from infrastructure.db import schema
from infrastructure.db.traces import history_of
from tests.chance import SEED, rounds
from tests.faults.racers import racers
from tests.faults.victims import FORKING, killed, killed_at_a_step
from tests.properties.records import events_of, rows_of

pytestmark = FORKING


def a_note(game, folder, turn):
    note = game(f"note 'Zqx spoiler {turn}'")["position"]
    return f"erase {note} --why oops --yes", f"note 'Zqx spoiler {turn}'"


def a_name(game, folder, turn):
    game(f"character add Zqx{turn} --player Zqxanna", f"dice Zqx{turn} d20")
    # Rows that move leave copies in free pages, but only by luck. These are certain.
    game.sql(
        "CREATE TABLE scratch (name TEXT)", f"INSERT INTO scratch VALUES ('{'Zqx' * 50_000}')", "DROP TABLE scratch"
    )
    return f"erase --character Zqx{turn} --why left --yes", f"dice Zqx{turn} d20"


def an_import(game, folder, turn):
    rows = "".join(f"Zqxguest {turn},{n % 20 + 1},Zqx remark {n}\n" for n in range(60))
    (folder / "rolls.csv").write_text(f"who,d20,notes\n{rows}")
    event = game("session end", f"import '{folder / 'rolls.csv'}'")["event"]
    game("session start")
    return f"undo {event} --yes", f"luck 'Zqxguest {turn}'"


def a_merge(game, folder, turn):
    game(f"character add Twin{turn}", f"check Twin{turn} climb --task 'wall {turn}' --dc 10")
    return f"character merge Twin{turn} Mira", "state"


def an_undone_merge(game, folder, turn):
    line, typed = a_merge(game, folder, turn)
    return f"undo {game(line)['position']}", typed


CHORES = (a_note, a_name, an_import, a_merge, an_undone_merge)
each_chore = pytest.mark.parametrize("chore", CHORES)


def open_table(game):
    game("new Keep Mira Bo", "session start")
    return game


def prepared(chore, game, folder, turn):
    """The chore's command. What it is about has been typed in the shell, and play has gone on since."""
    if game.database.path:
        # Debian's SQLite has this on, and most others don't.
        game.sql("PRAGMA secure_delete=OFF")
    line, typed = chore(game, folder, turn)
    game(*["dice Bo d6"] * 5)
    if game.database.path:
        history_of(game.database.path).write_text(f"\n# 1\n+{typed}\n\n# 2\n+dice Bo d6\n")
    return line


def everything(game):
    if not game.database.path:
        # This waits until a commit that was under way has ended.
        game("rebuild")
    return rows_of(game, *schema.metadata.sorted_tables)


def traces(game):
    places = {each.name: repr(rows_of(game, each)).encode() for each in schema.metadata.sorted_tables}
    if path := game.database.path:
        places |= {file.name: file.read_bytes() for file in path.parent.glob(f"{path.name}*")}
    return [place for place, held in places.items() if b"zqx" in held.lower()]


def assert_whole_or_not_at_all(game, line, before):
    """After a command was cut short. Then it is sent again, as whoever got no answer would. True if it was whole."""
    is_whole = everything(game) != before
    assert not (is_whole and traces(game))
    assert game("verify")["problems"] == []
    game(line)
    assert sum(event.request == line.split()[1] for event in events_of(game)) == 1
    assert traces(game) == []
    return is_whole


def assert_sound(game, pin):
    for view in ("gm", "players"):
        assert game(f"verify --view {view} --fingerprint {pin}")["problems"] == []


@each_chore
def test_a_kill_at_any_step_leaves_all_or_nothing(any_game, tmp_path, chore):
    game, outcomes = open_table(any_game), set()
    pin = game("fingerprint")["fingerprint"]
    for step in count():
        line = f"--request-id chore-{step} {prepared(chore, game, tmp_path, step)}"
        before = everything(game)
        was_killed = killed_at_a_step(game.location, lambda victim, line=line: victim(line), step)
        outcomes.add(assert_whole_or_not_at_all(game, line, before))
        if not was_killed:
            break
    assert outcomes == {False, True}
    assert_sound(game, pin)


@each_chore
def test_a_kill_at_any_moment_leaves_all_or_nothing(game, tmp_path, chore):
    """These also land inside a commit, and while the file is written anew."""
    dice, pin = Random(SEED), open_table(game)("fingerprint")["fingerprint"]
    for turn in rounds(2, 40):
        line = f"--request-id chore-{turn} {prepared(chore, game, tmp_path, turn)}"
        before = everything(game)
        killed(game.location, [line], dice.uniform(0, 0.06))
        assert_whole_or_not_at_all(game, line, before)
    assert_sound(game, pin)


@each_chore
def test_a_disk_that_fills_at_any_size_leaves_all_or_nothing(game, tmp_path, monkeypatch, chore):
    # The limit would cut Python's own caches short too, and break every later run.
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    dice, pin = Random(SEED), open_table(game)("fingerprint")["fingerprint"]
    for turn in rounds(1, 12):
        line = f"--request-id chore-{turn} {prepared(chore, game, tmp_path, turn)}"
        before, room = everything(game), int(Path(game.location).stat().st_size * dice.uniform(0, 1.2))

        def cramp(room=room):
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

        out, err = game.start(f"--json {line}", preexec_fn=cramp).communicate()
        error = json.loads(out).get("error")
        assert err == "" and (not error or error["code"] in ("unavailable", "disk_full")), error
        is_whole = assert_whole_or_not_at_all(game, line, before)
        assert is_whole == (not error or error["reason"] == "erased_but_not_wiped")
    assert_sound(game, pin)


def test_of_racers_exactly_one_does_a_chore_and_the_rolls_beside_it_all_count(any_game, tmp_path):
    game = open_table(any_game)
    pin, turns = game("fingerprint")["fingerprint"], count()
    with racers(game) as race:
        for _ in rounds(1, 8):
            for chore in CHORES:
                line = prepared(chore, game, tmp_path, next(turns))
                before = len(game("log --all --character Bo")["entries"])
                fared = race(line, "dice Bo d8")
                assert fared["done"] == 5 and fared.keys() <= {"done", "final", "not_allowed", "unknown_name"}, fared
                assert len(game("log --all --character Bo")["entries"]) == before + 4
                assert traces(game) == []
    assert_sound(game, pin)


def test_a_name_stays_gone_though_its_character_rolls_while_it_is_erased(any_game):
    game = open_table(any_game)
    pin = game("fingerprint")["fingerprint"]
    with racers(game) as race:
        for turn in rounds(2, 40):
            game(f"character add Zqx{turn}a", f"character add Zqx{turn}b")
            roll, merge = f"--request-id {turn}-{{}} dice Zqx{turn}a d20", f"character merge Zqx{turn}a Zqx{turn}b"
            erasures = [f"erase --character Zqx{turn}{each} --why left --yes" for each in "ab"]
            fared = race(roll, roll, merge, roll, *erasures, roll, roll)
            assert fared.keys() <= {"done", "unknown_name"}, fared
            assert traces(game) == []
    assert_sound(game, pin)
