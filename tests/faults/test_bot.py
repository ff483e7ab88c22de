"""The bot under crashes, outages, a full disk and races: each event is posted once, and erased words leave."""

import asyncio
import re
import threading
from itertools import count
from random import Random

import pytest

from bot.relay import Relay
from bot.tables import RETRY_SECONDS
from tests.bot.server import everything_in, on_discord
from tests.chance import SEED, rounds, seeds
from tests.faults.victims import at_each_step


class Evening:
    """Play in a terminal, and what the channel must come to hold of it."""

    def __init__(self, game, seed):
        self.game, self.dice, self.numbers = game, Random(seed), count()
        self.rolls, self.notes, self.guests, self.gone = [], {}, [], ["Zqx"]
        self.campaign = game("new Marsh Ash")["campaign_id"]
        game("session start")

    def play(self):
        for _ in range(self.dice.randint(1, 4)):
            moves = (self.roll, self.roll, self.note, self.secret, self.erase_a_note, self.erase_a_name, self.pause)
            self.dice.choice(moves)(next(self.numbers))

    def roll(self, number):
        self.guests.append(f"Guest{number}x")
        self.rolls.append(self.game(f"character add {self.guests[-1]}", f"dice {self.guests[-1]} d20")["id"])

    def note(self, number):
        self.notes[f"Word{number}x"] = self.game(f"note Word{number}x")["position"]

    def secret(self, _):
        self.game("note Zqxplot --secret", "dice Ash d20 --secret --for Zqxharm")

    def erase_a_note(self, _):
        if self.notes:
            self.gone.append(self.dice.choice(list(self.notes)))
            self.game(f"erase {self.notes.pop(self.gone[-1])} --why oops --yes")

    def erase_a_name(self, _):
        if self.guests:
            self.gone.append(self.guests.pop(self.dice.randrange(len(self.guests))))
            self.game(f"erase --character {self.gone[-1]} --why left --yes")

    def pause(self, _):
        self.game("session end", "session start")

    async def assert_told(self, server):
        told, everything = "\n".join(server.texts()), await everything_in(server, server.channel)
        assert [int(number) for number in re.findall(r"\*\*#(\d+)\*\*", told)] == self.rolls
        assert re.findall(r"Word\d+x", told) == list(self.notes)
        assert [word for word in self.gone if word in everything] == []


class Crash:
    """From some step on, the bot gets no further with its database, as if it had been killed there."""

    def __init__(self, patch):
        self.steps_left = None
        at_each_step(patch, self.strike)

    def strike(self):
        is_the_bots = threading.current_thread() is not threading.main_thread()
        if is_the_bots and self.steps_left is not None:
            self.steps_left -= 1
            if self.steps_left < 0:
                raise asyncio.CancelledError


@pytest.mark.parametrize("seed", seeds(1, soak=6))
@on_discord
async def test_crashes_and_outages_at_any_point_lose_and_double_nothing(server, any_game, monkeypatch, seed):
    evening, crash, dice = Evening(any_game, seed), Crash(monkeypatch), Random(f"faults {seed}")
    await server.bind()
    for _ in rounds(10, 25):
        evening.play()
        if dice.random() < 0.3:
            method, path = dice.choice([("POST", "messages"), ("PATCH", "messages/*"), ("DELETE", "messages/*")])
            server.env.inject_error(method, f"/channels/*/{path}", status=500)
        crash.steps_left = dice.randrange(8)
        await server.wait()
        await server.stop()
        crash.steps_left = None
        # The GM plays on while the bot is away, and may erase what it was sending.
        evening.play()
        await server.start()
    for _ in range(25):
        await server.wait(RETRY_SECONDS + 1)
        if not server.env.bot.tables.of(evening.campaign).fault:
            break
    await evening.assert_told(server)


@pytest.mark.parametrize("any_game", ["postgresql"], indirect=True)
@on_discord
async def test_while_the_disk_is_full_posts_wait_and_none_is_repeated(server, any_game):
    evening = Evening(any_game, SEED)
    await server.bind()
    any_game.sql("CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$")
    for _ in rounds(2, 20):
        any_game.sql("CREATE TRIGGER no_room BEFORE INSERT ON posts EXECUTE FUNCTION no_room()")
        evening.roll(next(evening.numbers))
        for _ in range(3):
            await server.wait(RETRY_SECONDS + 1)
            evening.play()
        any_game.sql("DROP TRIGGER no_room ON posts")
        await server.wait(RETRY_SECONDS + 1)
        await evening.assert_told(server)
    assert server.terminal[-1] == "The posts that were waiting have gone out."


@on_discord
async def test_words_that_are_erased_while_their_post_is_on_its_way_still_leave(server, any_game, monkeypatch):
    evening, turns = Evening(any_game, SEED), iter(rounds(10, 60))
    await server.bind()

    def overtaken(send):
        async def late(*arguments):
            if next(turns, None) is not None:
                evening.play()
            return await send(*arguments)

        return late

    for name in ("_deliver", "_edit"):
        monkeypatch.setattr(Relay, name, overtaken(getattr(Relay, name)))
    for _ in turns:
        evening.play()
        await server.wait()
    await server.wait()
    await evening.assert_told(server)
