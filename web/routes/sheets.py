"""What the sheet's editor asks while someone types."""

from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool

from application.queries.sheet_preview import SheetPreview, preview_sheet
from domain.characters.sheets import SetCharacter
from web.access import ONE_AT_A_TIME, Anyone
from web.answers import JsonResponse
from web.declarations import CAMPAIGN, body, taking
from web.schemas import TypedRoute

_ABOUT = "The final bonuses that `character/set` would give. It records nothing. An empty name is a new character."

router = APIRouter(prefix=CAMPAIGN, tags=["Reads"], route_class=TypedRoute)


@router.post("/character/preview", dependencies=ONE_AT_A_TIME, **taking(SetCharacter, _ABOUT))
async def preview(request: Request, who: Anyone) -> JsonResponse[SheetPreview]:
    seat, command = who.grant if who.role == "seat" else None, await body(request, SetCharacter)
    return JsonResponse(await run_in_threadpool(preview_sheet, who.scope(), command, seat))
