"""Witnessed dice: a player replies to a call, and the reply's id, which Discord chooses, is their word."""

import asyncio
import re
from asyncio import to_thread
from contextlib import suppress
from operator import attrgetter

import discord
from msgspec.structs import replace

from application.chat.members import member_of
from application.chat.own_rolls import BY_THE_RULES
from application.chat.requests import chat_request
from application.chat.status import read_reroll_name, takes_a_word
from bot.places import channel_with_id, is_private_thread
from bot.relay import Relay, is_lasting
from bot.wording import message, refusal_lines
from domain.checks.rolls import RollCall
from domain.heroics.rerolls import Reroll
from domain.refusals import Refusal, bad_input
from infrastructure.store.channels import Post

_ASKS = ("roll", "roll heroic")
_CONFIRMATION = " publicly"
"""The end of a reply that agrees to have its roll posted outside a private thread."""
_ABOUT_ROLLING = re.compile(r"^(re ?)?rol|\bre ?rol")
"""A reply that starts like "roll", or has "reroll" in it. "Nice roll" asks for nothing."""


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))


def _words_of(reply: discord.Message) -> str:
    return _plain(re.sub(r"<@[!&]?\d+>", "", reply.content))


class Listener:
    """Reads replies from the channel's history, so they stay in order, and none is missed while the bot is off."""

    def __init__(self, client: discord.Client, relay: Relay) -> None:
        self.client = client
        self.relay = relay
        self.outbox = relay.outbox
        self.turn = asyncio.Lock()
        self.unread: set[int] | None = None
        """The channels with a new reply. None stands for all, as after a time offline."""

    def expect(self, channel: int) -> None:
        if self.unread is not None:
            self.unread.add(channel)

    @property
    def is_behind(self) -> bool:
        return self.unread is None or bool(self.unread)

    async def catch_up(self) -> None:
        async with self.turn:
            if not self.is_behind:
                return
            unread, self.unread = self.unread, set()
            try:
                await self.relay.settle()
                await self._read(unread)
            except BaseException:
                self.unread = None
                raise

    async def _read(self, unread: set[int] | None) -> None:
        binding = await to_thread(self.outbox.binding)
        replies, ends = [], {}
        for channel, heard in binding.heard.items() if binding else ():
            if unread is None or channel in unread:
                history = self.client.get_partial_messageable(channel).history(limit=None, after=discord.Object(heard))
                try:
                    async for found in history:
                        ends[channel] = found.id
                        if found.type is discord.MessageType.reply and not found.author.bot:
                            replies.append(found)
                except discord.NotFound:
                    await to_thread(self.outbox.heard, channel, None)
                except discord.Forbidden:
                    if binding and channel == binding.channel:
                        raise
        for reply in sorted(replies, key=attrgetter("id")):
            await self._answer(reply)
        for channel, last in ends.items():
            await to_thread(self.outbox.heard, channel, last)

    async def _answer(self, reply: discord.Message) -> None:
        post = await to_thread(self.outbox.post, (reply.reference and reply.reference.message_id) or 0)
        if not post:
            return
        is_private = await self._is_private(reply.channel.id)
        try:
            await to_thread(self._honour, reply, post, is_private)
        except Refusal as refusal:
            # The reply was honoured before a crash. Its reroll can't be witnessed twice, so the command now differs.
            if refusal.reason == "request_id_reused":
                return
            if refusal.code not in BY_THE_RULES:
                raise
            # Post first, since the refusal may be about a roll that an earlier reply has just made.
            await self.relay.flush()
            await to_thread(self.outbox.heard, reply.channel.id, reply.id)
            with suppress(discord.HTTPException):
                sent = await reply.reply(message(refusal_lines(refusal)), suppress_embeds=True)
                # The answer keeps the roll's number, so that the player can try again by replying to it.
                answer = Post(sent.id, post.channel, post.upto, post.upto, "reply", post.check)
                await to_thread(self.outbox.sent, answer)

    async def _is_private(self, channel: int) -> bool:
        """Whether this is a private thread that the table has left, so that its rolls are now posted elsewhere."""
        binding = await to_thread(self.outbox.binding)
        if binding and binding.channel == channel:
            return False
        try:
            return is_private_thread(await channel_with_id(self.client, channel))
        except discord.HTTPException as error:
            if not is_lasting(error):
                raise
            return True

    def _honour(self, reply: discord.Message, post: Post, is_private: bool) -> None:
        # Everyone can read the answer to a reply, so even a GM gets only what a seat may see.
        member = replace(member_of(self.outbox.database, self.outbox.campaign, reply.author.id), gm=None)
        words = _words_of(reply)
        asked = words.removesuffix(_CONFIRMATION)
        is_hidden = not reply.content and self.client.user not in reply.mentions
        if is_hidden and post.kind in ("call", "reply") and member.seat:
            raise bad_input(
                "reply_unread",
                "Discord shows the bot a reply only if its ping is on.",
                'to roll, reply "roll" again with @ON',
            )
        name = _plain(read_reroll_name(member.scope, post.check)) if post.check else "reroll"
        reroll = re.fullmatch(rf"(?:reroll|{re.escape(name or 'reroll')})((?: [0-9]+)*)", asked)
        if not (reroll or asked in _ASKS):
            # Silence would let a player think that they have rolled. Other talk is none of the bot's business.
            if _ABOUT_ROLLING.search(asked) or (post.kind == "call" and (member.seat or "rol" in asked)):
                raise bad_input(
                    "reply_not_understood",
                    "nothing was rolled, since the bot doesn't understand that reply.",
                    'reply with just "roll", "roll heroic" or "reroll", or press a button',
                )
            return
        if reply.edited_at:
            raise bad_input("reply_edited", "a reply that was edited doesn't count.", "reply again")
        if not post.check:
            raise bad_input("reply_to_what", "that message is not about one roll.", "reply to the call, or see /status")
        if is_private and words == asked:
            raise bad_input(
                "reply_in_private",
                "nothing was rolled, since this thread is private and the whole table would see the roll.",
                f'to go ahead, reply "{asked}{_CONFIRMATION}"',
            )
        word = str(reply.id) if takes_a_word(member.scope, post.check) else None
        command = (
            Reroll(post.check, word=word, only=tuple(reroll[1].split()))
            if reroll
            else RollCall(post.check, word=word, heroic=asked == "roll heroic")
        )
        member.play(command, chat_request(reply.channel.id, reply.id))
