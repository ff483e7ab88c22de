"""What a live screen shows and offers."""

from fastapi import APIRouter
from msgspec import Struct

from application.access.links import LinkDocument, described
from application.access.seats import Asks, read_asks
from application.queries.requests import was_recorded
from application.queries.screen_model import (
    OfferedRoll,
    ScreenModel,
    SecondChances,
    as_seen_by,
    current,
    read_offer,
    read_screen_model,
    read_second_chances,
)
from application.queries.undo import UndoOffer, undo_offer
from application.scope import ViewName
from infrastructure.store.tokens import Role
from web.access import Anyone, Gm, Looking
from web.answers import JsonResponse
from web.declarations import CAMPAIGN, Id, Number
from web.games import Game, GameDocument
from web.schemas import TypedRoute

router = APIRouter(prefix=CAMPAIGN, tags=["Reads"], route_class=TypedRoute)


class Me(Struct, kw_only=True):
    """The caller, and what their token allows."""

    role: Role
    view: ViewName
    campaign: str | None
    actor: str
    characters: list[str]
    may_type_dice: bool
    base_url: str | None
    seats: list[LinkDocument]
    """Each seat that the request holds. A browser can hold several."""


class Recorded(Struct):
    recorded: bool


@router.get("/me")
def me(who: Anyone) -> JsonResponse[Me]:
    """What the caller's token allows here. `base_url` is where phones reach this server, if they can."""
    return JsonResponse(
        Me(
            role=who.role,
            view=who.view,
            campaign=who.campaign,
            actor=who.grant.actor,
            characters=who.characters,
            may_type_dice=who.role != "seat" or who.grant.may_type_dice,
            base_url=who.hosting.shared_url,
            seats=described(who.scope(), [grant for grant in who.held if grant.role == "seat"]),
        )
    )


@router.get("/glance")
def glance(who: Anyone, scope: Looking, kept: Number = None) -> JsonResponse[ScreenModel]:
    """All that a live screen shows, in one read. `kept` is a position whose fingerprint to give again."""
    seen = as_seen_by(read_screen_model(scope, kept), scope.view, who.characters, who.grant.may_type_dice)
    return JsonResponse(who.hosting.feeds.with_watch(seen, scope, who.grant))


@router.get("/offer/{id}")
def offer(scope: Looking, id: Id) -> JsonResponse[OfferedRoll]:
    """A roll, and what the rules still allow on it, such as roll, reroll, boost or deal."""
    return JsonResponse(read_offer(scope, id))


@router.get("/undo")
def undoable(who: Gm) -> JsonResponse[UndoOffer]:
    """The latest command that undo can take back: the `event` to name, its `text`, and any `warning`."""
    return JsonResponse(undo_offer(who.scope()))


@router.get("/game")
def game(who: Gm) -> JsonResponse[GameDocument]:
    """The house rules that matter in this game, with their values."""
    return JsonResponse(Game(current(who.scope())).document())


@router.get("/recorded")
def recorded(who: Anyone, request_id: str = "") -> JsonResponse[Recorded]:
    """Whether the log has the write that the caller sent with this `Idempotency-Key`. Asking records nothing."""
    return JsonResponse(Recorded(was_recorded(who.scope(request_id=request_id or None))))


@router.get("/second-chances")
def second_chances(who: Anyone, scope: Looking) -> JsonResponse[SecondChances]:
    """A seat's own rolls that can still be rerolled, boosted or dealt, newest first."""
    return JsonResponse(read_second_chances(scope, who.grant.characters))


@router.get("/asks")
def asks(scope: Looking) -> JsonResponse[Asks]:
    """What the players try, and the deals that they ask for, until the GM answers."""
    return JsonResponse(read_asks(scope))
