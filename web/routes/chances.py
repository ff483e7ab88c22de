"""The bonuses of a sheet, the odds of a check, and the luck of the dice."""

from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool

from application.queries.luck import read_luck
from application.queries.odds import OddsDocument, read_odds
from application.queries.sheets import Sheets, read_sheets
from domain.checks.rolls import AskOdds
from projections.luck.documents import LuckDocument
from web.access import ONE_AT_A_TIME, Looking
from web.answers import JsonResponse
from web.declarations import CAMPAIGN, Number, body, taking
from web.schemas import TypedRoute

router = APIRouter(prefix=CAMPAIGN, tags=["Reads"], route_class=TypedRoute)


@router.get("/sheets")
def sheets(scope: Looking, who: str | None = None) -> JsonResponse[Sheets]:
    """All that characters can roll, with the final bonuses. `who` has commas between its names. Default: everyone."""
    return JsonResponse(read_sheets(scope, who))


@router.post("/odds", dependencies=ONE_AT_A_TIME, **taking(AskOdds))
async def odds(request: Request, scope: Looking) -> JsonResponse[OddsDocument]:
    return JsonResponse(await run_in_threadpool(read_odds, scope, await body(request, AskOdds)))


@router.get("/luck", dependencies=ONE_AT_A_TIME)
def luck(
    scope: Looking, who: str | None = None, session: Number = None, die: str | None = None
) -> JsonResponse[LuckDocument]:
    """The faces rolled on one die, and whether they are unusual. `die` is like 6, d6 or F, or else the rulebook's."""
    return JsonResponse(read_luck(scope, who, session, die))
