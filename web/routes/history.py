"""Looking back: the log, a roll's audit, and the replay."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query

from application.queries.audit import read_audit
from application.queries.history.filters import Filters
from application.queries.history.frames import Frame, Timeline, read_frame, read_timeline
from application.queries.history.log import LATEST, LogPage, read_log
from application.queries.history.replay import ReplayPage, Stretch, read_replay, read_summary
from application.queries.history.suggestions import Suggestions, read_suggestions
from application.queries.story.reels import read_previously, read_reel
from projections.documents.audit import AnyAudit
from projections.documents.state import StateDocument
from projections.replay.documents import Reel
from web.access import ONE_AT_A_TIME, Anyone, Looking
from web.answers import JsonResponse
from web.declarations import CAMPAIGN, LARGEST, Id, Number, from_query
from web.schemas import TypedRoute

Limit = Annotated[int, Query(ge=1, le=1_000, description="How many at most.")]
Filtered = Annotated[Filters, Depends(from_query(Filters))]

router = APIRouter(prefix=CAMPAIGN, tags=["Reads"], route_class=TypedRoute)


@router.get("/log")
def log(
    scope: Looking, filters: Filtered, limit: Limit = LATEST, before: Number = None, after: Number = None
) -> JsonResponse[LogPage]:
    """The latest lines before a position or, with `after`, the first ones after it. `more` says if there are others."""
    return JsonResponse(read_log(scope, filters, limit, before, after))


@router.get("/suggestions")
def suggestions(scope: Looking, skill: str | None = None, task: str | None = None) -> JsonResponse[Suggestions]:
    """The skills and tasks in the log that hold what was typed into a filter, or else the nearest in spelling."""
    return JsonResponse(read_suggestions(scope, skill, task))


@router.get("/audit/{id}", dependencies=ONE_AT_A_TIME)
def audit(scope: Looking, id: Id) -> JsonResponse[AnyAudit]:
    """All that bears on one roll."""
    return JsonResponse(read_audit(scope, id))


@router.get("/replay")
def replay(
    scope: Looking,
    session: Number = None,
    start: Annotated[int, Query(alias="from", ge=1, le=LARGEST)] = 1,
    limit: Limit = 200,
) -> JsonResponse[ReplayPage]:
    """Each event, with what it changed. `next` is the `from` of the next page."""
    return JsonResponse(read_replay(scope, session, start, limit))


@router.get("/replay/summary")
def replay_summary(who: Anyone, scope: Looking, session: Number = None) -> JsonResponse[StateDocument]:
    """The same as `state`, but folded from the first event."""
    who.pace_as_a_write()
    return JsonResponse(read_summary(scope, Stretch(session=session)))


@router.get("/timeline")
def timeline(scope: Looking, session: Number = None) -> JsonResponse[Timeline]:
    """Where the replay of the whole campaign or of one session starts and ends."""
    return JsonResponse(read_timeline(scope, session))


@router.get("/frame")
def frame(
    scope: Looking, filters: Filtered, cursor: Number = None, step: Annotated[int, Query(ge=-1, le=1)] = 0
) -> JsonResponse[Frame]:
    """The state and the latest lines at a replay's cursor or, with `step`, one line before or after it."""
    return JsonResponse(read_frame(scope, filters, cursor, step))


@router.get("/reel", dependencies=ONE_AT_A_TIME)
def reel(scope: Looking, cursor: Number = None) -> JsonResponse[Reel]:
    """The scenes and fights of the session that a replay's cursor is in, as timed beats."""
    return JsonResponse(read_reel(scope, cursor))


@router.get("/previously", dependencies=ONE_AT_A_TIME)
def previously(scope: Looking, session: Number = None) -> JsonResponse[Reel]:
    """Summaries and chosen moments of the whole campaign or of one session, in five minutes at most."""
    return JsonResponse(read_previously(scope, session))
