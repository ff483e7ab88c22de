"""Finding events by way of the projection tables, as of one position and for one audience."""

from typing import Any

from sqlalchemy import ClauseElement, ColumnElement, Select, Table, and_, bindparam, case, or_, select, union_all

from infrastructure.db.schema import entries, events, locks, mentions
from infrastructure.db.shapes import CHOICES, FILTERS, FOREVER
from infrastructure.db.statements.events import whole_event
from infrastructure.db.statements.registry import statement

Query = Select[*tuple[Any, ...]]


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


@statement()
def about() -> ClauseElement:
    c = mentions.c
    span = (c.position > bindparam("after"), c.position <= bindparam("at"))
    return _limited(_events_at(mentions, c.position).where(c.key == bindparam("key"), *span).order_by(c.position))


@statement()
def about_range() -> ClauseElement:
    c = mentions.c
    keys = c.key.between(bindparam("low"), bindparam("high"))
    return _events_at(mentions, c.position).where(keys, c.position <= bindparam("at")).order_by(c.key, c.position)


def _standing(*conditions: ColumnElement[bool]) -> Query:
    c = locks.c
    seen = (c.since <= bindparam("at"), c.audience <= bindparam("audience"))
    return _events_at(locks, c.since).where(*seen, *conditions)


@statement()
def lock() -> ClauseElement:
    return _standing(locks.c.check_id == bindparam("check"), locks.c.until + 0 > bindparam("at")).limit(1)


@statement()
def locks_between() -> ClauseElement:
    return _standing(locks.c.until == FOREVER, locks.c.key.between(bindparam("low"), bindparam("high")))


@statement()
def locks_lately() -> ClauseElement:
    # "+ 0" keeps an index out of the plan. This one reads only the locks that were not released by then.
    return _limited(_standing(locks.c.until > bindparam("at")).order_by((locks.c.check_id + 0).desc()))


@statement()
def locks_long_ago() -> ClauseElement:
    c = locks.c
    among = c.check_id.between(bindparam("first"), bindparam("check"))
    return _limited(_standing(among, c.until + 0 > bindparam("at")).order_by(c.check_id.desc()))


@statement((True, False))
def neighbours(at_the_end: bool) -> ClauseElement:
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


@statement((True, False), (True, False), range(FILTERS + 1), range(CHOICES + 1))
def lines(backward: bool, timed: bool, filters: int, choices: int) -> ClauseElement:
    c = entries.c
    words = (c.words.like(bindparam(f"like{number}")) for number in range(filters))
    span = (c.position > bindparam("after"), c.position <= bindparam("upto"))
    # A roll's events are fetched together by its id, so only the other lines bring their event along.
    own = _events_at(entries, c.position, c.check_id == 0).add_columns(c.check_id)
    query = own.where(*span, *words)
    if timed:
        query = query.where(or_(c.time.is_(None), c.time.between(bindparam("first"), bindparam("last"))))
    if choices:
        query = query.where(or_(*(c.words.like(bindparam(f"any{number}")) for number in range(choices))))
    return _limited(query.order_by(c.position.desc() if backward else c.position))
