"""Tells which rows belong to one session, however its name is spelled."""

import re
from collections.abc import Iterable
from datetime import date

from msgspec import Struct

from domain.imports.finds import Find
from domain.patterns import regex
from domain.refusals import bad_input
from domain.text import NAME_LIMIT
from infrastructure.readers.found_log import DateOrder
from infrastructure.readers.limits import SMALL
from infrastructure.readers.spreadsheet import cells
from infrastructure.readers.spreadsheet.cells import Cell
from infrastructure.readers.spreadsheet.tabs import Tab
from infrastructure.readers.spreadsheet.times import When, day_in

_EPISODE = regex(r"([CS]?)(\d{1,2}) ?(?:EP?|[-x]) ?(\d{1,4})", re.IGNORECASE)
_NUMBERED = regex(r"(?:session|episode|game|ep|s|e)?[ .#]*(\d{1,4})", re.IGNORECASE)
_UNNAMED_TAB = regex(r"(sheet|tabelle|feuille?|hoja|foglio|blad|planilha|лист|rolls|log|data) ?\d*", re.IGNORECASE)


class Session(Struct, frozen=True, cache_hash=True):
    name: str
    identity: str
    rank: tuple[int, ...] = ()
    """Its place in the campaign, if its name gives one."""


def sessions_named(labels: Iterable[Cell], order: DateOrder) -> dict[Cell, Session | None]:
    """The session that each spelling means. C2E020, C2E20 and 2-20 are one, spelled as the first is."""
    words = {label: cells.known(label) for label in labels}
    episodes = [found for word in words.values() if word and (found := _EPISODE.fullmatch(word))]
    model = next((found for found in episodes if found[1]), None)
    seasons = {int(found[2]) for found in episodes}
    first: dict[str, Session] = {}
    meant: dict[Cell, Session | None] = {}
    for label, word in words.items():
        session = _session(word, model, seasons, order) if word else None
        meant[label] = session and first.setdefault(session.identity, session)
    return meant


def _session(word: str, model: re.Match[str] | None, seasons: set[int], order: DateOrder) -> Session:
    if found := _EPISODE.fullmatch(word):
        return _episode(int(found[2]), int(found[3]), model)
    if day := day_in(word, order):
        # A spreadsheet takes a typed "2-20" for the 20th of February.
        if day.month in seasons:
            return _episode(day.month, day.day, model)
        return _dated(day)
    found = _NUMBERED.fullmatch(word)
    count = int(found[1]) if found else cells.number(word)
    if count is not None and not re.search(r"[.,]\d*[1-9]\d*$", word):
        return Session(f"Session {count}", str(count), (count,))
    return Session(word, word.casefold())


def _episode(season: int, episode: int, model: re.Match[str] | None) -> Session:
    name = f"{model[1].upper()}{season}E{episode:0{len(model[3])}}" if model else f"{season}-{episode}"
    return Session(name, f"{season}-{episode}", (season, episode))


def _dated(day: date) -> Session:
    return Session(day.isoformat(), day.isoformat(), (day.year, day.month, day.day))


def sessions_of(tab: Tab, named: dict[Cell, Session | None], whens: list[When]) -> list[Session | None]:
    """Each row's session: its own cell, the one above, the tab's name or its bare date, in that order."""
    one_evening = "session" in tab.header.columns or len({when.day for when in whens} - {None}) <= 2
    current = named[tab.name] if one_evening and not _UNNAMED_TAB.fullmatch(tab.name) else None
    sessions = []
    for label, when in zip(tab["session"], whens, strict=True):
        current = named[label] or current
        sessions.append(current or (_dated(when.day) if when.day and not when.time else None))
    long = {session for session in named.values() if session and len(session.name) > NAME_LIMIT}
    if long and sum(len(session.name) for session in sessions if session and session in long) > SMALL:
        raise bad_input(
            "name_too_long",
            f"a session's name is over {NAME_LIMIT} characters, and repeats for many rows.",
            "shorten it",
        )
    return sessions


def in_order(finds: dict[Session | None, list[Find]]) -> list[Find]:
    """Session by session, since a sheet may be sorted newest first, or by character."""
    sessions = list(finds)
    if len({len(session.rank) if session else 0 for session in sessions}) == 1:
        sessions.sort(key=lambda session: session.rank if session else ())
    for rolls in finds.values():
        if all(find.roll.time for find in rolls):
            rolls.sort(key=lambda find: find.roll.time or 0)
    return [find for session in sessions for find in finds[session]]
