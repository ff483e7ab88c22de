"""The reads, each in the caller's view and as of any point in the log."""

from typing import Annotated

from fastapi import APIRouter, Depends, Header, Query, Request
from fastapi.responses import StreamingResponse
from starlette.concurrency import run_in_threadpool

from application import verification
from application.access import seats
from application.queries import glance as screens
from application.queries import log as log_queries
from application.queries import news, reports
from application.queries import replay as replay_queries
from application.queries.log import Filters
from application.queries.timeline import frame as frame_of
from application.queries.timeline import timeline as timeline_of
from application.queries.undo import undo_offer
from application.scope import ViewName
from domain.checks.rolls import AskOdds
from web.access import Anyone, Gm, Looking
from web.answers import JsonResponse
from web.declarations import CAMPAIGN, LARGEST, Id, Number, body, from_query, taking
from web.limits import too_fast

STREAMS_PER_SEAT = 20
Limit = Annotated[int, Query(ge=1, le=1_000, description="How many at most.")]
Several = Annotated[list[str] | None, Query(max_length=200)]
Filtered = Annotated[Filters, Depends(from_query(Filters))]

router = APIRouter(prefix=CAMPAIGN, tags=["Reads"])


@router.get("/me")
def me(who: Anyone) -> JsonResponse:
    """What the caller's token allows here. `base_url` is where phones reach this server, if they can."""
    return JsonResponse(
        {
            "role": who.role,
            "view": who.view,
            "campaign": who.campaign,
            "actor": who.grant.actor,
            "characters": who.characters,
            "may_type_dice": who.role != "seat" or who.grant.may_type_dice,
            "base_url": who.hosting.shared_url,
        }
    )


@router.get("/state")
def state(scope: Looking, locks: Number = None) -> JsonResponse:
    """Sheets, points, debts and standing results. `locks` keeps only that many of the latest results."""
    return JsonResponse(reports.state(scope, 1) | {"locks": []} if locks == 0 else reports.state(scope, locks))


@router.get("/log")
def log(
    scope: Looking, filters: Filtered, limit: Limit = log_queries.LATEST, before: Number = None, after: Number = None
) -> JsonResponse:
    """The latest lines before a position or, with `after`, the first ones after it. `more` says if there are others."""
    return JsonResponse(log_queries.log(scope, filters, limit, before, after))


@router.get("/audit/{id}")
def audit(scope: Looking, id: Id) -> JsonResponse:
    """All that bears on one roll."""
    return JsonResponse(reports.audit(scope, id))


@router.post("/odds", **taking(AskOdds))
async def odds(request: Request, scope: Looking) -> JsonResponse:
    return JsonResponse(await run_in_threadpool(reports.odds, scope, await body(request, AskOdds)))


@router.get("/luck")
def luck(scope: Looking, who: str | None = None, session: Number = None) -> JsonResponse:
    """The faces rolled, and whether they are unusual."""
    return JsonResponse(reports.luck(scope, who, session))


@router.get("/rules")
def rules(scope: Looking) -> JsonResponse:
    """The rulebook, and the house rules in force."""
    return JsonResponse(reports.rules(scope))


@router.get("/sessions")
def sessions(scope: Looking, latest: Number = None) -> JsonResponse:
    """The sessions, with the positions at which they start and end."""
    return JsonResponse(reports.sessions(scope, latest))


@router.get("/characters")
def characters(scope: Looking) -> JsonResponse:
    """Every character's sheet."""
    return JsonResponse(reports.characters(scope))


@router.get("/characters/{name:path}")
def character(scope: Looking, name: str) -> JsonResponse:
    """One character's sheet."""
    return JsonResponse(reports.character(scope, name))


@router.get("/vocabulary")
def vocabulary(scope: Looking) -> JsonResponse:
    """The names to offer while someone types."""
    return JsonResponse(reports.vocabulary(scope))


@router.get("/fingerprint")
def fingerprint(scope: Looking) -> JsonResponse:
    """The word that pins the history so far."""
    return JsonResponse(reports.pin(scope))


@router.get("/timeline")
def timeline(scope: Looking, session: Number = None) -> JsonResponse:
    """Sessions, notable rolls and points over time, for the whole campaign or one session."""
    return JsonResponse(timeline_of(scope, session))


@router.get("/frame")
def frame(
    scope: Looking, filters: Filtered, cursor: Number = None, step: Annotated[int, Query(ge=-1, le=1)] = 0
) -> JsonResponse:
    """The state and the latest lines at a replay's cursor or, with `step`, one line before or after it."""
    return JsonResponse(frame_of(scope, filters, cursor, step))


@router.get("/glance")
def glance(who: Anyone, scope: Looking, kept: Number = None) -> JsonResponse:
    """All that a live screen shows, in one read. `kept` is a position whose fingerprint to give again."""
    return JsonResponse(
        screens.as_seen_by(screens.glance(scope, kept), scope.view, who.characters, who.grant.may_type_dice)
    )


@router.get("/offer/{id}")
def offer(scope: Looking, id: Id) -> JsonResponse:
    """A roll, and what the rules still allow on it: roll, heroic, reroll, deal or collect."""
    return JsonResponse(screens.offer(scope, id))


@router.get("/undo")
def undoable(who: Gm) -> JsonResponse:
    """The latest command that undo can take back: the `event` to name, its `text`, and any `warning`."""
    return JsonResponse(undo_offer(who.scope()))


@router.get("/second-chances")
def second_chances(who: Anyone, scope: Looking) -> JsonResponse:
    """A seat's own rolls that can still be rerolled or dealt, newest first."""
    return JsonResponse(screens.second_chances(scope, who.grant.characters))


@router.get("/asks")
def asks(scope: Looking) -> JsonResponse:
    """What the players try, and the deals that they ask for, until the GM answers."""
    return JsonResponse(seats.asks(scope))


@router.get("/replay")
def replay(
    scope: Looking,
    session: Number = None,
    start: Annotated[int, Query(alias="from", ge=1, le=LARGEST)] = 1,
    limit: Limit = 200,
) -> JsonResponse:
    """Each event, with what it changed. `next` is the `from` of the next page."""
    return JsonResponse(replay_queries.replay(scope, session, start, limit))


@router.get("/replay/summary")
def replay_summary(who: Anyone, scope: Looking, session: Number = None) -> JsonResponse:
    """The same as `state`, but folded from the first event."""
    who.pace_as_a_write()
    return JsonResponse(replay_queries.summary(scope, replay_queries.Stretch(session=session)))


@router.get("/verify")
def verify(who: Anyone, scope: Looking, fingerprint: Several = None, receipt: Several = None) -> JsonResponse:
    """Check the chain, judge every event again, and hold the log to any fingerprints and receipts."""
    who.pace_as_a_write()
    return JsonResponse(verification.verify(scope, fingerprint or (), receipt or ()))


class EventStream(StreamingResponse):
    media_type = "text/event-stream"


@router.get("/events", response_class=EventStream)
async def events(
    who: Anyone,
    view: ViewName | None = None,
    after: Number = None,
    glance: Annotated[bool, Query(description="Also send each new `glance`, so a screen needn't ask.")] = False,
    last_event_id: Annotated[int | None, Header(ge=0, le=LARGEST)] = None,
) -> EventStream:
    """Server-sent events, each `{position, type, text}`: from `Last-Event-ID`, else from `after`, else from now."""
    scope, feeds = who.scope(view), who.hosting.feeds
    if who.role == "seat" and feeds.open[who.grant.actor] >= STREAMS_PER_SEAT:
        raise too_fast(5, f"this seat has {STREAMS_PER_SEAT} streams open already.")
    head = await run_in_threadpool(news.head, scope)
    cursor = min(head, next(each for each in (last_event_id, after, head) if each is not None))
    return EventStream(feeds.follow(scope, who.grant, cursor, head, glance), headers={"X-Accel-Buffering": "no"})
