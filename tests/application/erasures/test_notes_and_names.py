"""Erasing notes and names: where they must be gone from, and what must still hold."""

import pytest

from application.access.links import NewSeat, issue_seat
from infrastructure.db import schema
from tests.application.erasures.traces import SPOILER, holds, texts, traces
from tests.game import Game
from tests.properties.records import rows_of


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


def test_nobody_can_take_anothers_stand_in_name(game, tmp_path):
    game("new Keep Mira Bo")
    for line in ("character add 'Erased character 1'", "character rename Bo 'erased  Character 1'"):
        assert game.why(line) == "bad_input: reserved_name"
    (sheet := tmp_path / "rolls.csv").write_text("character,roll\nErased character 1,3\n")
    game(f"import {sheet.as_posix()}", "erase --character Mira --why left --yes")
    assert list(game("state")["characters"]) == ["Erased character 1", "Bo", "Erased character 1 (imported)"]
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


def test_the_numbers_of_play_cannot_be_erased(keep):
    for position in range(1, keep("fingerprint")["position"] + 1):
        assert keep.why(f"erase {position} --why unlucky --yes") == "not_allowed: not_a_note"
