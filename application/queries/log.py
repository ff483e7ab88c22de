"""The log as a list of lines, filtered and in pages."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby, islice
from operator import attrgetter
from typing import Annotated, Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from application.scope import Scope, StoredView, reading
from domain.commands import means
from domain.model.check import fold_check
from domain.model.events import Event, NoteAdded
from domain.model.mentions import check_key, replaced_key
from domain.text import ensure_storable, letters, name_key
from infrastructure.store.archive import EntryRow
from projections.documents.entry import EntryDocument, entry_document
from projections.index import entries as lines
from projections.index.entries import Entry
from projections.text.phrases import result_name

LATEST = 100


class Filters(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    session: Annotated[int | None, means("Only this session.", "N")] = None
    character: Annotated[str | None, means("Only this character's rolls, points and sheets.", "WHO")] = None
    skill: Annotated[str | None, means("Only rolls of this skill or ability.", "S")] = None
    task: Annotated[str | None, means("Only this task.", "T")] = None
    outcome: Annotated[Literal["success", "partial", "failure"] | None, means("Only this outcome.")] = None
    result: Annotated[str | None, means("Only this result, by the rulebook's name for it.", "NAME")] = None
    search: Annotated[str | None, means("Only lines that hold these words.", "TEXT")] = None


class LogPage(Struct):
    """Some lines of the log, oldest first. `more` says whether there are others."""

    entries: list[EntryDocument]
    more: bool
    position: int


def _wanted(view: StoredView, filters: Filters) -> list[list[str]]:
    """For each condition, the words of which a line must hold one."""
    ensure_storable((filters.character, filters.skill, filters.task, filters.result, filters.search))
    campaign, wanted = view.campaign, []
    if filters.task is not None:
        wanted.append([f" {lines.task_tag(filters.task)} "])
    if filters.character is not None:
        wanted.append(
            [f" {lines.character_tag(who)} " for who in campaign.ids_of(campaign.named(filters.character).id)]
        )
    if filters.skill is not None:
        spellings = dict.fromkeys(
            (filters.skill, view.campaign.book.ability_words.get(name_key(filters.skill), filters.skill))
        )
        wanted.append([f" {lines.skill_tag(each)} " for each in spellings])
    # A search with no letter or digit can match nothing, and no line holds a question mark.
    for word in lines.searchable(filters.search).split() or ["?"] * bool(filters.search):
        everyone = (*campaign.characters.values(), *campaign.merged.values())
        named = {who for each in everyone if word in letters(each.name) for who in campaign.ids_of(each.id)}
        wanted.append([word, *(f" {lines.character_tag(each)} " for each in named)])
    if filters.outcome:
        wanted.append([f" {lines.outcome_tag(filters.outcome)} "])
    return wanted + [[word] for word in lines.searchable(filters.result).split()]


def _as_mended(view: StoredView, event: Event) -> Event:
    """A note with the words of its latest version that is not erased."""
    if type(event) is NoteAdded:
        # What a reveal opened is among its roll's notes, and not among the events that this view can look up.
        later = view.check(event.check).notes if event.check else view.archive.about(replaced_key(event.position))
        for each in reversed(list(later)):
            if type(each) is NoteAdded and each.first == event.position and not each.is_erased:
                return replace(event, text=each.text, words_hash=each.words_hash, words_salt=each.words_salt)
    return event


def _load(view: StoredView, rows: Sequence[EntryRow]) -> Iterator[Entry]:
    view.checks.clear()
    ids = sorted({check for _, _, check in rows if check})
    for _, run in groupby(enumerate(ids), key=lambda pair: pair[1] - pair[0]):
        neighbours = [check for _, check in run]
        events = view.archive.about_range(check_key(neighbours[0]), check_key(neighbours[-1]))
        for _, own in groupby(events, key=attrgetter("check")):
            if check := fold_check(own):
                view.checks[check.id] = check
    for position, stored, about in rows:
        if stored:
            yield Entry(_as_mended(view, view.stream.mapper.read(position, stored)), None)
        elif check := view.checks.get(about):
            for event in check.events:
                if event.position == position:
                    yield Entry(_as_mended(view, event) if type(event) is NoteAdded else event, check)
                    break


def _holds(entry: Entry, wanted: list[list[str]]) -> bool:
    words = lines.words(entry)
    return all(any(word in words for word in choices) for choices in wanted)


def _came_to(entry: Entry, result: str) -> bool:
    name = result_name(entry.check) if entry.check and entry.is_roll else None
    return name is not None and name_key(name) == name_key(result)


def entries(
    view: StoredView,
    filters: Filters = Filters(),  # noqa: B008
    after: int = 0,
    upto: int | None = None,
    backward: bool = False,
    page: int = 100,
    progress: Callable[[int, int], Any] | None = None,
) -> Iterator[Entry]:
    """The lines that the reading's audience may see, each with its check as it stands in the reading."""
    start, end = (0, view.position) if filters.session is None else view.session_span(filters.session)
    after, upto = max(after, start), end if upto is None else min(upto, end)
    wanted = _wanted(view, filters)
    # The index knows secrets and the future, so it only narrows the search. What is visible decides.
    while rows := view.archive.entries(after, upto, wanted, backward, page):
        shown: Iterator[Entry] = (
            each
            for each in _load(view, rows)
            if lines.is_shown(each) and not lines.is_out_of_sight(view.campaign, each)
        )
        if filters.result is not None:
            shown = filter(partial(_came_to, result=filters.result), shown)
        yield from (entry for entry in shown if _holds(entry, wanted)) if wanted else shown
        after, upto = (after, rows[-1][0] - 1) if backward else (rows[-1][0], upto)
        if progress:
            progress(after - start, end - start)
        if len(rows) < page:
            return


def read_log(
    scope: Scope, filters: Filters, limit: int = LATEST, before: int | None = None, after: int | None = None
) -> LogPage:
    """The latest lines before a position or, with `after`, the first ones after it. Oldest first in both cases."""
    with reading(scope) as view:
        upto = None if before is None else before - 1
        found = entries(view, filters, after or 0, upto, after is None, min(limit + 1, 1_000))
        shown = [entry_document(view, entry) for entry in islice(found, limit)]
        more = next(found, None) is not None
        return LogPage(shown[::-1] if after is None else shown, more, view.position)


def read_whole_log(scope: Scope, filters: Filters, before: int | None = None) -> Iterator[EntryDocument]:
    with reading(scope) as view:
        for entry in entries(view, filters, upto=None if before is None else before - 1):
            yield entry_document(view, entry)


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
