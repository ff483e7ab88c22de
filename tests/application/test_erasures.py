"""Erasing words, on real databases: where they must be gone from, and what must still hold."""

import json
import re
import sqlite3
from pathlib import Path

import pytest

from application.access.links import NewSeat, issue_seat
from application.queries.story.reels import read_previously
from application.transfer.imports import Import
from application.transfer.watch import Watch
from benchmarks.logs import foundry_message as message
from benchmarks.logs import foundry_roll as roll
from benchmarks.logs import write_nedb
from infrastructure.db import schema
from infrastructure.db.sql import Sql
from infrastructure.db.traces import begin_wipe
from infrastructure.readers import formats
from tests.forgery import Forgery
from tests.game import Game
from tests.older import RELEASED
from tests.properties.records import rows_of

SPOILER = "the Zqxbutler did it"
READS = ("log --all", "replay", "state", "luck", "character list", "session list", "log --search zqx")
EXPORTS = ("export --format jsonl", "export --format csv", "export --format md", "export --format html")


def holds(game, *pins):
    for view in ("gm", "players"):
        assert game(f"verify --view {view} {' '.join(pins)}")["problems"] == []


def traces(game, folder=None):
    """Everything that holds a marked word, which starts with Zqx."""
    places = {each.name: repr(rows_of(game, each)) for each in schema.metadata.sorted_tables}
    places |= {
        f"{line} {view}": game.text(f"{line} --view {view}") for line in READS + EXPORTS for view in ("gm", "players")
    }
    if path := game.database.path:
        places |= {file.name: repr(file.read_bytes()) for file in path.parent.glob(f"{path.name}*")}
    return [place for place, text in places.items() if "zqx" in text.lower()]


def texts(game, options=""):
    return [entry["text"] for entry in game(f"log --all {options}")["entries"]]


def exported(game, file, options="--view gm"):
    file.write_text(game.text(f"export --format jsonl {options}"), encoding="utf-8")
    return file.as_posix()


@pytest.fixture
def keep(any_game):
    any_game("new Keep Mira Bo", "check Mira str --dc 10")
    return any_game


def test_undo_takes_a_spoiler_out_of_everything_and_gives_it_back(keep):
    call = keep("call Bo str --dc 10")
    receipt = keep(f"roll {call['id']} --word plum")["receipt"]
    note = keep(f"--request-id one note '{SPOILER}'")["position"]
    pin = keep("fingerprint")["fingerprint"]
    assert "events" in traces(keep)
    answer = keep("undo")
    assert answer["notices"] == [f'The note said: "{SPOILER}"']
    assert answer["steps"][0]["arguments"] == {"text": SPOILER, "secret": True}
    assert traces(keep) == [] and rows_of(keep, schema.requests) == [[]]
    assert not any(text.startswith("Note") for text in texts(keep, f"--at {note}"))
    holds(keep, f"--fingerprint {pin}", f"--receipt {receipt}")
    holds(keep, f"--at {note}")
    assert keep.why(f"undo {note}") == "final: already_erased"


def test_erase_asks_first_and_reaches_a_note_that_a_reveal_copied(keep):
    keep("check Bo str --dc 10 --secret", "note 'all is well' --check 2")
    note = keep(f"note '{SPOILER}' --check 2")["position"]
    keep("reveal 2")
    assert keep.why(f"erase {note} --why oops") == "not_allowed: unconfirmed"
    assert keep.why(f"erase {note} --why '{SPOILER}!' --yes") == "bad_input: reason_repeats_the_words"
    assert f"Note on #2: {SPOILER}" in texts(keep, "--view players")
    keep(f"erase {note} --why oops --yes")
    assert traces(keep) == []
    assert "Note on #2: all is well" in texts(keep, "--view players")
    holds(keep)


def test_a_secret_note_is_erased_in_secret_and_its_roll_can_still_be_revealed(keep):
    keep("check Bo str --dc 10 --secret")
    before = texts(keep, "--view players")
    keep(f"note '{SPOILER}' --check 2", "undo")
    assert texts(keep, "--view players") == before
    keep("reveal 2")
    assert traces(keep) == []
    holds(keep)


def test_each_of_several_notes_is_shown_as_it_was_mended_with_a_revealed_one_between(game):
    game("new Keep Mira", "check Mira listen --dc 9 --secret")
    firsts = [game(f"note {text}")["position"] for text in ("oen", "tow --check 1", "three", "fuor")]
    game(*(f"note {text} --replace {firsts[place]}" for place, text in ((3, "four"), (1, "two"), (0, "one"))))
    game("reveal 1")
    for view in ("gm", "players"):
        told = [text.rpartition(": ")[2] for text in texts(game, f"--view {view}") if text.startswith("Note")]
        assert told == ["one", "two", "three", "four"]


@pytest.mark.parametrize("about", ["", "--check 1"])
def test_a_mended_note_is_shown_in_the_old_ones_place(keep, about):
    first = keep(f"note 'Zqx tpyo' {about}")["position"]
    keep("scene Yard", f"note 'Zqx typo' --replace {first}")
    last = keep(f"note 'Zqx third' --replace {first}")["position"]

    def told(options=""):
        return [text.rpartition(": ")[2] for text in texts(keep, options) if text.startswith(("Note", "Scene"))]

    assert told() == ["Zqx third", "Yard"] and told(f"--at {first}") == ["Zqx tpyo"]
    assert (told("--search third"), told("--search tpyo")) == (["Zqx third"], [])
    holds(keep)
    keep(f"undo {last}")
    assert told() == ["Zqx typo", "Yard"]
    holds(keep)
    keep(f"erase {first} --why wrong --yes")
    assert told() == ["Yard"] and traces(keep) == []
    holds(keep)


def test_a_players_name_goes_and_their_characters_still_share_a_debt(keep):
    keep(
        "rules set heroic-points=on deal=session",
        "character add Cy --player Zqxanna",
        "character set Bo --player zqxanna",
    )
    keep("check Cy str --dc 15 --dice 2", "deal 2", "check Bo dex --dc 5 --dice 15", "collect 3")
    keep(*["dice Bo d6"] * 50)
    pin = keep("fingerprint")["fingerprint"]
    keep("--request-id gone erase --player ZQXANNA --why left --yes")
    cast = keep("state")["characters"]
    assert cast["Cy"]["player"] == cast["Bo"]["player"] and cast["Cy"]["player"].startswith("Erased player")
    assert traces(keep) == []
    holds(keep, f"--fingerprint {pin}")


def test_a_character_loses_every_name_and_keeps_every_roll(keep):
    keep(
        "character add Zqxold --player Zqxanna", "check Zqxold str --dc 10 --dice 17", "character rename Zqxold Zqxnew"
    )
    issue_seat(keep.scope(), NewSeat(("Zqxnew",)))
    if path := keep.database.path:
        history = path.with_name(f"{path.name}.history")
        history.write_text("\n# 1\n+check zqxnew str\n\n# 2\n+check Bo str\n")
    with Game(keep.location) as elsewhere:
        elsewhere("dice Bo d6")
        keep("erase --character Zqxnew --why left --yes")
        assert "zqx" not in elsewhere.text("dice 'Erased character 3' d6").lower()
    assert (keep("audit 2")["character"], keep("audit 2")["total"]) == ("Erased character 3", 17)
    assert traces(keep) == []
    assert not path or history.read_text() == "\n# 2\n+check Bo str\n"
    holds(keep)


def test_a_merged_character_loses_the_names_of_both(game):
    game("new Keep Zqxone Zqxtwo", "check Zqxone str", "character merge Zqxone Zqxtwo")
    game("erase --character Zqxtwo --why left --yes")
    assert traces(game) == []
    holds(game)


def test_a_character_once_called_after_their_player_keeps_the_name_of_today(keep):
    keep("character add Zqxsam", "check Zqxsam str", "character rename Zqxsam Orla")
    assert "the name Zqxsam, for good" in keep.answer("erase --player Zqxsam --why left")["error"]["message"]
    keep("erase --player Zqxsam --why left --yes")
    assert keep("audit 2")["character"] == "Orla" and traces(keep) == []
    holds(keep)


def test_a_stand_in_is_no_name_to_erase(game):
    game("new Keep Mira", "erase --character Mira --why left --yes", "character rename 'Erased character 1' Orla")
    asked = game.answer("erase --character Orla --why 'that character left too'")["error"]["message"]
    assert asked == "this erases the name Orla, for good. The rolls stay, under Erased character 1."


def test_an_undone_import_takes_the_titles_that_it_found(keep, tmp_path):
    (sheet := tmp_path / "rolls.csv").write_text("session,character,roll\nZqxnight,Mira,12\n")
    event = keep(f"import {sheet.as_posix()}")["event"]
    assert keep("session list")["sessions"][1]["title"] == "Zqxnight"
    keep(f"undo {event} --yes")
    assert traces(keep) == []
    holds(keep)


def test_nobody_can_take_anothers_stand_in_name(game, tmp_path):
    game("new Keep Mira Bo")
    for line in ("character add 'Erased character 1'", "character rename Bo 'erased  Character 1'"):
        assert game.why(line) == "bad_input: reserved_name"
    (sheet := tmp_path / "rolls.csv").write_text("character,roll\nErased character 1,3\n")
    game(f"import {sheet.as_posix()}", "erase --character Mira --why left --yes")
    assert list(game("state")["characters"]) == ["Erased character 1", "Bo", "Erased character 1 (imported)"]
    holds(game)


def test_a_repeated_import_answers_without_a_name_that_was_erased_since(game, tmp_path):
    line = f"--request-id one import {chat(tmp_path, said('a', 4, 'Zqxorla'), name='chat.db')}"
    game("new Keep Mira", line, "erase --character Zqxorla --why left --yes")
    assert "Erased character 2" in game.text(line) and "Zqx" not in json.dumps(game(line))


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


def test_what_still_mentions_a_name_is_listed(game):
    game("new Keep 'Mira Thorne' Bo", 'check Bo str --task "Thorne\'s door"', "note 'Admiral Bo'")
    scene, note = game('scene "Mira\'s house"')["position"], game("note 'mira falls'")["position"]
    game.database.path.with_name("table.db.before-0004").touch()
    assert game("erase --character 'Mira Thorne' --why left --yes")["notices"] == [
        "The rolls stay, under Erased character 1.",
        f"Still mentioned in the task or terms of #1, the scene at event {scene} and the note at event {note}.",
        "Backups beside the database may still hold the words: table.db.before-0004.",
    ]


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


def test_the_numbers_of_play_cannot_be_erased(keep):
    for position in range(1, keep("fingerprint")["position"] + 1):
        assert keep.why(f"erase {position} --why unlucky --yes") == "not_allowed: not_a_note"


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


def chat(tmp_path, *messages, name="Zqxfile.db"):
    return write_nedb(tmp_path / name, list(messages)).as_posix()


def said(mark, face, speaker, minute=0, **more):
    return message(mark, roll(face), minute=minute) | {"speaker": {"alias": speaker}} | more


def test_undo_takes_back_a_whole_import_which_can_then_come_again(keep, tmp_path):
    file = chat(
        tmp_path, said("a", 4, "Zqxorla"), said("b", 5, "Mira", 1), said("c", 6, "Zqxspy", 2000, whisper=["gm"])
    )
    before = keep("luck")
    event = keep(f"import {file}")["event"]
    assert keep.why("undo") == "not_allowed: import_not_named"
    keep("character party Mira Bo", "note Zqxnote --check 2")
    assert keep.why(f"erase {event + 4} --why x --yes") == "not_allowed: not_a_note"
    assert keep.why(f"undo {event}") == "not_allowed: unconfirmed"
    keep(f"undo {event} --yes")
    assert traces(keep) == [] and keep("luck") == before
    for view in ("gm", "players"):
        assert list(keep(f"state --view {view}")["characters"]) == ["Mira", "Bo"]
        assert [each["session"] for each in keep(f"session list --view {view}")["sessions"]] == [1]
        assert not any("rased" in text or "someone" in text for text in texts(keep, f"--view {view}"))
        for read in ("audit 2", "state", "log --all", "luck", "export --format html", "export --format csv"):
            for at in ("", f"--at {event + 6}"):
                assert keep.text(f"{read} --view {view} {at}")
    assert keep.why(f"undo {event} --yes") == "final: already_undone"
    for line in ("reveal 4", "void 2 --why x", "note hm --check 2"):
        assert keep.why(line) == "final: roll_erased"
    holds(keep)
    assert keep(f"import {file}")["imported"] == 3
    assert [each["session"] for each in keep("session list")["sessions"]] == [1, 2, 3]
    assert sum(text.startswith("Session 2 starts") for text in texts(keep)) == 1
    assert keep("luck --session 2")["d20"]["count"] == 2
    holds(keep)


def test_a_character_who_has_played_since_outlives_their_import(game, tmp_path):
    event = game(f"import {chat(tmp_path, said('a', 4, 'Orla'), said('b', 5, 'Zqxgone'), name='chat.db')}")["event"]
    game("check Orla str", f"undo {event} --yes")
    assert list(game("state")["characters"]) == ["Orla"] and traces(game) == []
    assert [each["session"] for each in game("session list")["sessions"]] == [2]
    holds(game)


def test_a_running_watch_does_not_bring_an_undone_import_back(keep, tmp_path):
    keep("session end")
    first = said("a", 4, "Orla")
    file = tmp_path / "chat.db"
    write_nedb(file, [first])
    watch = Watch(keep.scope(), file, Import())
    keep(f"undo {watch.start().event} --yes")
    write_nedb(tmp_path / "next", [first, said("b", 9, "Orla", 1)]).replace(file)
    assert (watch.look() or watch.look() or watch.look()).imported == 1
    assert [each["check"]["die"] for each in keep("log")["entries"] if each["type"] == "roll"][1:] == [9]
    holds(keep)


def test_a_roll_made_private_in_its_source_is_kept_for_the_gm_alone(keep, tmp_path):
    public = said("a", 13, "Mira", flavor="Zqxflavor")
    keep(f"import {chat(tmp_path, public, name='chat.db')}")
    pin, seen = keep("fingerprint")["fingerprint"], keep("audit 2")
    file = chat(tmp_path, public | {"whisper": ["gm"], "blind": True}, name="chat.db")
    assert keep(f"import {file}")["now_secret"] == [2]
    assert "zqx" in json.dumps(seen).lower() and not [each for each in traces(keep) if each.endswith("players")]
    assert (keep("audit 2")["total"], keep("audit 2 --view players")["total"]) == (seen["total"], None)
    for view, count in (("gm", 2), ("players", 1)):
        luck = keep(f"luck --view {view}")
        assert (luck["erased_rolls"], luck["d20"]["count"]) == (1, count)
    again = keep(f"import {file}")
    assert (again["now_secret"], again["imported"], again["superseded"]) == ([], 0, [])
    holds(keep, f"--fingerprint {pin}")
    keep("reveal 2")
    assert keep("audit 2 --view players")["total"] == seen["total"]
    assert keep("luck --view players")["erased_rolls"] == 0
    holds(keep)


def test_luck_forgets_a_private_roll_with_its_import(keep, tmp_path):
    first = keep(f"import {chat(tmp_path, said('a', 13, 'Mira'))}")["event"]
    keep(f"import {chat(tmp_path, said('a', 13, 'Mira', whisper=['gm']))}", f"undo {first} --yes")
    for view in ("gm", "players"):
        luck = keep(f"luck --view {view}")
        assert luck["erased_rolls"] == 0 and "private" not in luck["sentence"]
    holds(keep)


def test_the_players_lose_only_what_the_source_comes_to_hide(keep, tmp_path):
    def save(secret, notes="Zqxnote,"):
        (file := tmp_path / "rolls.csv").write_text(
            f"character,d20,total,dc,outcome,secret,notes,gm notes\nMira,13,15,14,pass,{secret},{notes}\n"
        )
        report = keep(f"import {file.as_posix()}")
        assert keep(f"import {file.as_posix()}")["now_secret"] == []
        holds(keep)
        return report

    def seen(view):
        audit = keep(f"audit 2 --view {view}")
        return audit["die"], audit["total"], audit["dc"], keep(f"luck --view {view}")["erased_rolls"]

    first = save("")["event"]
    assert save("dc")["now_secret"] == [2]
    assert (seen("gm"), seen("players")) == ((13, 15, 14, 0), (13, 15, None, 0))
    assert '"dc":14' not in keep.text("export --format jsonl --view players")
    assert [each["check"]["id"] for each in keep("log --search 13 --view players")["entries"]][-1:] == [2]
    assert keep("luck --view players")["d20"]["count"] == 2

    assert save("dc", ",Zqxnote")["now_secret"] == [2]
    assert (seen("gm"), seen("players")) == ((13, 15, 14, 0), (13, 15, None, 0))
    assert "Zqxnote" in keep.text("audit 2") and not [each for each in traces(keep) if each.endswith("players")]

    assert save("yes")["now_secret"] == [2]
    assert (seen("gm"), seen("players")) == ((13, 15, 14, 1), (None, None, None, 1))
    keep(f"undo {first} --yes")
    assert traces(keep) == []
    holds(keep)


def test_the_players_keep_the_total_of_dice_that_the_source_comes_to_hide(keep, tmp_path):
    for shown in (True, False, False):
        file = chat(tmp_path, message("a", roll(13, plus=4, showBreakdown=shown)))
        keep(f"import {file}")
    assert [texts(keep, f"--view {view}")[-2] for view in ("gm", "players")] == [
        "#2 Mira: d20 (13) + 4 = 17",
        "#2 Mira: total 17",
    ]
    assert formats.read(Path(file)).finds[0].key not in keep.text("export --format jsonl --view players")
    holds(keep)
    keep("reveal 2")
    assert keep("audit 2 --view players")["die"] == 13
    holds(keep)


def test_a_replay_tells_what_the_players_keep_of_a_roll(game, tmp_path):
    game("new Keep Mira")
    for secret in ("", "dc"):
        (file := tmp_path / "rolls.csv").write_text(f"character,d20,total,dc,secret\nMira,20,22,14,{secret}\n")
        game(f"import {file.as_posix()}")
    line = "#1 Mira: d20 (20) + 2 = 22"
    assert f"The players keep what the source still shows: {line}\n" in game.text("replay --view players")
    [part] = read_previously(game.scope(view="players")).parts
    assert [(each.shows.moment.label, each.shows.moment.detail) for each in part.beats[1:]] == [
        ("Natural 20", line.removeprefix("#1 Mira: "))
    ]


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


def test_the_erased_name_of_one_who_only_whispered_is_not_brought_back_by_a_public_roll(game, tmp_path):
    whisper = said("a", 4, "Zqxorla") | {"whisper": ["gm"]}
    game(
        "new Keep Mira",
        f"import {chat(tmp_path, whisper, name='chat.db')}",
        "erase --character Zqxorla --why left --yes",
    )
    game(f"import {chat(tmp_path, whisper, said('b', 9, 'Zqxorla'), name='chat.db')}")
    assert list(game("state --view players")["characters"]) == ["Mira", "Erased character 2"]
    assert traces(game) == []
    holds(game)
