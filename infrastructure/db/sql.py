"""Transactions, locks, and running the SQL of queries.py straight on the driver's cursor."""

import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha256
from itertools import chain
from pathlib import Path
from threading import Lock, Timer
from typing import Any

from domain.patterns import regex
from domain.refusals import Refusal
from infrastructure.db import queries

PATIENCE = 30
"""How many seconds a command waits for another that holds the database."""

_BEGIN_SQLITE = "BEGIN IMMEDIATE"
# At a stricter level, a command that waited for its campaign would not see what the one before it recorded.
# The timeout is for this transaction only, since a pooler hands the session on to others.
_BEGIN_POSTGRESQL = f"BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = '{PATIENCE}s'"

_PLAIN_INSERT = regex(r"INSERT INTO .* VALUES (\([?, ]+\))")
_ROWS_AT_ONCE = 50
"""SQLite inserts rows a third faster when one statement has many."""

Texts = tuple[str, str]
"""One statement, as SQLite and as PostgreSQL spell it."""


class Sql:
    def __init__(self, cursor: Any, driver: Any, waiting: Callable[[], None]) -> None:
        self.cursor = cursor
        self.driver = driver
        self.is_sqlite = driver is sqlite3
        self.waiting = waiting
        self.file: Path | None = None
        """The database's file, or None for PostgreSQL."""
        self.in_transaction = False
        self.has_committed = False
        self.erased: list[str] | None = None
        """The text that this connection erased, if any. It is later wiped from the file and the shell's history."""
        self.is_abandoned = False
        self.running = Lock()
        """Held during each statement, so that another thread can roll back between two of them."""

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

    def run(self, texts: Texts, values: Sequence[object]) -> list[Any]:
        """Run a statement, and give its rows. Only queries.py calls this and `run_many`."""
        self.execute(texts[0 if self.is_sqlite else 1], values)
        return self.cursor.fetchall() if self.cursor.description else []

    def run_many(self, texts: Texts, rows: Sequence[Sequence[object]]) -> None:
        """Run a statement once for each row of values, in the order of its parameters."""
        if not rows:
            return
        text = texts[0 if self.is_sqlite else 1]
        with self.running:
            self._ensure_wanted()
            if self.is_sqlite and len(rows) >= _ROWS_AT_ONCE and (plain := _PLAIN_INSERT.fullmatch(text)):
                starts = range(0, len(rows) - _ROWS_AT_ONCE + 1, _ROWS_AT_ONCE)
                batches = (list(chain.from_iterable(rows[at : at + _ROWS_AT_ONCE])) for at in starts)
                self.cursor.executemany(text + f", {plain[1]}" * (_ROWS_AT_ONCE - 1), batches)
                rows = rows[len(starts) * _ROWS_AT_ONCE :]
            self.cursor.executemany(text, rows)

    def user_version(self) -> int:
        """The number that SQLite keeps in a file for its program's own use."""
        self.execute("PRAGMA user_version")
        [(number,)] = self.cursor.fetchall()
        return int(number)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self.in_transaction:
            yield
            return
        self.execute(_BEGIN_SQLITE if self.is_sqlite else _BEGIN_POSTGRESQL)
        self.in_transaction = True
        try:
            yield
            self.execute("COMMIT")
            self.has_committed = True
        except BaseException:
            # A full disk or a lost connection has rolled back already.
            with self.running, suppress(self.driver.Error):
                self.cursor.execute("ROLLBACK")
            # SQLite leaves such a file half written, and the disk full, until the next read plays its journal back.
            if self.is_sqlite:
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
            with suppress(self.driver.Error):
                self.execute("ROLLBACK TO part")
            raise
        self.execute("RELEASE part")

    def lock(self, name: str) -> None:
        """Hold a campaign until the transaction ends. In SQLite the transaction holds the whole file."""
        if self.is_sqlite:
            return
        lock = int.from_bytes(sha256(name.encode()).digest()[:8], signed=True)
        if not queries.try_advisory_lock(self, lock=lock)[0][0]:
            notice = Timer(1, self.waiting)
            notice.start()
            try:
                queries.advisory_lock(self, lock=lock)
            finally:
                notice.cancel()
