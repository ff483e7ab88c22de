"""Inviting the whole table with one link: the GM's routes, and those of a guest who holds the invitation."""

from collections.abc import Callable
from typing import TypeVar

from fastapi import APIRouter, Request
from msgspec import Struct
from starlette.concurrency import run_in_threadpool

from application.access import guests, invitations
from application.access.guests import Claim, Guest, Look, Proposal, Welcome
from application.access.invitations import Admission, Arrivals, NewInvitation
from application.access.links import LinkDocument
from application.scope import Scope
from web.access import Bearer, Gm
from web.answers import JsonResponse
from web.declarations import CAMPAIGN, body, taking
from web.hosting import Hosted, Hosting
from web.routes.links import qr_code
from web.schemas import TypedRoute

L = TypeVar("L", bound=Look)

BODIES: tuple[type[Struct], ...] = (NewInvitation, Admission, Look, Claim, Proposal)
_TOO_FAST = "this invitation is getting requests too fast."

router = APIRouter(tags=["Access"], route_class=TypedRoute)


class InvitationLink(Struct):
    """An invitation, shown this once. `qr` is an SVG data URI."""

    url: str
    token: str
    qr: str
    expires: str | None


@router.post(f"{CAMPAIGN}/invitations", **taking(NewInvitation))
async def invite(request: Request, who: Gm) -> JsonResponse[InvitationLink]:
    token, expires = await who.write(invitations.invite, who.scope(), await body(request, NewInvitation))
    # A browser sends no fragment, so neither a proxy's log nor a chat's preview of the link gets the token.
    url = f"{(who.hosting.shared_url or str(request.base_url)).rstrip('/')}/join#{token}"
    return JsonResponse(InvitationLink(url, token, await run_in_threadpool(qr_code, url), expires))


@router.get(f"{CAMPAIGN}/invitations")
def arrivals(who: Gm) -> JsonResponse[Arrivals]:
    """Until when players can join, who has, and who waits for the GM."""
    return JsonResponse(invitations.read_arrivals(who.scope()))


@router.delete(f"{CAMPAIGN}/invitations")
async def end_invitations(who: Gm) -> JsonResponse[Arrivals]:
    """End every invitation, and turn away whoever waits. Those who joined keep their seats."""
    return JsonResponse(await who.write(invitations.end_invitations, who.scope()))


@router.post(f"{CAMPAIGN}/newcomers/{{id}}", **taking(Admission))
async def admit(request: Request, who: Gm, id: str) -> JsonResponse[LinkDocument]:
    return JsonResponse(await who.write(invitations.admit_newcomer, who.scope(), id, await body(request, Admission)))


@router.delete(f"{CAMPAIGN}/newcomers/{{id}}")
async def turn_away(who: Gm, id: str) -> JsonResponse[Arrivals]:
    """Turn away a player who waits."""
    return JsonResponse(await who.write(invitations.turn_away, who.scope(), id))


async def _guest(request: Request, hosting: Hosting, bearer: Bearer, declared: type[L]) -> tuple[Guest, L]:
    """Who asks, and what they ask."""
    guest = guests.guest_with(Scope(hosting.database), bearer.credentials if bearer else "")
    asked = await body(request, declared)
    known_as = await run_in_threadpool(guests.known_as, guest, asked)
    request.state.is_a_seat = True
    request.state.logged = {"campaign": guest.campaign, "role": "guest", "link": known_as}
    hosting.reads.take(f"guest {known_as}", _TOO_FAST)
    return guest, asked


async def _write(
    request: Request, hosting: Hosting, bearer: Bearer, declared: type[L], work: Callable[[Guest, L], Welcome]
) -> JsonResponse[Welcome]:
    guest, asked = await _guest(request, hosting, bearer, declared)
    # Counted for all of a campaign's guests together, since each can make up any number of keys.
    hosting.writes.take(f"guests of {guest.campaign}", _TOO_FAST)
    async with hosting.turns.taken(guest.campaign):
        return JsonResponse(await run_in_threadpool(work, guest, asked))


@router.post("/api/invitation", **taking(Look))
async def look(request: Request, hosting: Hosted, bearer: Bearer) -> JsonResponse[Welcome]:
    guest, asked = await _guest(request, hosting, bearer, Look)
    return JsonResponse(await run_in_threadpool(guests.welcome, guest, asked))


@router.post("/api/invitation/claim", **taking(Claim))
async def claim(request: Request, hosting: Hosted, bearer: Bearer) -> JsonResponse[Welcome]:
    return await _write(request, hosting, bearer, Claim, guests.join)


@router.post("/api/invitation/propose", **taking(Proposal))
async def propose(request: Request, hosting: Hosted, bearer: Bearer) -> JsonResponse[Welcome]:
    return await _write(request, hosting, bearer, Proposal, guests.join)


@router.post("/api/invitation/withdraw", **taking(Look, "Stop waiting for the GM."))
async def withdraw(request: Request, hosting: Hosted, bearer: Bearer) -> JsonResponse[Welcome]:
    return await _write(request, hosting, bearer, Look, guests.withdraw)
