"""Processes to kill -9. A victim is forked with its imports done, so that the blow lands in real work."""

import json
import os
import signal
import time
import traceback
from itertools import count
from select import select

import pytest

from infrastructure.db.sql import Sql
from tests.chance import SEED, seeded
from tests.game import Game

FORKING = [
    pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork"),
    pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning"),
]
_victims = count()


def _forked(location, work):
    # Each victim would otherwise draw what the last one drew, and give a new campaign the same id.
    seed = f"{SEED}/victim {next(_victims)}"
    if victim := os.fork():
        return victim
    try:
        with seeded(seed):
            work(Game(location))
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


def _was_killed(victim):
    status = os.waitstatus_to_exitcode(os.waitpid(victim, 0)[1])
    assert status in (0, -signal.SIGKILL)
    return bool(status)


def killed(location, lines, after, once_answered=False):
    """Run lines in a process that is killed `after` seconds in. Gives each line that was answered, and its answer.

    With `once_answered` the seconds count from its first answer, so that there is one however busy the machine is.
    """

    def answer(game):
        for line in lines:
            os.write(writing, json.dumps([line, game.answer(line)]).encode() + b"\n")

    reading, writing = os.pipe()
    victim = _forked(location, answer)
    os.close(writing)
    if once_answered:
        select([reading], [], [])
    time.sleep(after)
    os.kill(victim, signal.SIGKILL)
    _was_killed(victim)
    with os.fdopen(reading, "rb") as answers:
        return [json.loads(line) for line in answers if line.endswith(b"\n")]


def at_each_step(patch, act):
    """Have `act` called just before and just after each statement that makes a change last."""
    execute = Sql.execute

    def surrounded(sql, text, *values):
        is_a_step = text in ("COMMIT", "VACUUM")
        if is_a_step:
            act()
        execute(sql, text, *values)
        if is_a_step:
            act()

    patch.setattr(Sql, "execute", surrounded)


def killed_at_a_step(location, work, step):
    """Run work(game) in a process that is killed at the step of that number. False if the work ended first."""

    def strike():
        if next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    def doomed(game):
        at_each_step(pytest.MonkeyPatch(), strike)
        work(game)

    steps = count()
    return _was_killed(_forked(location, doomed))
