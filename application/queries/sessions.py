"""The list of sessions."""

from msgspec import Struct

from application.scope import Scope, StoredView, reading
from domain.corrections.stray_sessions import standing
from domain.model import events as e
from domain.model.mentions import session_key
from projections.documents.session import SessionDocument
from projections.documents.times import stamp


class Sessions(Struct):
    """The sessions, oldest first."""

    sessions: list[SessionDocument]


def sessions_of(view: StoredView, first: int = 1) -> list[SessionDocument]:
    found: dict[int, SessionDocument] = {}
    for event in standing(view.archive.about_range(session_key(first), session_key(view.campaign.sessions))):
        if isinstance(event, e.SessionStarted):
            found[event.session] = SessionDocument(
                session=event.session,
                title=event.title,
                started=None if event.imported else stamp(event.time),
                absent=[view.campaign.own_name(each) for each in event.absent],
                imported=event.imported,
                start=event.position,
                end=None,
            )
        elif isinstance(event, e.SessionEnded):
            found[event.session].end = event.position
        elif isinstance(event, e.SessionTitled):
            found[event.session].title = event.title
    return [each for each in found.values() if not view.campaign.lost_session(each.session, each.start)]


def read_sessions(scope: Scope, latest: int | None = None) -> Sessions:
    with reading(scope) as view:
        return Sessions(sessions_of(view, 1 if latest is None else max(view.campaign.sessions - latest + 1, 1)))
