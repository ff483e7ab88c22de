"""Keeping the projection tables in step, and reading them back to compare them."""

from sqlalchemy import ClauseElement, Table, bindparam, func, or_, select, tuple_

from infrastructure.db import schema
from infrastructure.db.shapes import FOREVER
from infrastructure.db.statements.registry import batch, query

_PAGE = 20_000


@batch()
def end_locks() -> ClauseElement:
    c = schema.locks.c
    # "+ 0" keeps the planner from using the index on that column.
    held = (c.campaign == bindparam("of"), c.check_id == bindparam("check"), c.until + 0 == FOREVER)
    return schema.locks.update().values(until=bindparam("position")).where(*held)


@batch()
def set_entry_tokens() -> ClauseElement:
    c = schema.entries.c
    return (
        schema.entries.update()
        .values(words=bindparam("new"))
        .where(c.campaign == bindparam("of"), c.position == bindparam("at"))
    )


@query()
def entries_between() -> ClauseElement:
    c = schema.entries.c
    span = c.position.between(bindparam("first"), bindparam("last"))
    return select(c.position, c.check_id, c.words, c.time).where(c.campaign == bindparam("campaign"), span)


def _page(rows: Table, *positions: str) -> ClauseElement:
    """The next rows with a position in a span, after the row with a given primary key."""
    _, *key = rows.primary_key
    after = tuple_(*key) > tuple_(*(bindparam(f"after_{part.name}", type_=part.type) for part in key))
    # "+ 0" keeps the planner from using an index on a position.
    within = or_(*((rows.c[name] + 0).between(bindparam("first"), bindparam("last")) for name in positions))
    ours = rows.c.campaign == bindparam("campaign")
    return select(*list(rows.c)[1:]).where(ours, after, within).order_by(*key).limit(_PAGE)


@query()
def page_of_mentions() -> ClauseElement:
    return _page(schema.mentions, "position")


@query()
def page_of_locks() -> ClauseElement:
    return _page(schema.locks, "since", "until")


@query()
def last_entry() -> ClauseElement:
    c = schema.entries.c
    return select(func.max(c.position)).where(c.campaign == bindparam("campaign"))


@query()
def snapshot_at() -> ClauseElement:
    c = schema.snapshots.c
    there = (c.campaign == bindparam("campaign"), c.topic == bindparam("topic"), c.position == bindparam("position"))
    return select(c.state).where(*there)


@query()
def drop_snapshots() -> ClauseElement:
    c = schema.snapshots.c
    return schema.snapshots.delete().where(c.campaign == bindparam("campaign"), c.topic == bindparam("topic"))
