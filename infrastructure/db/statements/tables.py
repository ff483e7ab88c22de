"""What is done alike to several tables, and to the database as a whole."""

from sqlalchemy import BigInteger, Boolean, ClauseElement, TableClause, Text, bindparam, column, func, select

from infrastructure.db.schema import metadata
from infrastructure.db.statements.registry import batch, query

for _table in metadata.tables.values():
    batch(f"insert_{_table.name}")(_table.insert)


@query(table=metadata.tables)
def clear_table(table: str) -> ClauseElement:
    """Delete one campaign's rows."""
    rows = metadata.tables[table]
    return rows.delete().where(rows.c.campaign == bindparam("campaign"))


@query()
def schema_revision() -> ClauseElement:
    return select(column("version_num", Text)).select_from(TableClause("alembic_version"))


@query()
def try_advisory_lock() -> ClauseElement:
    return select(func.pg_try_advisory_xact_lock(bindparam("lock", type_=BigInteger), type_=Boolean))


@query()
def advisory_lock() -> ClauseElement:
    """PostgreSQL gives the function's empty result as an empty string."""
    return select(func.pg_advisory_xact_lock(bindparam("lock", type_=BigInteger), type_=Text))
