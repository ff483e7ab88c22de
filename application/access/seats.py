"""What a player may do from a seat. All of it is vetted in the players' view, so that no secret shapes an answer."""

from functools import partial

from msgspec.structs import replace

from application.access.links import forbidden
from application.commands import play
from application.scope import Reading, Scope, reading
from domain.campaigns.asks import AskDeal, Try, pending
from domain.checks.rolls import RollCall
from domain.commands import Command
from domain.heroics.rerolls import Reroll
from domain.heroics.second_chances import ensure_deal, ensure_reroll
from domain.model import events as e
from domain.model.mentions import roller_key
from domain.refusals import not_allowed
from infrastructure.store.tokens import Grant
from projections.documents.state import Document

SEAT_COMMANDS = (RollCall, Reroll, Try, AskDeal)


def _ensure_own(table: Reading, seat: Grant, who: int) -> None:
    if who not in seat.characters or table.campaign.characters[who].npc:
        raise forbidden("a seat acts only for its own characters.")


def _latest_roll(table: Reading, seat: Grant) -> int:
    start = table.session_span(table.campaign.sessions)[0] if table.campaign.sessions else 0
    rolls = {
        (event.position if isinstance(event, e.CheckRolled) else table.check(event.check).rolled_at, event.check)
        for who in seat.characters
        for event in table.archive.about(roller_key(who), start)
        if isinstance(event, e.CheckEvent)
    }
    for _, each in sorted(rolls, reverse=True):
        check = table.check(each)
        if check.roll and not check.void and check.call.who in seat.characters:
            return each
    raise not_allowed("you have rolled nothing in this session.", "wait for the GM's call")


def _vet(seat: Grant, command: Command, table: Reading) -> Command:
    if isinstance(command, Try):
        _ensure_own(table, seat, table.campaign.named(command.who).id)
        return command
    if not isinstance(command, RollCall | Reroll | AskDeal):
        raise forbidden("only the GM can do that.")
    check = table.check(_latest_roll(table, seat) if command.id is None else command.id)
    _ensure_own(table, seat, check.call.who)
    if isinstance(command, AskDeal):
        ensure_deal(table, check)
    elif command.dice and not seat.may_type_dice:
        raise forbidden("this seat may not type in real dice.", "let letitroll roll, or tell the GM the faces")
    elif isinstance(command, Reroll):
        ensure_reroll(table, check)
    return replace(command, id=check.id)


def play_from(seat: Grant, scope: Scope, command: Command) -> Document:
    return play(replace(scope, view="players"), command, partial(_vet, seat, command))


def asks_of(table: Reading) -> list[Document]:
    return [
        {"position": ask.position, "character": table.campaign.name_of(ask.character)}
        | (
            {"kind": "try", "task": ask.task, "how": ask.how, "check": None}
            if isinstance(ask, e.TaskTried)
            else {"kind": "deal", "task": table.check(ask.check).call.task, "how": None, "check": ask.check}
        )
        for ask in pending(table)
    ]


def asks(scope: Scope) -> Document:
    with reading(scope) as table:
        return {"asks": asks_of(table), "position": table.position}
