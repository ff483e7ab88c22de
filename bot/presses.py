"""What each button and each form does."""

from asyncio import to_thread, wait_for
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import discord

from application.chat.bulletins import Move
from application.chat.status import ensure_current, ensure_still_latest, read_try
from application.queries.audit import read_audit
from bot.buttons import PUBLISH, TYPED, WAYS_ON, custom_id, read_move
from bot.turns import Turn
from bot.typed import Typed, options_in
from domain.campaigns.asks import Allow, Dismiss
from domain.commands import Command
from domain.heroics.rerolls import Deal
from domain.moves import BUTTONS
from projections.exports.audit_message import audit_message

_COMMANDS: dict[str, Callable[[int], Command]] = {
    **{name: button.command for name, button in BUTTONS.items()},
    "grant": Deal,
    "allow": Allow,
    "dismiss": Dismiss,
}
_QUESTIONS = {"changed": "What is new?", "override": "Why?"}
_SECONDS_TO_READ = 1.5
"""How long the database may take before a form opens. Discord waits three seconds for the form."""


class _Box(NamedTuple):
    name: str
    label: str
    required: bool = False
    default: str | None = None


def _form(title: str, form_id: str, *boxes: _Box) -> discord.ui.Modal:
    form = discord.ui.Modal(title=title, custom_id=form_id)
    for name, label, required, default in boxes:
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=name, required=required, default=default, max_length=1_000
        )
        form.add_item(discord.ui.Label(text=label, component=box))
    form.stop()
    return form


def _filled(part: Any) -> Iterator[tuple[str, str]]:
    if "value" in part:
        yield part["custom_id"], (part["value"] or "").strip()
    for inner in [part["component"]] if "component" in part else part.get("components", ()):
        yield from _filled(inner)


async def show_audit(turn: Turn, roll: int) -> None:
    member = await turn.member()
    await turn.answer([audit_message(await to_thread(read_audit, member.scope, roll))])


async def _tried(turn: Turn, move: Move) -> dict[str, str]:
    member = await turn.member()
    member.ensure_gm()
    await to_thread(ensure_current, member.scope, move)
    return await to_thread(read_try, member.scope, move.number)


async def _set_the_check(turn: Turn, move: Move, filled: dict[str, str] | None) -> None:
    if filled is not None:
        terms = await _tried(turn, move) | {name: value for name, value in filled.items() if value}
        await turn.play_as_typed(await turn.member(), Typed("call", terms))
        return
    task = None
    # The form can open without the task, since the ask is read and checked again when the form comes back.
    with suppress(TimeoutError):
        task = (await wait_for(_tried(turn, move), _SECONDS_TO_READ))["task"]
    form = _form(
        "Set the check",
        custom_id(move),
        _Box("what", "Skill or ability", required=True),
        _Box("dc", "DC, if there is one"),
        _Box("mod", "Modifiers, like rope=2"),
        _Box("task", "Task, if not as they put it", default=task),
    )
    await turn.interaction.response.send_modal(form)


async def _go_past(turn: Turn, way: str, name: str, filled: dict[str, str] | None) -> None:
    if filled is None:
        await turn.interaction.response.send_modal(
            _form(WAYS_ON[way], f"{way}:{name}", _Box(way, _QUESTIONS[way], required=True))
        )
    elif refused := turn.interaction.message:
        await turn.play_as_typed(await turn.member(), Typed(name, options_in(refused) | filled))


async def _publish_typed(turn: Turn, question: discord.Message, name: str, pin: str) -> None:
    member, typed = await turn.member(), Typed(name, options_in(question))
    await to_thread(ensure_current, member.scope, Move(name, 0, pin))
    if name == "undo" and "event" not in typed.options:
        await turn.tables.of(member.campaign).hear()
        await to_thread(ensure_still_latest, member.scope, pin)
    await turn.play_as_typed(member, typed)


async def press(turn: Turn) -> None:
    data: Any = turn.interaction.data
    filled = dict(_filled(data)) if turn.interaction.type is discord.InteractionType.modal_submit else None
    action = data["custom_id"].removeprefix(f"{PUBLISH}:")
    way, _, name = action.partition(":")
    # A form must be the first answer to its button, so that press can't be deferred.
    if filled is not None or way not in ("set", *WAYS_ON):
        await turn.defer()
    if action != data["custom_id"]:
        turn.confirmed = turn.interaction.message
    if way in WAYS_ON:
        await _go_past(turn, way, name, filled)
    elif way == TYPED and turn.confirmed:
        await _publish_typed(turn, turn.confirmed, *name.split(":"))
    elif (move := read_move(action)) and move.name == "set":
        await _set_the_check(turn, move, filled)
    elif move and move.name == "audit":
        await to_thread(ensure_current, (await turn.member()).scope, move)
        await show_audit(turn, move.number)
    elif move:
        member = await turn.member()
        table = turn.tables.of(member.campaign)
        async with table.pressing:
            # An unread reply may change the result that this button is for, so replies go first.
            await table.hear()
            await to_thread(ensure_current, member.scope, move)
            await turn.play(member, _COMMANDS[move.name](move.number), move)
