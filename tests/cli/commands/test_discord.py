"""Starting the bot, and the codes that the host gives out."""

import asyncio
import re
from pathlib import Path

import discord
import pytest
import simcord

from application.chat.bindings import MINUTES, bind, issue_code
from bot import client
from bot.faults import explained
from domain.refusals import Refusal

TOKEN = "made-up.for.this_test"


@pytest.fixture(autouse=True)
def on_the_simulator(monkeypatch):
    """The bot logs in to the simulator, and stops."""

    async def visit(bot):
        async with simcord.run(bot):
            pass

    monkeypatch.setattr(client, "run", lambda new_bot, token: asyncio.run(visit(new_bot())))
    monkeypatch.setenv("LETITROLL_DISCORD_TOKEN", TOKEN)


def test_it_says_what_to_do_next_and_keeps_the_token_nowhere(game, monkeypatch):
    game("new Marsh Ash")
    monkeypatch.setenv("LETITROLL_LOG", "1")
    status, out, err = game.run("discord")
    assert status == 0 and "https://discord.com/oauth2/authorize?client_id=" in out
    code = re.search(r"/table code:(\S+)", out)[1]
    stored = Path(game.location).read_bytes()
    assert TOKEN not in out + err and TOKEN.encode() not in stored and code.encode() not in stored
    assert bind(game.database, code, [7], user=1, moment=1) == "Marsh"
    assert "/table code" not in game.text("discord")


def test_a_code_lasts_an_hour(game):
    game("new Marsh Ash")
    long_ago = game.scope().clock() - MINUTES * 60_000 - 1
    with pytest.raises(Refusal, match="too old"):
        bind(game.database, issue_code(game.scope(clock=lambda: long_ago)).code, [7], user=1, moment=1)


def test_a_missing_or_wrong_token_names_the_mend(game, monkeypatch):
    game("new Marsh Ash")
    monkeypatch.setenv("LETITROLL_DISCORD_TOKEN", "123456789012345678")
    status, _, err = game.run("discord")
    assert status == 2 and "Reset Token" in err and "123456789" not in err
    assert explained(discord.LoginFailure()).reason == "bad_discord_token"
    monkeypatch.delenv("LETITROLL_DISCORD_TOKEN")
    assert "LETITROLL_DISCORD_TOKEN" in game.answer("discord")["error"]["hint"]
