"""Whether the server is well."""

from fastapi import APIRouter
from msgspec import Struct

from infrastructure.db import queries
from web.answers import JsonResponse
from web.hosting import Hosted
from web.schemas import TypedRoute

router = APIRouter(route_class=TypedRoute)


class Health(Struct):
    ok: bool


@router.get("/healthz")
@router.head("/healthz", include_in_schema=False)
def healthz(hosting: Hosted) -> JsonResponse[Health]:
    """Whether the server can reach its database. It needs no token."""
    with hosting.database.connect() as sql:
        queries.schema_revision(sql)
    return JsonResponse(Health(ok=True))
