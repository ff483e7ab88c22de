"""What the replay page draws and scrubs through. Its cost doesn't grow with the log."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from msgspec import Struct

from application.queries.history.filters import Filters, ViewAtCursor
from application.queries.history.log import entries, notices_on
from application.queries.screen_model import LINES, BriefState, ScreenLine, brief_state, latest_lines
from application.queries.sessions import sessions_of
from application.scope import Scope, StoredView, reading
from domain import moves
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.index_keys import session_key
from domain.model.transitions import evolve
from domain.sessions import standing
from projections.documents.times import stamp
from projections.index.entries import time_shown
from projections.text import phrases

T = TypeVar("T")

EXACT = 12_000
"""A stretch of up to this many events is read whole. A longer one is sampled."""
_SAMPLES, _SAMPLE_SIZE = 40, 60
_MARKS = 48
_SESSIONS = 300
"""Up to this many are all marked."""
_CURVES = 8
_NEARBY = 500
"""How many lines may follow an import's last roll, such as one for each character when the party is chosen."""
_LONGEST_COMMAND = 64
_MARKED = {kind: each.mark for kind, each in moves.BY_EVENT.items()}


class SessionMark(Struct):
    session: int
    title: str | None
    position: int


class NotableRoll(Struct):
    position: int
    check: int
    kind: str
    text: str


class PointsCurve(Struct):
    """A character's points, as a position and a balance for each change."""

    character: str
    steps: list[tuple[int, int]]


class Timeline(Struct, kw_only=True):
    """The marks along a replay. A long stretch is `sampled`."""

    start: int
    end: int
    position: int
    sampled: bool
    characters: list[str]
    session_count: int
    sessions: list[SessionMark]
    notable: list[NotableRoll]
    points: list[PointsCurve]


class Frame(Struct, kw_only=True):
    """The state and the latest lines at a replay's cursor. `last` is the log's last position."""

    state: BriefState
    time: str | None
    entries: list[ScreenLine]
    more: bool
    last: int
    notices: list[str]


def _spread(items: Sequence[T], most: int) -> list[T]:
    if len(items) <= most:
        return list(items)
    return [items[number * (len(items) - 1) // (most - 1)] for number in range(most)]


def _windows(start: int, end: int) -> list[tuple[int, int]]:
    if end - start <= EXACT:
        return [(start, end)]
    return [(after, after + _SAMPLE_SIZE) for after in _spread(range(start, end - _SAMPLE_SIZE + 1), _SAMPLES)]


def _session_marks(view: StoredView, session: int | None) -> list[SessionMark]:
    if session is None and view.campaign.sessions > _SESSIONS:
        numbers = _spread(range(1, view.campaign.sessions + 1), _MARKS)
        found = [each for number in numbers for each in sessions_of(view, number, number)]
    else:
        found = sessions_of(view, session or 1, session)
    return [SessionMark(each.session, each.title, each.start) for each in found]


def _may_be_notable(event: Any) -> bool:
    if type(event) is e.CheckRolled:
        return event.roll.die in (1, 20)
    if type(event) is e.RollImported or type(event) is e.RollRetold:
        return any(die.sides == 20 and die.kept and die.face in (1, 20) for die in event.found.dice)
    return type(event) in _MARKED or type(event) is e.CheckRevealed


def _notable(view: StoredView, events: Sequence[Any]) -> Iterator[NotableRoll]:
    for event in _spread(events, _MARKS):
        check = view.check(event.check)
        kind = _MARKED.get(type(event)) or ((natural := phrases.natural(check)) and f"natural {natural}")
        if kind and not check.void:
            yield NotableRoll(event.position, check.id, kind, phrases.line(view, check))


def read_timeline(scope: Scope, session: int | None = None) -> Timeline:
    """The sessions, notable rolls and points of the campaign, or of one session."""
    with reading(scope) as view:
        now = view.campaign
        start, end = (0, view.position) if session is None else view.session_span(session)
        players = [each for _, each in sorted(now.characters.items()) if not each.npc]
        curves: dict[int, list[tuple[int, int]]] = {each.id: [] for each in players[:_CURVES]}

        def plot(campaign: Campaign, position: int) -> None:
            for who, curve in curves.items():
                character = campaign.characters.get(who)
                if character and not (curve and curve[-1][1] == character.points):
                    curve.append((position, character.points))

        candidates, windows = [], _windows(start, end)
        for after, upto in windows:
            campaign = view.archive.past(after) if after else Campaign()
            plot(campaign, after)
            for event in view.stream.events(after, upto, view.audience):
                evolve(campaign, event)
                if isinstance(event, e.PointEvent | e.CharacterAdded):
                    plot(campaign, event.position)
                elif _may_be_notable(event):
                    candidates.append(event)
        return Timeline(
            start=start + 1,
            end=end,
            position=view.position,
            sampled=len(windows) > 1,
            characters=[each.name for each in now.characters.values()],
            session_count=now.sessions,
            sessions=_session_marks(view, session),
            notable=list(_notable(view, candidates)),
            points=[PointsCurve(now.name_of(who), curve) for who, curve in curves.items()],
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
        time = stamp(_time_at(then, is_imported))
        more, notices = len(lines) == LINES, notices_on(view, filters)
        return Frame(state=state, time=time, entries=lines, more=more, last=view.position, notices=notices)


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
