"""The event stream."""

from typing import Annotated

from fastapi import APIRouter, Header, Query
from fastapi.responses import StreamingResponse
from starlette.concurrency import run_in_threadpool

from application.queries.news import read_head
from application.scope import ViewName
from web.access import Anyone
from web.declarations import CAMPAIGN, LARGEST, Number
from web.limits import too_fast
from web.schemas import TypedRoute

STREAMS_PER_SEAT = 20

router = APIRouter(prefix=CAMPAIGN, tags=["Reads"], route_class=TypedRoute)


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
    head = await run_in_threadpool(read_head, scope)
    cursor = min(head.position, next(each for each in (last_event_id, after, head.position) if each is not None))
    return EventStream(feeds.follow(scope, who.grant, cursor, head, glance), headers={"X-Accel-Buffering": "no"})
