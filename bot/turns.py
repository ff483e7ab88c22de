"""One interaction, from its acknowledgement to its answer. Every answer is seen only by whoever asked."""

from asyncio import to_thread
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any

import aiohttp
import discord

from application.chat.bulletins import chat_request
from application.chat.members import Member, member_at
from bot import buttons
from bot.declarations import OPTIONS, command_from
from bot.faults import explained
from bot.replies import places_of
from bot.tables import Tables
from bot.wording import answer_lines, message, refusal_lines
from domain.commands import Command
from domain.refusals import Refusal
from projections.documents.answers import Answer

_SLASH_COMMANDS = (*OPTIONS, "try", "audit", "luck")


class Turn:
    def __init__(self, tables: Tables, interaction: discord.Interaction) -> None:
        self.tables = tables
        self.interaction = interaction
        self.is_gm = False

    async def defer(self) -> None:
        """Discord waits three seconds for this, and the database may take longer."""
        is_typed = self.interaction.type is not discord.InteractionType.component
        await self.interaction.response.defer(ephemeral=True, thinking=is_typed)

    async def member(self) -> Member:
        places = places_of(self.interaction.channel)
        member = await to_thread(member_at, self.tables.database, places, self.interaction.user.id)
        self.is_gm = member.gm is not None
        return member

    async def answer(self, lines: Iterable[str], **more: Any) -> None:
        text, response = message(lines), self.interaction.response
        more |= {"ephemeral": True, "suppress_embeds": "embed" not in more}
        if response.is_done():
            await self.interaction.followup.send(text, **more)
        else:
            await response.send_message(text, **more)

    async def refuse(self, refusal: Refusal, **more: Any) -> None:
        await self.answer(refusal_lines(refusal, _SLASH_COMMANDS, self.is_gm), **more)

    async def play(self, member: Member, command: Command) -> None:
        table = self.tables.of(member.campaign)
        await table.hear()
        request = chat_request(self.interaction.channel_id or 0, self.interaction.id)
        answer = await to_thread(member.play, command, request)
        fault = await table.update()
        # It is recorded now, and word of a failure would have them roll again.
        with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
            await self._confirm(member, answer, fault)

    async def _confirm(self, member: Member, answer: Answer, fault: Refusal | None) -> None:
        if fault:
            waiting = ["This is recorded, and will be posted later.", *refusal_lines(fault)]
            await self.answer([*waiting, *answer_lines(answer)])
        elif member.gm:
            await self.answer(answer_lines(answer))
        elif self.interaction.type is not discord.InteractionType.component:
            # The channel's post has said it all.
            await self.interaction.delete_original_response()

    async def play_as_typed(self, member: Member, name: str, given: Mapping[str, object]) -> None:
        """If a result stands in the way, the GM's answer offers the ways past it."""
        try:
            await self.play(member, command_from(name, given))
        except Refusal as refusal:
            if refusal.code != "locked" or name not in ("call", "check"):
                raise
            # The buttons read the command back from this embed, so it is kept nowhere else.
            terms = discord.Embed()
            for option, value in given.items():
                if value not in (None, "") and option not in buttons.WAYS_ON:
                    terms.add_field(name=option, value=str(value))
            ways = ["override"] if refusal.reason == "call_waits" else list(buttons.WAYS_ON)
            rest = [step for step in refusal.steps if step.command != "change" and "override" not in step.blanks]
            await self.refuse(refusal.with_steps(*rest), embed=terms, view=buttons.ways_on(name, ways))


@asynccontextmanager
async def taking(tables: Tables, interaction: discord.Interaction) -> AsyncIterator[Turn]:
    turn = Turn(tables, interaction)
    try:
        yield turn
    except Exception as error:
        with suppress(discord.HTTPException):
            await turn.refuse(explained(error))
