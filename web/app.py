"""The service, put together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from msgspec import Struct
from starlette.exceptions import HTTPException

from application.access.links import NewSeat
from application.deletion import Delete
from domain.catalogue import COMMANDS
from domain.checks.rolls import AskOdds
from domain.refusals import Refusal
from web.answers import JsonResponse, handle_refusal
from web.declarations import CAMPAIGN, REFUSALS
from web.guard import Guard
from web.hosting import Hosting
from web.routes import (
    chances,
    commands,
    downloads,
    events,
    health,
    history,
    invitations,
    links,
    pages,
    screens,
    sheets,
    state,
    story,
    uploads,
    verification,
)
from web.schemas import TypedRoute, add_schemas
from web.static_files import Static

_API = (
    commands,
    state,
    history,
    chances,
    screens,
    sheets,
    verification,
    events,
    links,
    invitations,
    uploads,
    downloads,
    # After the downloads, or party/{id} would take party/export.
    story,
)
_CAMPAIGN = {"name": "campaign", "in": "path", "required": True, "schema": {"type": "string", "title": "Id or name"}}


class Service(FastAPI):
    def openapi(self) -> dict[str, Any]:
        if self.openapi_schema:
            return self.openapi_schema
        document = super().openapi()
        routes = (each for part in (health, *_API) for each in part.router.routes if isinstance(each, TypedRoute))
        bodies: list[type[Struct]] = [*COMMANDS.values(), commands.AmendAndRoll, AskOdds, Delete, NewSeat]
        add_schemas(document, routes, [*bodies, *invitations.BODIES])
        for path, operations in document["paths"].items():
            # The caller's dependency reads it, and that serves paths without one too.
            if "{campaign}" in path:
                for operation in operations.values():
                    operation.setdefault("parameters", []).insert(0, _CAMPAIGN)
        return document


@asynccontextmanager
async def _running(app: FastAPI) -> AsyncIterator[None]:
    watching = asyncio.create_task(app.state.hosting.feeds.run())
    yield
    watching.cancel()


def rehearse(app: FastAPI) -> None:
    """Spare the first visitor a tenth of a second. FastAPI prepares its routes when it first looks through them."""
    for route in app.routes:
        route.matches({"type": "http", "method": "GET", "path": f"{CAMPAIGN}/nowhere", "headers": []})
    pages.get_ready()


def service(hosting: Hosting) -> FastAPI:
    app = Service(
        title="letitroll",
        version=version("letitroll"),
        lifespan=_running,
        default_response_class=JsonResponse,
        generate_unique_id_function=lambda route: route.name.replace(" ", "_").replace("-", "_"),
        # These pages load their scripts from another host.
        docs_url=None,
        redoc_url=None,
        # A trace would carry the token in a link's path.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        exception_handlers=dict.fromkeys((Refusal, HTTPException, RequestValidationError), handle_refusal),
    )
    app.state.hosting = hosting
    app.add_middleware(Guard, hosting=hosting)
    app.include_router(health.router)
    for part in _API:
        app.include_router(part.router, responses=REFUSALS)
    app.include_router(pages.router, include_in_schema=False)
    app.mount("/static", Static())
    return app
