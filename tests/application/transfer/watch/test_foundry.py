"""A watch on a Foundry world: each roll comes in once, whatever happens to its chat or its files."""

import shutil

import pytest

from application.transfer.imports import Import
from application.transfer.watch import Watch
from benchmarks.logs import foundry_message as message
from benchmarks.logs import tombstone, write_nedb
from domain.refusals import Refusal
from infrastructure.readers.foundry import versions
from infrastructure.store.stream import Stream
from tests.application.transfer.watch.evenings import (
    TONIGHT,
    NeDb,
    d20s,
    news,
    rolled,
    rolls,
    sessions,
    totals,
)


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
