"""Every campaign's channel: hearing its replies, posting its events, and trying again after a failure."""

import asyncio
import time
from asyncio import to_thread
from collections.abc import Callable

import discord

from application.chat.outbox import Outbox, behind
from application.chat.own_rolls import roll_posted_calls
from bot.faults import ensure_permitted, explained
from bot.relay import Relay
from bot.replies import Listener
from bot.wording import in_one_line
from domain.refusals import Refusal
from infrastructure.db.database import Database

RETRY_SECONDS = 30
"""The wait after a failure. It is long because Discord bans an address that keeps sending refused requests."""


class Table:
    def __init__(self, client: discord.Client, outbox: Outbox, say: Callable[[str], None]) -> None:
        self.client = client
        self.outbox = outbox
        self.say = say
        self.relay = Relay(client, outbox, say)
        self.listener = Listener(client, self.relay)
        self.pressing = asyncio.Lock()
        """Held from a button's check to the end of its command, so that a second tap sees what the first one did."""
        self.fault: Refusal | None = None
        self.retry_at = 0.0

    async def hear(self) -> None:
        """Act on the unread replies. A press or a command calls this first, so that it can't overtake them."""
        if binding := await to_thread(self.outbox.binding):
            channel = self.client.get_channel(binding.channel)
            # Without Read Message History, Discord answers with an empty history and no error.
            if isinstance(channel, discord.abc.GuildChannel | discord.Thread):
                ensure_permitted(channel, channel.permissions_for(channel.guild.me), f"in #{channel.name}")
        await self.listener.catch_up()

    async def update(self) -> Refusal | None:
        """Read the replies, send the posts and roll own calls. Returns any failure, which the host hears of once."""
        try:
            await self.hear()
            await self.relay.flush()
            if await to_thread(roll_posted_calls, self.outbox.database, self.outbox.campaign):
                await self.relay.flush()
        except Exception as error:
            fault = explained(error)
            if not self.fault or self.fault.message != fault.message:
                self.say(f"Posts are waiting: {in_one_line(fault)}")
            self.fault, self.retry_at = fault, time.monotonic() + RETRY_SECONDS
        else:
            if self.fault:
                self.say("The posts that were waiting have gone out.")
            self.fault = None
        return self.fault


class Tables:
    def __init__(self, client: discord.Client, database: Database, say: Callable[[str], None]) -> None:
        self.client = client
        self.database = database
        self.say = say
        self.known: dict[str, Table] = {}
        self.updates: dict[str, asyncio.Task[Refusal | None]] = {}
        self.fault = ""

    def of(self, campaign: str) -> Table:
        if campaign not in self.known:
            self.known[campaign] = Table(self.client, Outbox(self.database, campaign), self.say)
        return self.known[campaign]

    def expect_a_reply(self, channel: int) -> None:
        for table in self.known.values():
            table.listener.expect(channel)

    def expect_replies_anywhere(self) -> None:
        for table in self.known.values():
            table.listener.unread = None

    async def update_those_due(self) -> None:
        """Start an update for each table that needs one, in its own task, so that a long backlog delays no other."""
        try:
            campaigns = await to_thread(behind, self.database)
        except Exception as error:
            if (fault := in_one_line(explained(error))) != self.fault:
                self.say(fault)
            self.fault = fault
            return
        self.fault = ""
        for campaign, has_news in campaigns.items():
            table, running = self.of(campaign), self.updates.get(campaign)
            is_due = time.monotonic() >= table.retry_at if table.fault else has_news or table.listener.is_behind
            if is_due and (not running or running.done()):
                self.updates[campaign] = asyncio.create_task(table.update())
