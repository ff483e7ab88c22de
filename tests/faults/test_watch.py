"""A watch under kills, races and a full disk: each roll of the chat is on the record once, and no whisper gets out."""

import json
import signal
import time
from contextlib import ExitStack
from itertools import count
from random import Random

import pytest

from application.transfer.watch import Watch
from benchmarks.logs import foundry_message, foundry_roll, write_nedb
from domain.refusals import Refusal
from tests.chance import SEED, rounds
from tests.faults.victims import FORKING, killed_at_a_step

pytestmark = FORKING


class Chat:
    """Each roll has a total of its own. Every third is a whisper, with marked words."""

    def __init__(self, folder):
        self.file, self.totals = write_nedb(folder / "chat.db", []), []
        self.start = time.time_ns() // 1_000_000

    def post(self, rolls, who="Mira"):
        with self.file.open("a") as file:
            for total in range(len(self.totals) + 1, len(self.totals) + rolls + 1):
                secret = {"whisper": ["gm"], "flavor": "Zqxplot"} if total % 3 == 0 else {}
                message = foundry_message(
                    f"m{total}", foundry_roll(1, plus=total - 1), who=who, timestamp=self.start + total, **secret
                )
                print(json.dumps(message), file=file, flush=True)
                self.totals.append(total)

    def assert_recorded_once(self, game):
        assert imported(game, "gm") == self.totals
        assert imported(game, "players") == [total for total in self.totals if total % 3]
        assert "Zqxplot" not in game.text("export --format jsonl --view players")
        for view in ("gm", "players"):
            assert game(f"verify --view {view}")["problems"] == []


def imported(game, view):
    rolls = (each["check"] for each in game(f"log --all --view {view}")["entries"] if each["type"] == "roll")
    return [roll["total"] for roll in rolls if roll["origin"] == "imported"]


def look(watch):
    """What was written is taken once the log is still."""
    return watch.look() or watch.look() or watch.look()


@pytest.fixture
def chat(tmp_path):
    return Chat(tmp_path)


@pytest.mark.parametrize("before", ["state", "session start"])
def test_a_watch_that_is_killed_at_any_step_is_made_good_by_the_next(any_game, chat, before):
    def follow(victim):
        watch = Watch(victim.scope(), chat.file)
        watch.start()
        arriving.replace(chat.file)
        assert look(watch).imported == 2

    any_game("new Crypt Mira", before)
    for step in count():
        chat.post(2, who=f"Guest {step}")
        so_far = chat.file.read_bytes()
        chat.post(2)
        arriving = chat.file.rename(chat.file.with_name("arriving"))
        chat.file.write_bytes(so_far)
        if not killed_at_a_step(any_game.location, follow, step):
            break
        if arriving.exists():
            arriving.replace(chat.file)
    assert step >= 4
    chat.assert_recorded_once(any_game)


def test_watches_that_race_each_other_and_the_gm_and_are_killed_add_each_roll_once(any_game, chat):
    game, dice = any_game, Random(SEED)
    game("new Crypt Mira", "session start")
    chat.post(1)

    def started():
        watch = stack.enter_context(game.start(f"--json import '{chat.file}' --watch"))
        stack.callback(watch.kill)
        assert "error" not in json.loads(watch.stdout.readline())
        return watch

    with ExitStack() as stack:
        watches = [started(), started()]
        for turn in rounds(2, 30):
            chat.post(dice.randint(1, 9), who=f"Guest {turn}")
            game(f"import '{chat.file}'")
            chat.post(dice.randint(1, 9), who=f"Guest {turn}")
            chores = [f"character merge 'Guest {turn}' Mira", f"erase --character 'Guest {turn}' --why left --yes"]
            game(dice.choice(chores), "dice Mira d6", "note Zqxspoiler", "undo")
            chat.post(dice.randint(1, 9), who=f"Guest {turn}")
            victim = watches.pop(0)
            victim.kill()
            assert victim.wait() == -signal.SIGKILL, victim.stdout.read()
            watches.append(started())
        assert [each.poll() for each in watches] == [None, None]
    chat.assert_recorded_once(game)
    assert "Zqxspoiler" not in game.text("export --format jsonl --view gm")
    assert [name for name in game("state")["characters"] if name.startswith("Guest")] == []


def test_a_watch_keeps_its_rolls_while_the_disk_is_full_though_the_chat_is_cleared(game, chat):
    game("new Crypt Mira", "session start")
    watch = Watch(game.scope(), chat.file)
    watch.start()
    for _ in rounds(1, 10):
        chat.post(200)
        before = game("fingerprint")
        game.sql("PRAGMA max_page_count = 1")
        for meanwhile in (lambda: None, lambda: write_nedb(chat.file.with_name("empty"), []).replace(chat.file)):
            meanwhile()
            with pytest.raises(Refusal) as refused:
                look(watch)
            assert (refused.value.code, game("fingerprint")) == ("disk_full", before)
        game.sql("PRAGMA max_page_count = 1000000")
        assert look(watch).imported == 200
        look(watch)
    chat.assert_recorded_once(game)
