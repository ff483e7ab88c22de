"""Links: following one, making one, and revoking one."""

import segno
from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse
from starlette.concurrency import run_in_threadpool

from application import upkeep
from application.access import links
from application.access.links import NewSeat
from infrastructure.store.tokens import Grant, Role
from web.access import Anyone, Caller, Gm, Host, cookie_name, holds_another_seat
from web.answers import JsonResponse
from web.declarations import CAMPAIGN, body, taking
from web.hosting import Hosted

_LONGEST_COOKIE = 400 * 86_400

router = APIRouter(tags=["Access"])


def link(base: str, token: str) -> str:
    return f"{base.rstrip('/')}/enter/{token}"


@router.get("/enter/{token}", include_in_schema=False)
def enter(request: Request, hosting: Hosted, token: str) -> RedirectResponse:
    """Move the token into a cookie, and out of the address bar."""
    (grant,), _ = links.admit(hosting.database, [token], None)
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
def campaigns(who: Anyone) -> JsonResponse:
    """The campaigns that the caller's tokens open, each with the caller's role there."""
    found = upkeep.campaigns(who.scope())
    if who.role == "host":
        return JsonResponse(found | {"campaigns": [each | {"role": "host"} for each in found["campaigns"]]})
    roles = {grant.campaign: grant.role for grant in reversed(who.held)}
    own = (each for each in found["campaigns"] if each["id"] in roles)
    keys = ("id", "name", "events")
    return JsonResponse({"campaigns": [{key: each[key] for key in keys} | {"role": roles[each["id"]]} for each in own]})


def _made(request: Request, who: Caller, grant: Grant, token: str) -> JsonResponse:
    url = link(who.hosting.shared_url or str(request.base_url), token)
    qr = segno.make(url, error="m").svg_data_uri(scale=6, light="#fff")
    return JsonResponse(links.described(who.scope(), [grant])[0] | {"url": url, "token": token, "qr": qr})


@router.post(f"{CAMPAIGN}/seats", **taking(NewSeat))
async def new_seat(request: Request, who: Gm) -> JsonResponse:
    grant, token = await who.write(links.issue_seat, who.scope(), await body(request, NewSeat))
    return await run_in_threadpool(_made, request, who, grant, token)


@router.post(f"{CAMPAIGN}/gms")
def new_gm(request: Request, who: Gm) -> JsonResponse:
    """Make a link for a GM of this campaign, or for a program that acts as one."""
    return _made(request, who, *links.issue_gm(who.scope()))


@router.get(f"{CAMPAIGN}/seats")
def seats(who: Gm) -> JsonResponse:
    """The seats. Their links are shown only once, when they are made."""
    return JsonResponse({"seats": links.described(who.scope(), links.issued(who.scope(), "seat"))})


@router.get(f"{CAMPAIGN}/gms")
def gms(who: Gm) -> JsonResponse:
    """The GM's links to this campaign."""
    return JsonResponse({"gms": links.described(who.scope(), links.issued(who.scope(), "gm"))})


@router.get("/api/hosts")
def hosts(who: Host) -> JsonResponse:
    """The host's links. Each start of the server makes one."""
    return JsonResponse({"hosts": links.described(who.scope(), links.issued(who.scope(), "host"))})


async def _revoke(who: Caller, role: Role, id: str) -> JsonResponse:
    answer = await run_in_threadpool(links.revoke, who.scope(), role, id)
    who.hosting.feeds.shut_out(id)
    return JsonResponse(answer)


@router.delete(f"{CAMPAIGN}/seats/{{id}}")
async def revoke_seat(who: Gm, id: str) -> JsonResponse:
    """Revoke a seat. Its open streams carry nothing more."""
    return await _revoke(who, "seat", id)


@router.delete(f"{CAMPAIGN}/gms/{{id}}")
async def revoke_gm(who: Gm, id: str) -> JsonResponse:
    """Revoke a GM's link."""
    return await _revoke(who, "gm", id)


@router.delete("/api/hosts/{id}")
async def revoke_host(who: Host, id: str) -> JsonResponse:
    """Revoke one of the host's links."""
    return await _revoke(who, "host", id)
