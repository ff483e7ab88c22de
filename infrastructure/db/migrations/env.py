"""Runs the migrations, for letitroll itself and for the alembic command, and then rebuilds every projection."""

import os

from alembic import context
from sqlalchemy import Connection

from infrastructure.db.database import REVISIONS, Database
from infrastructure.db.schema import metadata
from infrastructure.db.sql import Sql
from infrastructure.store.rebuilds import rebuild_all


def migrate(connection: Connection, sql: Sql) -> None:
    context.configure(connection=connection, target_metadata=metadata, render_as_batch=True)
    before = context.get_context().get_current_revision()
    context.run_migrations()
    # This release's code can fill only this release's tables.
    if before != context.get_context().get_current_revision() == REVISIONS[-1]:
        rebuild_all(sql)


if given := context.config.attributes.get("transaction"):
    migrate(*given)
elif location := os.environ.get("LETITROLL_DB"):
    with Database(location).migrating() as own:
        migrate(*own)
else:
    raise SystemExit("Name a database first: LETITROLL_DB=scratch.db alembic upgrade head")
