"""What a player may do from a seat. All of it is vetted in the players' view, so that no secret shapes an answer."""

from functools import cache, partial
from typing import Any, Literal, cast

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import fields, replace

from application.access.links import forbidden, gm_only
from application.commands import play
from application.scope import Scope, StoredView, reading
from domain.characters.names import several
from domain.checks.second_chances import outlasts_its_session
from domain.commands import Command
from domain.corrections.appeals import RaiseAppeal
from domain.decisions import declaration_of
from domain.hints import without
from domain.model import events as e
from domain.model.index_keys import roller_key
from domain.refusals import not_allowed
from infrastructure.store.tokens import Grant
from projections.documents.answers import Answer
from projections.documents.appeal import AppealDocument, appeal_documents

_LOOK_BACK = 2_000
"""How many events are searched where rerolls outlast their session. An older roll can still be named by its id."""
_fields_of = cache(fields)
"""msgspec evaluates a class's annotations anew each time, which would be a tenth of a seat's request."""


class AskDocument(Struct):
    """What a player tries, or the roll on which they ask for a deal, for another try or for a ruling."""

    position: int
    character: str
    kind: Literal["try", "deal", "again", "appeal"]
    task: str | None
    how: str | None = None
    check: int | None = None
    what: str | UnsetType = UNSET
    appeal: AppealDocument | UnsetType = UNSET


class Asks(Struct):
    """What waits for the GM's answer."""

    asks: list[AskDocument]
    position: int


def _ensure_own(view: StoredView, seat: Grant, who: int) -> None:
    if view.campaign.who(who) not in view.campaign.seated(seat.characters) or view.campaign.character(who).npc:
        raise forbidden("not_your_character", "a seat acts only for its own characters.")


def within_reach(view: StoredView) -> int:
    """The position after which to look for a seat's rolls that may still change."""
    start = view.session_span(view.campaign.sessions)[0] if view.campaign.sessions else 0
    return max(0, min(start, view.position - _LOOK_BACK)) if outlasts_its_session(view.campaign) else start


def _latest_roll(view: StoredView, seat: Grant) -> int:
    start = within_reach(view)
    ids = view.campaign.seated_ids(seat.characters)
    rolls = {
        (event.position if isinstance(event, e.CheckRolled) else view.check(event.check).rolled_at, event.check)
        for who in ids
        for event in view.archive.about(roller_key(who), start)
        if isinstance(event, e.CheckEvent)
    }
    for _, each in sorted(rolls, reverse=True):
        check = view.check(each)
        if check.roll and not check.void and check.call.who in ids:
            return each
    raise not_allowed("nothing_rolled", "you have rolled nothing in this session.", "wait for the GM's call")


def _in_an_own_name(view: StoredView, seat: Grant, command: RaiseAppeal) -> RaiseAppeal:
    """A player may question anyone's roll. The appeal waits under one of their own characters."""
    campaign, roller = view.campaign, view.campaign.who(view.check(command.id).call.who)
    own = [each for each in campaign.seated(seat.characters) if each in campaign.characters]
    who = campaign.named(command.who).id if command.who else roller if roller in own else next(iter(own), 0)
    _ensure_own(view, seat, who)
    return replace(command, who=campaign.name_of(who))


def _for_an_own_character(view: StoredView, seat: Grant, command: Any) -> Command:
    """A seat's command is about the first of its fields: a character, a list of them, or a roll's id."""
    if isinstance(command, RaiseAppeal):
        return _in_an_own_name(view, seat, command)
    field = command.__struct_fields__[0]
    given = getattr(command, field)
    exact: object
    if field == "id":
        check = view.check(_latest_roll(view, seat) if given is None else given)
        ids, exact = [check.call.who], check.id
    else:
        characters = view.campaign.each_named([given] if isinstance(given, str) else given)
        ids, names = [each.id for each in characters], tuple(each.name for each in characters)
        exact = names[0] if isinstance(given, str) else names
    for who in ids:
        _ensure_own(view, seat, who)
    return cast(Command, replace(command, **{field: exact}))


def vet(seat: Grant, command: Command, view: StoredView) -> Command:
    """The command with its characters or its roll named exactly, so that the GM's view takes it to mean the same."""
    declaration, campaign = declaration_of(command), view.campaign
    if not declaration.seat or (declaration.is_own_play and not campaign.is_on("players-roll")):
        raise gm_only()
    command = _for_an_own_character(view, seat, command)
    for field in _fields_of(type(command)):
        if field.name not in declaration.seat and getattr(command, field.name) != field.default:
            raise gm_only(without(field.encode_name))
    if getattr(command, "dice", ()) and not seat.may_type_dice:
        raise forbidden(
            "no_typed_dice",
            "this seat may not type in real dice.",
            without("dice", words="have the dice rolled for you, or tell the GM the faces"),
        )
    if (targets := getattr(command, "target", None)) is not None:
        return replace(command, target=",".join(each.name for each in several(campaign, targets)))
    return command


def play_from(seat: Grant, scope: Scope, command: Command) -> Answer:
    return play(replace(scope, view="players", by_player=True), command, partial(vet, seat, command))


def _ask_document(view: StoredView, ask: e.Ask) -> AskDocument:
    who = view.campaign.name_of(ask.character)
    if isinstance(ask, e.TaskTried):
        return AskDocument(ask.position, who, "try", ask.task, how=ask.how)
    if isinstance(ask, e.Appealed):
        check = view.check(ask.check)
        appeal = next(each for each in appeal_documents(view.campaign, check) if each.event == ask.position)
        return AskDocument(
            ask.position, appeal.by or "A player", "appeal", check.call.task, check=check.id, appeal=appeal
        )
    if isinstance(ask, e.RetryAsked):
        return AskDocument(ask.position, who, "again", ask.task, ask.how, ask.standing, ask.what.rpartition("/")[2])
    return AskDocument(ask.position, who, "deal", view.check(ask.check).call.task, check=ask.check)


def asks_of(view: StoredView) -> list[AskDocument]:
    return [_ask_document(view, ask) for ask in view.campaign.asks]


def read_asks(scope: Scope) -> Asks:
    with reading(scope) as view:
        return Asks(asks_of(view), view.position)
