"""Writing the queries and SQLite's tables ahead of time, so that a command needs neither SQLAlchemy nor Alembic."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import json

from infrastructure.db.query_functions import module_source


def generated() -> Iterator[tuple[Path, bytes]]:
    """Each generated file, and what it should hold."""
    yield Path(__file__).with_name("queries.py"), module_source().encode()
    # These import queries.py, which may have been stale or in conflict until now.
    from infrastructure.db.database import Database
    from infrastructure.db.sqlite import TABLES_FILE

    with TemporaryDirectory() as folder, closing(Database(str(Path(folder, "empty.db")))) as database:
        database.upgrade()
        with database.unchecked() as sql:
            tables = list(sql.cursor.connection.iterdump())[1:-1]
    yield TABLES_FILE, json.format(json.encode(tables)) + b"\n"


if __name__ == "__main__":
    for file, content in generated():
        file.write_bytes(content)
