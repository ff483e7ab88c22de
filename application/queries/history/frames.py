"""What the replay page scrubs through: the stretch, and the table at its cursor."""

from itertools import islice

from msgspec import Struct

from application.queries.history.filters import Filters, ViewAtCursor
from application.queries.history.log import entries, notices_on
from application.queries.screen_model import LINES, BriefState, ScreenLine, brief_state, latest_lines
from application.queries.sessions import sessions_of
from application.scope import Scope, StoredView, reading
from domain.model import events as e
from domain.model.index_keys import session_key
from domain.sessions import standing
from projections.documents.fight import FightDocument, fight_document
from projections.documents.times import stamp
from projections.index.entries import time_shown

_NEARBY = 500
"""How many lines may follow an import's last roll, such as one for each character when the party is chosen."""
_LONGEST_COMMAND = 64


class SessionMark(Struct):
    session: int
    title: str | None
    name: str
    position: int


class Timeline(Struct, kw_only=True):
    """The first and the last position of a replay, and the campaign's characters and sessions to choose from."""

    start: int
    end: int
    position: int
    characters: list[str]
    session_count: int
    sessions: list[SessionMark]


class Frame(Struct, kw_only=True):
    """The state and the latest lines at a replay's cursor. `last` is the log's last position."""

    state: BriefState
    fight: FightDocument
    time: str | None
    entries: list[ScreenLine]
    more: bool
    last: int
    notices: list[str]


def read_timeline(scope: Scope, session: int | None = None) -> Timeline:
    """Of the whole campaign, or of one session."""
    with reading(scope) as view:
        start, end = view.session_span(session)
        return Timeline(
            start=start + 1,
            end=end,
            position=view.position,
            characters=[each.name for each in view.campaign.characters.values()],
            session_count=view.campaign.sessions,
            sessions=[SessionMark(each.session, each.title, each.name, each.start) for each in sessions_of(view)],
        )


def _end_of_command(view: StoredView, position: int) -> int:
    """Halfway through a command, a roll would lack its lock. An import is one long command, and is not skipped."""
    limit = position + _LONGEST_COMMAND
    events = view.stream.events(position - 1, min(limit, view.position), view.audience)
    if not events or events[0].position != position:
        return position
    own = [event for event in events if event.command == events[0].command]
    imported = any(type(event) is e.RollImported for event in own)
    return position if imported or own[-1].position == limit else own[-1].position


def _stepped(view: StoredView, filters: Filters, cursor: int, step: int) -> int:
    if step > 0:
        following = next(entries(view, filters, after=cursor, page=8), None)
        return _end_of_command(view, following.event.position) if following else cursor
    stops = (_end_of_command(view, each.event.position) for each in entries(view, filters, 0, cursor, True, 8))
    return next((stop for stop in stops if stop < cursor), cursor)


def read_frame(scope: Scope, filters: Filters, cursor: int | None = None, step: int = 0) -> Frame:
    """The screen at a cursor or, with a step of 1 or -1, at the next or the previous line that the filters show."""
    with reading(scope) as view:
        position = view.position if cursor is None else _end_of_command(view, min(max(cursor, 1), view.position))
        if step:
            position = _stepped(view, filters, position, step)
        then = ViewAtCursor(view, position)
        lines = _lines_then(then, view, filters)
        state = brief_state(then)
        is_imported = _is_imported(view, max(then.campaign.sessions, 1))
        if is_imported:
            # An import only guesses whose a speaker is.
            for character in then.campaign.characters.values():
                state.characters[character.name].npc = view.campaign.characters.get(character.id, character).npc
        return Frame(
            state=state,
            fight=fight_document(then),
            time=stamp(_time_at(then, is_imported)),
            entries=lines,
            more=len(lines) == LINES,
            last=view.position,
            notices=notices_on(view, filters),
        )


def _time_at(then: StoredView, is_imported: bool) -> int | None:
    """That of the cursor's own line, whatever the filters show. In an import, only rolls bear the time of play."""
    latest = islice(entries(then, backward=True, page=16), _NEARBY)
    if not is_imported:
        return next((each.event.time for each in latest), None)
    return next((time_shown(each) for each in latest if each.is_roll), None)


def _is_imported(view: StoredView, session: int) -> bool:
    return any(
        isinstance(each, e.SessionStarted) and each.imported
        for each in standing(view.archive.about(session_key(session)))
    )


def _lines_then(then: StoredView, now: StoredView, filters: Filters) -> list[ScreenLine]:
    """A filter may name a session that had not begun at the cursor."""
    if filters.session is not None and then.campaign.sessions < filters.session <= now.campaign.sessions:
        return []
    return latest_lines(then, filters)
