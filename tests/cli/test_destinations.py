import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest

from application.transfer.exports import FORMATS

STARTS = {"jsonl": b'{"letitroll"', "csv": b"\xef\xbb\xbfId,", "xlsx": b"PK", "md": b"# The", "html": b"<!doctype"}


@pytest.mark.parametrize("layout", FORMATS)
def test_the_files_name_gives_the_format(sample, tmp_path, layout):
    path = tmp_path / f"out.{layout.upper()}"
    path.write_text("an older export")
    answer = sample(f"export --view players -o '{path}'")
    assert (answer["format"], answer["bytes"]) == (layout, path.stat().st_size)
    assert path.read_bytes().startswith(STARTS[layout])


def test_a_name_that_gives_no_format_needs_the_flag(sample, tmp_path):
    assert sample.refused(f"export -o '{tmp_path}/out.pdf'") == "bad_input"
    assert sample(f"export -o '{tmp_path}/out.txt' --format md")["format"] == "md"


@pytest.mark.parametrize("layout", ["jsonl", "csv", "md", "html"])
def test_under_json_the_export_is_inside_one_document(awkward, layout):
    (line,) = awkward.text(f"--json export --format {layout}").splitlines()
    assert json.loads(line)["content"] == awkward.text(f"export --format {layout}")


def test_a_workbook_has_no_place_in_json(sample):
    assert sample.refused("export --format xlsx") == "bad_input"


def test_jsonl_asks_for_a_view_only_once_there_is_a_secret(game):
    game("new Crypt Mira", "check Mira climb --dc 5", "session end", "note hush --secret")
    assert game.refused("export") == "bad_input"
    assert '"view":"gm"' in game.text("export --session 1")
    assert ["hush" in game.text(f"export --view {view}") for view in ("gm", "players")] == [True, False]


@pytest.mark.parametrize("command", ["export --format csv", "character export --format csv"])
@pytest.mark.parametrize("ending", ["", "-journal", "-wal"])
def test_no_export_overwrites_a_database_or_its_journal(sample, tmp_path, command, ending):
    before = Path(sample.location).read_bytes()
    assert sample.refused(f"{command} -o '{sample.location}{ending}'") == "bad_input"
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [before]


@pytest.mark.parametrize("layout", ["csv", "xlsx", "md", "html"])
def test_an_export_that_fails_midway_leaves_the_old_file(game, tmp_path, layout):
    game("demo --events 3000")
    with closing(sqlite3.connect(game.location)) as database, database:
        for (trigger,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'").fetchall():
            database.execute(f"DROP TRIGGER {trigger}")
        database.execute("UPDATE events SET state = x'7b' WHERE position > 2500 AND position < 2600")
    (folder := tmp_path / "exports").mkdir()
    (path := folder / f"out.{layout}").write_text("an older export")
    assert game.refused(f"export -o '{path}'") == "damaged"
    assert [each.read_text() for each in folder.iterdir()] == ["an older export"]


def at_a_terminal(game, *words):
    screen, terminal = pytest.importorskip("pty").openpty()
    line = [sys.executable, "-m", "cli", "--db", game.location, "export", *words]
    shown = b""
    with subprocess.Popen(line, stdout=terminal, stderr=subprocess.DEVNULL, cwd=Path(__file__).parents[2]) as process:
        os.close(terminal)
        with suppress(OSError), open(screen, "rb", buffering=0) as file:  # noqa: PTH123
            while part := file.read(4096):
                shown += part
    return process.returncode, shown.decode()


def test_a_terminal_gets_no_escape_code_and_no_workbook(awkward):
    status, shown = at_a_terminal(awkward, "--format", "jsonl")
    assert status == 0
    assert "cmd()" in shown
    assert not {"\x1b", "\x9b"} & set(shown)
    assert at_a_terminal(awkward, "--format", "xlsx") == (2, "")


def test_a_tilde_is_the_home_folder_in_every_path(game, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    game("new Marsh Ash", "backup ~/copy.db", "export -o ~/log.jsonl", "restore ~/copy.db --yes")
    assert game("verify ~/log.jsonl")["ok"] and game("replay ~/log.jsonl --summary")["campaign"] == "Marsh"
    assert (tmp_path / "copy.db").is_file()


def test_a_name_that_only_starts_with_a_tilde_is_a_name(game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game("new Marsh Ash", "export -o ~old.jsonl", "rules export -o ~old.toml", "new Keep --rules ~old.toml")
    assert game("verify ~old.jsonl")["ok"]
    assert game.why("import ~$rolls.xlsx") == "bad_input: no_file"
    assert game.refused("state --db ~old.db") == "no_campaign"
