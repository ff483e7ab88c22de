"""The list of sessions, and the session of a line."""

from bisect import bisect_left
from functools import cache
from itertools import groupby
from operator import attrgetter

from msgspec import Struct

from application.scope import Scope, StoredView, reading
from domain.model import events as e
from domain.model.index_keys import filed_key, session_key
from domain.sessions import standing
from domain.story.filing import home_of, standing_notes, summary_in
from projections.documents.session import SessionDocument
from projections.documents.times import stamp
from projections.index.entries import Entry


class Sessions(Struct):
    """The sessions, oldest first."""

    sessions: list[SessionDocument]


def sessions_of(view: StoredView, first: int = 1, last: int | None = None) -> list[SessionDocument]:
    found: dict[int, SessionDocument] = {}
    for event in standing(view.archive.about_range(session_key(first), session_key(last or view.campaign.sessions))):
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
    filed = view.archive.about_range(filed_key(first), filed_key(last or view.campaign.sessions))
    for session, notes in groupby(filed, key=attrgetter("session")):
        if (document := found.get(session)) and (summary := summary_in(standing_notes(notes, document.start))):
            document.summary, document.summary_event = summary.text, summary.position
    for each in found.values():
        number = f"Session {each.session}"
        each.name = number if each.title in (None, "", number) else f"{number}: {each.title}"
    return [each for each in found.values() if not view.campaign.lost_session(each.session, each.start)]


class Headings:
    """Looks up only the sessions that it needs, since a campaign may have thousands."""

    def __init__(self, view: StoredView) -> None:
        self.session = cache(lambda number: sessions_of(view, number, number)[0])
        lost = {each for each in view.campaign.erased_sessions if each <= view.campaign.sessions}
        if lost:
            # The number of an erased session may have been given again.
            lost -= {each.session for each in sessions_of(view, min(lost), max(lost))}
        self.numbers = [each for each in range(1, view.campaign.sessions + 1) if each not in lost]
        self.view, self.last = view, view.position

    def over(self, entry: Entry) -> str:
        """What happens between two sessions leads up to the later one."""
        if home := home_of(self.view, entry.event):
            return self.session(home).name
        place = bisect_left(self.numbers, entry.event.position, key=lambda each: self.session(each).end or self.last)
        if place < len(self.numbers):
            return self.session(self.numbers[place]).name
        return f"After session {self.numbers[-1]}" if self.numbers else "Before the first session"


def read_sessions(scope: Scope, latest: int | None = None) -> Sessions:
    with reading(scope) as view:
        return Sessions(sessions_of(view, 1 if latest is None else max(view.campaign.sessions - latest + 1, 1)))
