"""Keeping the projection tables in step, and reading them back to compare them."""

from sqlalchemy import ClauseElement, Table, bindparam, func, literal_column, or_, select, tuple_

from infrastructure.db import schema
from infrastructure.db.shapes import FOREVER
from infrastructure.db.statements.registry import statement

_PAGE = 20_000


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


def _page(rows: Table, *positions: str) -> ClauseElement:
    """The next rows with a position in a span, after the one whose key is given as k0, k1 and so on."""
    _, *key = rows.primary_key
    after = tuple_(*key) > tuple_(*(bindparam(f"k{place}", type_=part.type) for place, part in enumerate(key)))
    # "+ 0" keeps an index on a position out of the plan.
    within = or_(*((rows.c[name] + 0).between(bindparam("first"), bindparam("last")) for name in positions))
    ours = rows.c.campaign == bindparam("campaign")
    return select(*list(rows.c)[1:]).where(ours, after, within).order_by(*key).limit(_PAGE)


@statement()
def mentions() -> ClauseElement:
    return _page(schema.mentions, "position")


@statement()
def locks() -> ClauseElement:
    return _page(schema.locks, "since", "until")


@statement()
def last_entry() -> ClauseElement:
    c = schema.entries.c
    return select(func.max(c.position)).where(c.campaign == bindparam("campaign"))


@statement()
def snapshot() -> ClauseElement:
    c = schema.snapshots.c
    there = (c.campaign == bindparam("campaign"), c.topic == bindparam("topic"), c.position == bindparam("position"))
    return select(c.state).where(*there)
