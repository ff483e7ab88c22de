"""Keeping the projection tables in step, and reading them back to compare them."""

from sqlalchemy import ClauseElement, bindparam, func, literal_column, select

from infrastructure.db import schema
from infrastructure.db.shapes import FOREVER
from infrastructure.db.statements.registry import statement


@statement()
def lapse() -> ClauseElement:
    c = schema.locks.c
    held = (
        c.campaign == bindparam("of"),
        c.check_id == bindparam("check"),
        c.until + literal_column("0") == literal_column(str(FOREVER)),
    )
    return schema.locks.update().values(until=bindparam("position")).where(*held)


@statement()
def reword() -> ClauseElement:
    c = schema.entries.c
    return (
        schema.entries.update()
        .values(words=bindparam("new"))
        .where(c.campaign == bindparam("of"), c.position == bindparam("at"))
    )


@statement()
def entries() -> ClauseElement:
    c = schema.entries.c
    span = c.position.between(bindparam("first"), bindparam("last"))
    return select(c.position, c.check_id, c.words, c.time).where(c.campaign == bindparam("campaign"), span)


@statement()
def last_entry() -> ClauseElement:
    c = schema.entries.c
    return select(func.max(c.position)).where(c.campaign == bindparam("campaign"))


@statement()
def snapshot() -> ClauseElement:
    c = schema.snapshots.c
    there = (c.campaign == bindparam("campaign"), c.topic == bindparam("topic"), c.position == bindparam("position"))
    return select(c.state).where(*there)
