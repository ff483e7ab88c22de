"""Saying which campaign a command acted on. Among several, the one in use may not be the one that the GM means."""

from collections.abc import Sequence

from application.scope import Scope, resolves
from domain.model import events as e
from domain.model.index_keys import session_key
from domain.model.view import CampaignView
from infrastructure.store import catalogue
from infrastructure.store.stream import Stream


def is_one_of_several(scope: Scope) -> bool:
    with scope.database.connect() as sql:
        return len(catalogue.listings(sql)) > 1


def first_roll_notices(stream: Stream, view: CampaignView, events: Sequence[e.Event]) -> list[str]:
    """Name the campaign, if these events hold the first roll of its session and there are other campaigns."""
    roll = next((event for event in events if isinstance(event, e.CheckRolled)), None)
    if not roll or len(catalogue.listings(stream.sql)) < 2:
        return []
    about = view.archive.about(session_key(roll.session))
    start = max((event.position for event in about if isinstance(event, e.SessionStarted)), default=0)
    if any(resolves(event) for page in stream.pages(start, roll.position - 1) for event in page):
        return []
    return [f"This is the first roll of session {roll.session} in the campaign {view.campaign.name}."]
