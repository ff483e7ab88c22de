"""What an erasure does to the database and to exports, and what `verify` makes of that."""

import re
import sqlite3

import pytest

from infrastructure.db.sql import Sql
from infrastructure.db.traces import begin_wipe
from tests.application.erasures.traces import SPOILER, exported, holds, texts, traces
from tests.forgery import Forgery
from tests.game import Game
from tests.older import RELEASED


def test_an_erasure_says_if_the_file_could_not_be_written_anew(game):
    game("new Keep Mira", f"note '{SPOILER}'")
    with game.database.unchecked() as sql:
        connection = sql.cursor.connection
    # VACUUM attaches the file that it writes.
    connection.set_authorizer(lambda action, *_: sqlite3.SQLITE_DENY if action == sqlite3.SQLITE_ATTACH else 0)
    refusal = game.answer("undo")["error"]
    assert refusal["reason"] == "erased_but_not_wiped"
    assert refusal["message"].endswith(f'The note said: "{SPOILER}"')
    assert refusal["steps"][-1]["arguments"] == {"text": SPOILER, "secret": True}
    connection.set_authorizer(lambda *_: sqlite3.SQLITE_OK)
    assert texts(game)[-1] == "The GM erases the note at event 3"
    game("note again", "undo")
    assert traces(game) == []
    holds(game)


def test_a_later_export_erases_in_an_older_copy_and_an_older_one_brings_nothing_back(keep, tmp_path):
    keep("character add Zqxold", "check Bo str --secret")
    note = keep(f"note '{SPOILER}' --check 2")["position"]
    keep("reveal 2", "session end")
    older = exported(keep, tmp_path / "older.jsonl")
    keep(f"erase {note} --why oops --yes", "erase --character Zqxold --why left --yes")
    later = exported(keep, tmp_path / "later.jsonl")
    with Game(tmp_path / "copy.db") as copy, Game(tmp_path / "fresh.db") as fresh:
        copy(f"import {older}", f"import {later}")
        fresh(f"import {later}")
        for each in (keep, copy, fresh):
            each(f"import {older}")
            assert traces(each) == [] and each("fingerprint") == keep("fingerprint")
            holds(each)
    for view in ("gm", "players"):
        part = exported(keep, tmp_path / "part.jsonl", f"--view {view} --session 1")
        assert keep(f"verify {part}")["fingerprint"] == keep("fingerprint")["fingerprint"]


def test_the_database_lets_words_be_emptied_and_nothing_else_and_verify_wants_a_reason(keep):
    note = keep("note hello")["position"]
    for change in ("words = state", "state = words", "words = NULL, audience = 1"):
        with pytest.raises(Exception, match="never changed"):
            keep.sql(f"UPDATE events SET {change} WHERE position = {note}")
    keep.sql(f"UPDATE events SET words = NULL WHERE position = {note}")
    [problem] = keep("verify")["problems"]
    assert (problem["position"], problem["message"]) == (note, "its words are missing, and no erasure is on the record")


@pytest.mark.parametrize(
    ("old", "new"), [("hello", "jello"), ('"text"', '"check":1,"text"'), (r',"words":\{.*\}(?=\})', "")]
)
def test_words_that_were_changed_or_dropped_in_a_file_fail(game, tmp_path, old, new):
    note = game("new Keep Mira", "check Mira str", "note hello")["position"]
    log = Forgery(game, tmp_path / "forged.jsonl")
    log.lines[-1] = re.sub(old, new, log.lines[-1])
    assert [(each["position"], each["kind"]) for each in log.problems()] == [(note, "chain")]
    with Game(tmp_path / "other.db") as other:
        assert other.why(f"import {log.write()}") == "bad_input: unsound_export"


def test_a_roll_cannot_be_kept_among_words(game, tmp_path, monkeypatch):
    game("new Keep Mira", "check Mira str")
    log = Forgery(game, tmp_path / "forged.jsonl")
    monkeypatch.setattr("tests.forgery.WORDS", {"check.rolled": ["roll"], "character.added": ["name"]})
    rolled = log.last("check.rolled")
    rolled["words_salt"] = "00"
    assert [each["position"] for each in log.rechain().problems()] == [rolled["position"]]


def test_words_of_format_1_stay(game):
    game(f"import {(RELEASED / 'demo/gm.jsonl').as_posix()}")
    note = next(each for each in game("log --all")["entries"] if each["type"] == "note.added")["position"]
    name = next(iter(game("state")["characters"]))
    for line in (f"undo {note}", f"erase {note} --why x --yes", f"erase --character '{name}' --why x --yes"):
        assert game.why(line) == "final: stored_in_format_1"


def test_an_erasure_that_slips_in_behind_the_wipe_of_another_is_still_finished(game, monkeypatch):
    game("new Keep Mira", "note first")
    execute = Sql.execute

    def and_another_is_killed(sql, text, *values):
        execute(sql, text, *values)
        if text == "VACUUM":
            with game.database.unchecked() as other, other.transaction():
                begin_wipe(other, [])

    with monkeypatch.context() as patch:
        patch.setattr(Sql, "execute", and_another_is_killed)
        game("undo")
    assert game.sql("PRAGMA user_version") != [(0,)]
    with Game(game.location) as later:
        later("state")
    assert game.sql("PRAGMA user_version") == [(0,)]
