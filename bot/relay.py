"""Keeping one campaign's channel up to date with its log: each event once, and in order."""

import asyncio
from asyncio import to_thread
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256

import discord
from msgspec.structs import replace

from application.chat.members import campaign_at
from application.chat.outbox import Outbox, Telling
from bot.places import channel_with_id
from bot.posts import Look, look_of, packed
from infrastructure.store.channels import Binding, Post

_WITHHELD = "Discord would not take this post. The log has it."


def is_lasting(error: discord.HTTPException) -> bool:
    """Whether Discord would refuse the same request again."""
    return error.status in (400, 403, 404, 413)


class Relay:
    def __init__(self, client: discord.Client, outbox: Outbox, say: Callable[[str], None]) -> None:
        self.client = client
        self.outbox = outbox
        self.say = say
        self.turn = asyncio.Lock()
        self.order_shown = ""
        """The text of the order's message, to tell whether it needs an edit."""

    async def settle(self) -> None:
        """Finish a post that a crash interrupted. Until it is recorded, replies to it would be ignored."""
        async with self.turn:
            if (binding := await to_thread(self.outbox.binding)) and binding.sending:
                await self._finish(binding, binding.sending)

    async def flush(self) -> None:
        async with self.turn:
            while binding := await to_thread(self.outbox.binding):
                if binding.sending:
                    await self._finish(binding, binding.sending)
                    continue
                if not (backlog := await to_thread(self.outbox.backlog, binding)):
                    await self._show_order(binding)
                    return
                if backlog.erased:
                    for post in backlog.erased:
                        await self._erase(post)
                    await to_thread(self.outbox.mended, backlog.upto)
                posted = binding.posted
                for post, bulletins in packed(backlog.telling.bulletins, binding.posted, binding.channel):
                    if not await self._send(binding, post, replace(backlog.telling, bulletins=bulletins)):
                        return
                    posted = post.upto
                if posted < backlog.upto:
                    await to_thread(self.outbox.passed, backlog.upto)
                for post in backlog.stale:
                    await self._refresh_buttons(post)

    async def _show_order(self, binding: Binding) -> None:
        """Keep one message with the order. An edit pings nobody, so for a new turn the message is sent anew."""
        post, is_new = await to_thread(self.outbox.order, binding) or (None, True)
        if post:
            # The table may have moved away from its order.
            is_new = is_new or await self._place(binding, post.channel) != post.channel
            telling = await to_thread(self.outbox.telling, post)
            look = await to_thread(look_of, self.outbox.scope, post, telling)
            if not is_new and (look.content == self.order_shown or await self._edit(post, look)):
                self.order_shown = look.content
                return
        if binding.order:
            await self._delete(binding.order, "shows an old order")
        if post and await self._send(binding, replace(post, since=binding.posted, upto=binding.posted), telling):
            self.order_shown = look.content

    async def _place(self, binding: Binding, wanted: int) -> int:
        """Where to post: in `wanted` if that is an open, public thread of the table, or else in the table's channel."""
        if wanted == binding.channel:
            return binding.channel
        try:
            thread = await channel_with_id(self.client, wanted)
        except discord.HTTPException as error:
            if not is_lasting(error):
                raise
            return binding.channel
        if not isinstance(thread, discord.Thread) or thread.is_private() or thread.locked:
            return binding.channel
        owner = await to_thread(campaign_at, self.outbox.database, (thread.id, thread.parent_id))
        return wanted if owner == binding.campaign else binding.channel

    async def _send(self, binding: Binding, post: Post, telling: Telling) -> bool:
        post = replace(post, channel=await self._place(binding, post.channel))
        look = await to_thread(look_of, self.outbox.scope, post, telling)
        if not look.content:
            await to_thread(self.outbox.passed, post.upto)
            return True
        if not await to_thread(self.outbox.begin, post):
            return False
        try:
            sent = await self._deliver(post, look)
        except discord.HTTPException as error:
            if is_lasting(error) and post.channel != binding.channel:
                return await self._send(binding, replace(post, channel=binding.channel), telling)
            if error.status not in (400, 413):
                raise
            # One post that Discord's filters refuse must not hold up all the rest.
            sent = await self._deliver(post, Look(_WITHHELD, look.view))
        await to_thread(self.outbox.sent, replace(post, message=sent.id))
        return True

    async def _deliver(self, post: Post, look: Look) -> discord.Message:
        # For a few minutes, Discord answers a repeated nonce with the first message, and posts no second.
        nonce = sha256(f"{self.outbox.campaign} {post} {look.content}".encode()).hexdigest()[:25]
        return await self.client.get_partial_messageable(post.channel).send(
            look.content,
            view=look.view(),
            embeds=look.embeds,
            files=look.files,
            nonce=nonce,
            suppress_embeds=not look.embeds,
            allowed_mentions=discord.AllowedMentions(users=[discord.Object(each) for each in look.pings]),
        )

    async def _finish(self, binding: Binding, post: Post) -> None:
        """Look in the history for a post whose sending was interrupted, and send it if it never arrived."""
        history = self.client.get_partial_messageable(post.channel).history(
            limit=None, after=discord.Object(binding.latest)
        )
        with suppress(discord.Forbidden, discord.NotFound):
            async for found in history:
                if found.author == self.client.user and not (found.reference or found.interaction_metadata):
                    await to_thread(self.outbox.sent, replace(post, message=found.id))
                    return
        telling = await to_thread(self.outbox.telling, post)
        if not (binding.channel and await self._send(binding, post, telling)):
            await to_thread(self.outbox.passed, post.upto)

    def _message(self, post: Post) -> discord.PartialMessage:
        return self.client.get_partial_messageable(post.channel).get_partial_message(post.message)

    async def _look_now(self, post: Post) -> Look:
        return await to_thread(look_of, self.outbox.scope, post, await to_thread(self.outbox.telling, post))

    async def _erase(self, post: Post) -> None:
        """Edit erased words out of a post. One with nothing left, or that can't be edited, is deleted."""
        look = await self._look_now(post)
        if not (look.content and await self._edit(post, look)):
            await self._delete(post, "holds erased words")

    async def _delete(self, post: Post, because: str) -> None:
        try:
            await self._message(post).delete()
        except discord.HTTPException as error:
            if not is_lasting(error):
                raise
            if error.status != 404:
                self.say(f"Message {post.message} in channel {post.channel} {because}. Delete it yourself.")
        await to_thread(self.outbox.forget, post)

    async def _edit(self, post: Post, look: Look) -> bool:
        try:
            place = await channel_with_id(self.client, post.channel)
            if isinstance(place, discord.Thread) and place.archived:
                await place.edit(archived=False)
            await self._message(post).edit(content=look.content, embeds=look.embeds, attachments=look.files)
        except discord.HTTPException as error:
            if not is_lasting(error):
                raise
            return False
        return True

    async def _refresh_buttons(self, post: Post) -> None:
        look = await self._look_now(post)
        # A failure is harmless here, since a press of an outdated button is refused.
        with suppress(discord.HTTPException):
            await self._message(post).edit(view=look.view())
