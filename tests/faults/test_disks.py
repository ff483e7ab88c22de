import json
import os
import shutil
import tempfile
from pathlib import Path

import pytest

from application.commands import play
from application.writing import writing
from domain.refusals import Refusal
from domain.story.notes import AddNote
from tests.game import Game
from tests.older import RELEASED

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and permissions")


def test_a_full_disk_records_nothing_and_play_goes_on_once_there_is_room(game):
    before = game("new Keep Mira", "fingerprint")
    (pages,) = game.sql("PRAGMA page_count")[0]
    game.sql(f"PRAGMA max_page_count = {pages}")
    assert game.refused(f"check Mira climb --dc 10 --how {'x' * 9000}") == "disk_full"
    assert game("fingerprint") == before
    game.sql("PRAGMA max_page_count = 1000000")
    assert game("check Mira climb --dc 10")["id"] == 1
    assert game("verify")["ok"]


@posix_only
@pytest.mark.parametrize(
    "line", [f"note {'x' * 9000}", "export -o {}/recap.html", "backup {}/copy.db"], ids=lambda line: line[:6]
)
def test_a_write_that_the_system_cuts_short_leaves_no_half(game, tmp_path, monkeypatch, line):
    import resource

    # The limit would cut Python's own caches short too, and break every later run.
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    before, files = game("demo", "fingerprint"), set(tmp_path.iterdir())
    with game.start(
        f"--json {line.format(tmp_path)}", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))
    ) as cramped:
        out, err = cramped.communicate()
    assert (json.loads(out)["error"]["code"], err, cramped.returncode) == ("unavailable", "", 1)
    assert game("fingerprint") == before
    assert set(tmp_path.iterdir()) == files


@posix_only
@pytest.mark.parametrize("is_older", [False, True])
def test_a_read_only_place_can_be_read_and_says_that_it_cannot_be_written(is_older):
    with tempfile.TemporaryDirectory() as folder, Game(f"{folder}/table.db") as game:
        released = RELEASED / "demo/campaign.db"
        shutil.copy(released, game.location)
        before = game("state")
        game.database.close()
        if is_older:
            shutil.copy(released, game.location)
        Path(game.location).chmod(0o444)
        Path(folder).chmod(0o555)
        user = os.geteuid()
        # Permissions don't bind root.
        os.seteuid(user or 65534)
        try:
            with pytest.raises(Refusal) as refused:
                play(game.scope(), AddNote("hello"))
            assert game("state") == before
        finally:
            os.seteuid(user)
    assert refused.value.code == "read_only"


def test_a_damaged_file_gets_one_clear_error(game):
    game("demo")
    game.database.close()
    path = Path(game.location)
    whole = path.read_bytes()
    path.write_bytes(whole[:8192] + bytes(len(whole) - 8192))
    status, out, err = game.run("state")
    assert (status, out) == (1, "")
    assert "is damaged" in err and "backup" in err


def test_postgresql_out_of_room_halfway_through_a_command_records_nothing(postgresql_url):
    with Game(postgresql_url) as game:
        before = game("new Keep Mira", "fingerprint")
        game.sql(
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$",
            "CREATE TRIGGER no_room BEFORE INSERT ON locks EXECUTE FUNCTION no_room()",
        )
        assert game.refused("check Mira climb --dc 10") == "disk_full"
        assert game("fingerprint") == before


def test_a_connection_lost_in_a_command_records_nothing_and_the_next_command_works(postgresql_url):
    with Game(postgresql_url) as game, Game(postgresql_url) as administrator:
        before = game("new Keep Mira", "fingerprint")
        with pytest.raises(Refusal) as refused, writing(game.scope()) as held:
            held.run(AddNote("never committed"))
            administrator.sql(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
        assert refused.value.code == "unavailable"
        assert postgresql_url.split(":")[2].split("@")[0] not in refused.value.message
        assert game("fingerprint") == before
        assert game("note again", "verify")["ok"]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_json_that_has_no_room_is_explained_on_stderr(game):
    game("new Keep")
    with Path("/dev/full").open("w") as full, game.start("state --json", stdout=full) as process:
        said = process.stderr.read()
    assert (process.returncode, said.startswith("Error: the output can't grow")) == (1, True)


@posix_only
def test_a_long_write_that_runs_out_of_room_gives_the_room_back(game, tmp_path, monkeypatch):
    import resource

    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    game("new Keep")
    before = Path(game.location).read_bytes()
    with game.start(
        "demo --events 20000", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))
    ) as cramped:
        assert cramped.wait() == 1
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [before]
