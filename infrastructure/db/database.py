"""Opening a SQLite file or a PostgreSQL database, and saying plainly what went wrong with it."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import ClauseElement, Connection, Engine, QueuePool, column, create_engine, make_url, select, table
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.exc import TimeoutError as NoConnectionFree

from domain.refusals import Refusal, bad_input
from infrastructure.db.schema import REVISIONS
from infrastructure.db.sql import PATIENCE, Sql
from infrastructure.faults import explain, no_campaign


def default_location() -> str:
    from platformdirs import user_data_path

    return str(user_data_path("letitroll", appauthor=False) / "letitroll.db")


def revision() -> ClauseElement:
    return select(column("version_num")).select_from(table("alembic_version"))


class Database:
    def __init__(self, location: str | None = None, waiting: Callable[[], None] = lambda: None) -> None:
        """`waiting` is called when a command has waited a second for another."""
        if location is not None and not location.strip():
            # Most likely a script's variable that was never set, and it must not reach the user's own campaigns.
            raise bad_input("the database's name is empty.", "give a file or a URL, or leave out --db")
        location = (location or default_location()).removeprefix("sqlite:///")
        self.waiting = waiting
        self.is_current = False
        self.remembered: dict[str, Any] = {}
        """The latest state of each campaign that this process wrote to."""
        self.path = None if "://" in location else Path(location).expanduser().absolute()
        self.engine = self._sqlite(self.path) if self.path else self._postgresql(location)
        self.name = str(self.path or self.engine.url.set(drivername="postgresql", query={}))

    @staticmethod
    def _sqlite(path: Path) -> Engine:
        def connect() -> sqlite3.Connection:
            address = f"{path.as_uri()}?mode=rw"
            return sqlite3.connect(address, uri=True, timeout=1, isolation_level=None, check_same_thread=False)

        return create_engine("sqlite://", creator=connect, poolclass=QueuePool, max_overflow=-1, pool_use_lifo=True)

    @staticmethod
    def _postgresql(location: str) -> Engine:
        hint = "give a file, or a URL like postgresql://user@host/name"
        try:
            url = make_url(location)
            if url.get_backend_name() not in ("postgresql", "postgres"):
                raise bad_input(f"letitroll can't use a {url.get_backend_name()} database.", hint)
            return create_engine(
                url.set(drivername="postgresql+psycopg"),
                paramstyle="format",
                isolation_level="AUTOCOMMIT",
                # A connection that is kept, and used often, has its statements prepared.
                pool_size=20,
                max_overflow=0,
                pool_use_lifo=True,
                pool_pre_ping=True,
                connect_args={"connect_timeout": 10},
            )
        except (ArgumentError, ValueError):
            raise bad_input("that is not a database URL.", hint) from None
        except ImportError:
            raise bad_input(
                "the PostgreSQL driver is missing.", 'in the clone: pipx install --force ".[postgresql]"'
            ) from None

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except NoConnectionFree as error:
            raise Refusal("busy", "every connection to the database is in use.", "try again in a moment") from error
        except DBAPIError as error:
            raise explain(error.orig or error, self.name) from error
        except self.engine.dialect.loaded_dbapi.Error as error:
            raise explain(error, self.name) from error

    @contextmanager
    def unchecked(self) -> Iterator[Sql]:
        """A connection, whatever the schema is."""
        connection = self.engine.raw_connection()
        try:
            sql = Sql(connection.cursor(), self.engine.dialect, self.waiting)
            if not connection.info:
                # With the rollback journal, which is SQLite's default, a copy of the one file is whole.
                sql.execute("PRAGMA synchronous=EXTRA" if self.path else f"SET lock_timeout='{PATIENCE}s'")
                connection.info["prepared"] = True
            yield sql
        finally:
            if getattr(connection.driver_connection, "broken", False):
                connection.invalidate()
            connection.close()

    @contextmanager
    def connect(self, create: bool = False) -> Iterator[Sql]:
        """A connection to a database of this release's schema. Only `create` makes a new one."""
        with self.explained():
            if not self.is_current:
                self._bring_up_to_date(create)
            with self.unchecked() as sql:
                yield sql

    @contextmanager
    def migrating(self) -> Iterator[tuple[Connection, Sql]]:
        """One transaction in which no other process changes the schema."""
        self._make_file()
        with self.engine.connect() as connection:
            sql = Sql(connection.connection.cursor(), self.engine.dialect, self.waiting)
            with sql.transaction():
                sql.lock("schema")
                # Alembic commits as it goes, unless it finds a transaction begun.
                connection.begin()
                yield connection, sql

    def upgrade(self, to: str = REVISIONS[-1]) -> None:
        """Bring the tables and every campaign's projections up to date, all or nothing."""
        from infrastructure.db.upgrades import upgrade

        with self.migrating() as (connection, sql):
            upgrade(connection, sql, self.path, to)

    def _make_file(self) -> None:
        if self.path and not self.path.exists():
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                # The file holds the GM's secrets.
                self.path.touch(mode=0o600)
            except OSError as error:
                raise explain(error, self.name) from error

    def _bring_up_to_date(self, create: bool) -> None:
        found = None
        if not self.path or self.path.exists():
            with self.unchecked() as sql:
                found = self._revision(sql)
        if found is None and not create:
            raise no_campaign(self.name)
        if found not in (None, *REVISIONS):
            raise Refusal(
                "newer_database",
                f"{self.name} was made by a newer letitroll, or by another program. It is untouched.",
                "upgrade letitroll, or name another database with --db",
            )
        if found != REVISIONS[-1]:
            self.upgrade()
        self.is_current = True

    def _revision(self, sql: Sql) -> str | None:
        if self.path:
            sql.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            tables = {name for (name,) in sql.cursor.fetchall()}
            if tables and "alembic_version" not in tables:
                raise bad_input(f"{self.name} is another program's database.", "name letitroll's own file with --db")
        else:
            sql.execute("SELECT 1 WHERE to_regclass('alembic_version') IS NOT NULL")
            tables = set(sql.cursor.fetchall())
        return next((found for (found,) in sql.run(revision)), None) if tables else None

    def close(self) -> None:
        self.engine.dispose()
