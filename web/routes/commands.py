"""A route for each command that the domain declares."""

from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Depends, Request

from application import upkeep
from application.access.seats import SEAT_COMMANDS, play_from
from application.commands import play
from domain.campaigns.house_rules import NewCampaign
from domain.commands import Command
from domain.decisions import COMMANDS
from web.access import Anyone, Gm, Host, RequestId, gm
from web.answers import JsonResponse
from web.declarations import CAMPAIGN, body, taking

router = APIRouter(tags=["Commands"])


@router.post("/api/campaigns", **taking(NewCampaign))
async def new(request: Request, who: Host, request_id: RequestId = None) -> JsonResponse:
    return JsonResponse(await who.write(play, who.scope(request_id=request_id), await body(request, NewCampaign)))


@router.post(f"{CAMPAIGN}/rebuild")
async def rebuild(who: Gm) -> JsonResponse:
    """Make the projections again from the events."""
    return JsonResponse(await who.write(upkeep.rebuild, who.scope()))


def _endpoint(declared: type[Command]) -> Callable[..., Any]:
    async def record(request: Request, who: Anyone, request_id: RequestId = None) -> JsonResponse:
        who.pace_as_a_write()
        scope, command = who.scope(request_id=request_id), await body(request, declared)
        if who.role == "seat":
            return JsonResponse(await who.write(play_from, who.grant, scope, command))
        return JsonResponse(await who.write(play, scope, command))

    return record


for name, declared in COMMANDS.items():
    if declared is not NewCampaign:
        router.add_api_route(
            f"{CAMPAIGN}/{name.replace(' ', '/')}",
            _endpoint(declared),
            methods=["POST"],
            name=name,
            dependencies=[] if declared in SEAT_COMMANDS else [Depends(gm)],
            **taking(declared),
        )
