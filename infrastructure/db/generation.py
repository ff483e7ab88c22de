"""Writing SQLite's statements and tables ahead of time, so that a command needs neither SQLAlchemy nor Alembic."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import json
from sqlalchemy.dialects.sqlite.pysqlite import SQLiteDialect_pysqlite

from infrastructure.db.database import Database
from infrastructure.db.sqlite import STATEMENTS_FILE, TABLES_FILE
from infrastructure.db.statements.compiler import compiled
from infrastructure.db.statements.registry import BUILDERS


def _statements() -> bytes:
    """One to a line, so that two people's changes merge."""
    lines = (json.encode({name: compiled(name, SQLiteDialect_pysqlite, "qmark")})[1:-1] for name in sorted(BUILDERS))
    return b"{\n" + b",\n".join(lines) + b"\n}\n"


def _tables() -> bytes:
    """What the migrations make of an empty file."""
    with TemporaryDirectory() as folder, closing(Database(str(Path(folder, "empty.db")))) as database:
        database.upgrade()
        with database.unchecked() as sql:
            return json.format(json.encode(list(sql.cursor.connection.iterdump())[1:-1])) + b"\n"


def generated() -> dict[Path, bytes]:
    return {STATEMENTS_FILE: _statements(), TABLES_FILE: _tables()}


if __name__ == "__main__":
    for file, content in generated().items():
        file.write_bytes(content)
