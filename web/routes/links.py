"""Links: following one, making one, and revoking one."""

import segno
from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict
from starlette.concurrency import run_in_threadpool

from application import upkeep
from application.access import links
from application.access.links import LinkDocument, NewSeat, Revoked
from application.chat.bindings import BindingCode, issue_code
from infrastructure.store.tokens import Grant, Role
from web.access import Anyone, Caller, Gm, Host, cookie_name, followed, holds_another_seat
from web.answers import JsonResponse
from web.declarations import CAMPAIGN, body, taking
from web.hosting import Hosted
from web.schemas import TypedRoute

_LONGEST_COOKIE = 400 * 86_400

router = APIRouter(tags=["Access"], route_class=TypedRoute)


class OpenCampaign(Struct):
    id: str
    name: str
    events: int
    role: Role
    in_use: bool | UnsetType = UNSET


class OpenCampaigns(Struct):
    """The campaigns that a caller may open. Only the host is told `in_use` and `database`."""

    campaigns: list[OpenCampaign]
    database: str | UnsetType = UNSET


class NewLink(LinkDocument, kw_only=True):
    """A link, shown this once. `qr` is an SVG data URI."""

    url: str
    token: str
    qr: str


class Seats(Struct):
    seats: list[LinkDocument]


class Gms(Struct):
    gms: list[LinkDocument]


class Hosts(Struct):
    hosts: list[LinkDocument]


def link(base: str, token: str) -> str:
    return f"{base.rstrip('/')}/enter/{token}"


def qr_code(url: str) -> str:
    return segno.make(url, error="m").svg_data_uri(scale=6, light="#fff")


@router.get("/enter/{token}", include_in_schema=False)
def enter(request: Request, hosting: Hosted, token: str) -> RedirectResponse:
    """Move the token into a cookie, and out of the address bar."""
    grant = followed(request, hosting, token)
    page = {"host": "/", "gm": f"/c/{grant.campaign}", "seat": f"/c/{grant.campaign}/seat"}[grant.role]
    if grant.role == "seat" and holds_another_seat(request, grant):
        page += f"?seat={grant.id}"
    response = RedirectResponse(page, 303, {"Referrer-Policy": "no-referrer"})
    secure = request.url.scheme == "https" or (hosting.shared_url or "").startswith(f"https://{request.url.netloc}")
    # Lax, since a strict cookie would be left out when the link is followed from the group's chat.
    response.set_cookie(
        cookie_name(hosting, grant), token, _LONGEST_COOKIE, httponly=True, samesite="lax", secure=secure
    )
    return response


@router.get("/api/campaigns")
def campaigns(who: Anyone) -> JsonResponse[OpenCampaigns]:
    """The campaigns that the caller's tokens open, each with the caller's role there."""
    found = upkeep.campaigns(who.scope())
    if who.role == "host":
        every = [OpenCampaign(**asdict(each), role="host") for each in found.campaigns]
        return JsonResponse(OpenCampaigns(every, found.database))
    roles = {grant.campaign: grant.role for grant in reversed(who.held)}
    own = [
        OpenCampaign(each.id, each.name, each.events, roles[each.id]) for each in found.campaigns if each.id in roles
    ]
    return JsonResponse(OpenCampaigns(own))


def _made(request: Request, who: Caller, grant: Grant, token: str) -> JsonResponse[NewLink]:
    url = link(who.hosting.shared_url or str(request.base_url), token)
    (described,) = links.described(who.scope(), [grant])
    return JsonResponse(NewLink(**asdict(described), url=url, token=token, qr=qr_code(url)))


@router.post(f"{CAMPAIGN}/seats", **taking(NewSeat))
async def new_seat(request: Request, who: Gm) -> JsonResponse[NewLink]:
    grant, token = await who.write(links.issue_seat, who.scope(), await body(request, NewSeat))
    return await run_in_threadpool(_made, request, who, grant, token)


@router.post(f"{CAMPAIGN}/gms")
def new_gm(request: Request, who: Gm) -> JsonResponse[NewLink]:
    """Make a link for a GM of this campaign, or for a program that acts as one."""
    return _made(request, who, *links.issue_gm(who.scope()))


@router.post(f"{CAMPAIGN}/discord/code")
def new_discord_code(who: Host) -> JsonResponse[BindingCode]:
    """Make a code that binds a Discord channel to this campaign, and makes whoever gives it a GM."""
    return JsonResponse(issue_code(who.scope()))


@router.get(f"{CAMPAIGN}/seats")
def seats(who: Gm) -> JsonResponse[Seats]:
    """The seats. Their links are shown only once, when they are made."""
    return JsonResponse(Seats(links.described(who.scope(), links.issued(who.scope(), "seat"))))


@router.get(f"{CAMPAIGN}/gms")
def gms(who: Gm) -> JsonResponse[Gms]:
    """The GM's links to this campaign."""
    return JsonResponse(Gms(links.described(who.scope(), links.issued(who.scope(), "gm"))))


@router.get("/api/hosts")
def hosts(who: Host) -> JsonResponse[Hosts]:
    """The host's links. Each start of the server makes one."""
    return JsonResponse(Hosts(links.described(who.scope(), links.issued(who.scope(), "host"))))


async def _revoke(who: Caller, role: Role, id: str) -> JsonResponse[Revoked]:
    answer = await run_in_threadpool(links.revoke, who.scope(), role, id)
    who.hosting.feeds.shut_out(id)
    return JsonResponse(answer)


@router.delete(f"{CAMPAIGN}/seats/{{id}}")
async def revoke_seat(who: Gm, id: str) -> JsonResponse[Revoked]:
    """Revoke a seat. Its open streams carry nothing more."""
    return await _revoke(who, "seat", id)


@router.delete(f"{CAMPAIGN}/gms/{{id}}")
async def revoke_gm(who: Gm, id: str) -> JsonResponse[Revoked]:
    """Revoke a GM's link."""
    return await _revoke(who, "gm", id)


@router.delete("/api/hosts/{id}")
async def revoke_host(who: Host, id: str) -> JsonResponse[Revoked]:
    """Revoke one of the host's links."""
    return await _revoke(who, "host", id)
