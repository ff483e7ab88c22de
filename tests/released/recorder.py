"""Plays an earlier release at random, and writes down what it stored and what it read from that.

python recorder.py FOLDER SEED MOVES

It runs with that release first on the path, so every import from the project below is the release's own. The moves
are those of its random play, with odd input put into their fields. If FOLDER has a campaign, it is played on.
"""

import json
import sys
from contextlib import suppress
from pathlib import Path
from random import Random

from msgspec.structs import fields
from odd_input import OddInput

from tests.game import Game
from tests.properties import moves, random_play

KEYS = ("id", "kind", "status", "character", "what", "task", "dc", "dice", "die", "modifier", "total", "outcome")
OFTENER = ("dice", "dice", "character add", "character rename", "character set", "rules load", "try")


class Evening:
    def __init__(self, game, folder, seed):
        self.game, self.folder, self.random = game, folder, Random(seed)
        self.player = random_play.RandomPlayer(game, seed)
        self.odd = OddInput(self.random, self.player.moves.people)
        self.chat, self.messages = [], 0

    def odd_move(self):
        """A move of random play, or else any command at all, with some of its fields made odd."""
        chance, move = self.random.random(), self.player.moves.next()
        if chance < 0.25:
            name = self.random.choice([each for each in OFTENER if each in moves.COMMANDS])
            move = moves.Move(name, {"old": self.odd.pick(*self.odd.people)} if name == "character rename" else {})
        elif chance < 0.35:
            move = moves.Move(self.random.choice([each for each in moves.COMMANDS if each != "new"]))
        declared = fields(moves.COMMANDS[move.name])
        odd = self.random.sample(declared, min(len(declared), self.odd.pick(0, 0, 1, 1, 2)))
        for each in declared:
            if (each in odd or (each.required and each.name not in move.fields)) and move.name != "character import":
                move.fields[each.name] = self.odd.value(move.name, each.name, each.type.__origin__)
        return move

    def import_a_log(self):
        if self.random.random() < 0.5:
            file, text = self.folder / "sheet.csv", self.odd.spreadsheet()
        else:
            # A later save of the same chat, which has lost some messages and hidden others.
            self.chat = [each | self.odd.pick({}, {}, {}, {"blind": True}) for each in self.chat[self.odd.pick(0, 1) :]]
            for _ in range(self.random.randint(1, 4)):
                self.messages += 1
                self.chat.append(self.odd.foundry_message(f"m{self.messages}", self.messages * 100))
            file, text = self.folder / "messages.db", "".join(json.dumps(each) + "\n" for each in self.chat)
        file.write_text(text, encoding="utf-8")
        self.game.answer(f"import '{file}'")
        file.unlink()

    def play(self, count):
        for _ in range(count):
            # Where the release itself breaks down, it stores nothing, which is as good as a refusal here.
            with suppress(Exception):
                self.import_a_log() if self.random.random() < 0.04 else self.player.take(self.odd_move())


def write_down(game, folder):
    state, rolls = game("state"), {"keys": KEYS}
    for view in ("gm", "players"):
        game(f"export --view {view} -o '{folder / view}.jsonl'")
        lines = (each["check"] for each in game(f"log --all --view {view}")["entries"] if each["type"] == "roll")
        rolls[view] = [[line[key] for key in KEYS] for line in lines]
    expected = {
        "fingerprint": game("fingerprint")["fingerprint"],
        "points": {name: each["points"] for name, each in state["characters"].items()},
        "locks": [[lock["check"], lock["outcome"]] for lock in state["locks"]],
        "d20": game("luck")["d20"]["histogram"],
    }
    (folder / "rolls.json").write_text(json.dumps(rolls))
    (folder / "expected.json").write_text(json.dumps(expected))


def main(folder, seed, count):
    is_played_on = (folder / "campaign.db").exists()
    with Game(folder / "campaign.db") as game:
        if is_played_on:
            moves.Moves.opening = lambda self: ()
            # The release has now upgraded the database. One that it takes for damaged is left as it is.
            if "error" in game.answer("state"):
                return
        Evening(game, folder, seed).play(count)
        write_down(game, folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))
