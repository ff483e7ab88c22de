"""What each button and each form does."""

from asyncio import to_thread, wait_for
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import discord

from application.chat.members import Member
from application.chat.moves import Move
from application.chat.names import LEAN_WORDS
from application.chat.orders import ensure_same_turn
from application.chat.status import (
    ensure_current,
    ensure_still_latest,
    latest_pin,
    read_appealed,
    read_effect,
    read_roller,
    read_save,
    read_try,
)
from application.queries.audit import read_audit
from bot import sheets
from bot.buttons import PUBLISH, SHEET, TYPED, WAYS_ON, custom_id, for_moves, read_move
from bot.forms import Box, filled_in, form
from bot.turns import Turn
from bot.typed import Typed, options_in
from domain.campaigns.asks import Allow, Dismiss
from domain.commands import Command
from domain.fights.commands import PassTurn
from domain.heroics.boosts import Boost
from domain.heroics.rerolls import Deal, Reroll
from domain.moves import BUTTONS
from projections.exports.audit_message import audit_message

_COMMANDS: dict[str, Callable[[int], Command]] = {
    **{name: button.command for name, button in BUTTONS.items()},
    "grant": Deal,
    "allow": Allow,
    "dismiss": Dismiss,
}
_BY_AN_EFFECT: dict[str, Callable[..., Command]] = {"effect boost": Boost, "effect reroll": Reroll}
_DC, _TASK = Box("dc", "DC"), Box("task", "Task")
_PLACES = "Choose the dice", [Box("only", "Their places from the left, like 2,5")]
_FORMS = {
    "reroll some": _PLACES,
    "effect reroll some": _PLACES,
    "boost points": ("Spend points", [Box("points", "How many?", required=True)]),
    "dc": ("Set the DC", [_DC._replace(required=True)]),
    "task": ("Name the task", [_TASK._replace(required=True)]),
    "dc and task": ("Set the DC and task", [_DC, _TASK]),
    "save for": ("Choose who saves", [Box("who", "Their names with commas, or party", required=True)]),
    "appeal": (
        "Appeal",
        [
            Box("why", "What is wrong with it?", required=True),
            Box("mend", "Mend: advantage, disadvantage, or like rope=2"),
        ],
    ),
    "reject why": ("Reject the appeal", [Box("why", "Why?", required=True)]),
}
"""The moves that open a form, with its title and its boxes."""
_QUESTIONS = {"changed": "What is new?", "override": "Why?"}
_SECONDS_TO_READ = 1.5
"""How long the database may take before a form opens. Discord waits three seconds for the form."""


async def show_audit(turn: Turn, roll: int) -> None:
    member = await turn.member()
    audit, pin = await to_thread(read_audit, member.scope, roll), await to_thread(latest_pin, member.scope)
    view = for_moves([Move("appeal", roll, pin)], "") if member.seat and not member.gm else None
    await turn.answer([audit_message(audit)], view=view)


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
    asking = form(
        "Set the check",
        custom_id(move),
        Box("what", "Skill or ability", required=True),
        Box("dc", "DC, if there is one"),
        Box("mod", "Modifiers, like rope=2"),
        Box("task", "Task, if not as they put it", default=task),
    )
    await turn.interaction.response.send_modal(asking)


async def _go_past(turn: Turn, way: str, name: str, filled: dict[str, str] | None) -> None:
    if filled is None:
        await turn.interaction.response.send_modal(
            form(WAYS_ON[way], f"{way}:{name}", Box(way, _QUESTIONS[way], required=True))
        )
    elif refused := turn.interaction.message:
        await turn.play_as_typed(await turn.member(), Typed(name, options_in(refused) | filled))


async def _send_typed(turn: Turn, question: discord.Message, name: str, pin: str) -> None:
    member, typed = await turn.member(), Typed(name, options_in(question))
    await to_thread(ensure_current, member.scope, Move(name, 0, pin))
    if name == "undo" and "event" not in typed.options:
        await turn.tables.of(member.campaign).hear()
        await to_thread(ensure_still_latest, member.scope, pin)
    await turn.play_as_typed(member, typed)


def _appeal(check: int, filled: dict[str, str]) -> Typed:
    mends = [each.strip() for each in filled.get("mend", "").split(",")]
    leans = {LEAN_WORDS[each.lower()]: True for each in mends if each.lower() in LEAN_WORDS}
    mods = ",".join(each for each in mends if each and each.lower() not in LEAN_WORDS)
    return Typed("appeal", {"roll": check, "why": filled["why"], "mod": mods, **leans})


async def _make(turn: Turn, member: Member, move: Move, filled: dict[str, str]) -> None:
    if move.name in _COMMANDS:
        await turn.play(member, _COMMANDS[move.name](move.number), move)
    elif move.name in _BY_AN_EFFECT:
        effect = await to_thread(read_effect, member.scope, move)
        await turn.play(member, _BY_AN_EFFECT[move.name](move.number, effect=effect), move)
    elif move.name in ("reroll some", "effect reroll some"):
        allowed_by = await to_thread(read_effect, member.scope, move) if move.name != "reroll some" else None
        await turn.play_as_typed(member, Typed("reroll", {"roll": move.number, "effect": allowed_by, **filled}))
    elif move.name == "boost points":
        await turn.play_as_typed(member, Typed("boost", {"roll": move.number, **filled}))
    elif move.name == "damage":
        who = await to_thread(read_roller, member.scope, move.number)
        await turn.play_as_typed(member, Typed("damage", {"who": who, "attack": move.number}))
    elif move.name in ("save", "save for"):
        member.ensure_gm()
        save = Typed(*await to_thread(read_save, member.scope, move.number, filled.get("who")))
        # No rule refuses a second save, so every press of one button is made the same request.
        button = turn.interaction.message
        await turn.play_as_typed(member, save, int(f"{button.id}{move.number}") if button and not filled else 0)
    elif move.name == "next":
        member.ensure_gm()
        await to_thread(ensure_same_turn, member.scope, move)
        await turn.play(member, PassTurn(), move)
    elif move.name == "appeal":
        await turn.play_as_typed(member, _appeal(move.number, filled))
    elif move.name in ("uphold", "reject", "reject why"):
        check, ruling = await to_thread(read_appealed, member.scope, move.number), move.name.removesuffix(" why")
        why = filled.get("why") or ("the roll stands" if ruling == "reject" else None)
        await turn.play_as_typed(member, Typed(ruling, {"roll": check, "why": why, "event": move.number}))
    else:
        await turn.play_as_typed(member, Typed("amend", {"roll": move.number, **filled}))


async def press(turn: Turn) -> None:
    data: Any = turn.interaction.data
    filled = dict(filled_in(data)) if turn.interaction.type is discord.InteractionType.modal_submit else None
    action = data["custom_id"].removeprefix(f"{PUBLISH}:")
    way, _, name = action.partition(":")
    # A form must be the first answer to its button, so that press can't be deferred.
    if filled is not None or way not in ("set", *_FORMS, *WAYS_ON):
        await turn.defer()
    if action != data["custom_id"]:
        turn.confirmed = turn.interaction.message
    if way in WAYS_ON:
        await _go_past(turn, way, name, filled)
    elif way == SHEET and turn.confirmed:
        await sheets.save(turn, turn.confirmed, name)
    elif way == TYPED and turn.interaction.message:
        await _send_typed(turn, turn.interaction.message, *name.split(":"))
    elif (move := read_move(action)) and move.name == "set":
        await _set_the_check(turn, move, filled)
    elif move and move.name == "audit":
        await to_thread(ensure_current, (await turn.member()).scope, move)
        await show_audit(turn, move.number)
    elif move and move.name in _FORMS and filled is None:
        title, boxes = _FORMS[move.name]
        await turn.interaction.response.send_modal(form(title, custom_id(move), *boxes))
    elif move:
        member = await turn.member()
        table = turn.tables.of(member.campaign)
        async with table.pressing:
            # An unread reply may change the result that this button is for, so replies go first.
            await table.hear()
            await to_thread(ensure_current, member.scope, move)
            await _make(turn, member, move, filled or {})
