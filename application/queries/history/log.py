"""The log as a list of lines, filtered and in pages."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from operator import attrgetter
from typing import Any

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from application.queries.history.filters import Filters, Search
from application.queries.sessions import Headings
from application.scope import Scope, StoredView, reading
from domain.model.check import fold_check
from domain.model.events import WRITTEN, ChatImported, ChatRetold, Event, NoteAdded
from domain.model.index_keys import check_key, replaced_key, star_key
from domain.story.filing import as_mended, filed_under, home_of
from domain.story.stars import standing_stars
from infrastructure.store.archive import EntryRow
from projections.documents.entry import EntryDocument, entry_document
from projections.index.entries import Entry, is_out_of_sight, is_shown
from projections.index.line_rows import VIEW_TAGS

LATEST = 100
_LONGEST_PAGE = 1_000


class LogPage(Struct):
    """Some lines of the log, oldest first. `more` says whether there are others."""

    entries: list[EntryDocument]
    more: bool
    position: int
    notices: list[str] | UnsetType = UNSET
    """What the filters could not judge, such as rolls that have no date."""


def _about_no_check(view: StoredView, events: dict[int, Event], lacking: Sequence[int] = ()) -> dict[int, Entry]:
    """Each note is as it was last mended, and knows of its star.

    The view can't read the events at the positions in `lacking`, but may have such a line of chat from a later event.
    """
    starred: set[int] = set()
    notes = {at: each for at, each in events.items() if isinstance(each, NoteAdded)}
    if places := {*notes, *lacking}:
        first, last = min(places), max(places)
        for each in view.archive.about_range(replaced_key(first), replaced_key(last)):
            if type(each) in WRITTEN and each.first in notes:
                events[each.first] = notes[each.first] = as_mended(notes[each.first], [each])
            elif type(each) is ChatRetold and each.first in places and not each.is_erased:
                events[each.first] = each.as_a_line()
        starred = {each.line for each in standing_stars(view.archive.about_range(star_key(first), star_key(last)))}
    return {at: Entry(event, None, at in starred) for at, event in events.items()}


def _load(view: StoredView, rows: Sequence[EntryRow]) -> list[Entry]:
    checks, found = view.checks, []
    checks.clear()
    ids = sorted({check for _, _, check in rows if check})
    for _, run in groupby(enumerate(ids), key=lambda pair: pair[1] - pair[0]):
        neighbours = [check for _, check in run]
        events = view.archive.about_range(check_key(neighbours[0]), check_key(neighbours[-1]))
        for _, own in groupby(events, key=attrgetter("check")):
            if check := fold_check(own):
                checks[check.id] = check
    apart = {position: event for position, event, _ in rows if event}
    lacking = [position for position, event, check in rows if not (event or check)]
    others = _about_no_check(view, dict(zip(apart, view.stream.mapper.read_all(apart), strict=True)), lacking)
    for position, _, about in rows:
        if position in others:
            found.append(others[position])
        elif check := checks.get(about):
            for event in check.events:
                if event.position == position:
                    # What a reveal opened is among its roll's notes, and not among the events that can be looked up.
                    found.append(Entry(as_mended(event, check.notes) if type(event) is NoteAdded else event, check))
                    break
    return found


def filed_entries(view: StoredView, session: int) -> list[Entry]:
    """A session's summary and the notes that were added to it afterwards, wherever they lie in the log."""
    return list(_about_no_check(view, {each.position: each for each in filed_under(view, session)}).values())


def entries(
    view: StoredView,
    filters: Filters = Filters(),  # noqa: B008
    after: int = 0,
    upto: int | None = None,
    backward: bool = False,
    page: int = 100,
    progress: Callable[[int, int], Any] | None = None,
    undated: bool = False,
) -> Iterator[Entry]:
    """The lines that the reading's audience may see, each with its check as it stands in the reading."""
    search, last = Search(view, filters, undated), view.position if upto is None else upto
    if (session := filters.session) is None:
        return _between(view, search, after, last, backward, page, progress)
    start, end = view.session_span(session)
    within = _between(view, search, max(after, start), min(last, end), backward, page, progress)
    own = (each for each in within if home_of(view, each.event) in (0, session))
    later = [each for each in filed_entries(view, session) if max(after, end) < each.event.position <= last]
    later = list(filter(search.finds, later))
    return chain(reversed(later), own) if backward else chain(own, later)


def _between(
    view: StoredView,
    search: Search,
    after: int,
    upto: int,
    backward: bool,
    page: int,
    progress: Callable[[int, int], Any] | None,
) -> Iterator[Entry]:
    wanted = [*search.wanted, [VIEW_TAGS[view.audience]]]
    while rows := view.archive.entries(after, upto, wanted, search.times, backward, page):
        shown = [each for each in _load(view, rows) if is_shown(each) and not is_out_of_sight(view.campaign, each)]
        yield from filter(search.finds, shown) if search.tests else shown
        after, upto = (after, rows[-1][0] - 1) if backward else (rows[-1][0], upto)
        if progress:
            progress(after, view.position)
        if len(rows) < page:
            return
        if not shown:
            # A long run of lines that the index can't rule out, such as an undone import's sessions, takes few queries.
            page = max(page, min(page * 4, _LONGEST_PAGE))


def documents(view: StoredView, filters: Filters, found: Iterable[Entry]) -> Iterator[EntryDocument]:
    headings = Headings(view) if filters.skips_lines else None
    for entry in found:
        document = entry_document(view, entry)
        if headings:
            document.heading = headings.over(entry)
        yield document


def notices_on(view: StoredView, filters: Filters) -> list[str]:
    """Says so if a period leaves out rolls or chat that pass the other filters, only because they have no date."""
    if not f"{filters.since or ''}{filters.until or ''}".strip() or not view.archive.may_have_undated_lines():
        return []

    def outermost(backward: bool) -> Entry | None:
        found = entries(view, filters, backward=backward, page=8, undated=True)
        return next((each for each in found if each.is_roll or type(each.event) is ChatImported), None)

    if not (first := outermost(backward=False)):
        return []
    ends, headings = (first, outermost(backward=True) or first), Headings(view)
    kinds = " and ".join(sorted({"rolls" if each.is_roll else "lines of chat" for each in ends}, reverse=True))
    start, end = (f'"{headings.over(each)}"' for each in ends)
    where = f"in {start}" if start == end else f"from {start} to {end}"
    left_out = f"Some imported {kinds} have no date, so a search by date leaves them out."
    return [f"{left_out} They are {where}: search by session."]


def read_notices(scope: Scope, filters: Filters) -> list[str]:
    with reading(scope) as view:
        return notices_on(view, filters)


def read_log(
    scope: Scope, filters: Filters, limit: int = LATEST, before: int | None = None, after: int | None = None
) -> LogPage:
    """The latest lines before a position or, with `after`, the first ones after it. Oldest first in both cases."""
    with reading(scope) as view:
        upto = None if before is None else before - 1
        found = entries(view, filters, after or 0, upto, after is None, min(limit + 1, _LONGEST_PAGE))
        shown = list(documents(view, filters, islice(found, limit)))
        more = next(found, None) is not None
        return LogPage(shown[::-1] if after is None else shown, more, view.position, notices_on(view, filters) or UNSET)


def read_whole_log(scope: Scope, filters: Filters, before: int | None = None) -> Iterator[EntryDocument]:
    with reading(scope) as view:
        yield from documents(view, filters, entries(view, filters, upto=None if before is None else before - 1))


def follow_log(scope: Scope, filters: Filters, latest: int) -> Iterator[EntryDocument]:
    """The latest lines, then each new one as it is recorded."""
    with reading(scope) as view:
        scope = replace(scope, campaign=view.stream.campaign)
    page = read_log(scope, filters, latest)
    seen, scope = page.position, replace(scope, at=None)
    while True:
        yield from page.entries
        time.sleep(0.2)
        page = read_log(scope, filters, after=seen)
        seen = page.entries[-1].position if page.more else page.position
