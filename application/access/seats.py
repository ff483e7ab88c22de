"""What a player may do from a seat. All of it is vetted in the players' view, so that no secret shapes an answer."""

from functools import partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from application.access.links import forbidden
from application.commands import play
from application.scope import Scope, StoredView, reading
from domain.campaigns.asks import AskDeal, Try
from domain.checks.rolls import RollCall
from domain.commands import Command
from domain.heroics.rerolls import Reroll
from domain.hints import without
from domain.model import events as e
from domain.model.mentions import roller_key
from domain.refusals import not_allowed
from infrastructure.store.tokens import Grant
from projections.documents.answers import Answer

SEAT_COMMANDS = (RollCall, Reroll, Try, AskDeal)


class AskDocument(Struct):
    """What a player tries, or the roll on which they ask for a deal."""

    position: int
    character: str
    kind: Literal["try", "deal"]
    task: str | None
    how: str | None = None
    check: int | None = None


class Asks(Struct):
    """What waits for the GM's answer."""

    asks: list[AskDocument]
    position: int


def _ensure_own(view: StoredView, seat: Grant, who: int) -> None:
    if who not in seat.characters or view.campaign.characters[who].npc:
        raise forbidden("not_your_character", "a seat acts only for its own characters.")


def _latest_roll(view: StoredView, seat: Grant) -> int:
    start = view.session_span(view.campaign.sessions)[0] if view.campaign.sessions else 0
    rolls = {
        (event.position if isinstance(event, e.CheckRolled) else view.check(event.check).rolled_at, event.check)
        for who in seat.characters
        for event in view.archive.about(roller_key(who), start)
        if isinstance(event, e.CheckEvent)
    }
    for _, each in sorted(rolls, reverse=True):
        check = view.check(each)
        if check.roll and not check.void and check.call.who in seat.characters:
            return each
    raise not_allowed("nothing_rolled", "you have rolled nothing in this session.", "wait for the GM's call")


def _vet(seat: Grant, command: Command, view: StoredView) -> Command:
    if isinstance(command, Try):
        _ensure_own(view, seat, view.campaign.named(command.who).id)
        return command
    if not isinstance(command, RollCall | Reroll | AskDeal):
        raise forbidden("gm_only", "only the GM can do that.")
    check = view.check(_latest_roll(view, seat) if command.id is None else command.id)
    _ensure_own(view, seat, check.call.who)
    if not isinstance(command, AskDeal) and command.dice and not seat.may_type_dice:
        raise forbidden(
            "no_typed_dice",
            "this seat may not type in real dice.",
            without("dice", words="have the dice rolled for you, or tell the GM the faces"),
        )
    return replace(command, id=check.id)


def play_from(seat: Grant, scope: Scope, command: Command) -> Answer:
    return play(replace(scope, view="players"), command, partial(_vet, seat, command))


def _ask_document(view: StoredView, ask: e.Ask) -> AskDocument:
    who = view.campaign.name_of(ask.character)
    if isinstance(ask, e.TaskTried):
        return AskDocument(ask.position, who, "try", ask.task, how=ask.how)
    return AskDocument(ask.position, who, "deal", view.check(ask.check).call.task, check=ask.check)


def asks_of(view: StoredView) -> list[AskDocument]:
    return [_ask_document(view, ask) for ask in view.campaign.asks]


def read_asks(scope: Scope) -> Asks:
    with reading(scope) as view:
        return Asks(asks_of(view), view.position)
