"""The domain's keyed look-ups, answered from the projection tables as of one position and for one audience."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, product
from typing import Any, cast

from sqlalchemy import ClauseElement, ColumnElement, Select, Table, and_, bindparam, case, or_, select, union_all

from domain.log.chain import GM
from domain.model.campaign import Campaign
from domain.model.events import Event, LockSet
from infrastructure.db.schema import FOREVER, entries, events, locks, mentions
from infrastructure.db.sql import Statement
from infrastructure.store.recorder import whole_event
from infrastructure.store.stream import Stream

_LAST = "\U0010ffff"
FILTERS = 4
CHOICES = 6
_RECENT_CHECKS = 20_000
Query = Select[*tuple[Any, ...]]
EntryRow = tuple[int, bytes | None, int]
"""A line's position, its stored event if it is about no check and the audience may see it, and its check."""


def _ours(table: Table) -> ColumnElement[bool]:
    return table.c.campaign == bindparam("campaign")


def _limited(query: Query) -> Query:
    return query.limit(bindparam("limit", type_=events.c.position.type))


def _events_at(table: Table, position: ColumnElement[int], wanted: ColumnElement[bool] | None = None) -> Query:
    """The event that each row of a table points to, or NULL where the audience may not see it."""
    c = events.c
    # As a subquery, so that no planner is tempted to start from the events.
    there = and_(c.campaign == table.c.campaign, c.position == position, c.audience <= bindparam("audience"))
    state = select(whole_event()).where(there).scalar_subquery()
    return select(position, state if wanted is None else case((wanted, state))).where(_ours(table))


def _about() -> ClauseElement:
    c = mentions.c
    span = (c.position > bindparam("after"), c.position <= bindparam("at"))
    return _limited(_events_at(mentions, c.position).where(c.key == bindparam("key"), *span).order_by(c.position))


def _about_range() -> ClauseElement:
    c = mentions.c
    keys = c.key.between(bindparam("low"), bindparam("high"))
    return _events_at(mentions, c.position).where(keys, c.position <= bindparam("at")).order_by(c.key, c.position)


def _standing(*conditions: ColumnElement[bool]) -> Query:
    c = locks.c
    seen = (c.since <= bindparam("at"), c.audience <= bindparam("audience"))
    return _events_at(locks, c.since).where(*seen, *conditions)


def _lock() -> ClauseElement:
    return _standing(locks.c.check_id == bindparam("check"), locks.c.until + 0 > bindparam("at")).limit(1)


def _locks_between() -> ClauseElement:
    return _standing(locks.c.until == FOREVER, locks.c.key.between(bindparam("low"), bindparam("high")))


def _locks_lately() -> ClauseElement:
    # "+ 0" keeps an index out of the plan. This one reads only the locks that were not released by then.
    return _limited(_standing(locks.c.until > bindparam("at")).order_by((locks.c.check_id + 0).desc()))


def _locks_long_ago() -> ClauseElement:
    c = locks.c
    among = c.check_id.between(bindparam("first"), bindparam("check"))
    return _limited(_standing(among, c.until + 0 > bindparam("at")).order_by(c.check_id.desc()))


def _neighbours(at_the_end: bool) -> ClauseElement:
    c = locks.c
    standing = select(c.key, c.check_id).where(_ours(locks), c.since <= bindparam("at"))
    # Only a repeated request asks about an earlier position, so that one may do without the index.
    by_key = standing.where(c.until == FOREVER if at_the_end else c.until > bindparam("at"))
    parts = (
        by_key.where(c.key > bindparam("key")).order_by(c.key, c.check_id).limit(3),
        by_key.where(c.key < bindparam("key")).order_by(c.key.desc(), c.check_id.desc()).limit(3),
        standing.where(c.check_id.between(bindparam("first"), bindparam("check")), c.until + 0 > bindparam("at")),
    )
    return union_all(*(select(part.subquery()) for part in parts))


def _entries(backward: bool, filters: int, choices: int) -> ClauseElement:
    c = entries.c
    words = (c.words.like(bindparam(f"like{number}")) for number in range(filters))
    span = (c.position > bindparam("after"), c.position <= bindparam("upto"))
    # A roll's events are fetched together by its id, so only the other lines bring their event along.
    own = _events_at(entries, c.position, c.check_id == 0).add_columns(c.check_id)
    query = own.where(*span, *words)
    if choices:
        query = query.where(or_(*(c.words.like(bindparam(f"any{number}")) for number in range(choices))))
    return _limited(query.order_by(c.position.desc() if backward else c.position))


_NEIGHBOURS: dict[bool, Statement] = {True: lambda: _neighbours(True), False: lambda: _neighbours(False)}
_ENTRIES = {
    shape: partial(_entries, *shape) for shape in product((True, False), range(FILTERS + 1), range(CHOICES + 1))
}


class StoredArchive:
    def __init__(self, stream: Stream, position: int, audience: int = GM) -> None:
        self.stream = stream
        self.position = position
        self.audience = audience

    def _rows(self, statement: Statement, **values: object) -> list[Any]:
        stream = self.stream
        return stream.sql.run(statement, campaign=stream.campaign, at=self.position, audience=self.audience, **values)

    def _events(self, statement: Statement, **values: object) -> list[Any]:
        return self.stream.mapper.read_all(dict(self._rows(statement, **values)))

    def about(self, key: str, after: int = 0) -> Iterator[Event]:
        limit = 16
        while True:
            rows = self._rows(_about, key=key, after=after, limit=limit)
            yield from (self.stream.mapper.read(at, state) for at, state in rows if state)
            if len(rows) < limit:
                return
            after, limit = rows[-1][0], 256

    def about_range(self, low: str, high: str) -> list[Any]:
        """The events that mention any key in a range, key by key."""
        return self._events(_about_range, low=low, high=high)

    def command(self, position: int) -> list[Event]:
        first = self.event(position).command
        found: list[Event] = []
        end, size = first - 1, 8
        while end < self.position:
            start, end, size = end, min(end + size, self.position), min(size * 4, 2_000)
            page = self.stream.events(start, end)
            found += (
                event for event in page if event.command == first and (self.audience == GM or not event.is_secret)
            )
            if page[-1].command != first:
                break
        return found

    def all_after(self, after: int) -> Iterator[Event]:
        return chain.from_iterable(self.stream.pages(after, self.position, self.audience))

    def lock(self, check: int) -> LockSet | None:
        return next(iter(self._events(_lock, check=check)), None)

    def locks_on(self, key: str) -> list[LockSet]:
        """Like `locks_under`, this is for deciding a command, so it answers for the end of the log."""
        return self._events(_locks_between, low=key, high=key)

    def locks_under(self, prefix: str) -> list[LockSet]:
        return sorted(self._events(_locks_between, low=prefix, high=prefix + _LAST), key=lambda lock: lock.check)

    def standing(self, last_check: int, most: int | None = None) -> list[LockSet]:
        """The locks in the order of their checks, or only the latest of them."""
        if most:
            # Where many stand, the latest checks hold enough of them, and the rest need no sorting.
            recent = self._first_locks(_locks_long_ago, most, first=last_check - _RECENT_CHECKS, check=last_check)
            if len(recent) == most or last_check <= _RECENT_CHECKS:
                return recent[::-1]
        everywhere = _locks_lately if self.position > self.stream.head()[0] // 2 else _locks_long_ago
        if most:
            return self._first_locks(everywhere, most, first=0, check=last_check)[::-1]
        return self._events(everywhere, first=0, check=last_check, limit=FOREVER)[::-1]

    def _first_locks(self, statement: Statement, most: int, **values: object) -> list[LockSet]:
        """A lock has a row for each of its keys, so it may take more rows than that."""
        limit = most
        while len(rows := self._rows(statement, limit=limit, **values)) == limit and len(dict(rows)) < most:
            limit *= 4
        return [cast(LockSet, self.stream.mapper.read(at, state)) for at, state in list(dict(rows).items())[:most]]

    def neighbours(self, key: str, check: int) -> list[tuple[str, int]]:
        """The keys and checks of the locks that a task might be a slip for: the next in spelling, and the latest."""
        return self._rows(_NEIGHBOURS[self.position == self.stream.appended], key=key, first=check - 30, check=check)

    def entries(
        self, after: int, upto: int, wanted: Sequence[Sequence[str]], backward: bool, limit: int
    ) -> list[EntryRow]:
        """The log's lines that may hold one word of each of these choices, whoever may see them."""
        likes = [f"%{each[0]}%" for each in wanted if len(each) == 1][:FILTERS]
        choices = next((each for each in wanted if 1 < len(each) <= CHOICES), ())
        patterns = {f"like{number}": like for number, like in enumerate(likes)}
        patterns |= {f"any{number}": f"%{word}%" for number, word in enumerate(choices)}
        statement = _ENTRIES[backward, len(likes), len(choices)]
        return self._rows(statement, after=after, upto=min(upto, self.position), limit=limit, **patterns)

    def past(self, position: int) -> Campaign:
        return self.stream.load(position, self.audience)

    def stored(self, position: int) -> bytes:
        return self.stream.line(position)[3]

    def words(self, position: int) -> bytes | None:
        return self.stream.line(position)[4]

    def event(self, position: int) -> Event:
        return self.stream.read(self.stream.line(position))

    def link(self, position: int) -> bytes:
        return self.stream.line(position)[2]
