"""A command as it was typed, which a message can hold until one of its buttons is pressed."""

from collections.abc import Mapping
from typing import NamedTuple

import discord


class Typed(NamedTuple):
    name: str
    options: Mapping[str, object]

    def embed(self) -> discord.Embed:
        """The options, to show in an answer. They are stored nowhere else, so its buttons outlast a restart."""
        embed = discord.Embed()
        for option, value in self.options.items():
            if value not in (None, ""):
                embed.add_field(name=option, value=str(value))
        return embed


def options_in(message: discord.Message) -> dict[str, object]:
    """The options that `Typed.embed` put in a message, all as text."""
    return {str(field.name): field.value for embed in message.embeds for field in embed.fields}
