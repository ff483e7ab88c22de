"""Bulletins packed into as few messages as will do, and what each message looks like."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import NamedTuple

import discord
from msgspec.structs import replace

from application.chat.bulletins import Bulletin
from application.chat.orders import Order
from application.chat.outbox import Telling
from application.scope import Scope
from application.transfer.exports import Export, export
from bot import buttons
from bot.wording import message, order_lines, roll_line, safe
from domain.refusals import Refusal
from infrastructure.store.channels import Post, PostKind
from projections.exports.text import fits_a_message

_SPARE = " " * 200
"""Room that a message leaves, since a stand-in for an erased name can be longer than the name."""
_LARGEST_FILE = 10 * 2**20


class Look(NamedTuple):
    content: str
    view: Callable[[], discord.ui.View]
    """Makes the buttons. Call it on the event loop, since a view that is made in another thread can't be stopped."""
    pings: Sequence[int] = ()
    embeds: Sequence[discord.Embed] = ()
    files: Sequence[discord.File] = ()


def _lines(told: Bulletin) -> list[str]:
    rolls = list(map(roll_line, told.rolls))
    lines = [safe(told.text), *rolls] if told.revealed else rolls or [safe(told.text)]
    return [*lines, safe(told.tally, 300)] if told.tally else lines


def _kind(told: Bulletin) -> PostKind:
    if told.ended_session:
        return "recap"
    return "call" if told.waits else "lines"


def _runs(bulletins: Sequence[Bulletin], home: int) -> Iterator[list[Bulletin]]:
    run: list[Bulletin] = []
    text = _SPARE
    for told in bulletins:
        more = "".join(f"\n{line}" for line in _lines(told))
        if run and not (fits_a_message(text + more) and _go_together(run[-1], told, home)):
            yield run
            run, text = [], _SPARE
        run.append(told)
        text += more
    if run:
        yield run


def _go_together(last: Bulletin, told: Bulletin, home: int) -> bool:
    # An ask that waits ends its message, so that its buttons are right below it.
    is_same_place = (last.origin or home) == (told.origin or home)
    return _kind(last) == _kind(told) == "lines" and is_same_place and not last.asks_the_gm


def packed(bulletins: Sequence[Bulletin], since: int, home: int) -> Iterator[tuple[Post, list[Bulletin]]]:
    """Each post is for the channel in which its events began, or else for the table's own."""
    for run in _runs(bulletins, home):
        checks = {told.check for told in run if told.check}
        check = checks.pop() if len(checks) == 1 else 0
        yield Post(0, run[0].origin or home, since, run[-1].position, _kind(run[0]), check), run
        since = run[-1].position


def _recap(scope: Scope, told: Bulletin, look: Look) -> Look:
    brief, log = BytesIO(), BytesIO()
    # A session that was taken back has no recap.
    with suppress(Refusal):
        export(scope, Export("md", told.ended_session, "players", brief=True), brief)
        export(replace(scope, at=str(told.position)), Export("jsonl", view="players"), log)
    embeds = [discord.Embed(description=brief.getvalue().decode())] if brief.tell() else []
    if log.tell() > _LARGEST_FILE:
        return look._replace(
            content=f"{look.content}\n-# The log is too large for Discord. Ask the GM for it.", embeds=embeds
        )
    name = f"players-log-session-{told.ended_session}.jsonl"
    files = [discord.File(BytesIO(log.getvalue()), name)] if log.tell() else []
    return look._replace(embeds=embeds, files=files)


def _mention(member: int) -> str:
    return f"<@{member}>"


def _order(order: Order, telling: Telling) -> Look:
    pings = telling.players.get(order.who, [])
    heading, *rest = order_lines(order.fight, has_begun=bool(order.who))
    view = partial(buttons.for_moves, order.moves, telling.point)
    return Look(message([" ".join([heading, *map(_mention, pings)]), *rest]), view, pings)


def look_of(scope: Scope, post: Post, telling: Telling) -> Look:
    """The message for a post. Its content is empty if all that it told of has been erased."""
    if order := telling.order:
        return _order(order, telling)
    told = telling.bulletins
    offers = [each.moves for each in told if each.moves]
    offers = [moves for moves in offers if post.check or moves[0].name != "audit"]
    moves = [move for each in offers for move in each]
    view = partial(buttons.for_moves, moves, telling.point, numbered=not post.check, latest=True)
    lines = [line for each in told for line in _lines(each)]
    if told and post.kind == "call" and told[-1].rolls_itself:
        return Look(message([f"-# {lines[-1]}. Fingerprint: {told[-1].fingerprint}"]), view)
    if told and post.kind == "call":
        pings = telling.players.get(told[-1].who, [])
        lines += [
            " ".join([*map(_mention, pings), "Press Roll, or reply **roll** to witness the dice."]),
            f"-# Fingerprint: {told[-1].fingerprint}",
        ]
        return Look(message(lines), view, pings)
    if told and told[-1].asks_the_gm and telling.gms:
        return Look(message([*lines, " ".join(map(_mention, telling.gms))]), view, telling.gms)
    look = Look(message(lines), view)
    return _recap(scope, told[-1], look) if told and post.kind == "recap" else look
