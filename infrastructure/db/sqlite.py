"""Connections to a SQLite file. Importing SQLAlchemy would double a command's time, so only a migration does."""

import os
import sqlite3
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from msgspec import json

from infrastructure.db.sql import Sql

if TYPE_CHECKING:
    from sqlalchemy import Connection

TABLES_FILE = Path(__file__).parent / "statements" / "sqlite_tables.json"
_MOST_IDLE = 5


def sqlite_uri(path: PurePath) -> str:
    """With every slash escaped, SQLite gets the path as it is, and doesn't take a UNC path's server for a host."""
    return f"file:{quote(os.fsencode(path), safe='')}"


def make_tables(sql: Sql) -> bool:
    """Give an empty file this release's tables. False if it is not empty."""
    with sql.transaction():
        sql.execute("SELECT 1 FROM sqlite_master LIMIT 1")
        if sql.cursor.fetchall():
            return False
        for statement in json.decode(TABLES_FILE.read_bytes(), type=list[str]):
            sql.execute(statement)
    return True


class Borrowed:
    """A SQLite connection with the same methods as a PostgreSQL connection from SQLAlchemy's pool."""

    def __init__(self, path: Path, idle: "deque[Borrowed]") -> None:
        self.driver_connection = sqlite3.connect(
            f"{sqlite_uri(path)}?mode=rw", uri=True, timeout=1, isolation_level=None, check_same_thread=False
        )
        self.cursor = self.driver_connection.cursor
        self.info: dict[str, Any] = {}
        self.idle = idle

    def invalidate(self) -> None:
        self.driver_connection.close()

    def close(self) -> None:
        if self.driver_connection.in_transaction or len(self.idle) >= _MOST_IDLE:
            self.invalidate()
        else:
            self.idle.append(self)


class SqlitePool:
    driver = sqlite3

    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = str(path)
        self.idle: deque[Borrowed] = deque()

    def borrow(self) -> Borrowed:
        with suppress(IndexError):
            return self.idle.pop()
        return Borrowed(self.path, self.idle)

    @contextmanager
    def for_alembic(self, borrowed: Any) -> Iterator["Connection"]:
        from sqlalchemy import StaticPool, create_engine

        with create_engine(
            "sqlite://", creator=lambda: borrowed.driver_connection, poolclass=StaticPool
        ).connect() as own:
            yield own

    def close(self) -> None:
        while self.idle:
            self.idle.pop().invalidate()
