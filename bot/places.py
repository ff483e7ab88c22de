"""Discord's channels and threads, and which of them the table can't read."""

import discord


def places_of(channel: object) -> list[int]:
    """The ids to look for a table at: the channel's or thread's own, and then that of a thread's parent channel."""
    return [place for name in ("id", "parent_id") if (place := getattr(channel, name, None))]


def is_private_thread(channel: object) -> bool:
    return isinstance(channel, discord.Thread) and channel.is_private()


async def channel_with_id(client: discord.Client, channel: int) -> object:
    """Asks Discord if it must, since discord.py keeps no archived thread in memory."""
    return client.get_channel(channel) or await client.fetch_channel(channel)
