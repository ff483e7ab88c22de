"""The log itself, and its snapshots."""

from typing import Any

from sqlalchemy import (
    ClauseElement,
    ColumnElement,
    FunctionElement,
    LargeBinary,
    Select,
    Table,
    bindparam,
    case,
    cast,
    func,
    literal_column,
    select,
)
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler

from infrastructure.db.schema import events, snapshots
from infrastructure.db.statements.registry import batch, query


def whole_event() -> ColumnElement[bytes]:
    """An event's hashed bytes and its erasable fields as one JSON object, like `codec.joined` but in SQL."""
    c, one, two = events.c, literal_column("1", events.c.position.type), literal_column("2", events.c.position.type)
    opening = func.substr(c.state, one, func.length(c.state) - one)
    both = opening.op("||")(literal_column("','")).op("||")(func.substr(c.words, two))
    return case((c.words.is_(None), c.state), else_=cast(both, LargeBinary))


class _Joined(FunctionElement[bytes]):
    """Joins the values of a sorted subquery, whose order both databases keep."""

    inherit_cache = True


@compiles(_Joined)
def _joining(element: _Joined, compiler: SQLCompiler, **options: Any) -> str:
    name = "group_concat" if compiler.dialect.name == "sqlite" else "string_agg"
    return f"{name}({compiler.process(element.clauses, **options)})"


def _between(*columns: Any) -> Select[*tuple[Any, ...]]:
    c = events.c
    span = (c.campaign == bindparam("campaign"), c.position > bindparam("after"), c.position <= bindparam("upto"))
    return select(*columns).where(*span).order_by(c.position)


@query()
def event_lines() -> ClauseElement:
    c = events.c
    return _between(c.position, c.audience, *(cast(each, LargeBinary) for each in (c.link, c.state, c.words)))


@query()
def event_states() -> ClauseElement:
    """How many there are, and all of them, joined. One row is fetched much faster than thousands."""
    seen = _between(whole_event().label("state")).where(events.c.audience <= bindparam("audience")).subquery()
    return select(func.count(), cast(_Joined(seen.c.state, bindparam("between", type_=LargeBinary)), LargeBinary))


@query()
def last_event() -> ClauseElement:
    c = events.c
    return select(c.position, c.link).where(c.campaign == bindparam("campaign")).order_by(c.position.desc()).limit(1)


def _recorded(table: Table, state: ColumnElement[bytes], part: ColumnElement[bool], backward: bool) -> ClauseElement:
    """The selection that eventsourcing asks of a recorder."""
    c = table.c
    return (
        select(c.position, c.topic, state)
        .where(c.campaign == bindparam("campaign"), c.position > bindparam("gt"), c.position <= bindparam("lte"), part)
        .order_by(c.position.desc() if backward else c.position)
        .limit(bindparam("limit", type_=c.position.type))
    )


@query(backward=(False, True))
def recorded_events(backward: bool) -> ClauseElement:
    return _recorded(events, whole_event(), events.c.audience <= bindparam("audience"), backward)


@query(backward=(False, True))
def recorded_snapshots(backward: bool) -> ClauseElement:
    return _recorded(snapshots, snapshots.c.state, snapshots.c.topic == bindparam("topic"), backward)


@query()
def events_of_topic() -> ClauseElement:
    c = events.c
    later = (c.campaign == bindparam("campaign"), c.position > bindparam("after"))
    kind = (c.topic == bindparam("topic"), c.audience <= bindparam("audience"))
    return select(c.position, c.state).where(*later, *kind).order_by(c.position)


@query()
def events_with_words() -> ClauseElement:
    """Those that can still be erased, but for the many of one topic."""
    c = events.c
    seen = (c.campaign == bindparam("campaign"), c.audience <= bindparam("audience"))
    return select(c.position, whole_event()).where(*seen, c.words.is_not(None), c.topic != bindparam("but"))


@batch()
def set_erasable_fields() -> ClauseElement:
    there = (events.c.campaign == bindparam("of"), events.c.position == bindparam("at"))
    return events.update().values(words=bindparam("left", None)).where(*there)
