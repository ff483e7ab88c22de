"""The import command, as a GM types it."""

import json

import pytest

from benchmarks.logs import foundry_message, foundry_roll, write_leveldb
from cli.main import execute
from cli.settings import Settings


@pytest.fixture
def letitroll(tmp_path, capsys, monkeypatch):
    """Runs a command line in a scratch folder, and gives its exit status and output."""
    monkeypatch.chdir(tmp_path)

    def letitroll(*args, db="gm.db"):
        settings = Settings(db=db, campaign=None)
        status = execute(args, settings)
        for database in settings.databases.values():
            database.close()
        return status, "".join(capsys.readouterr())

    return letitroll


def test_the_report_says_what_was_read_kept_back_and_skipped(letitroll, tmp_path):
    messages = [
        foundry_message("a", foundry_roll(12), who="Sam"),
        foundry_message("b", foundry_roll(3), whisper=["gm"]),
        foundry_message("c", {"terms": [5], "total": 5}),
        foundry_message("d", content="hello"),
    ]
    write_leveldb(tmp_path / "crypt" / "data" / "messages", messages)
    status, said = letitroll("import", "crypt", "--as", "Sam=Mira")
    assert status == 0
    assert [" ".join(line.split()) for line in said.splitlines()] == [
        "Imported 2 rolls from crypt into the new campaign crypt",
        "Read as Foundry VTT chat database (LevelDB)",
        "Sessions 1 new",
        "Characters Mira (2)",
        "GM only 1 secret roll",
        "Skipped 1 × a roll with no dice, such as message c",
        "Left out 1 message with no roll",
        "Event 1, by which undo takes it back",
    ]
    again = json.loads(letitroll("import", "crypt", "--json")[1])
    assert (again["imported"], again["already_there"], again["skipped"]) == (0, 2, 1)


def test_flags_settle_a_foreign_sheet_and_a_refusal_makes_no_database(letitroll, tmp_path):
    (tmp_path / "würfe.csv").write_bytes("Tag;Würfel\n01/02/2024;7\n".encode("cp1252"))
    args = ["import", "würfe.csv"]
    for flags in (["--encoding", "cp1252"], ["--column", "Würfel=die", "--column", "Tag=date"], ["--dates", "dmy"]):
        status, said = letitroll(*args)
        assert (status, flags[0] in said, (tmp_path / "gm.db").exists()) == (2, True, False)
        args += flags
    assert letitroll(*args)[0] == 0
    assert "2024-02-01" in letitroll("session", "list")[1]


@pytest.mark.parametrize("flags", [["--as", "Mira"], ["--column", "roll=colour"], ["--column", "=die"]])
def test_a_flag_that_makes_no_sense_is_bad_input(letitroll, tmp_path, flags):
    (tmp_path / "tally.csv").write_text("roll\n7\n")
    status, said = letitroll("import", "tally.csv", *flags)
    assert (status, flags[0] in said) == (2, True)


@pytest.fixture
def played(letitroll):
    for line in (
        "new Crypt Mira Bo",
        "check Mira climb --task wall --dc 15 --mod -1 --advantage --dice 8,16",
        "check Bo listen --dc 77 --hide-dc --dice 4",
        "note whispered --check 2 --secret",
        "check Bo search --dc 10 --secret --dice 19",
        "dice Bo 2d6+1 --for fall --dice 3,5",
        "group Mira:dex Bo:dex --dc 10 --dice 11/2",
    ):
        assert letitroll(*line.split())[0] == 0


def told(letitroll, db, view):
    entries = json.loads(letitroll("log", "--json", "--view", view, db=db)[1])["entries"]
    checks = [entry["check"] for entry in entries if entry["type"] == "roll" and entry["check"]["character"]]
    return [[check[key] for key in ("character", "dice", "die", "total", "dc", "outcome", "time")] for check in checks]


@pytest.mark.parametrize("layout", ["csv", "xlsx"])
def test_a_spreadsheet_export_comes_back_with_its_secrets(letitroll, played, layout):
    letitroll("export", "--format", layout, "--view", "gm", "-o", "out")
    assert json.loads(letitroll("import", "out", "--json", db="copy.db")[1])["imported"] == 6
    for view in ("gm", "players"):
        assert told(letitroll, "copy.db", view) == told(letitroll, "gm.db", view)
    assert "whispered" in letitroll("log", db="copy.db")[1]
    assert "whispered" not in letitroll("log", "--view", "players", db="copy.db")[1]
    # Its own campaign has these rolls already.
    assert json.loads(letitroll("import", "out", "--json")[1])["imported"] == 0


def test_a_jsonl_export_comes_back_as_the_same_campaign(letitroll, played):
    letitroll("export", "--format", "jsonl", "--view", "gm", "-o", "out")
    status, said = letitroll("import", "out", db="copy.db")
    assert (status, json.loads(letitroll("fingerprint", "--json")[1])["fingerprint"] in said) == (0, True)
    assert letitroll("fingerprint", db="copy.db") == letitroll("fingerprint")


def test_a_dry_run_refuses_a_taken_name_as_the_import_would(game, tmp_path):
    (tmp_path / "rolls.csv").write_text("session,roll\n1,7\n")
    game("new Keep")
    assert game.refused(f"import '{tmp_path}/rolls.csv' --new keep --dry-run") == "not_allowed"


def test_a_numbered_session_is_not_named_twice(game, tmp_path):
    (tmp_path / "rolls.csv").write_text("session,roll\n1,7\n5,8\n")
    game(f"import '{tmp_path}/rolls.csv'")
    assert [line for line in game.text("log").splitlines() if "starts" in line] == [
        "Session 1 starts",
        "Session 2 starts: Session 5",
    ]


def test_a_rulebook_is_chosen_only_for_a_new_campaign(letitroll, tmp_path):
    write_leveldb(tmp_path / "crypt" / "data" / "messages", [foundry_message("a", foundry_roll(12))])
    assert letitroll("import", "crypt", "--new", "Crypt", "--rules", "5e")[0] == 0
    assert json.loads(letitroll("--json", "rules")[1])["rulebook"] == "5e"
    refused = json.loads(letitroll("--json", "import", "crypt", "--rules", "fate")[1])
    assert refused["error"]["reason"] == "rules_without_new"


def test_a_file_may_give_a_campaign_a_name_that_new_refuses(game, tmp_path):
    (tmp_path / "session.csv").write_text("Character,Roll\nMira,12\n", encoding="utf-8")
    assert game.refused("new session") == "bad_input"
    assert game(f"import '{tmp_path}/session.csv'")["campaign"] == "session"
