"""A database that is stopped in mid-write, or replaced under a server."""

import os
import shutil
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from application.writing import writing
from domain.refusals import Refusal
from domain.story.notes import AddNote
from tests.game import Game
from tests.older import RELEASED
from tests.web.service import InProcess, InThread

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs signals, and to move a file that is open")


def test_an_abandoned_command_is_rolled_back_and_can_write_no_more(game):
    before = game("new Keep", "fingerprint")
    with pytest.raises(Refusal, match="stopping"), writing(game.scope()) as held:
        held.run(AddNote("one"))
        game.database.abandon()
        assert not Path(f"{game.location}-journal").exists()
        held.run(AddNote("two"))
    assert game.refused("note three") == "unavailable"
    with Game(game.location) as later:
        assert later("fingerprint") == before


@pytest.mark.parametrize("stop", ["SIGINT", "SIGHUP"])
def test_stopping_a_server_during_an_import_leaves_one_whole_file(game, tmp_path, stop):
    game("new Crypt Mira")
    file, journal = Path(game.location), Path(f"{game.location}-journal")
    sheet = "session,roll\n" + "".join(f"{n // 500 + 1},{n % 20 + 1}\n" for n in range(200_000))
    with InProcess(file, tmp_path / "log") as service, ThreadPoolExecutor(1) as pool:
        before = file.read_bytes()
        upload = pool.submit(service.host.post, "import", files={"file": ("rolls.csv", sheet.encode())})
        while file.stat().st_size == len(before):
            assert not upload.done()
            time.sleep(0.01)
        service.process.send_signal(getattr(signal, stop))
        # However fast the machine is, the import is then still under way when the server has waited long enough.
        time.sleep(0.5)
        service.process.send_signal(signal.SIGSTOP)
        time.sleep(3)
        service.process.send_signal(signal.SIGCONT)
        assert service.process.wait(60) == 0
    assert not journal.exists()
    assert file.stat().st_size == len(before)
    assert game("verify")["events"] == 2


@pytest.mark.parametrize("put", [shutil.copy, shutil.move])
def test_a_server_serves_the_file_that_is_there_now(game, tmp_path, put):
    game("new Crypt Mira")
    with InThread(game.location) as service:
        game("note early", f"backup '{tmp_path / 'backup.db'}'")
        service.host.do("note", text="undone")
        put(tmp_path / "backup.db", game.location)
        service.host.do("note", text="late")
    with Game(game.location) as later:
        assert [each["text"] for each in later("log")["entries"]][-2:] == ["Note: early", "Note: late"]
        assert later("verify")["ok"]


@pytest.mark.parametrize("put", [shutil.copy, shutil.move])
def test_an_older_releases_file_is_upgraded_under_a_running_program(game, tmp_path, put):
    game("new Crypt Mira")
    put(shutil.copy(RELEASED / "demo/campaign.db", tmp_path / "old.db"), game.location)
    assert game("note onward --request-id a", "verify")["problems"] == []


def test_a_server_whose_file_is_gone_is_unhealthy_until_it_is_back(game, tmp_path):
    game("new Crypt Mira")
    with InThread(game.location) as service:
        shutil.move(game.location, tmp_path / "away.db")
        assert service.client().get("/healthz").status_code == 503
        assert service.host.refused("note", text="lost") == "unavailable"
        shutil.move(tmp_path / "away.db", game.location)
        assert service.client().see("/healthz") == {"ok": True}
