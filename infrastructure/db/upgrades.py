"""Making or upgrading a database's tables with Alembic, inside the caller's transaction."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from sqlalchemy import Connection

from infrastructure.db.backups import copy_database
from infrastructure.db.sql import Sql
from infrastructure.diagnostics import is_verbose, logger


def upgrade(connection: Connection, sql: Sql, file: Path | None, to: str) -> None:
    """A SQLite `file` is first copied aside, for the release that wrote it."""
    # Another process may have got here first.
    found = MigrationContext.configure(connection).get_current_revision()
    if found == to:
        return
    if found and file:
        copy_database(file, file.with_name(f"{file.name}.before-{to}"))
    config = Config(attributes={"transaction": (connection, sql)})
    config.set_main_option("script_location", str(Path(__file__).parent / "migrations").replace("%", "%%"))
    command.upgrade(config, to)
    if is_verbose():
        logger().info("database.upgraded", before=found, after=to)
