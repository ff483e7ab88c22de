"""A watch, one look at a time, on a real LevelDB and on a NeDB file."""

import json
import shutil
import time

import pytest

from application.transfer.imports import Import
from application.transfer.watch import Watch
from benchmarks.logs import EVENING, tombstone, write_nedb
from benchmarks.logs import foundry_message as message
from benchmarks.logs import foundry_roll as roll
from domain.refusals import Refusal
from infrastructure.readers import formats
from infrastructure.readers.followers.sources import Source
from infrastructure.readers.found_log import Options
from infrastructure.readers.foundry import versions
from infrastructure.store.stream import Stream
from tests.answers import as_json

WEEK = 7 * 24 * 60
TONIGHT = (int(time.time() * 1000) - EVENING) // 60_000


def rolled(name, face, minute=0, **more):
    return message(name, roll(face), minute=TONIGHT + minute, **more)


class NeDb:
    def __init__(self, file):
        self.file = write_nedb(file, [])

    def post(self, *messages):
        with self.file.open("a") as file:
            file.writelines(json.dumps(each) + "\n" for each in messages)

    def compact(self):
        latest = {each["_id"]: each for each in map(json.loads, self.file.read_text().splitlines())}
        kept = [each for _, each in sorted(latest.items()) if "$$deleted" not in each]
        write_nedb(self.file.with_name("messages.db~"), kept).replace(self.file)

    restart = compact


@pytest.fixture
def world(tmp_path):
    return tmp_path / "crypt"


@pytest.fixture(params=["LevelDB", "NeDB"])
def foundry(request, world):
    if request.param == "NeDB":
        return NeDb(world / "data" / "messages.db")
    return request.getfixturevalue("leveldb")(world / "data" / "messages")


@pytest.fixture
def watch(game, world):
    """Starts a watch. Whatever it records must verify in both views."""

    def start(path=world, **asked):
        started = Watch(game.scope(), path, Import(**asked))
        started.first = as_json(started.start())
        return started

    yield start
    if "error" not in game.answer("state"):
        assert game("verify")["ok"] and game("verify --view players")["ok"]


def news(watch):
    """What was written is taken once the log is still."""
    return as_json(watch.look() or watch.look() or watch.look())


def rolls(game, options=""):
    return [each["check"] for each in game(f"log --all {options}")["entries"] if each["type"] == "roll"]


def totals(game, options=""):
    return [each["total"] for each in rolls(game, options)]


def d20s(game):
    return game("luck")["d20"]["count"]


def sessions(game):
    return [totals(game, f"--session {each['session']}") for each in game("session list")["sessions"]]


def points(game):
    return {each["name"]: each["points"] for each in game("state")["characters"].values()}


def test_an_empty_world_makes_a_campaign_and_each_roll_comes_once(game, foundry, watch):
    watching = watch()
    assert (watching.first["campaign"], watching.first["imported"], news(watching)) == ("crypt", 0, None)
    foundry.post(rolled("a", 5), message("talk", minute=TONIGHT))
    assert news(watching)["lines"] == ["#1 Mira: d20 (5) = 5"]
    foundry.post(message("more talk", minute=TONIGHT), rolled("a", 5, content="<p>edited</p>"))
    assert news(watching) is None
    foundry.post(rolled("b", 7, minute=1))
    assert news(watching)["imported"] == 1
    assert sessions(game) == [[5, 7]]


@pytest.mark.parametrize("seen_in_time", [True, False])
def test_a_roll_that_is_deleted_or_overwritten_a_moment_later_counts(game, foundry, watch, seen_in_time):
    foundry.post(rolled("old", 9))
    watching = watch()
    foundry.post(rolled("a", 1, minute=1), rolled("b", 2, minute=2), rolled("w", 3, minute=3, whisper=["gm"]))
    if seen_in_time:
        news(watching)
    foundry.post(tombstone("a"), rolled("b", 19, minute=2), tombstone("w"))
    gone = {game(f"audit {each['id']}")["total"]: each["fate"] for each in news(watching)["superseded"]}
    assert gone == {1: "deleted", 2: "overwritten", 3: "deleted"}
    assert sorted(totals(game, "--view players")) == [1, 2, 9, 19]
    assert d20s(game) == 5


def test_a_roll_that_is_deleted_and_compacted_away_after_one_look_counts(game, foundry, watch):
    foundry.post(rolled("old", 9, minute=-1))
    watching = watch()
    foundry.post(rolled("a", 1))
    assert watching.look() is None
    foundry.post(tombstone("a"), rolled("b", 2, minute=1))
    foundry.compact()
    for _ in range(4):
        watching.look()
    assert totals(game, "--view players") == [9, 1, 2]
    assert "deleted" in game.text("audit 2")


def test_a_roll_that_a_module_hides_in_the_next_instant_is_secret(game, foundry, watch):
    watching = watch()
    foundry.post(rolled("a", 1))
    watching.look()
    foundry.post(rolled("a", 1, whisper=["gm"]))
    assert (news(watching)["secret"], totals(game, "--view players")) == (1, [])


def test_a_chat_that_is_never_still_holds_no_roll_back(game, foundry, watch):
    watching = watch()
    for number in range(3):
        foundry.post(rolled(f"m{number}", 5))
        watching.look()
    assert totals(game) == [5, 5, 5]


def test_what_was_deleted_before_the_watch_stays_the_gms(game, foundry, watch):
    foundry.post(rolled("a", 1), tombstone("a"), rolled("b", 2))
    watch()
    assert (totals(game), totals(game, "--view players"), d20s(game)) == ([1, 2], [2], 1)


def test_rolls_join_the_session_in_play_and_change_nothing_in_it(game, foundry, watch):
    game("new Crypt Mira", "save Mira dex --dc 15 --dice 3")
    before = points(game)
    foundry.post(rolled("a", 5))
    watching = watch()
    foundry.post(rolled("b", 6, minute=1), rolled("c", 7, minute=600, who="Newcomer"))
    news(watching)
    foundry.post(tombstone("b"))
    news(watching)
    foundry.post(message("broken", rolls=["{"], minute=TONIGHT))
    assert news(watching)["skipped"] == 1
    assert sessions(game) == [[3, 5, 6, 7]]
    assert points(game) == before | {"Newcomer": 0}
    assert game("reroll --dice 18")["id"] == 1
    foundry.post(rolled("d", 8, minute=601))
    news(watching)
    game("undo")
    assert (game("audit 1")["total"], points(game)["Mira"]) == (3, before["Mira"])


def test_a_bare_undo_never_reaches_past_a_plain_import(game, world):
    game("new Crypt Mira", "dice Mira d6")
    write_nedb(world / "data" / "messages.db", [rolled("a", 5)])
    game(f"import {world}")
    assert game.refused("undo") == "not_allowed"


def test_a_campaign_that_only_a_watch_wrote_has_nothing_to_undo(game, foundry, watch):
    foundry.post(rolled("a", 5))
    watch()
    assert (game.refused("undo"), game.refused("reroll")) == ("not_allowed", "not_allowed")


def test_earlier_evenings_wait_for_the_session_in_play_to_end(game, foundry, watch):
    game("new Crypt Mira", "session start")
    foundry.post(rolled("a", 1, minute=-2 * WEEK), rolled("b", 2, minute=-WEEK), rolled("c", 3, minute=-30))
    watching = watch()
    assert (watching.first["waiting"], sessions(game)) == (2, [[3]])
    assert "Not imported yet: 2 rolls" in watching.first["notices"][-1]
    foundry.compact()
    foundry.post(rolled("d", 4))
    game("note 'still playing'")
    assert (news(watching)["imported"], news(watching)) == (1, None)
    game("session end")
    assert news(watching)["waiting"] == 0
    foundry.post(rolled("e", 5, minute=1))
    news(watching)
    assert sessions(game) == [[3, 4], [1], [2], [5]]


def test_last_weeks_rolls_are_not_tonights(game, foundry, watch, world):
    game("new Crypt Mira", "session start")
    foundry.post(rolled("a", 1, minute=-WEEK))
    assert (watch().first["waiting"], sessions(game)) == (1, [[]])
    assert game("session end", f"import {world}")["imported"] == 1


def test_next_weeks_game_is_a_session_of_its_own_and_earns_no_point(game, foundry, watch):
    foundry.post(rolled("a", 1, minute=-WEEK))
    watching = watch()
    for number, each in enumerate([rolled("b", 2), rolled("a", 3, minute=-WEEK), rolled("c", 4, minute=300)]):
        foundry.post(each)
        assert news(watching)["sessions"] == (number == 0)
    foundry.post(rolled("d", 5, minute=WEEK))
    news(watching)
    assert (sessions(game), points(game)) == ([[1], [2, 3, 4], [5]], {"Mira": 0})


def test_a_second_watch_and_a_plain_import_add_nothing(game, foundry, watch, world):
    watching = watch()
    for number in range(1, 5):
        foundry.post(rolled(f"m{number}", number, minute=number))
        news(watching)
    foundry.post(tombstone("m1"), rolled("m2", 12, minute=2))
    news(watching)
    fingerprint = game("fingerprint")
    again = watch()
    assert (again.first["imported"], game(f"import {world}")["imported"], game("fingerprint")) == (0, 0, fingerprint)
    foundry.post(rolled("m5", 5, minute=5))
    assert (news(watching)["imported"], news(again)) == (1, None)
    foundry.post(tombstone("m3"))
    foundry.compact()
    assert game(f"import {world}")["superseded"] == [{"id": 3, "fate": "deleted"}]
    assert sessions(game) == [[1, 2, 3, 4, 12, 5]]


@pytest.mark.parametrize("upheaval", ["compact", "restart"])
def test_rolls_around_a_compaction_or_restart_all_come_in(game, foundry, watch, upheaval):
    foundry.post(rolled("a", 1), rolled("b", 2, minute=1))
    watching = watch()
    getattr(foundry, upheaval)()
    assert news(watching) is None
    foundry.post(rolled("c", 3, minute=2), tombstone("b"))
    getattr(foundry, upheaval)()
    foundry.post(rolled("d", 4, minute=3))
    assert news(watching)["superseded"] == [{"id": 2, "fate": "deleted"}]
    assert sessions(game) == [[1, 2, 3, 4]]


def test_a_cleared_chat_is_told_from_a_deletion(game, foundry, watch):
    foundry.post(rolled("a", 1), rolled("b", 2, minute=1))
    watching = watch()
    foundry.post(tombstone("a"), tombstone("b"))
    report = news(watching)
    assert (report["cleared"], report["superseded"], d20s(game)) == (2, [], 2)


def test_a_half_written_record_is_waited_for(game, foundry, watch, world):
    foundry.post(rolled("a", 1))
    [file] = [*world.rglob("*.log"), *world.rglob("*.db")]
    start = file.stat().st_size
    foundry.post(rolled("b", 17, content="x" * 40_000))
    whole = file.read_bytes()
    file.write_bytes(whole[: start + 3])
    watching = watch()
    assert watching.first["notices"] == (
        ["Line 2, the last, is not a whole message yet."] if file.suffix == ".db" else []
    )
    for size in (start + 7, start + 100, 32_768, 32_770, len(whole) - 2):
        with file.open("ab") as growing:
            growing.write(whole[growing.tell() : size])
        assert news(watching) is None
    with file.open("ab") as growing:
        growing.write(whole[-2:])
    assert (news(watching)["skipped"], totals(game)) == (0, [1, 17])


def test_a_source_that_vanishes_is_taken_up_again_and_no_stale_file_stands_in(game, foundry, watch, world):
    foundry.post(rolled("a", 1))
    watching = watch()
    [chat] = (world / "data").iterdir()
    write_nedb(world / "data" / "chat.db", [rolled("stale", 20)])
    away = chat.rename(world / "away")
    with pytest.raises(Refusal, match="there is nothing at"):
        watching.look()
    away.rename(chat)
    foundry.post(rolled("b", 2))
    assert (news(watching)["superseded"], totals(game)) == ([], [1, 2])


def test_a_new_roll_reads_neither_the_old_messages_nor_the_old_events(game, foundry, watch, monkeypatch):
    foundry.post(*(rolled(f"m{number}", 5) for number in range(300)))
    watching = watch()
    messages, events = [], []
    decode, read_events = versions._decode, Stream.events
    monkeypatch.setattr(versions, "_decode", lambda text: messages.append(text) or decode(text))
    monkeypatch.setattr(Stream, "events", lambda *asked: events.extend(found := read_events(*asked)) or found)
    for number in range(3):
        foundry.post(rolled(f"new{number}", 6))
        assert news(watching)["imported"] == 1
    assert len(messages) == 3 and len(events) < 10


def test_it_stays_on_its_campaign(game, foundry, watch):
    game("new Other Bo", "new Crypt Mira")
    watching = watch()
    game("rename Tomb", "use Other")
    foundry.post(rolled("a", 5))
    assert news(watching)["campaign"] == "Tomb"
    assert (totals(game), totals(game, "--campaign Tomb")) == ([], [5])


def test_speakers_keep_their_characters(game, foundry, watch, world):
    def by(alias, actor):
        return {"speaker": {"alias": alias, "actor": actor}}

    foundry.post(rolled("a", 1, **by("Kestrel", "k")), rolled("b", 2, who="Sam"))
    game(f"import {world} --as Sam=Mira", "character rename Kestrel Kes")
    watching = watch(aliases={"Late": "Bo"})
    assert watching.first["notices"] == ['"Late" is given another name, but has not rolled yet.']
    later = [by(None, "k"), by("Bird", "k"), by("Bird", "k"), by("Bird", "k"), {"who": "Sam"}, {"who": "Late"}]
    for number, speaker in enumerate(later):
        foundry.post(rolled(f"m{number}", 5, **speaker))
        news(watching)
    assert [each["character"] for each in rolls(game)][2:] == ["Kes"] * 4 + ["Mira", "Bo"]


def test_whispers_and_the_names_in_them_stay_secret(game, foundry, watch):
    watching = watch()
    foundry.post(rolled("a", 19, whisper=["gm"], speaker={"alias": "Assassin", "actor": "x"}))
    assert news(watching)["lines"] == ["#1 Assassin: d20 (19) = 19 (secret)"]
    foundry.post(rolled("b", 4, speaker={"alias": "Stranger", "actor": "x"}), rolled("c", 18, blind=True))
    news(watching)
    assert totals(game, "--view players") == [4]
    assert "Assassin" not in game.text("export --format jsonl --view players")


def test_a_player_whose_first_roll_is_blind_is_still_a_player(game, foundry, watch, world):
    write_nedb(world / "data" / "users.db", [{"_id": "gm", "role": 4}, {"_id": "ann", "role": 1}])
    game("new Crypt Bo", "session start")
    watching = watch()
    for number, (who, user) in enumerate([("Mira", "ann"), ("Orc", "gm")] * 2):
        foundry.post(rolled(f"m{number}", 5, who=who, user=user, whisper=["gm"] if number < 2 else []))
        news(watching)
    cast = {each["name"]: (each["npc"], each["points"]) for each in game("state")["characters"].values()}
    assert cast == {"Bo": (False, 1), "Mira": (False, 0), "Orc": (True, 0)}


def test_a_restored_backup_gets_the_rolls_again(game, foundry, watch, tmp_path):
    foundry.post(rolled("a", 1))
    watching = watch()
    shutil.copy(game.location, tmp_path / "backup.db")
    for face in (2, 3):
        foundry.post(rolled(f"m{face}", face, who="Bo"))
        news(watching)
    shutil.copy(tmp_path / "backup.db", game.location)
    foundry.post(rolled("d", 4, who="Bo"))
    news(watching)
    assert totals(game) == [1, 2, 3, 4]


def test_each_kind_of_database_takes_a_watch_beside_play(any_game, world):
    foundry = NeDb(world / "data" / "messages.db")
    watching = Watch(any_game.scope(), world, Import(new="Crypt"))
    watching.start()
    for face in (1, 2):
        foundry.post(rolled(f"m{face}", face))
        news(watching)
        any_game(f"save Mira dex --dc 10 --dice 1{face}")
    assert (sessions(any_game), any_game("verify")["ok"]) == ([[1], [11, 2, 12]], True)


def test_a_fantasy_grounds_log_is_followed_and_last_weeks_evening_waits(game, watch, world):
    def evening(days_ago, face):
        started = time.strftime("%Y-%m-%d / %H:%M", time.localtime(time.time() - days_ago * 86_400))
        return f'<b>Session started at {started}</b><br />\n<font color="#000000">Mira: </font> [d20 = {face}]<br />\n'

    game("new Crypt Mira", "session start")
    world.mkdir()
    (world / "chatlog.html").write_text(evening(7, 3))
    watching = watch()
    (world / "chatlog.html").write_text(evening(7, 3) + evening(0, 14))
    assert (news(watching)["waiting"], sessions(game)) == (1, [[14]])


def test_a_fantasy_grounds_log_is_read_on_from_where_it_stopped(tmp_path):
    log = "<b>Session started at 2024-03-01 / 19:00</b><br />\n" + "".join(
        f'<font color="#000000">{said}</font>{result}<br />\n'
        for said, result in [
            *[("Zoë: [SAVE] Wisdom", " [d20 = 4]")] * 2,
            ("Save [4][vs. DC 13] -> [for Zoë] [FAILURE]", ""),
            ("Bo: ", " [what = 9]"),
            ("Bo: ", " [d6 = 2]"),
        ]
    )
    (file := tmp_path / "chatlog.html").touch()
    source, found = Source(file, Options()), []
    source.read()
    for byte in log.encode():
        with file.open("ab") as growing:
            growing.write(bytes([byte]))
        found += filter(None, [source.read(), source.read()])
    assert found[-1] == formats.read(file)
    assert [(find.roll.where, find.roll.outcome) for find in found[-1].finds] == [
        ("line 2", None),
        ("line 3", "failure"),
        ("line 6", None),
    ]
    assert [len(each.finds) for each in found] == [1, 2, 2, 3]
    file.write_text(log.replace("d6 = 2", "d6 = 5"), encoding="utf-8")
    assert (source.read() or source.read()).finds[-1].roll.total == 5


def test_a_sheet_is_followed_row_by_row_and_never_by_half_a_row(game, watch, tmp_path):
    sheet = tmp_path / "tally.csv"
    sheet.write_text("")
    watching = watch(sheet)
    for text, expected in [
        ("Character,Total\n", []),
        ("Mira,5\nBo,1", [5]),
        ("7\n", [5, 17]),
        ("Mira,5\n", [5, 17, 5]),
    ]:
        with sheet.open("a") as file:
            file.write(text)
        news(watching)
        assert totals(game) == expected
    assert (sessions(game), game(f"import {sheet}")["imported"]) == ([[5, 17, 5]], 0)


def test_a_sheets_earlier_sessions_wait_too(game, watch, tmp_path):
    game("new Crypt Mira", "session start")
    (tmp_path / "tally.csv").write_text("Session,Character,Total\n1,Mira,5\n2,Mira,6\n")
    assert (watch(tmp_path / "tally.csv").first["waiting"], sessions(game)) == (1, [[6]])


def test_what_cannot_be_watched_is_refused_at_once(game, world, tmp_path):
    write_nedb(world / "data" / "messages.db", [rolled("a", 5)])
    game("new Crypt Mira", f"export --format jsonl -o {tmp_path / 'crypt.jsonl'}")
    for rest in (f"{world} --dry-run", f"{world} --request-id x", tmp_path / "crypt.jsonl", tmp_path / "no", tmp_path):
        assert game.refused(f"import --watch {rest}") == "bad_input"
    assert game.refused(f"import --watch {world} --new Crypt") == "not_allowed"


@pytest.mark.parametrize("compacted", [False, True])
def test_earlier_evenings_are_recorded_at_once_if_the_chat_is_cleared_while_they_wait(game, foundry, watch, compacted):
    game("new Crypt Mira", "session start")
    foundry.post(rolled("a", 1, minute=-2 * WEEK), rolled("b", 2, minute=-WEEK))
    watching = watch()
    foundry.post(tombstone("a"), tombstone("b"), rolled("c", 3))
    if compacted:
        foundry.compact()
    report = news(watching)
    assert (report["waiting"], report["cleared"], report["superseded"]) == (0, 2, [])
    assert (totals(game, "--view players"), d20s(game)) == ([1, 2, 3], 3)


def test_a_chat_that_is_cleared_as_the_session_ends_loses_no_earlier_evening(game, foundry, watch):
    game("new Crypt Mira", "session start")
    foundry.post(rolled("a", 1, minute=-2 * WEEK), rolled("b", 2, minute=-WEEK))
    watching = watch()
    game("session end")
    foundry.post(tombstone("a"))
    foundry.compact()
    news(watching)
    assert (sessions(game), d20s(game)) == ([[], [1], [2]], 2)


def test_a_targets_save_counts_once_though_a_card_comes_to_show_it(game, foundry, watch, world):
    def saved(face):
        die = f'<ol class="dice-rolls"><li class="roll die d20">{face}</li></ol><h4 class="dice-total">{face}</h4>'
        return f'<div><span class="midi-qol-target-name">Orc</span><div class="dice-roll">{die}</div></div>'

    watching = watch()
    foundry.post(message("spell", minute=TONIGHT), rolled("own", 9, minute=1, who="Orc"))
    news(watching)
    card = f'<div class="midi-qol-saves-display">{saved(9)}{saved(14)}</div>'
    foundry.post(message("spell", minute=TONIGHT, content=card))
    news(watching)
    assert (totals(game), game(f"import {world}")["imported"]) == ([9, 14], 0)
