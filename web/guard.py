"""What every request passes through: where it comes from, the headers of its answer, and its line in the log."""

import time
import traceback
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from application.access.links import forbidden
from domain.refusals import Refusal
from infrastructure.diagnostics import logger
from web.answers import refused
from web.hosting import Hosting

HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}


def _answers_to(hosting: Hosting, host: str) -> bool:
    try:
        name = urlsplit(f"//{host}").hostname or ""
        if name in ("localhost", urlsplit(hosting.shared_url or "").hostname, *hosting.names):
            return True
        # Another site can point a name of its own at this machine, but not a bare address.
        return ip_address(name).is_loopback or hosting.shared_url is not None
    except ValueError:
        return False


def _ensure_ours(hosting: Hosting, request: Request) -> None:
    host, origin = request.headers.get("host", ""), request.headers.get("origin")
    if not _answers_to(hosting, host):
        raise forbidden(
            "unknown_host",
            "this server doesn't answer to that name.",
            "the host can allow it, by giving the server this URL when it starts",
        )
    is_foreign = origin not in (None, f"http://{host}", f"https://{host}", hosting.shared_url)
    # A link in the group's chat is a visit from another site, and is welcome.
    is_visit = request.method in ("GET", "HEAD") and request.headers.get("sec-fetch-mode") == "navigate"
    if is_foreign or (request.headers.get("sec-fetch-site") in ("cross-site", "same-site") and not is_visit):
        raise forbidden(
            "other_site", "this request comes from another site.", "use letitroll's own pages, or a bearer token"
        )


def _without_blanks(query: bytes) -> bytes:
    """A form sends the fields that were left empty too."""
    return b"&".join(pair for pair in query.split(b"&") if pair.partition(b"=")[2])


class Guard:
    def __init__(self, app: ASGIApp, hosting: Hosting) -> None:
        self.app = app
        self.hosting = hosting

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        scope["query_string"] = _without_blanks(scope["query_string"])
        request, start, status = Request(scope), time.perf_counter(), 0
        state, is_static = scope.setdefault("state", {}), scope["path"].startswith("/static/")

        async def answer(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status, headers = message["status"], MutableHeaders(scope=message)
                for name, value in (*HEADERS.items(), ("cache-control", "no-cache" if is_static else "no-store")):
                    headers.setdefault(name, value)
            await send(message)

        try:
            _ensure_ours(self.hosting, request)
            await self.app(scope, receive, answer)
        except ClientDisconnect:
            pass
        except Exception as error:
            if not isinstance(error, Refusal):
                # Without the error's own words, which could hold a secret.
                state["fault"] = {"error": type(error).__name__, "trace": traceback.format_tb(error.__traceback__)}
                error = Refusal(
                    "internal", "internal", "letitroll met something that it can't handle.", "see the server's log"
                )
            if not status:
                await refused(request, error)(scope, receive, answer)
        finally:
            if not self.hosting.quiet or status >= 500 or "fault" in state:
                # The route's pattern, since a path can hold a token and a query a secret.
                route = "/static" if is_static else getattr(scope.get("route"), "path", None)
                details = state.get("logged", {}) | state.get("refused", {}) | state.get("fault", {})
                spent = round((time.perf_counter() - start) * 1000, 1)
                write = logger().error if status >= 500 or "fault" in state else logger().info
                write("request", method=scope["method"], route=route, status=status, ms=spent, **details)
        return None
