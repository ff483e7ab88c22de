"""Answers and refusals as HTTP responses."""

from collections.abc import Mapping
from html import escape
from typing import Any, Generic, TypeVar

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from msgspec import json
from starlette.exceptions import HTTPException

from domain.hints import ASK_THE_GM
from domain.refusals import Refusal, bad_input
from domain.text import capitalised
from web.feeds import RETRY
from web.hints import hint_for, open_to, with_routes

STATUS = {
    "bad_input": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "unknown_name": 404,
    "no_campaign": 404,
    "not_found": 404,
    "wrong_method": 405,
    "too_large": 413,
    "rate_limited": 429,
    "internal": 500,
    "damaged": 500,
    "newer_database": 500,
    "busy": 503,
    "unavailable": 503,
    "read_only": 503,
    "disk_full": 507,
}
"""Any other code is the rules saying no, which is 409."""

_FOR_THE_HOST = ("internal", "damaged", "newer_database", "unavailable", "read_only", "disk_full")
"""Faults that only someone at the server can mend."""

_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>letitroll</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="/static/logo.svg">
<link rel="stylesheet" href="/static/css/base.css"><link rel="stylesheet" href="/static/css/controls.css">
<script type="module" src="/static/js/pages/refusal.js"></script>
<body data-campaign="{campaign}"><main class="narrow">
<div class="card"><h1>{message}</h1>{hints}<div id="page" class="within"></div></div></main></html>"""


T = TypeVar("T", covariant=True)


class JsonResponse(Response, Generic[T]):
    """A route that returns JsonResponse[X] has X as its schema in /openapi.json."""

    media_type = "application/json"

    def __init__(self, content: T, status_code: int = 200, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(content, status_code, headers)

    def render(self, content: Any) -> bytes:
        return json.encode(content)


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return bad_input("bad_parameter", f"{first['loc'][-1]}: {first['msg']}.", "see what it takes: /openapi.json")
    assert isinstance(error, HTTPException)
    if error.status_code == 404:
        return Refusal("not_found", "not_found", "there is nothing at this address.", "check the link")
    if error.status_code == 405:
        return Refusal("wrong_method", "wrong_method", "this address takes another method.", "see which: /openapi.json")
    return bad_input("bad_request", f"the request can't be read ({error.detail}).", "see what it takes: /openapi.json")


def refused(request: Request, error: Exception) -> Response:
    refusal, database = _as_refusal(error), request.app.state.hosting.database.name
    status, headers = STATUS.get(refusal.code, 409), dict(getattr(error, "headers", None) or {})
    request.state.refused = {"code": refusal.code}
    if database in refusal.message:
        # Where the database is, and why it failed, is for the server's log.
        request.state.refused["cause"] = refusal.message
        message = refusal.message.replace(database, "the database").partition(" (")[0].rstrip(".")
        refusal = Refusal(refusal.code, refusal.reason, f"{message}.", *refusal.steps)
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    if status in (429, 503):
        headers["Retry-After"] = str(refusal.details.get("retry_after", 1))
    accepted = request.headers.get("accept", "")
    if status in (429, 503) and "text/event-stream" in accepted:
        # A browser gives up for good on any other status, but comes back after an empty stream.
        return Response(RETRY + b"\n", media_type="text/event-stream")
    is_a_seat = getattr(request.state, "is_a_seat", False)
    steps = [ASK_THE_GM] if is_a_seat and refusal.code in _FOR_THE_HOST else open_to(refusal.steps, is_a_seat)
    if "text/html" in accepted:
        hints = "".join(f"<p>{escape(capitalised(step.words))}</p>" for step in steps if not step.command)
        if way_in := refusal.details.get("way_in"):
            hints += f'<p><a class="button primary" href="{escape(str(way_in))}">Open it</a></p>'
        campaign = escape(request.path_params.get("campaign", ""))
        page = _PAGE.format(message=escape(capitalised(refusal.message)), hints=hints, campaign=campaign)
        return HTMLResponse(page, status, headers)
    return JsonResponse(refusal.document(hint_for(steps), with_routes(steps)), status, headers)


async def handle_refusal(request: Request, error: Exception) -> Response:
    return refused(request, error)
