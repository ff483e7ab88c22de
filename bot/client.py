"""The connection to Discord."""

import asyncio
from asyncio import to_thread
from collections.abc import Callable
from itertools import count

import discord
from discord import app_commands
from discord.ext import tasks

from application.chat.members import campaign_at
from bot.commands import slash_commands
from bot.faults import PERMISSIONS, ensure_commands_come_here, explained, is_an_outage, unreachable
from bot.places import places_of
from bot.presses import press
from bot.tables import RETRY_SECONDS, Tables
from bot.turns import taking
from bot.wording import in_one_line
from infrastructure.db.database import Database

# The bot uses no audio, so discord.py need not warn that its audio libraries are missing.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class Bot(discord.Client):
    def __init__(self, database: Database, say: Callable[[str], None], started: Callable[[str], None]) -> None:
        """`say` tells the host something, and `started` is given the link that invites the bot to a server."""
        super().__init__(
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.started = started
        self.has_connected = False
        self.tables = Tables(self, database, say)
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in slash_commands(self.tables):
            self.tree.add_command(command)
        # The command line and the browser record events too, and the bot learns of those only from the database.
        self.poll = tasks.loop(seconds=1)(self.tables.update_those_due)

    async def setup_hook(self) -> None:
        ensure_commands_come_here(self.application)
        await self.tree.sync()
        self.started(discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS))

    async def connect(self, *, reconnect: bool = True) -> None:
        try:
            await super().connect(reconnect=reconnect)
        except AttributeError:
            # When its first connection fails, discord.py tries to resume a socket that is still None.
            if self.ws:
                raise
            raise ConnectionError from None

    async def on_connect(self) -> None:
        """Runs at the start, and after an outage so long that Discord won't send the missed messages.

        on_ready would be too late for this, since a press can arrive before it.
        """
        self.has_connected = True
        self.tables.expect_replies_anywhere()

    async def on_ready(self) -> None:
        if not self.poll.is_running():
            self.poll.start()

    async def on_message(self, message: discord.Message) -> None:
        if message.type is not discord.MessageType.reply or message.author.bot:
            return
        answered = message.reference and message.reference.resolved
        if isinstance(answered, discord.Message) and answered.author != self.user:
            return
        # This comes before any await, so that a later press can't overtake the reply.
        # Every table is told, since one that has moved away may still have calls in this channel.
        self.tables.expect_a_reply(message.channel.id)
        if campaign := await to_thread(campaign_at, self.tables.database, places_of(message.channel)):
            await self.tables.of(campaign).update()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            async with taking(self.tables, interaction) as turn:
                await press(turn)

    async def close(self) -> None:
        self.poll.cancel()
        await super().close()


async def _stay_connected(new_bot: Callable[[], Bot], token: str) -> None:
    """Try until the first connection is made. From then on, discord.py outlasts an outage by itself."""
    for attempt in count():
        # A client that has failed to log in can't be used again.
        async with new_bot() as bot:
            try:
                # Shielded, since Python 3.11 loses a cancellation that comes just as a connection is made.
                await asyncio.shield(bot.start(token))
                return
            except Exception as error:
                if bot.has_connected or not is_an_outage(error):
                    raise
        if attempt == 0:
            bot.tables.say(f"{in_one_line(unreachable())} The bot keeps trying.")
        await asyncio.sleep(min(2**attempt, RETRY_SECONDS))


def run(new_bot: Callable[[], Bot], token: str) -> None:
    """Until Ctrl-C."""
    try:
        asyncio.run(_stay_connected(new_bot, token))
    except KeyboardInterrupt:
        return
    except Exception as error:
        raise explained(error) from None
