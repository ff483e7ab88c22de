"""Opening a SQLite file or a PostgreSQL database, and saying plainly what went wrong with it."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from domain.hints import FILE, retry, run, without
from domain.refusals import Refusal, bad_input
from infrastructure.db import queries
from infrastructure.db.sql import Sql
from infrastructure.db.sqlite import SqlitePool, make_tables
from infrastructure.faults import explain, no_campaign
from infrastructure.paths import with_home

if TYPE_CHECKING:
    from sqlalchemy import Connection

    from infrastructure.db.postgresql import PostgresqlPool

REVISIONS = ("0001", "0002", "0003", "0004", "0005", "0006")
"""The migrations of this release, oldest first. Knowing them spares every command the import of Alembic."""


def _postgresql(location: str) -> "PostgresqlPool":
    from infrastructure.db.postgresql import PostgresqlPool

    return PostgresqlPool(location)


def default_location() -> str:
    from platformdirs import user_data_path

    return str(user_data_path("letitroll", appauthor=False) / "letitroll.db")


class _Stamp(Struct, frozen=True):
    """Which file a path leads to, and when that was last written."""

    file: tuple[int, int] = (0, 0)
    content: tuple[int, int] = (0, 0)


class Database:
    def __init__(self, location: str | None = None, waiting: Callable[[], None] = lambda: None) -> None:
        """`waiting` is called when a command has waited a second for another."""
        if location is not None and not location.strip():
            # Most likely a script's variable that was never set, and it must not reach the user's own campaigns.
            raise bad_input(
                "empty_database_name", "the database's name is empty.", "give a file or a URL", without("db")
            )
        location = (location or default_location()).removeprefix("sqlite:///")
        self.waiting = waiting
        self.was_opened = False
        self.is_abandoned = False
        self.in_use: set[Sql] = set()
        self.remembered: dict[str, Any] = {}
        """The latest state of each campaign that this process wrote to."""
        self.path = None if "://" in location else with_home(location).absolute()
        self.location = str(self.path or location)
        self.pool = SqlitePool(self.path) if self.path else _postgresql(location)
        self.name = self.pool.name

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except self.pool.driver.Error as error:
            raise explain(error, self.name) from error

    def _stamp(self) -> _Stamp | None:
        """None if the file is missing."""
        if not self.path:
            return _Stamp()
        try:
            found = self.path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise explain(error, self.name) from error
        return _Stamp((found.st_dev, found.st_ino), (found.st_mtime_ns, found.st_size))

    @contextmanager
    def _borrowed(self, stamp: _Stamp | None) -> Iterator[tuple[Any, Sql]]:
        file, connection = stamp and stamp.file, self.pool.borrow()
        # A pooled connection still reads the file that it opened, even after another file has replaced it.
        while connection.info.setdefault("file", file) != file or connection.info.get("copy_of", stamp) != stamp:
            connection.invalidate()
            connection = self.pool.borrow()
        sql = Sql(connection.cursor(), self.pool.driver, self.waiting)
        sql.file = self.path
        self.in_use.add(sql)
        try:
            if self.is_abandoned:
                sql.abandon()
            if self.path and "is_durable" not in connection.info:
                # With the rollback journal, which is SQLite's default, a copy of the one file is whole.
                sql.execute("PRAGMA synchronous=EXTRA")
                connection.info["is_durable"] = True
            yield connection, sql
        finally:
            self.in_use.discard(sql)
            if getattr(connection.driver_connection, "broken", False):
                connection.invalidate()
            connection.close()

    @contextmanager
    def unchecked(self) -> Iterator[Sql]:
        """A connection to a database whose schema may be of any release."""
        with self._borrowed(self._stamp()) as (_, sql):
            yield sql

    @contextmanager
    def connect(self, create: bool = False) -> Iterator[Sql]:
        """A connection to a database of this release's schema. Only `create` makes a new one."""
        stamp = self._stamp() or self._missing(create)
        with self.explained(), self._borrowed(stamp) as (connection, sql):
            # The schema is checked after any outside write, since a backup of an older release may have been copied in.
            if connection.info.get("checked") != stamp:
                if self._is_behind(sql, create) and not self._try_upgrade(sql):
                    self._read_an_upgraded_copy(sql)
                    connection.info["copy_of"] = stamp
                self._finish_wiping(sql)
                connection.info["checked"], self.was_opened = stamp, True
            yield sql
            if sql.has_committed:
                if self.path and sql.erased is not None:
                    from infrastructure.db.traces import wipe

                    wipe(sql, self.path, sql.erased)
                connection.info["checked"] = self._stamp()

    def _finish_wiping(self, sql: Sql) -> None:
        """Vacuum the file if an erasure was killed, or ran out of room, before it could do so."""
        if self.path and sql.user_version():
            from infrastructure.db.traces import write_anew

            # A file that is read-only, or on a disk that is still full, must open all the same.
            with suppress(self.pool.driver.Error):
                write_anew(sql)

    def _missing(self, create: bool) -> _Stamp | None:
        if create:
            self._make_file()
            return self._stamp()
        if self.was_opened:
            steps = "put the file back", run("or put a backup in its place", "restore", file=FILE)
            raise Refusal("unavailable", "database_moved", f"{self.name} was moved or deleted.", *steps)
        raise no_campaign(self.name)

    @contextmanager
    def migrating(self) -> Iterator[tuple["Connection", Sql]]:
        """One transaction in which no other process changes the schema."""
        from sqlalchemy.exc import DBAPIError

        self._make_file()
        try:
            with (
                self._borrowed(self._stamp()) as (borrowed, sql),
                self.pool.for_alembic(borrowed) as connection,
                sql.transaction(),
            ):
                sql.lock("schema")
                # Alembic commits as it goes, unless it finds a transaction begun.
                connection.begin()
                yield connection, sql
        except DBAPIError as error:
            raise explain(error.orig or error, self.name) from error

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

    def _is_behind(self, sql: Sql, create: bool) -> bool:
        if self.path:
            # This drops SQLite's page cache. It notices a changed file by a counter, which two backups can share.
            sql.execute("PRAGMA shrink_memory")
        found = self._revision(sql)
        if found is None and not create:
            raise no_campaign(self.name)
        if found not in (None, *REVISIONS):
            raise Refusal(
                "newer_database",
                "newer_database",
                f"{self.name} was made by a newer letitroll, or by another program. It is untouched.",
                "upgrade letitroll",
                retry("name another database", db=FILE),
            )
        return found != REVISIONS[-1]

    def _try_upgrade(self, sql: Sql) -> bool:
        """False for a file that can be read but not written, such as an archived backup."""
        try:
            with self.explained():
                if not (self.path and make_tables(sql)):
                    self.upgrade()
        except Refusal as refusal:
            if refusal.code != "read_only" or not self.path:
                raise
            return False
        return True

    def _read_an_upgraded_copy(self, sql: Sql) -> None:
        """Turn a connection to an older file into one to an upgraded copy in memory, which refuses every write."""
        from tempfile import TemporaryDirectory

        with TemporaryDirectory() as folder:
            copy = Path(folder, "copy.db")
            copy.write_bytes(sql.cursor.connection.serialize())
            with closing(Database(str(copy))) as upgraded:
                upgraded.upgrade()
            sql.cursor.connection.deserialize(copy.read_bytes())
        sql.execute("PRAGMA query_only=ON")

    def _revision(self, sql: Sql) -> str | None:
        if self.path:
            sql.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            tables = {name for (name,) in sql.cursor.fetchall()}
            if tables and "alembic_version" not in tables:
                raise bad_input(
                    "foreign_database",
                    f"{self.name} is another program's database.",
                    retry("name letitroll's own file", db=FILE),
                )
        else:
            sql.execute("SELECT 1 WHERE to_regclass('alembic_version') IS NOT NULL")
            tables = set(sql.cursor.fetchall())
        return next((found for (found,) in queries.schema_revision(sql)), None) if tables else None

    def abandon(self) -> None:
        """Before the process ends: roll back what other threads are writing, and let them write no more.

        A journal left beside a SQLite file would be played into whatever file has that name next.
        PostgreSQL rolls back by itself when the connection goes.
        """
        if self.path:
            self.is_abandoned = True
            for sql in self.in_use.copy():
                sql.abandon()

    def close(self) -> None:
        self.pool.close()
