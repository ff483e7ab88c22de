import os
import re
import select
import time
from contextlib import contextmanager

import httpx
import pytest

pty = pytest.importorskip("pty", reason="needs a POSIX terminal")


@contextmanager
def terminal(game, line, **environment):
    """Yields a function that types keys, and gives what appears until some text does."""
    ours, theirs = pty.openpty()
    settings = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"} | environment
    with game.start(line, stdin=theirs, stdout=theirs, stderr=theirs, env=settings) as program:

        def type_until(keys, text):
            os.write(ours, keys.encode())
            shown, give_up = b"", time.monotonic() + 30
            while text.encode() not in shown:
                assert time.monotonic() < give_up, shown
                shown += os.read(ours, 4096) if select.select([ours], [], [], 0.1)[0] else b""
            return shown.decode(errors="replace")

        try:
            yield type_until
        finally:
            program.kill()
            os.close(ours)
            os.close(theirs)


def test_colour_is_for_terminals_that_want_it(game):
    game("new Keep Mira", "check Mira climb --dc 15 --dice 4")
    with terminal(game, "log") as type_until:
        assert "\x1b[31m" in type_until("", "failure")
    with terminal(game, "log", NO_COLOR="1") as type_until:
        assert "\x1b" not in type_until("", "failure")
    assert "\x1b" not in game.start("log").communicate()[0]


def test_the_shell_completes_a_task_and_remembers_the_line(game):
    game("new Keep Mira", "check Mira climb --task 'vault door' --dc 15 --dice 4")
    with terminal(game, "shell") as type_until:
        type_until("", "Keep>")
        type_until("change rain --task va\t", "door")
        assert "vault door" in type_until("\r", "No longer standing")
    with terminal(game, "shell") as type_until:
        type_until("", "Keep>")
        assert "change rain" in type_until("\x1b[A", "door")


def test_erase_asks_first_and_leaves_the_shells_history_without_the_name(game):
    game("new Keep Mira Zqxbo")
    with terminal(game, "shell") as type_until:
        type_until("", "Keep>")
        type_until("dice Zqxbo d6\r", "#1")
        assert "This erases the name Zqxbo" in type_until("erase --character Zqxbo --why left\r", "[y/N]")
        type_until("n\n", "nothing was erased")
        assert "Zqxbo" in game("state")["characters"]
        type_until("erase --character Zqxbo --why left\r", "[y/N]")
        type_until("y\n", "erases a character's name")
        type_until("dice Mira d6\r", "#2")
    history = game.database.path.with_name("table.db.history").read_text()
    assert "dice Mira" in history and "Zqxbo" not in history


def test_serve_prints_its_links_and_its_faults_and_no_line_for_a_request(game):
    game("new Keep Mira")
    with terminal(game, "serve --port 0 --no-open", NO_COLOR="1") as type_until:
        links = type_until("", "Ctrl-C")
        address, token = re.search(r"yourself:\s+(http://[^/]+)\S*/(\S+)", links).groups()
        with httpx.Client(base_url=address, headers={"Authorization": f"Bearer {token}"}, trust_env=False) as client:
            answers = [client.get(path).status_code for path in ("/", "/api/campaigns", "/nowhere")]
            assert answers == [200, 200, 404]
            game.database.path.unlink()
            assert client.get("/api/campaigns").status_code >= 500
        [fault] = type_until("", "deleted.").strip().splitlines()
    assert "{" not in links and fault.startswith("Error")


def test_a_replay_steps_forward_and_back(game):
    game("new Keep Mira", "check Mira climb --dc 15 --dice 4")
    with terminal(game, "replay --step --from 3", NO_COLOR="1") as type_until:
        assert "starts" in type_until("", "quits")
        assert "earns" in type_until("\x1b[C", "now")
        # Only what differs is drawn again.
        assert "earns" not in type_until("\x1b[D", "quits")
        assert "(4)" in type_until("\x1b[C" * 3, "failure")


@pytest.mark.parametrize(("keys", "told", "events"), [("y\r", "To go back", 2), ("\r", "nothing was restored", 3)])
def test_a_restore_shows_what_it_would_replace_and_asks(game, tmp_path, keys, told, events):
    game("new Keep Mira", f"backup '{tmp_path}/backup.db'", "note later")
    with terminal(game, f"restore '{tmp_path}/backup.db'", NO_COLOR="1") as type_until:
        assert "Keep  3 events  2 events" in type_until("", "[y/N]")
        type_until(keys, told)
    assert game("fingerprint")["position"] == events


@pytest.mark.parametrize("answer", ["y", "n"])
def test_publish_offers_to_erase_earlier_versions_before_it_writes(game, tmp_path, answer):
    game("new Keep Mira", "session start", "session summary Zqx", "session summary 'They arrived.'")
    with terminal(game, f"publish '{tmp_path}/site' --view players") as type_until:
        assert 'was "Zqx"' in type_until("", "[y/N]")
        assert not (tmp_path / "site").exists()
        type_until(f"{answer}\n", "To read it")
    log = (tmp_path / "site/players.jsonl").read_text("utf-8")
    assert ("Zqx" in log, "They arrived." in log) == (answer == "n", True)
