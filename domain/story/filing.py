"""Which session a note or a summary is filed under.

An undo can take a session away, and its number is then given again. So a note that was filed under a number belongs
only to a session that had begun by then. Any other stays where it was written, and nothing of it is lost.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from domain.model import events as e
from domain.model.index_keys import filed_key, session_key
from domain.model.view import CampaignView
from domain.sessions import no_such_session, standing


def _start(view: CampaignView, session: int) -> int | None:
    events = standing(view.archive.about(session_key(session))) if 1 <= session <= view.campaign.sessions else ()
    return events[0].position if events and not view.campaign.lost_session(session, events[0].position) else None


def start_of(view: CampaignView, session: int) -> int:
    """The position at which a session began. One that was taken back is refused."""
    if not (start := _start(view, session)):
        raise no_such_session(session)
    return start


def home_of(view: CampaignView, event: e.Event) -> int:
    """The session that a note or a summary is filed under, or 0 if it stays where it was written."""
    if not (isinstance(event, e.NoteAdded) and type(event) in e.WRITTEN and event.session):
        return 0
    return event.session if (_start(view, event.session) or event.first) < event.first else 0


def as_mended(note: e.NoteAdded, later: Iterable[e.Event]) -> e.NoteAdded:
    """A note in the place of its first version, with the text of its latest one that is not erased."""
    for each in later:
        if isinstance(each, e.NoteAdded) and each.first == note.position and not each.is_erased:
            note = replace(note, text=each.text, words_hash=each.words_hash, words_salt=each.words_salt)
    return note


def standing_notes(filed: Iterable[e.Event], start: int) -> list[e.NoteAdded]:
    """Of the events under one session's key: the notes and the summary that it has now, each as it was last mended."""
    notes: dict[int, e.NoteAdded] = {}
    for each in filed:
        if isinstance(each, e.NoteAdded) and each.first > start:
            notes[each.first] = as_mended(notes.get(each.first, each), [each])
    return [each for each in notes.values() if not each.is_erased]


def filed_under(view: CampaignView, session: int) -> list[e.NoteAdded]:
    """A session's summary and the notes that were added to it afterwards, oldest first."""
    start = _start(view, session)
    return standing_notes(view.archive.about(filed_key(session)), start) if start else []


def summary_in(notes: Iterable[e.NoteAdded]) -> e.SummaryWritten | None:
    return next((each for each in notes if isinstance(each, e.SummaryWritten)), None)
