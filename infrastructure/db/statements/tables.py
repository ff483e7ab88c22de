"""What is done alike to several tables, and to the database as a whole."""

from sqlalchemy import BigInteger, ClauseElement, bindparam, column, func, select, table, tuple_

from infrastructure.db.schema import metadata
from infrastructure.db.statements.registry import statement

_PAGE = 20_000


@statement(metadata.tables)
def insert(name: str) -> ClauseElement:
    return metadata.tables[name].insert()


@statement(metadata.tables)
def clear(name: str) -> ClauseElement:
    rows = metadata.tables[name]
    return rows.delete().where(rows.c.campaign == bindparam("campaign"))


@statement(("mentions", "locks"))
def page(name: str) -> ClauseElement:
    """A campaign's next rows, after the one whose key is given as k0, k1 and so on."""
    rows = metadata.tables[name]
    _, *key = rows.primary_key
    after = tuple_(*(bindparam(f"k{place}", type_=part.type) for place, part in enumerate(key)))
    ours = rows.c.campaign == bindparam("campaign")
    return select(*list(rows.c)[1:]).where(ours, tuple_(*key) > after).order_by(*key).limit(_PAGE)


@statement()
def revision() -> ClauseElement:
    return select(column("version_num")).select_from(table("alembic_version"))


@statement()
def try_lock() -> ClauseElement:
    return select(func.pg_try_advisory_xact_lock(bindparam("lock", type_=BigInteger)))


@statement()
def lock() -> ClauseElement:
    return select(func.pg_advisory_xact_lock(bindparam("lock", type_=BigInteger)))
