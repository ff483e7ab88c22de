"""Pools of connections to a SQLite file or a PostgreSQL server."""

import os
import sqlite3
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from sqlalchemy import Engine, QueuePool, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from domain.refusals import bad_input


def sqlite_uri(path: PurePath) -> str:
    """With every slash escaped, SQLite gets the path as it is, and doesn't take a UNC path's server for a host."""
    return f"file:{quote(os.fsencode(path), safe='')}"


def sqlite_engine(path: Path) -> Engine:
    def connect() -> sqlite3.Connection:
        address = f"{sqlite_uri(path)}?mode=rw"
        return sqlite3.connect(address, uri=True, timeout=1, isolation_level=None, check_same_thread=False)

    return create_engine("sqlite://", creator=connect, poolclass=QueuePool, max_overflow=-1, pool_use_lifo=True)


def _prepare_nothing_behind_a_pooler(connection: Any, _: object) -> None:
    """A pooler such as PgBouncer may run each transaction in another session, which lacks our prepared statements.

    It gives itself away by making up the process id that it reports on connecting.
    """
    connection.autocommit = True
    if connection.execute("SELECT pg_backend_pid()").fetchone() != (connection.info.backend_pid,):
        connection.prepare_threshold = None


def postgresql_engine(location: str) -> Engine:
    hint = "give a file, or a URL like postgresql://user@host/name"
    try:
        url = make_url(location)
        if url.get_backend_name() not in ("postgresql", "postgres"):
            raise bad_input("unsupported_database", f"letitroll can't use a {url.get_backend_name()} database.", hint)
        engine = create_engine(
            url.set(drivername="postgresql+psycopg"),
            paramstyle="format",
            isolation_level="AUTOCOMMIT",
            # A connection that is kept, and used often, has its statements prepared.
            pool_size=20,
            max_overflow=0,
            pool_use_lifo=True,
            pool_pre_ping=True,
            # Left to itself, a SQL_ASCII database would answer with bytes in place of text.
            connect_args={"connect_timeout": 10, "client_encoding": "UTF8"},
        )
    except (ArgumentError, ValueError):
        raise bad_input("bad_database_url", "that is not a database URL.", hint) from None
    except ImportError:
        raise bad_input(
            "no_driver", "the PostgreSQL driver is missing.", 'in the clone: pipx install --force ".[postgresql]"'
        ) from None
    event.listen(engine, "connect", _prepare_nothing_behind_a_pooler, insert=True)
    return engine
