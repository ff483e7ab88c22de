"""Finding events by way of the projection tables, as of one position and for one audience."""

from typing import Any

from sqlalchemy import ClauseElement, ColumnElement, Select, Table, Text, and_, bindparam, case, or_, select, union_all

from infrastructure.db.schema import entries, events, locks, mentions
from infrastructure.db.shapes import ALL_OF, ANY_OF, FOREVER
from infrastructure.db.statements.events import whole_event
from infrastructure.db.statements.registry import query, slots

Query = Select[*tuple[Any, ...]]


def _ours(table: Table) -> ColumnElement[bool]:
    return table.c.campaign == bindparam("campaign")


def _limited(rows: Query) -> Query:
    return rows.limit(bindparam("limit", type_=events.c.position.type))


def _events_at(table: Table, position: ColumnElement[int], wanted: ColumnElement[bool] | None = None) -> Query:
    """The event that each row of a table points to, or NULL where the audience may not see it."""
    c = events.c
    # A subquery, since with a join the planner might scan the events first.
    there = and_(c.campaign == table.c.campaign, c.position == position, c.audience <= bindparam("audience"))
    state = select(whole_event()).where(there).scalar_subquery()
    return select(position, state if wanted is None else case((wanted, state))).where(_ours(table))


@query()
def events_about() -> ClauseElement:
    c = mentions.c
    span = (c.position > bindparam("after"), c.position <= bindparam("at"))
    return _limited(_events_at(mentions, c.position).where(c.key == bindparam("key"), *span).order_by(c.position))


@query()
def events_about_range() -> ClauseElement:
    c = mentions.c
    keys = c.key.between(bindparam("low"), bindparam("high"))
    return _events_at(mentions, c.position).where(keys, c.position <= bindparam("at")).order_by(c.key, c.position)


def _standing(*conditions: ColumnElement[bool]) -> Query:
    c = locks.c
    seen = (c.since <= bindparam("at"), c.audience <= bindparam("audience"))
    return _events_at(locks, c.since).where(*seen, *conditions)


@query()
def lock_of_check() -> ClauseElement:
    return _standing(locks.c.check_id == bindparam("check"), locks.c.until + 0 > bindparam("at")).limit(1)


@query()
def locks_between() -> ClauseElement:
    return _standing(locks.c.until == FOREVER, locks.c.key.between(bindparam("low"), bindparam("high")))


@query()
def locks_lately() -> ClauseElement:
    """For a position near the end of the log: it reads only the locks that had not been released by then."""
    # "+ 0" keeps the planner from using the index on that column.
    return _limited(_standing(locks.c.until > bindparam("at")).order_by((locks.c.check_id + 0).desc()))


@query()
def locks_long_ago() -> ClauseElement:
    """For an early position, or a short range of checks: it goes through the checks from the latest back."""
    c = locks.c
    among = c.check_id.between(bindparam("first"), bindparam("check"))
    return _limited(_standing(among, c.until + 0 > bindparam("at")).order_by(c.check_id.desc()))


def _neighbouring_locks(still_holds: ColumnElement[bool]) -> ClauseElement:
    """The locks whose keys sort next to a key, and those of a range of checks."""
    c = locks.c
    standing = select(c.key, c.check_id).where(_ours(locks), c.since <= bindparam("at"))
    by_key = standing.where(still_holds)
    parts = (
        by_key.where(c.key > bindparam("key")).order_by(c.key, c.check_id).limit(3),
        by_key.where(c.key < bindparam("key")).order_by(c.key.desc(), c.check_id.desc()).limit(3),
        standing.where(c.check_id.between(bindparam("first"), bindparam("check")), c.until + 0 > bindparam("at")),
    )
    return union_all(*(select(part.subquery()) for part in parts))


@query()
def neighbouring_locks_now() -> ClauseElement:
    return _neighbouring_locks(locks.c.until == FOREVER)


@query()
def neighbouring_locks_earlier() -> ClauseElement:
    """The index doesn't serve this one, but only a repeated request asks about an earlier position."""
    return _neighbouring_locks(locks.c.until > bindparam("at"))


@query()
def first_undated_entry() -> ClauseElement:
    c = entries.c
    return select(c.position).where(_ours(entries), c.time == 0).order_by(c.position).limit(1)


@query(backward=(False, True))
def search_entries(backward: bool) -> ClauseElement:
    """The lines in a span of positions and of times, whose tokens match all of some patterns and any of some others.

    An empty pattern is padding. Testing for that costs much less than a LIKE, and a search may read every row.
    """
    c, any_of = entries.c, slots("any_of", ANY_OF, Text)
    # A roll's events are fetched together by its id, so only the other lines bring their event along.
    rows = _events_at(entries, c.position, c.check_id == 0).add_columns(c.check_id)
    found = rows.where(
        c.position > bindparam("after"),
        c.position <= bindparam("upto"),
        or_(any_of[0] == "", *(and_(each != "", c.words.like(each)) for each in any_of)),
        *(or_(each == "", c.words.like(each)) for each in slots("all_of", ALL_OF, Text)),
        or_(c.time.is_(None), c.time.between(bindparam("first"), bindparam("last"))),
    )
    return _limited(found.order_by(c.position.desc() if backward else c.position))
