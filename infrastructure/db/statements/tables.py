"""What is done alike to several tables, and to the database as a whole."""

from sqlalchemy import BigInteger, ClauseElement, bindparam, column, func, select, table

from infrastructure.db.schema import metadata
from infrastructure.db.statements.registry import statement


@statement(metadata.tables)
def insert(name: str) -> ClauseElement:
    return metadata.tables[name].insert()


@statement(metadata.tables)
def clear(name: str) -> ClauseElement:
    rows = metadata.tables[name]
    return rows.delete().where(rows.c.campaign == bindparam("campaign"))


@statement()
def revision() -> ClauseElement:
    return select(column("version_num")).select_from(table("alembic_version"))


@statement()
def try_lock() -> ClauseElement:
    return select(func.pg_try_advisory_xact_lock(bindparam("lock", type_=BigInteger)))


@statement()
def lock() -> ClauseElement:
    return select(func.pg_advisory_xact_lock(bindparam("lock", type_=BigInteger)))
