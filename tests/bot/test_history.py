"""Channels in which more was said than the 100 messages that Discord gives at a time."""

import asyncio

import discord
from simcord.backend.errors import BackendError

from application.chat.outbox import Outbox
from bot.tables import RETRY_SECONDS
from tests.bot import simulator
from tests.bot.server import on_discord
from tests.bot.test_replies import called, verdicts


def chatter(server, count):
    for _ in range(count):
        server.env.backend.create_message(server.channel.id, server.bystander.id, "talk", broadcast=False)


def pages_read(server):
    return sum(each.method == "GET" and each.path.endswith("/messages") for each in server.env.http_requests)


@on_discord
async def test_the_first_reply_counts_whichever_page_it_is_on(server, game):
    for_ash, for_bryn = await called(server, game, "party")
    await server.stop()
    # With the call for Bryn, that makes Ash's reply the last of a page, and Bryn's the first of the next.
    chatter(server, 98)
    first = await server.one.send(server.channel, "roll", reply_to=for_ash)
    heroic = await server.two.send(server.channel, "roll heroic", reply_to=for_bryn)
    chatter(server, 150)
    await server.one.send(server.channel, "roll", reply_to=for_ash)
    before = pages_read(server)
    await server.start()
    assert verdicts(game, for_ash, ("1", first)) == verdicts(game, for_bryn, ("2+heroic", heroic)) == ["confirmed"]
    assert "#1 has been rolled" in server.last.content and pages_read(server) == before + 3
    await server.start()
    assert pages_read(server) == before + 4 and len(server.posts()) == 4


@on_discord
async def test_a_failure_on_a_later_page_loses_no_reply(server, game, monkeypatch):
    for_ash, for_bryn = await called(server, game, "party")
    await server.stop()
    first = await server.one.send(server.channel, "roll", reply_to=for_ash)
    chatter(server, 120)
    second = await server.two.send(server.channel, "roll", reply_to=for_bryn)

    def first_page_only(request, read=simulator.get_history):
        if int(request.params["after"]) > first.id:
            raise BackendError(500, 0, "Internal Server Error")
        return read(request)

    with monkeypatch.context() as patch:
        patch.setattr(simulator, "get_history", first_page_only)
        await server.start()
    assert "can't be reached" in server.terminal[0]
    await server.wait(RETRY_SECONDS + 1)
    assert verdicts(game, for_ash, ("1", first)) == verdicts(game, for_bryn, ("2", second)) == ["confirmed"]


@on_discord
async def test_a_post_that_was_sent_just_before_a_crash_is_found_among_many_pages(server, game, monkeypatch):
    def crash(*_):
        raise asyncio.CancelledError

    await called(server, game)
    chatter(server, 130)
    with monkeypatch.context() as patch:
        patch.setattr(Outbox, "sent", crash)
        game("call Bryn swim")
        await server.wait()
        await server.stop()
    chatter(server, 130)
    await server.two.send(server.channel, "roll", reply_to=server.last)
    await server.start()
    assert [text[:6] for text in server.texts()] == ["#1 is ", "#2 is ", "**#2**"]


@on_discord
async def test_a_reply_is_heard_at_once_after_pages_of_talk_in_a_thread(server, game):
    await called(server, game)
    server.channel = await server.thread()
    await server.gm.slash(server.channel, "call", who="Bryn", what="swim")
    call = server.last
    chatter(server, 210)
    reply = await server.two.send(server.channel, "roll", reply_to=call)
    assert isinstance(server.last.channel, discord.Thread) and verdicts(game, call, ("2", reply)) == ["confirmed"]
