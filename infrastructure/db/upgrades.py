"""Making or upgrading a database's tables with Alembic, all or nothing."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext

from infrastructure.db.backups import copy_database
from infrastructure.db.database import Database
from infrastructure.db.schema import REVISIONS
from infrastructure.diagnostics import is_verbose, logger


def upgrade(database: Database, to: str = REVISIONS[-1]) -> None:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent / "migrations").replace("%", "%%"))
    with database.migrating() as connection:
        # Another process may have got here first.
        found = MigrationContext.configure(connection).get_current_revision()
        if found == to:
            return
        if found and database.path:
            copy_database(database.path, database.path.with_name(f"{database.path.name}.before-{to}"))
        config.attributes["connection"] = connection
        command.upgrade(config, to)
    if is_verbose():
        logger().info("database.upgraded", before=found, after=to)
