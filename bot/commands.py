"""The slash commands."""

from asyncio import to_thread
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial
from inspect import Parameter, Signature
from keyword import iskeyword
from typing import Any

import discord
from discord import app_commands

from application.chat import bindings, members
from application.chat.names import is_a_name, only_character, roll_named
from application.chat.status import read_status
from application.queries.fights import read_fight
from application.queries.luck import read_luck
from bot import buttons, sheets
from bot.declarations import (
    GROUPS,
    OPTIONS,
    WHO,
    Number,
    Option,
    Text,
    description,
    is_for_ones_own,
    is_the_gms,
    options,
)
from bot.faults import ensure_invited, ensure_permitted
from bot.places import places_of
from bot.presses import show_audit
from bot.suggestions import is_completed, suggestions
from bot.tables import Tables
from bot.turns import Turn, taking
from bot.typed import Typed
from bot.wording import luck_lines, order_lines, safe, status_lines
from domain.refusals import Refusal, bad_input
from domain.text import listed

Action = Callable[..., Awaitable[None]]


async def _table(turn: Turn, code: str | None, close: bool | None) -> None:
    interaction = turn.interaction
    if close:
        await to_thread(bindings.close, gm := await turn.member())
        await turn.tables.of(gm.campaign).update()
        await turn.answer(["This table is closed. A new code opens it again, here or in another channel."])
        return
    if not code:
        raise bad_input("no_code", "a table is opened with a code.", "get one from the host's terminal or Set-up page")
    ensure_permitted(interaction.channel, interaction.app_permissions)
    await ensure_invited(interaction.client, interaction.channel)
    where, user = places_of(interaction.channel), interaction.user.id
    name = await to_thread(bindings.bind, turn.tables.database, code, where, user, interaction.id)
    await turn.tables.of((await turn.member()).campaign).update()
    await turn.answer(
        [
            f"This channel is now the table of **{safe(name)}**, and you are its GM.",
            "Give each player their character with `/seat`. Then ask for a roll with `/call`.",
        ]
    )


async def _seat(turn: Turn, member: discord.User, characters: str | None) -> None:
    wanted = [name for name in (characters or "").split(",") if name.strip()]
    names = await to_thread(members.seat, await turn.member(), member.id, wanted)
    await turn.answer([f"{member.mention} plays {safe(listed(names))}." if names else f"{member.mention} has no seat."])


async def _declared(name: str, turn: Turn, /, **given: object) -> None:
    member = await turn.member()
    if is_the_gms(name):
        member.ensure_gm()
    if is_for_ones_own(name) and not given["who"]:
        given["who"] = await to_thread(only_character, member)
    await turn.play_as_typed(member, Typed(name, given))


async def _roll(turn: Turn, dice: str, who: str | None, secret: bool | None, npc: bool | None) -> None:
    """Plain dice, or the name of something on a sheet."""
    member = await turn.member()
    if member.gm and not (who or member.seat or is_a_name(dice)):
        who, npc = "GM", True
    who = who or await to_thread(only_character, member)
    name, given = "dice", dict[str, object](formula=dice, who=who)
    if is_a_name(dice):
        name, given = await to_thread(roll_named, member, who, dice)
    await turn.play_as_typed(member, Typed(name, given | {"secret": secret, "npc": npc}))


async def _status(turn: Turn) -> None:
    status = await to_thread(read_status, await turn.member())
    view = buttons.for_moves(status.moves, status.state.point.one, numbered=True)
    await turn.answer(status_lines(status), view=view)


async def _show_fight(turn: Turn) -> None:
    await turn.answer(order_lines(await to_thread(read_fight, (await turn.member()).scope)))


async def _start_fight(turn: Turn, who: str | None) -> None:
    await _declared("call", turn, who=who or "party", kind="initiative")


async def _luck(turn: Turn, who: str | None, session: int | None) -> None:
    await turn.answer(luck_lines(await to_thread(read_luck, (await turn.member()).scope, who, session)))


def _completer(tables: Tables, command: str, option: str) -> Any:
    async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            member = await Turn(tables, interaction).member()
            so_far = interaction.namespace
            names = await to_thread(suggestions, member, command, option, typed, so_far.who, so_far.kind)
        except Refusal:
            return []
        return [app_commands.Choice(name=name, value=name) for name in names]

    return complete


def _parameter(option: Option) -> str:
    """Python has no parameter called `with`."""
    return f"{option.name}_" if iskeyword(option.name) else option.name


def _slash(tables: Tables, name: str, about: str, action: Action, taken: Sequence[Option]) -> Any:
    async def callback(interaction: discord.Interaction, /, **given: object) -> None:
        async with taking(tables, interaction) as turn:
            await turn.defer()
            await action(turn, **given)

    # discord.py reads a command's options from its function's signature.
    callback.__signature__ = Signature(  # type: ignore[attr-defined]
        [Parameter("interaction", Parameter.POSITIONAL_OR_KEYWORD)]
        + [
            Parameter(
                _parameter(each),
                Parameter.KEYWORD_ONLY,
                annotation=each.kind,
                default=Parameter.empty if each.required else None,
            )
            for each in taken
        ]
    )
    command: Any = app_commands.Command(name=name.split()[-1], description=about, callback=callback)
    app_commands.describe(**{_parameter(each): each.description for each in taken})(command)
    app_commands.rename(**{_parameter(each): each.name for each in taken if iskeyword(each.name)})(command)
    for option in (each.name for each in taken if is_completed(name, each.name)):
        command.autocomplete(option)(_completer(tables, name, option))
    return command


def slash_commands(tables: Tables) -> Iterator[Any]:
    slash = partial(_slash, tables)
    code = Option("code", Text, "From the host's terminal or Set-up page.")
    close = Option("close", bool, "Stop posting here, and free the channel.")
    yield slash("table", "Make this channel a campaign's table, with you as its GM.", _table, [code, close])
    member = Option("member", discord.User, "The player.", required=True)
    characters = Option("characters", Text, "With commas between them. Leave it out to take the seat away.")
    yield slash("seat", "GM: give a member their characters.", _seat, [member, characters])
    dice = Option("dice", Text, "Dice, like 2d6+3 or 4d6kh3, or a name, like stealth, dex save or rapier adv.", True)
    yield slash("r", "Roll dice, or something on your sheet.", _roll, [dice, WHO, *options("dice", "secret npc")])
    file = Option("file", discord.Attachment, "A filled 5e PDF, Pathbuilder's JSON or a Foundry actor.")
    yield slash("sheet", "See your sheet, or read it from a file.", sheets.show_or_read, [file, WHO])
    yield slash("status", "See points, what waits for a roll, and the results that stand.", _status, [])
    yield slash("audit", "See all that bears on one roll.", show_audit, [Option("roll", Number, "Its number.", True)])
    whose = [Option("who", Text, "Only this character."), Option("session", Number, "Only this session.")]
    yield slash("luck", "See whether the dice have been unusual.", _luck, whose)
    groups = {name: app_commands.Group(name=name, description=about) for name, about in GROUPS.items()}
    whom = Option("who", Text, "With commas between them. Default: the party.")
    groups["fight"].add_command(slash("fight start", "GM: call for the players' initiative.", _start_fight, [whom]))
    groups["fight"].add_command(slash("fight show", "See the order, and who is down.", _show_fight, []))
    for name, wanted in OPTIONS.items():
        made = slash(name, description(name), partial(_declared, name), options(name, wanted))
        if group := groups.get(name.split()[0]):
            group.add_command(made)
        else:
            yield made
    yield from groups.values()
