"""Who is calling: the tokens that a request carries, and what they allow."""

import asyncio
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Annotated, Any

from fastapi import Depends, Header, Query, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import QueryParams

from application.access import links
from application.access.links import forbidden
from application.scope import Scope, ViewName
from domain.hints import without
from domain.refusals import Refusal
from infrastructure.store import tokens
from infrastructure.store.tokens import Grant, Role
from web.hosting import Hosted, Hosting

_COOKIE = "letitroll-"
_MOST_COOKIES = 200
_bearer = HTTPBearer(auto_error=False, description="The last part of a link.")

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
RequestId = Annotated[
    str | None,
    Header(alias="Idempotency-Key", description="The same key again gives the first answer, and records nothing."),
]


@dataclass
class Caller:
    hosting: Hosting
    grant: Grant
    held: list[Grant]
    """All of the request's tokens that count here, strongest first."""
    campaign: str | None
    """The id of the campaign in the path, if there is one."""

    @property
    def role(self) -> Role:
        return self.grant.role

    @property
    def view(self) -> ViewName:
        return "players" if self.role == "seat" else "gm"

    @cached_property
    def characters(self) -> list[str]:
        """A seat's characters, by their present names."""
        scope = Scope(self.hosting.database, self.grant.campaign, self.view)
        return list(links.described(scope, [self.grant])[0].characters)

    def scope(self, view: ViewName | None = None, at: str | None = None, request_id: str | None = None) -> Scope:
        if view == "gm" and self.role == "seat":
            raise forbidden("players_view_only", "a seat has only the players' view.", without("view"))
        return Scope(self.hosting.database, self.campaign, view or self.view, at, self.grant.actor, request_id)

    def pace_as_a_write(self) -> None:
        if self.role == "seat":
            self.hosting.writes.take(self.grant.actor)

    async def write(self, work: Callable[..., Any], *values: Any, is_news: bool = True) -> Any:
        """Run a use case that records something, in its turn. Streams hear news at once, and the rest with it."""
        async with self.hosting.turns.taken(self.campaign):
            answer = await run_in_threadpool(work, *values)
        if is_news:
            self.hosting.feeds.stir(self.campaign)
        else:
            self.hosting.feeds.hold(self.campaign)
        return answer


def cookie_name(hosting: Hosting, grant: Grant) -> str:
    """One for each seat, each campaign's GM and each database's host, since a machine's ports share their cookies."""
    if grant.role == "seat":
        return f"{_COOKIE}seat-{grant.campaign}-{grant.id}"
    place = sha256(hosting.database.name.encode()).hexdigest()[:16] if grant.role == "host" else grant.campaign
    return f"{_COOKIE}{grant.role}-{place}"


def holds_another_seat(request: Request, grant: Grant) -> bool:
    seats = (name for name in request.cookies if name.startswith(f"{_COOKIE}seat-{grant.campaign}"))
    return any(not name.endswith(grant.id) for name in seats)


def _cookie_tokens(request: Request) -> list[str]:
    return [token for name, token in request.cookies.items() if name.startswith(_COOKIE)][:_MOST_COOKIES]


def _ended(held: list[Grant], campaign: str | None) -> Refusal:
    """For a link that opens nothing any more. A bookmark of it should lead on to the link that replaced it."""
    roles = {grant.role for grant in held if grant.campaign == campaign}
    return links.link_ended(f"/c/{campaign}{'/seat' * ('seat' in roles)}" if roles else None)


def followed(request: Request, hosting: Hosting, token: str) -> Grant:
    """What the token at the end of a link allows."""
    with hosting.database.connect() as sql:
        if grant := tokens.find(sql, token):
            return grant
        if (campaign := tokens.filed_under(token)) in (None, tokens.EVERY_CAMPAIGN):
            raise links.unauthorized()
        raise _ended([grant for each in _cookie_tokens(request) if (grant := tokens.find(sql, each))], campaign)


def _held(request: Request, hosting: Hosting, bearer: Bearer) -> tuple[list[Grant], str | None]:
    campaign, cookies = request.path_params.get("campaign"), _cookie_tokens(request)
    try:
        return links.admit(hosting.database, [bearer.credentials] if bearer else cookies, campaign)
    except Refusal as refusal:
        had_a_link = not bearer and campaign and campaign in map(tokens.filed_under, cookies)
        if had_a_link and refusal.code in ("unauthorized", "forbidden"):
            raise links.link_ended(None) from None
        raise


def _acting(request: Request, held: list[Grant], campaign: str) -> Grant:
    """A seat's page acts as the seat that its address names. A GM who tries one stays the GM on all other pages."""
    is_api = request.url.path.startswith("/api/")
    path, _, query = (request.headers.get("referer", "") if is_api else str(request.url)).partition("?")
    if not (path.endswith("/seat") or request.query_params.get("as") == "seat"):
        return held[0]
    named = QueryParams(query).get("seat")
    seats = [grant for grant in held if grant.role == "seat" and named in (None, grant.id)]
    if named and not seats:
        # Falling back on another link would have a revoked seat's page act for someone else.
        raise _ended(held, campaign)
    return seats[0] if seats else held[0]


def caller(request: Request, hosting: Hosted, bearer: Bearer) -> Caller:
    """Anyone with a token. If the path has a {campaign}, the token must open it."""
    held, campaign = _held(request, hosting, bearer)
    if not (bearer or request.method in ("GET", "HEAD") or request.headers.get("x-letitroll") == "1"):
        raise forbidden(
            "missing_header",
            "a write from a browser needs the header X-Letitroll: 1.",
            "add it, or send a bearer token",
        )
    grant = _acting(request, held, campaign) if campaign and not bearer else held[0]
    request.state.is_a_seat = grant.role == "seat"
    request.state.logged = {"campaign": campaign, "role": grant.role, "link": grant.id}
    if grant.role == "seat":
        hosting.reads.take(grant.actor)
    return Caller(hosting, grant, held, campaign)


Anyone = Annotated[Caller, Depends(caller)]


async def gm(who: Anyone) -> Caller:
    if who.role == "seat":
        raise links.gm_only()
    return who


async def host(who: Anyone) -> Caller:
    if who.role != "host":
        raise forbidden("host_only", "only the host can do that.", "ask whoever runs this server")
    return who


async def looking(
    who: Anyone,
    at: Annotated[
        str | None, Query(description="Read the campaign as it was at event N, check:N or session:N.")
    ] = None,
    view: Annotated[
        ViewName | None,
        Query(description="What the GM sees, or what the players see. A seat has only the players' view."),
    ] = None,
) -> Scope:
    return who.scope(view, at)


async def _one_at_a_time(request: Request, who: Anyone) -> AsyncIterator[None]:
    async with who.hosting.costly_reads.setdefault((who.grant.id, request.scope["endpoint"]), asyncio.Lock()):
        yield


ONE_AT_A_TIME = (Depends(_one_at_a_time),)
"""For a read that counts odds. A few dozen from one link at once would take every thread that the server has."""

Gm = Annotated[Caller, Depends(gm)]
Host = Annotated[Caller, Depends(host)]
Looking = Annotated[Scope, Depends(looking)]
