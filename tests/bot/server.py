"""A simulated Discord server with a GM, two players and a bystander, and the bot on a real database."""

import asyncio
import functools
import inspect
from contextlib import asynccontextmanager

import discord
import simcord

from bot.client import Bot
from tests.bot.simulator import like_discord


def labels(message):
    message = getattr(message, "message", message)
    return [button.label for row in message.components for button in row.children]


def said(result):
    """The answer to an interaction, which must be for its sender alone."""
    assert result.acknowledged
    answer = (result.followups or [result.response])[-1]
    assert answer.ephemeral
    return answer


async def everything_in(server, *channels):
    posts = [post for channel in channels for post in server.posts(channel)]
    files = [(await each.read()).decode() for post in posts for each in post.attachments]
    return "\n".join([*files, *(f"{post.content} {[each.to_dict() for each in post.embeds]}" for post in posts)])


class Server:
    def __init__(self, game):
        self.game, self.terminal, self.invites = game, [], []
        game.database.upgrade()

    def new_bot(self):
        return Bot(self.game.database, self.terminal.append, self.invites.append)

    async def open(self, env):
        self.env, self.guild = env, env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        people = (self.guild.add_member(env.create_user(name)) for name in ("gm", "one", "two", "bystander"))
        self.gm, self.one, self.two, self.bystander = people
        await env.settle()

    def code(self, campaign):
        return self.game(f"discord --code --campaign {campaign}")["code"]

    async def bind(self, campaign="Marsh", **seats):
        await self.gm.slash(self.channel, "table", code=self.code(campaign))
        for player, characters in seats.items():
            await self.gm.slash(self.channel, "seat", member=getattr(self, player), characters=characters)

    async def thread(self, **settings):
        made = self.env.backend.create_thread(self.channel.id, "the ford", self.gm.id, **settings)
        await self.env.settle()
        return next(each for each in self.channel.threads if each.id == made.id)

    async def private_thread(self, with_the_bot=True):
        """For the GM and the first player."""
        thread = await self.thread(type=discord.ChannelType.private_thread.value)
        for member in (self.one, self.env.backend.bot_user) if with_the_bot else (self.one,):
            self.env.backend.add_thread_member(thread.id, member.id)
        await self.env.settle()
        return thread

    async def wait(self, seconds=1):
        await self.env.advance_time(seconds)

    async def stop(self):
        await self.env.restart_bot(discord.Client(intents=discord.Intents(guilds=True)))

    async def start(self):
        await self.env.restart_bot(self.new_bot())

    def posts(self, channel=None):
        """What the bot has said that everyone can read."""
        history = (channel or self.channel).history(viewer=self.bystander)
        return [message for message in history if message.author.bot]

    def texts(self, channel=None):
        return [message.content for message in self.posts(channel)]

    @property
    def last(self):
        return self.posts()[-1]

    def pinged(self):
        stored = [each for channel in self.env.backend.messages.values() for each in channel.values()]
        posts = [each for each in stored if each.author_id == self.env.backend.bot_user.id]
        assert not any(each.mention_everyone or each.ping_role_ids for each in posts)
        return {user for each in posts for user in each.ping_user_ids}

    def assert_within_discords_limits(self):
        """Those that the simulator lets pass. And the bot keeps no view in memory for each post."""
        assert self.env.bot.persistent_views == []
        for request in self.env.http_requests:
            body = request.json if isinstance(request.json, dict) else {}
            assert len(body.get("nonce", "")) <= 25
            assert len((body.get("data") or {}).get("choices", ())) <= 25


@asynccontextmanager
async def serving(game):
    server = Server(game)
    # No privileged intent is approved.
    with like_discord():
        async with simcord.run(server.new_bot(), approved_intents=discord.Intents.default(), settle_timeout=60) as env:
            await server.open(env)
            yield server
            server.assert_within_discords_limits()


def on_discord(test):
    """Run an async test whose first argument is the server, on the database of its `game` or `any_game`."""

    @functools.wraps(test)
    def run(**fixtures):
        async def served():
            async with serving(fixtures.get("game") or fixtures["any_game"]) as server:
                await test(server, **fixtures)

        asyncio.run(served())

    signature = inspect.signature(test)
    run.__signature__ = signature.replace(parameters=list(signature.parameters.values())[1:])
    return run
