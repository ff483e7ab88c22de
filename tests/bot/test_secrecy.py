"""Two campaigns that differ only in their secrets give their channels, and their players, the same."""

import asyncio
import re

import pytest

from tests.bot.server import labels, on_discord, said, serving
from tests.chance import seeds
from tests.game import Game
from tests.properties.hidden import SECRET_MARK
from tests.properties.records import timeless
from tests.properties.twins import Twins


async def seen_by_a_player(server):
    """All that was posted, and all that the bot answers a seat."""
    one, channel, seen = server.one, server.channel, []
    for post in server.posts():
        files = [(await each.read()).decode() for each in post.attachments]
        seen += [post.content, labels(post), [each.description for each in post.embeds], files]
    asked = [(name, {}) for name in ("status", "luck", "sheet", "fight show")]
    asked += [("audit", {"roll": roll}) for roll in range(1, 9)]
    for name, options in asked:
        answer = said(await one.slash(channel, name, **options))
        seen += [answer.content, labels(answer)]
    completed = {"call": "who what task", "attack": "what target without", "damage": "what", "fight up": "who"}
    for name, wanted in completed.items():
        seen += [await one.autocomplete(channel, name, option, "") for option in wanted.split()]
    return re.split(r"\\n", timeless(seen))


@pytest.mark.parametrize("seed", seeds(1, soak=24))
def test_the_channels_of_twins_are_alike(tmp_path, seed):
    async def watch(twins, which):
        twin = twins.games[which]
        async with serving(twin) as server:
            await server.bind(twin("campaigns")["campaigns"][0]["id"], one="Ash")
            for _ in range(12):
                list(twins.turns(8))
                await server.wait()
            assert SECRET_MARK in twin.text("replay") and len(server.posts()) > 3
            assert server.terminal == []
            return await seen_by_a_player(server)

    seen = []
    for which in (0, 1):
        with Game(tmp_path / f"{which}a.db") as one, Game(tmp_path / f"{which}b.db") as other:
            seen.append(asyncio.run(watch(Twins(one, other, seed), which)))
    assert seen[0] == seen[1]
    assert SECRET_MARK not in "".join(seen[0])


@on_discord
async def test_the_gm_alone_sees_a_secret_until_it_is_revealed(server, game):
    game("new Marsh Ash", "session start")
    await server.bind(one="Ash")
    terms = {"who": "Spy", "npc": True, "what": "stealth", "dc": "77", "dice": "4", "secret": True}
    assert "vs DC 77" in said(await server.gm.slash(server.channel, "check", **terms)).content
    assert "Spy" in said(await server.gm.slash(server.channel, "audit", roll=1)).content
    await server.gm.slash(server.channel, "note", text="A plot.", secret=True)
    assert server.posts() == []
    game("reveal 1")
    await server.wait()
    assert "**#1** Spy, stealth: d20 (4) = 4 vs DC 77" in server.last.content
