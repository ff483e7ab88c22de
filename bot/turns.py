"""One interaction, from its acknowledgement to its answer. Every answer is seen only by whoever asked."""

from asyncio import to_thread
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from io import BytesIO
from typing import Any

import aiohttp
import discord
from discord.utils import MISSING

from application.chat.members import Member, member_at
from application.chat.moves import Move
from application.chat.own_rolls import as_a_call
from application.chat.requests import chat_request
from application.chat.status import latest_pin, unposted_moves, waiting_moves
from application.queries.screen_model import current
from bot import buttons
from bot.declarations import OPTIONS, command_from
from bot.faults import explained
from bot.places import is_private_thread, places_of
from bot.tables import Tables
from bot.typed import Typed
from bot.wording import answer_lines, message, refusal_lines
from domain.commands import Command
from domain.refusals import Refusal
from projections.documents.answers import Answer, RollAnswer

_SLASH_COMMANDS = (*OPTIONS, "audit", "luck")
_PUBLISH_IT = (
    "**This thread is private, but the whole table would see this.** Nothing is recorded yet.",
    "Press **Publish** to go ahead, or dismiss this message.",
)


class Turn:
    def __init__(self, tables: Tables, interaction: discord.Interaction) -> None:
        self.tables = tables
        self.interaction = interaction
        self.is_gm = False
        self.confirmed: discord.Message | None = None
        """If this turn is a press of Publish or of Save the sheet, the message with that button."""

    async def defer(self) -> None:
        """Tell Discord that an answer will come. It waits only three seconds, and the database may take longer."""
        is_typed = self.interaction.type is not discord.InteractionType.component
        await self.interaction.response.defer(ephemeral=True, thinking=is_typed)

    async def member(self) -> Member:
        places = places_of(self.interaction.channel)
        member = await to_thread(member_at, self.tables.database, places, self.interaction.user.id)
        self.is_gm = member.gm is not None
        return member

    async def answer(
        self,
        lines: Iterable[str],
        embed: discord.Embed | None = None,
        view: discord.ui.View | None = None,
        whole: str | None = None,
    ) -> None:
        """If the lines don't fit a message, `whole` names a file that gets them all."""
        lines, response = list(lines), self.interaction.response
        text, uncut = message(lines), "\n".join(lines)
        files = [discord.File(BytesIO(uncut.encode()), whole)] if whole and text != uncut else []
        if self.confirmed or response.type is discord.InteractionResponseType.deferred_channel_message:
            # The answer replaces Discord's "thinking" message, or the question that Publish has answered.
            await self.interaction.edit_original_response(content=text, embed=embed, view=view, attachments=files)
            return
        # After any other press, the original response is the message with the button, which must stay as it is.
        send = self.interaction.followup.send if response.is_done() else response.send_message
        await send(text, embed=embed or MISSING, view=view or MISSING, files=files or MISSING, ephemeral=True)

    async def refuse(self, refusal: Refusal, **more: Any) -> None:
        await self.answer(refusal_lines(refusal, _SLASH_COMMANDS, self.is_gm), **more)

    async def play(self, member: Member, command: Command, source: Typed | Move, cause: int = 0) -> None:
        """Carry out a command, which was typed or came from a button. In a private thread, it may ask first.

        Turns with the same `cause` are one request. By default it is this interaction's id.
        """
        table = self.tables.of(member.campaign)
        await table.hear()
        command, throw = await to_thread(as_a_call, member, command)
        if self.confirmed:
            # Two presses of one Publish button are one request, and the public log doesn't name the private thread.
            request = chat_request(0, self.confirmed.id, throw)
        elif await self.is_private(member) and await to_thread(member.would_publish, command):
            await self._ask_to_publish(member, source)
            return
        else:
            request = chat_request(self.interaction.channel_id or 0, cause or self.interaction.id, throw)
        answer = await to_thread(member.play, command, request)
        fault = await table.update()
        # The command is recorded by now. An error message here would make the member roll again.
        with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
            await self._report(member, answer, fault, bool(throw))

    async def is_private(self, member: Member) -> bool:
        """Whether this is a private thread, and not itself the table's channel."""
        if not is_private_thread(self.interaction.channel):
            return False
        binding = await to_thread(self.tables.of(member.campaign).outbox.binding)
        return not binding or binding.channel != self.interaction.channel_id

    async def _ask_to_publish(self, member: Member, source: Typed | Move) -> None:
        if isinstance(source, Move):
            await self.answer(_PUBLISH_IT, view=buttons.publish_move(source))
        else:
            pin = await to_thread(latest_pin, member.scope)
            await self.answer(_PUBLISH_IT, source.embed(), buttons.publish_typed(source.name, pin))

    async def _buttons(self, member: Member, moves: Sequence[Move]) -> discord.ui.View | None:
        points = (await to_thread(current, member.scope)).book.points
        return buttons.for_moves(moves, points.one) if moves else None

    async def _report(self, member: Member, answer: Answer, fault: Refusal | None, is_own_roll: bool) -> None:
        check = answer.id if isinstance(answer, RollAnswer) else 0
        # An own roll's answer is its call, which the roll has overtaken.
        lines = [] if is_own_roll else list(answer_lines(answer, _SLASH_COMMANDS))
        if fault:
            await self.answer(["This is recorded, and will be posted later.", *refusal_lines(fault), *lines])
        elif is_own_roll and (moves := await to_thread(waiting_moves, member.scope, check)) is not None:
            waits = f"#{check} is called, but could not be rolled as you asked."
            await self.answer([waits], view=await self._buttons(member, moves))
        elif self.confirmed or member.gm:
            moves = await to_thread(unposted_moves, member, check) if check else []
            await self.answer(["Published."] * bool(self.confirmed) + lines, view=await self._buttons(member, moves))
        elif self.interaction.type is not discord.InteractionType.component:
            # A player sees the result in the channel's post, so the "thinking" message just goes.
            await self.interaction.delete_original_response()

    async def play_as_typed(self, member: Member, typed: Typed, cause: int = 0) -> None:
        """If a standing result refuses the command, the answer has buttons: a GM's get past it, and a seat's asks."""
        try:
            await self.play(member, command_from(*typed), typed, cause)
        except Refusal as refusal:
            if refusal.code != "locked" or typed.name not in ("call", "check"):
                raise
            await (self._offer_ways_on if member.gm else self._offer_to_ask)(member, typed, refusal)

    async def _offer_ways_on(self, member: Member, typed: Typed, refusal: Refusal) -> None:
        terms = {option: value for option, value in typed.options.items() if option not in buttons.WAYS_ON}
        ways = ["override"] if refusal.reason == "call_waits" else list(buttons.WAYS_ON)
        rest = [step for step in refusal.steps if step.command != "change" and "override" not in step.blanks]
        embed, view = Typed(typed.name, terms).embed(), buttons.ways_on(typed.name, ways)
        await self.refuse(refusal.with_steps(*rest), embed=embed, view=view)

    async def _offer_to_ask(self, member: Member, typed: Typed, refusal: Refusal) -> None:
        if not (step := next((each for each in refusal.steps if each.command == "ask-again"), None)):
            raise refusal
        terms = step.arguments | {option: typed.options.get(option) for option in ("what", "how")}
        view = buttons.for_typed("Ask to try again", "ask-again", await to_thread(latest_pin, member.scope))
        await self.refuse(refusal, embed=Typed("ask-again", terms).embed(), view=view)


@asynccontextmanager
async def taking(tables: Tables, interaction: discord.Interaction) -> AsyncIterator[Turn]:
    turn = Turn(tables, interaction)
    try:
        yield turn
    except Exception as error:
        with suppress(discord.HTTPException):
            await turn.refuse(explained(error))
