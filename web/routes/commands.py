"""A route for each command that the domain declares."""

from collections.abc import Callable
from functools import reduce
from operator import or_
from types import GenericAlias
from typing import Any, Literal

from fastapi import APIRouter, Depends, Request
from msgspec import Struct, ValidationError, convert

from application import deletion, upkeep
from application.access.seats import play_from
from application.answers import ANSWERS
from application.commands import play
from application.sample.demo import Demo, make_demo
from domain.campaigns.house_rules import NewCampaign
from domain.catalogue import COMMANDS, DECLARATIONS
from domain.commands import Command
from domain.corrections.amendments import Amend
from projections.documents.answers import Answer
from web.access import Anyone, Gm, Host, RequestId, gm
from web.answers import JsonResponse
from web.declarations import CAMPAIGN, body, taking, unreadable
from web.schemas import TypedRoute

router = APIRouter(tags=["Commands"], route_class=TypedRoute)

_REWRITING = ("character merge", "character party", "character set", "erase", "rules load", "undo")
"""The commands that can change how the whole story reads."""


def _answering(name: str, endpoint: Callable[..., Any]) -> Callable[..., Any]:
    """Narrow an endpoint's return type to what its one command answers with."""
    endpoint.__annotations__["return"] = GenericAlias(JsonResponse, reduce(or_, ANSWERS[DECLARATIONS[name].answer]))
    return endpoint


async def new(request: Request, who: Host, request_id: RequestId = None) -> JsonResponse[Answer]:
    return JsonResponse(await who.write(play, who.scope(request_id=request_id), await body(request, NewCampaign)))


@router.post("/api/demo")
async def demo(who: Host, request_id: RequestId = None) -> JsonResponse[Demo]:
    """Add the sample campaign to this database."""
    return JsonResponse(await who.write(make_demo, who.scope(request_id=request_id)))


@router.post(f"{CAMPAIGN}/rebuild")
async def rebuild(who: Gm) -> JsonResponse[upkeep.Rebuilt]:
    """Make the projections again from the events."""
    return JsonResponse(await who.write(upkeep.rebuild, who.scope()))


@router.post(f"{CAMPAIGN}/delete", **taking(deletion.Delete))
async def delete(request: Request, who: Host) -> JsonResponse[deletion.Deleted]:
    return JsonResponse(
        await who.write(deletion.delete, who.scope(), who.campaign, await body(request, deletion.Delete))
    )


class AmendAndRoll(Struct, forbid_unknown_fields=True):
    """Amend a result that is in the way, and roll: both or neither. `roll` is the body of that `command`."""

    amend: Amend
    command: Literal["check", "team", "group", "contest", "call"]
    roll: dict[str, Any]


async def amend_and_roll(request: Request, who: Gm, request_id: RequestId = None) -> JsonResponse[Answer]:
    asked = await body(request, AmendAndRoll)
    try:
        roll = convert(asked.roll, COMMANDS[asked.command])
    except ValidationError as error:
        raise unreadable(error, COMMANDS[asked.command]) from None
    return JsonResponse(await who.write(play, who.scope(request_id=request_id), roll, None, asked.amend))


def _endpoint(name: str, declared: type[Command]) -> Callable[..., Any]:
    # A seat rolls these a moment later, and drawing every screen in between would hold up that roll.
    is_half_a_tap = name in ("call", "adjust")

    async def record(request: Request, who: Anyone, request_id: RequestId = None) -> JsonResponse[Answer]:
        who.pace_as_a_write()
        scope, command = who.scope(request_id=request_id), await body(request, declared)
        if who.role == "seat":
            return JsonResponse(await who.write(play_from, who.grant, scope, command, is_news=not is_half_a_tap))
        answer = await who.write(play, scope, command)
        if name in _REWRITING:
            who.hosting.stories.ask(who.campaign)
        return JsonResponse(answer)

    return record


router.post("/api/campaigns", **taking(NewCampaign))(_answering("new", new))
router.post(f"{CAMPAIGN}/amend-and-roll", **taking(AmendAndRoll))(_answering("check", amend_and_roll))
for name, declared in COMMANDS.items():
    if declared is not NewCampaign:
        router.add_api_route(
            f"{CAMPAIGN}/{name.replace(' ', '/')}",
            _answering(name, _endpoint(name, declared)),
            methods=["POST"],
            name=name,
            dependencies=[] if DECLARATIONS[name].seat else [Depends(gm)],
            **taking(declared),
        )
