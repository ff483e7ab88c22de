"""What was erased stays erased, whichever backup is brought back."""

import json
from pathlib import Path

import pytest

from application.writing import writing
from domain.found_rolls import FoundRoll
from domain.imports.finds import Find, GmOnly
from domain.imports.secrets import make_private
from tests.application.erasures.traces import chat, holds, said, texts, traces
from tests.game import Game


@pytest.fixture
def keep(game, tmp_path, monkeypatch):
    (tmp_path / "backups").mkdir()
    monkeypatch.chdir(tmp_path / "backups")
    game("new Keep Mira Bo", "check Mira str --dc 10")
    return game


def restored(game, file="old.db"):
    """What the restore says that it erased again."""
    notices = game(f"restore '{file}' --yes")["notices"]
    holds(game)
    return [each.partition("erasure: ")[2] for each in notices]


def notes(game):
    return [text for text in texts(game) if text.startswith("Note")]


def cast(game):
    return {name: each["player"] for name, each in game("state")["characters"].items()}


@pytest.mark.parametrize("options", ["", "--secret", "--check 1"])
def test_a_note_is_erased_again_and_the_backup_is_left_alone(keep, options):
    keep("note stays", f"note Zqxplot {options} --request-id a")
    pin = keep("backup old.db", "fingerprint")["fingerprint"]
    backup = Path("old.db").read_bytes()
    keep("undo")
    assert "Erased again in Keep, since the backup is from before their erasure: 1 note." in keep.text(
        "restore old.db --yes"
    )
    assert (traces(keep), notes(keep), keep.sql("SELECT * FROM requests")) == ([], ["Note: stays"], [])
    assert Path("old.db").read_bytes() == backup
    holds(keep, f"--fingerprint {pin}")


def test_a_note_that_a_reveal_copied_is_erased_from_the_copy_too(keep):
    note = keep("check Bo str --secret", "note Zqxplot --check 2")["position"]
    keep("backup hidden.db", "reveal 2", "backup shown.db", f"erase {note} --why oops --yes")
    for file in ("shown.db", "hidden.db"):
        assert (restored(keep, file), traces(keep)) == (["1 note."], [])


def test_an_undone_edit_goes_again_and_leaves_the_first_version(keep):
    note = keep("note harmless")["position"]
    keep(f"note Zqxplot --replace {note}", "backup old.db", "undo")
    assert (restored(keep), traces(keep), notes(keep)) == (["1 note."], [], ["Note: harmless"])


def test_a_backup_that_went_its_own_way_loses_its_own_versions_and_renames(keep):
    note = keep("character add Zqxold", "note Zqxplot")["position"]
    keep("backup fork.db", f"note 'Zqxplot, mended' --replace {note}", "character rename Zqxold Zqxnew")
    keep("note other", "backup old.db", "restore fork.db --yes", "note another")
    keep(f"erase {note} --why oops --yes", "erase --character Zqxold --why left --yes")
    assert restored(keep) == ["1 note and 1 name."]
    assert [each for each in traces(keep) if ".before-" not in each] == []
    assert notes(keep) == ["Note: other"]


def test_another_note_at_the_same_position_stays(keep):
    keep("backup fork.db", "note harmless", "backup old.db", "restore fork.db --yes", "note Zqxplot", "undo")
    assert (restored(keep), notes(keep)) == ([], ["Note: harmless"])


def test_every_name_of_a_merged_character_and_their_player_goes_again(keep):
    keep("character add Zqxa --player Zqxanna", "character add Zqxb", "backup early.db", "character rename Zqxa Zqxc")
    keep("character merge Zqxb Zqxc", "backup old.db", "erase --character Zqxc --why left --yes")
    assert (restored(keep), traces(keep)) == (["4 names."], [])
    assert (restored(keep, "early.db"), traces(keep)) == (["3 names."], [])
    assert list(cast(keep)) == ["Mira", "Bo", "Erased character 3", "Erased character 4"]


def test_a_character_once_called_after_their_player_keeps_the_later_name(keep):
    keep("character add Zqxanna", "character set Bo --player Zqxanna", "backup early.db")
    keep("character rename Zqxanna Cy", "backup old.db", "erase --player Zqxanna --why left --yes")
    before = cast(keep)
    assert (restored(keep), traces(keep), cast(keep)) == (["1 name."], [], before)
    assert (restored(keep, "early.db"), traces(keep)) == (["1 name."], [])
    assert list(cast(keep)) == ["Mira", "Bo", "Erased character 3"]


def test_a_name_that_was_spared_and_then_erased_is_not_given_again(keep):
    keep("character add Zqxanna", "character rename Zqxanna Zqxcy", "backup old.db")
    keep("erase --player Zqxanna --why left --yes", "erase --character Zqxcy --why left --yes")
    assert (restored(keep), traces(keep)) == (["2 names."], [])


def test_an_erasure_outlasts_a_restore_to_before_the_words(keep):
    keep("backup early.db", "note Zqxplot", "backup old.db", "undo")
    assert [restored(keep, "early.db"), restored(keep, "early.db"), restored(keep)] == [[], [], ["1 note."]]
    assert (restored(keep), traces(keep)) == (["1 note."], [])


def test_going_back_keeps_an_erasure_that_was_made_after_the_restore(keep):
    kept = keep("note Zqxplot", "backup old.db", "note later", "restore old.db --yes")["kept"]
    assert Path(kept).name in keep("undo")["notices"][-1]
    assert (restored(keep, kept), notes(keep)) == (["1 note."], ["Note: later"])
    assert traces(keep) == [Path(kept).name]


def test_a_backup_from_after_the_erasure_comes_back_as_it_is(keep):
    pin = keep("note Zqxplot", "undo", "backup old.db", "fingerprint")
    assert (restored(keep), keep("fingerprint")) == ([], pin)


def test_an_undone_import_comes_back_but_not_a_name_erased_from_it(keep, tmp_path):
    event = keep(f"import {chat(tmp_path, said('a', 4, 'Zqxorla'), said('b', 5, 'Cy', 1), name='chat.db')}")["event"]
    keep("backup old.db", "erase --character Zqxorla --why left --yes", f"undo {event} --yes")
    assert (restored(keep), traces(keep)) == (["1 name."], [])
    assert [(keep(f"audit {id}")["character"], keep(f"audit {id}")["total"]) for id in (2, 3)] == [
        ("Erased character 3", 4),
        ("Cy", 5),
    ]


def test_a_roll_made_private_is_private_again_and_the_gm_keeps_it(keep, tmp_path):
    keep(f"import {chat(tmp_path, said('a', 13, 'Mira', flavor='Zqxdoor'))}", "backup old.db")
    later = chat(tmp_path, said("a", 13, "Mira", flavor="Zqxdoor", whisper=["gm"]))
    keep(f"import {later}")
    assert restored(keep) == ["1 private roll."]
    assert not [each for each in traces(keep) if each.endswith("players")]
    assert (keep("audit 2")["total"], keep("audit 2 --view players")["total"]) == (13, None)
    assert (keep(f"import {later}")["now_secret"], keep(f"import {later}")["imported"]) == ([], 0)
    assert keep("reveal 2", "audit 2 --view players")["total"] == 13


def test_a_roll_made_private_in_parts_loses_just_those_parts(keep):
    def save(secret, notes):
        Path("rolls.csv").write_text(
            f"character,d20,total,dc,outcome,secret,notes,gm notes\nMira,13,15,14,pass,{secret},{notes}\n"
        )
        keep("import rolls.csv")

    def seen(view):
        audit = keep(f"audit 2 --view {view}")
        return audit["total"], audit["dc"], "Zqx" in json.dumps(audit)

    save("", "Zqxnote,")
    keep("backup early.db")
    save("dc", "Zqxnote,")
    keep("backup old.db")
    save("dc", ",Zqxnote")
    for file in ("old.db", "early.db"):
        assert restored(keep, file) == ["1 private roll."]
        assert (seen("players"), seen("gm")) == ((15, None, False), (15, 14, True))


def test_a_deleted_campaign_comes_back_without_its_erased_words(keep):
    keep("note Zqxplot", "backup old.db", "undo", "delete Keep --yes")
    assert (restored(keep), traces(keep)) == (["1 note."], [])


def test_so_it_does_from_an_older_export(any_game, tmp_path):
    file = (tmp_path / "old.jsonl").as_posix()
    any_game("new Keep Mira", "note Zqxplot", f"export --view gm -o {file}", "undo")
    assert any_game(f"import {file}")["notices"] == []
    report = any_game("delete Keep --yes --no-backup", f"import {file} --new Copy")
    assert report["notices"] == ["Erased again in Copy, since the backup is from before their erasure: 1 note."]
    assert (traces(any_game), report["fingerprint"]) == ([], any_game("fingerprint")["fingerprint"])
    holds(any_game)


def test_an_export_that_catches_a_restored_database_up_brings_no_words_back(keep):
    keep("backup old.db", "note Zqxplot", "export --view gm -o later.jsonl", "undo", "restore old.db --yes")
    assert (len(keep("import later.jsonl")["notices"]), traces(keep)) == (1, [])
    holds(keep)


def test_a_restore_says_when_it_cannot_tell_what_was_erased(keep):
    keep("backup old.db")
    Path(keep.location).write_bytes(b"x" * 5000)
    assert "may be back" in keep("restore old.db --yes")["notices"][0]
    with Game("new.db") as fresh:
        assert fresh("restore old.db")["notices"] == []


def test_a_row_that_was_mended_and_marked_secret_is_private_again(keep):
    def save(last):
        Path("rolls.csv").write_text(f"character,skill,d20,secret\nMira,a,3,\nBo,b,4,\nMira,c,5,\nBo,Zqxdoor,{last}\n")
        return keep("import rolls.csv")

    save("6,")
    keep("backup old.db")
    save("7,yes")
    assert restored(keep) == ["1 private roll."]
    assert not [each for each in traces(keep) if each.endswith("players")]
    assert (keep("audit 5")["die"], save("7,yes")["imported"], keep("audit 6")["die"]) == (6, 1, 7)
    holds(keep)


def test_a_roll_that_was_made_private_with_its_dice_alone_keeps_its_total(keep):
    Path("rolls.csv").write_text("character,d20,total,notes\nMira,13,15,Zqxnatural 13\n")
    keep("import rolls.csv", "backup old.db")
    with writing(keep.scope()) as held:
        draft = held.draft()
        roll = draft.check(2).events[0]
        shown = FoundRoll(where=roll.found.where, total=15)
        make_private(draft, [(roll, Find(roll.mark, shown, withheld=GmOnly(roll=roll.found)))])
        held.record(draft)
    before = [keep(f"audit 2 --view {view}") for view in ("gm", "players")]
    assert restored(keep) == ["1 private roll."]
    after = [keep(f"audit 2 --view {view}") for view in ("gm", "players")]
    for audits in (before, after):
        assert [(each["die"], each["total"]) for each in audits] == [(13, 15), (None, 15)]
    assert "Zqx" not in json.dumps(after[1])
