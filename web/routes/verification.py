"""Fingerprints, and checking the record."""

from typing import Annotated

from fastapi import APIRouter, Query

from application.queries.fingerprint import Fingerprint, read_fingerprint
from application.verification import records
from projections.documents.verification import Verification
from web.access import Anyone, Looking
from web.answers import JsonResponse
from web.declarations import CAMPAIGN
from web.schemas import TypedRoute

Several = Annotated[list[str] | None, Query(max_length=200)]

router = APIRouter(prefix=CAMPAIGN, tags=["Reads"], route_class=TypedRoute)


@router.get("/fingerprint")
def fingerprint(scope: Looking) -> JsonResponse[Fingerprint]:
    """A hash of the history so far."""
    return JsonResponse(read_fingerprint(scope))


@router.get("/verify")
def verify(
    who: Anyone, scope: Looking, fingerprint: Several = None, receipt: Several = None
) -> JsonResponse[Verification]:
    """Check the chain, judge every event again, and hold the log to any fingerprints and receipts."""
    who.pace_as_a_write()
    return JsonResponse(records.verify(scope, fingerprint or (), receipt or ()))
