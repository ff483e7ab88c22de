"""A watch on a real LevelDB, while the chat is cleared and the GM backs up, restores, erases and merges at random."""

import time
from collections import Counter
from random import Random

import pytest

from application.transfer.imports import Import
from application.transfer.watch import Watch
from benchmarks.logs import foundry_message, foundry_roll, tombstone
from tests.chance import seeds

STEPS = 40


class Table:
    """Each roll has a total of its own. Actor 0 is given to Mira, and each other one is a guest."""

    def __init__(self, game, foundry, folder, seed):
        self.game, self.foundry, self.folder, self.random = game, foundry, folder, Random(seed)
        self.actors, self.whispers, self.in_the_chat, self.backups = {}, set(), [], []
        self.erased, self.named_again = set(), set()
        self.watch = Watch(game.scope(), foundry.folder, Import(aliases={"Guest0x": "Mira"}))
        self.watch.start()

    def roll(self):
        total, actor = len(self.actors) + 1, self.random.randrange(6)
        self.actors[total] = actor
        self.whispers |= {total} if self.random.random() < 0.25 else set()
        fields = {"speaker": {"alias": f"Guest{actor}x", "actor": f"a{actor}"}, "timestamp": time.time() * 1000}
        whisper = ["gm"] if total in self.whispers else []
        self.foundry.post(foundry_message(f"m{total}", foundry_roll(1, plus=total - 1), whisper=whisper, **fields))
        self.in_the_chat.append(f"m{total}")

    def delete(self):
        if self.in_the_chat:
            self.foundry.post(tombstone(self.in_the_chat.pop()))

    def clear(self):
        self.foundry.post(*map(tombstone, self.in_the_chat))
        self.foundry.compact()
        self.in_the_chat = []

    def backup(self):
        self.backups.append(self.game(f"backup {self.folder / f'{len(self.backups)}.db'}")["file"])

    def restore(self):
        self.backups.append(self.game(f"restore {self.random.choice(self.backups)} --yes")["kept"])
        # A backup from another branch of history may name them in an event that was never erased.
        self.named_again |= self.erased & self.game("state")["characters"].keys()
        if self.random.random() < 0.5:
            self.game(f"character add Walker{len(self.backups)}")

    def erase(self):
        actor = self.random.choice([1, 2])
        if "error" not in self.game.answer(f"erase --character Guest{actor}x --why left --yes"):
            self.erased.add(f"Guest{actor}x")

    def merge(self):
        self.game.answer("character merge Guest3x Mira")

    def session(self):
        self.game.answer(self.random.choice(["session start", "session end"]))

    def plain_import(self):
        self.game.answer(f"import {self.foundry.folder}")

    def step(self):
        acts = (self.roll, self.delete, self.clear, self.backup, self.restore, self.erase, self.merge, self.session)
        self.random.choices([*acts, self.plain_import], [10, 1, 2, 2, 3, 2, 1, 2, 1])[0]()
        for _ in range(3):
            self.watch.look()

    def names_of(self, actor):
        if (name := f"Guest{actor}x") in self.erased:
            return ("Erased", name) if name in self.named_again else "Erased"
        return {0: "Mira", 3: (name, "Mira")}.get(actor, name)

    def record(self, view):
        entries = self.game(f"log --all --view {view}")["entries"]
        return [(each["check"]["total"], each["check"]["character"]) for each in entries if each["type"] == "roll"]


@pytest.mark.parametrize("seed", seeds(2, soak=40))
def test_each_roll_is_there_once_and_is_its_speakers(game, leveldb, tmp_path, seed):
    game("new Crypt Mira")
    table = Table(game, leveldb(tmp_path / "messages"), tmp_path, seed)
    table.backup()
    for _ in range(STEPS):
        table.step()
        record = table.record("gm")
        assert Counter(total for total, _ in record) == Counter(table.actors.keys())
        for total, name in record:
            assert name.startswith(table.names_of(table.actors[total]))
        assert len({(table.actors[total], name) for total, name in record}) == len(set(table.actors.values()))
    assert {total for total, _ in table.record("players")} == table.actors.keys() - table.whispers
    assert game("verify")["problems"] == game("verify --view players")["problems"] == []
