"""Runs the migrations, for letitroll itself and for the alembic command."""

import os

from alembic import context
from sqlalchemy import Connection

from infrastructure.db.database import Database
from infrastructure.db.schema import metadata


def migrate(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=metadata, render_as_batch=True)
    context.run_migrations()


if given := context.config.attributes.get("connection"):
    migrate(given)
elif location := os.environ.get("LETITROLL_DB"):
    with Database(location).migrating() as own:
        migrate(own)
else:
    raise SystemExit("Name a database first: LETITROLL_DB=scratch.db alembic upgrade head")
