import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import pytest

from application.access.links import NewSeat, issue_seat
from infrastructure.store import tokens
from tests.game import Game
from tests.older import RELEASED
from tests.web.service import InThread

CRASH = """
import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1])
database.execute("PRAGMA cache_size=1")
database.execute("UPDATE entries SET words = hex(randomblob(99999))")
os._exit(1)
"""


@pytest.fixture
def saved(game, tmp_path, monkeypatch):
    """The fingerprint of backup.db, after which the game went on."""
    monkeypatch.chdir(tmp_path)
    pinned = game("new Crypt Mira", "check Mira climb --dc 10", "backup backup.db", "fingerprint")
    game("note later")
    return pinned


def fingerprint_of(file):
    with Game(file) as game:
        assert game("verify")["problems"] == []
        return game("fingerprint")


def test_a_restore_keeps_what_it_replaces_and_can_be_undone(game, saved):
    later, backup = game("fingerprint"), Path("backup.db").read_bytes()
    kept = game("restore backup.db --yes")["kept"]
    assert game("fingerprint") == saved
    assert Path("backup.db").read_bytes() == backup
    assert os.name == "nt" or Path(kept).stat().st_mode & 0o777 == 0o600
    assert game(f"restore '{kept}' --yes")["kept"] != kept
    assert game("fingerprint") == later


def test_without_a_terminal_it_needs_yes(game, saved, tmp_path):
    before = game("fingerprint"), set(tmp_path.iterdir())
    assert game.refused("restore backup.db") == "not_allowed"
    assert (game("fingerprint"), set(tmp_path.iterdir())) == before


def test_it_is_safe_beside_the_journal_of_a_crash(game, saved):
    later = game("fingerprint")
    subprocess.run([sys.executable, "-c", CRASH, game.location], check=False)
    assert Path(f"{game.location}-journal").stat().st_size
    kept = game("restore backup.db --yes")["kept"]
    assert (fingerprint_of(game.location), fingerprint_of(kept)) == (saved, later)


def test_a_deleted_database_is_restored_unasked_beside_its_journal(game, saved):
    subprocess.run([sys.executable, "-c", CRASH, game.location], check=False)
    game.database.close()
    Path(game.location).unlink()
    assert game("restore backup.db")["kept"] is None
    assert fingerprint_of(game.location) == saved


@pytest.mark.parametrize(
    "ruin",
    [lambda old: b"x" * 200 + old[200:], lambda old: old[:9000], lambda old: old[:4096] + bytes(len(old) - 4096)],
)
def test_a_ruined_database_is_replaced_and_kept(game, saved, ruin):
    file = Path(game.location)
    file.write_bytes(ruined := ruin(file.read_bytes()))
    kept = game("restore backup.db --yes")["kept"]
    assert game("fingerprint") == fingerprint_of(file) == saved
    # SQLite counts changes in the header of a file that it can still copy.
    assert Path(kept).read_bytes()[100:] == ruined[100:]


def test_a_backup_from_the_first_release_is_upgraded_but_not_changed(game, saved):
    old = Path(shutil.copy(RELEASED / "demo/campaign.db", "old.db"))
    assert game("restore old.db --yes", "note onward", "verify")["problems"] == []
    assert old.read_bytes() == (RELEASED / "demo/campaign.db").read_bytes()


def edited(*statements):
    def edit(file):
        with Game(file) as backup:
            backup.sql(*statements)

    return edit


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (Path.unlink, "bad_input"),
        (lambda file: file.write_text('{"letitroll":1}'), "bad_input"),
        (lambda file: file.write_bytes(file.read_bytes()[:9000]), "damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:-4096] + bytes(4096)), "damaged"),
        (edited("DROP TRIGGER events_refuse_delete", "DELETE FROM events WHERE position = 3"), "damaged"),
        (edited("UPDATE alembic_version SET version_num = '9999'"), "newer_database"),
        (edited("DROP TABLE alembic_version"), "bad_input"),
        (edited("DELETE FROM campaigns"), "bad_input"),
    ],
)
def test_a_bad_backup_is_refused_by_name_and_changes_nothing(game, saved, spoil, code):
    before = Path(game.location).read_bytes()
    spoil(Path("backup.db"))
    error = game.answer("restore backup.db --yes")["error"]
    assert error["code"] == code
    assert "backup.db" in error["message"] and ".letitroll-" not in error["message"]
    assert Path(game.location).read_bytes() == before


def test_a_repeated_restore_leaves_later_play_alone(game, saved):
    first = game("restore backup.db --yes --request-id a")
    onward = game("note onward", "fingerprint")
    assert game("restore backup.db --yes --request-id a") == first
    assert game("fingerprint") == onward


def test_every_roll_answered_during_a_restore_is_in_one_file_or_the_other(game, saved):
    with InThread(game.location) as service, ThreadPoolExecutor(1) as pool:
        answered, writing, enough = [], Event(), Event()

        def write_on():
            while not enough.is_set():
                answered.append(service.host.do("note", text=f"tap {len(answered)}")["told"][0]["text"])
                writing.set()

        writer = pool.submit(write_on)
        try:
            assert writing.wait(60)
            kept = game("restore backup.db --yes")["kept"]
            writing.clear()
            assert writing.wait(60)
        finally:
            enough.set()
        writer.result()
    with Game(kept) as old:
        found = [entry["text"] for each in (old, game) for entry in each("log --all --search tap")["entries"]]
    assert found == answered
    assert game(f"verify --fingerprint {saved['fingerprint']}")["problems"] == []


def test_a_revoked_link_stays_revoked_and_the_others_work(game, saved):
    with InThread(game.location) as service:
        trusted, leaked = (service.host.do("seats", characters=["Mira"]) for _ in range(2))
        game("backup links.db")
        assert service.host.delete(f"seats/{leaked['id']}").status_code == 200
        game("restore links.db --yes")
        statuses = [service.client(each["token"]).get("state").status_code for each in (trusted, leaked)]
    assert statuses == [200, 401]


def test_it_stays_revoked_through_one_restore_after_another(game, saved):
    with InThread(game.location) as service:
        game("backup early.db")
        trusted, leaked = (service.host.do("gms") for _ in range(2))
        game("note later", "backup late.db")
        assert service.host.delete(f"gms/{leaked['id']}").status_code == 200
        game("restore early.db --yes", "restore late.db --yes")
        statuses = [service.client(each["token"]).get("state").status_code for each in (trusted, leaked)]
    assert statuses == [200, 401]


@pytest.mark.parametrize("begun_by", ["this release", "the first"])
def test_going_back_after_a_restore_revives_the_links_that_were_not_revoked(game, saved, begun_by):
    if begun_by == "the first":
        game(f"restore '{RELEASED / 'demo/campaign.db'}' --yes")
    game("character add Cy", "backup early.db")
    links = [issue_seat(game.scope(), NewSeat(("Cy",)))[1] for _ in range(2)]
    game("backup both.db")
    with game.database.connect() as sql:
        tokens.revoke(sql, tokens.find(sql, links[1]))
    kept = game("restore early.db --yes")["kept"]
    assert working(game, links) == [False, False]
    for file in ("early.db", kept, "both.db"):
        game(f"restore '{file}' --yes")
        assert working(game, links) == [file != "early.db", False]


def working(game, links):
    with game.database.connect() as sql:
        return [bool(tokens.find(sql, each)) for each in links]


def test_a_link_that_the_first_release_revoked_without_a_record_stays_revoked(game, saved):
    game(f"restore '{RELEASED / 'demo/campaign.db'}' --yes", "character add Cy")
    _, link = issue_seat(game.scope(), NewSeat(("Cy",)))
    game("backup old.db", "note later", "backup later.db")
    game.sql("DELETE FROM tokens")
    for file in ("old.db", "later.db"):
        game(f"restore {file} --yes")
        assert working(game, [link]) == [False]


def test_a_backup_that_is_given_to_import_is_sent_to_restore(game, saved):
    error = game.answer("import backup.db")["error"]
    assert (error["reason"], error["steps"][0]["command"]) == ("database_as_a_log", "restore")
    assert "restore backup.db" in error["hint"]
    with InThread(game.location) as service:
        error = service.host.post("/api/import", files={"file": ("old.db", Path("backup.db").read_bytes())}).json()
    assert error["error"]["message"].startswith("old.db is a whole database")
    assert "restore" in error["error"]["message"] and "jsonl" in error["error"]["hint"]
