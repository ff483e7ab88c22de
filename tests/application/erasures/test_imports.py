"""Erasing what an import brought: by undoing it, or because its source has made a roll private."""

import json
from pathlib import Path

from application.queries.story.reels import read_previously
from application.transfer.imports import Import
from application.transfer.watch import Watch
from benchmarks.logs import foundry_message as message
from benchmarks.logs import foundry_roll as roll
from benchmarks.logs import write_nedb
from infrastructure.readers import formats
from tests.application.erasures.traces import chat, holds, said, texts, traces


def test_an_undone_import_takes_the_titles_that_it_found(keep, tmp_path):
    (sheet := tmp_path / "rolls.csv").write_text("session,character,roll\nZqxnight,Mira,12\n")
    event = keep(f"import {sheet.as_posix()}")["event"]
    assert keep("session list")["sessions"][1]["title"] == "Zqxnight"
    keep(f"undo {event} --yes")
    assert traces(keep) == []
    holds(keep)


def test_a_repeated_import_answers_without_a_name_that_was_erased_since(game, tmp_path):
    line = f"--request-id one import {chat(tmp_path, said('a', 4, 'Zqxorla'), name='chat.db')}"
    game("new Keep Mira", line, "erase --character Zqxorla --why left --yes")
    assert "Erased character 2" in game.text(line) and "Zqx" not in json.dumps(game(line))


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
