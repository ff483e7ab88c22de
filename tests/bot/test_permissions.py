"""What the bot needs in each kind of channel, and how it names what is missing."""

import re

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.builders import ChannelHandle
from simcord.enums import OverwriteType

from bot.tables import RETRY_SECONDS
from tests.bot.server import on_discord, said

EVERYWHERE = {"view_channel", "embed_links", "attach_files", "read_message_history"}
NEEDS = {
    "text": EVERYWHERE | {"send_messages"},
    "forum": EVERYWHERE | {"send_messages_in_threads"},
    "voice": EVERYWHERE | {"send_messages", "connect"},
    "stage": EVERYWHERE | {"send_messages", "connect"},
}


async def allow_only(server, channel, names):
    allowed = discord.Permissions(**dict.fromkeys(names, True)).value
    backend, denied = server.env.backend, discord.Permissions.all_channel().value & ~allowed
    backend.set_overwrite(channel.id, Overwrite(backend.bot_user.id, OverwriteType.MEMBER, allowed, denied))
    await server.env.settle()


async def move_to(server, kind):
    """Play in a new channel of a kind, or in a forum's post. Returns the channel that has the permissions."""
    channel = server.channel = getattr(server.guild, f"create_{kind}_channel")(kind)
    if kind == "forum":
        post = server.env.backend.create_thread(channel.id, "the ford", server.gm.id, broadcast=False)
        server.env.backend.announce_thread_create(post)
        server.channel = ChannelHandle(server.env, server.guild, post)
    await server.env.settle()
    return channel


@pytest.mark.parametrize("kind", NEEDS)
@on_discord
async def test_each_kind_of_channel_needs_its_own_permissions_and_no_more(server, game, kind):
    game("new Marsh Ash", "session start")
    channel, code = await move_to(server, kind), server.code("Marsh")
    for name in sorted(NEEDS[kind] - {"view_channel"}):
        await allow_only(server, channel, NEEDS[kind] - {name})
        refusal = said(await server.gm.slash(server.channel, "table", code=code)).content
        assert f"lacks {name.replace('_', ' ')} here" in refusal.lower() and "Edit Channel" in refusal

    await allow_only(server, channel, NEEDS[kind])
    await server.bind(one="Ash")
    await server.gm.slash(server.channel, "call", who="Ash", what="climb")
    await server.one.send(server.channel, "roll", reply_to=server.last)
    assert "witnessed" in server.last.content and server.terminal == []
    invited = discord.Permissions(int(re.search(r"permissions=(\d+)", server.invites[0])[1]))
    assert invited == discord.Permissions(**dict.fromkeys(set.union(*NEEDS.values()), True))
    assert "scope=bot+applications.commands" in server.invites[0]


@on_discord
async def test_a_reply_waits_while_a_voice_channel_has_lost_connect(server, game):
    game("new Marsh Ash", "session start")
    channel = await move_to(server, "voice")
    await server.bind(one="Ash")
    await server.gm.slash(channel, "call", who="Ash", what="climb")
    await allow_only(server, channel, NEEDS["text"])
    await server.one.send(channel, "roll", reply_to=server.last)
    assert "lacks Connect in #voice" in server.terminal[0]
    await allow_only(server, channel, NEEDS["voice"])
    await server.wait(RETRY_SECONDS + 1)
    assert "witnessed" in server.last.content


@on_discord
async def test_a_table_is_not_opened_in_a_private_thread_without_the_bot(server, game):
    game("new Marsh Ash")
    await allow_only(server, server.channel, NEEDS["forum"])
    thread, code = await server.private_thread(with_the_bot=False), server.code("Marsh")
    assert "mention the bot" in said(await server.gm.slash(thread, "table", code=code)).content
    server.env.backend.add_thread_member(thread.id, server.env.backend.bot_user.id)
    assert "table of **Marsh**" in said(await server.gm.slash(thread, "table", code=code)).content
