"""SQLAlchemy statements, compiled once and then run straight on the driver's cursor."""

import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha256
from threading import Lock, Timer
from typing import Any

from sqlalchemy import BigInteger, ClauseElement, Dialect, Table, bindparam, func, select
from sqlalchemy.engine.interfaces import BindTyping
from sqlalchemy.sql.compiler import SQLCompiler

from domain.refusals import Refusal

PATIENCE = 30
"""How many seconds a command waits for another that holds the database."""

Statement = Callable[[], ClauseElement]
"""Building a statement costs start-up time, so each is a function that is called when first needed."""

_BEGIN = {
    "sqlite": "BEGIN IMMEDIATE",
    # At a stricter level, a command that waited for its campaign would not see what the one before it recorded.
    # The timeout is for this transaction only, since a pooler hands the session on to others.
    "postgresql": f"BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = '{PATIENCE}s'",
}
_compiled: dict[tuple[str, Statement | Table], tuple[str, Sequence[str], dict[str, Any]]] = {}


def _try_lock() -> ClauseElement:
    return select(func.pg_try_advisory_xact_lock(bindparam("lock", type_=BigInteger)))


def _lock() -> ClauseElement:
    return select(func.pg_advisory_xact_lock(bindparam("lock", type_=BigInteger)))


class Sql:
    def __init__(self, cursor: Any, dialect: Dialect, waiting: Callable[[], None]) -> None:
        self.cursor = cursor
        self.dialect = dialect
        self.waiting = waiting
        self.in_transaction = False
        self.has_committed = False
        self.erased: list[str] | None = None
        """The names and notes that were erased here, once anything was. The file and the shell may still hold them."""
        self.is_abandoned = False
        self.running = Lock()
        """Held during each statement, so that another thread can roll back between two of them."""

    def _compile(self, statement: Statement | Table) -> tuple[str, Sequence[str], dict[str, Any]]:
        key = (self.dialect.name, statement)
        if key not in _compiled:
            clause = statement.insert() if isinstance(statement, Table) else statement()
            uncast = type(self.dialect)(paramstyle=self.dialect.paramstyle)  # type: ignore[call-arg]
            # In PostgreSQL a cast would carry the keys' COLLATE, which is a syntax error inside BETWEEN.
            uncast.bind_typing = BindTyping.NONE
            compiled = clause.compile(dialect=uncast)
            assert isinstance(compiled, SQLCompiler)
            _compiled[key] = (compiled.string, compiled.positiontup or (), compiled.params)
        return _compiled[key]

    def _ensure_wanted(self) -> None:
        if self.is_abandoned:
            raise Refusal(
                "unavailable", "stopping", "the server is stopping, and recorded none of this.", "send it again later"
            )

    def abandon(self) -> None:
        """Roll back from another thread. No later statement runs, since it would be outside the transaction."""
        self.is_abandoned = True
        with self.running, suppress(sqlite3.Error):
            self.cursor.connection.rollback()

    def execute(self, text: str, values: Sequence[object] = ()) -> None:
        give_up = None
        while True:
            try:
                with self.running:
                    self._ensure_wanted()
                    self.cursor.execute(text, values)
            except sqlite3.OperationalError as error:
                # SQLite's own wait is kept short, so that the GM can be told why nothing happens.
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or (give_up and time.monotonic() > give_up):
                    raise
                if not give_up:
                    give_up = time.monotonic() + PATIENCE
                    self.waiting()
            else:
                return

    def run(self, statement: Statement, **values: object) -> list[Any]:
        text, order, fixed = self._compile(statement)
        self.execute(text, [values[name] if name in values else fixed[name] for name in order])
        return self.cursor.fetchall() if self.cursor.description else []

    def run_many(self, statement: Statement | Table, rows: Iterable[Sequence[object]]) -> None:
        """Run a statement, or insert into a table, once for each row of values in the order of its parameters."""
        with self.running:
            self._ensure_wanted()
            self.cursor.executemany(self._compile(statement)[0], rows)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self.in_transaction:
            yield
            return
        self.execute(_BEGIN[self.dialect.name])
        self.in_transaction = True
        try:
            yield
            self.execute("COMMIT")
            self.has_committed = True
        except BaseException:
            # A full disk or a lost connection has rolled back already.
            with self.running, suppress(self.dialect.loaded_dbapi.Error):
                self.cursor.execute("ROLLBACK")
            # SQLite leaves such a file half written, and the disk full, until the next read plays its journal back.
            if self.dialect.name == "sqlite":
                with self.running, suppress(sqlite3.Error):
                    self.cursor.execute("PRAGMA schema_version").fetchall()
            raise
        finally:
            self.in_transaction = False

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """A part of a transaction that can fail alone."""
        self.execute("SAVEPOINT part")
        try:
            yield
        except Exception:
            # A full disk or a lost connection has ended the whole transaction.
            with suppress(self.dialect.loaded_dbapi.Error):
                self.execute("ROLLBACK TO part")
            raise
        self.execute("RELEASE part")

    def lock(self, name: str) -> None:
        """Hold a campaign until the transaction ends. In SQLite the transaction holds the whole file."""
        if self.dialect.name == "sqlite":
            return
        lock = int.from_bytes(sha256(name.encode()).digest()[:8], signed=True)
        if not self.run(_try_lock, lock=lock)[0][0]:
            notice = Timer(1, self.waiting)
            notice.start()
            try:
                self.run(_lock, lock=lock)
            finally:
                notice.cancel()
