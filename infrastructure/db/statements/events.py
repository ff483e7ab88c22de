"""The log itself, and its snapshots."""

from typing import Any

from sqlalchemy import (
    ClauseElement,
    ColumnElement,
    LargeBinary,
    Select,
    bindparam,
    case,
    cast,
    func,
    literal_column,
    select,
)

from infrastructure.db.schema import events, metadata
from infrastructure.db.statements.registry import statement


def whole_event() -> ColumnElement[bytes]:
    """What `joined` gives, but made by the database, so that no Python runs between two events of a page."""
    c, one, two = events.c, literal_column("1", events.c.position.type), literal_column("2", events.c.position.type)
    opening = func.substr(c.state, one, func.length(c.state) - one)
    both = opening.op("||")(literal_column("','")).op("||")(func.substr(c.words, two))
    return case((c.words.is_(None), c.state), else_=cast(both, LargeBinary))


def _between(*columns: Any) -> Select[*tuple[Any, ...]]:
    c = events.c
    span = (c.campaign == bindparam("campaign"), c.position > bindparam("after"), c.position <= bindparam("upto"))
    return select(*columns).where(*span).order_by(c.position)


@statement()
def lines() -> ClauseElement:
    c = events.c
    return _between(c.position, c.audience, *(cast(each, LargeBinary) for each in (c.link, c.state, c.words)))


@statement()
def states() -> ClauseElement:
    return _between(whole_event()).where(events.c.audience <= bindparam("audience"))


@statement()
def head() -> ClauseElement:
    c = events.c
    return select(c.position, c.link).where(c.campaign == bindparam("campaign")).order_by(c.position.desc()).limit(1)


@statement(("events", "snapshots"), (True, False))
def recorded(name: str, backward: bool) -> ClauseElement:
    table = metadata.tables[name]
    c = table.c
    part = c.audience <= bindparam("part") if table is events else c.topic == bindparam("part")
    return (
        select(c.position, c.topic, whole_event() if table is events else c.state)
        .where(c.campaign == bindparam("campaign"), c.position > bindparam("gt"), c.position <= bindparam("lte"), part)
        .order_by(c.position.desc() if backward else c.position)
        .limit(bindparam("limit", type_=c.position.type))
    )


@statement()
def of_topic() -> ClauseElement:
    c = events.c
    later = (c.campaign == bindparam("campaign"), c.position > bindparam("after"))
    kind = (c.topic == bindparam("topic"), c.audience <= bindparam("audience"))
    return select(c.position, c.state).where(*later, *kind).order_by(c.position)


@statement()
def leave_words() -> ClauseElement:
    there = (events.c.campaign == bindparam("of"), events.c.position == bindparam("at"))
    return events.update().values(words=bindparam("left")).where(*there)
