"""A Foundry chat that grows during a test, and what the campaign then holds."""

import json
import time

from benchmarks.logs import EVENING, write_nedb
from benchmarks.logs import foundry_message as message
from benchmarks.logs import foundry_roll as roll
from tests.answers import as_json

WEEK = 7 * 24 * 60
TONIGHT = (int(time.time() * 1000) - EVENING) // 60_000


def rolled(name, face, minute=0, **more):
    return message(name, roll(face), minute=TONIGHT + minute, **more)


class NeDb:
    def __init__(self, file):
        self.file = write_nedb(file, [])

    def post(self, *messages):
        with self.file.open("a") as file:
            file.writelines(json.dumps(each) + "\n" for each in messages)

    def compact(self):
        latest = {each["_id"]: each for each in map(json.loads, self.file.read_text().splitlines())}
        kept = [each for _, each in sorted(latest.items()) if "$$deleted" not in each]
        write_nedb(self.file.with_name("messages.db~"), kept).replace(self.file)

    restart = compact


def news(watch):
    """What was written is taken once the log is still."""
    return as_json(watch.look() or watch.look() or watch.look())


def rolls(game, options=""):
    return [each["check"] for each in game(f"log --all {options}")["entries"] if each["type"] == "roll"]


def totals(game, options=""):
    return [each["total"] for each in rolls(game, options)]


def d20s(game):
    return game("luck")["d20"]["count"]


def sessions(game):
    return [totals(game, f"--session {each['session']}") for each in game("session list")["sessions"]]


def points(game):
    return {each["name"]: each["points"] for each in game("state")["characters"].values()}
