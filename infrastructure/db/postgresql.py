"""Connections to a PostgreSQL server, from SQLAlchemy's pool."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, Engine, PoolProxiedConnection, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.exc import TimeoutError as NoConnectionFree

from domain.refusals import Refusal, bad_input
from infrastructure.faults import explain


def _prepare_nothing_behind_a_pooler(connection: Any, _: object) -> None:
    """A pooler such as PgBouncer may run each transaction in another session, which lacks our prepared statements.

    A pooler is recognised by the process id that it reports on connecting, which is not that of the real session.
    """
    connection.autocommit = True
    if connection.execute("SELECT pg_backend_pid()").fetchone() != (connection.info.backend_pid,):
        connection.prepare_threshold = None


def _engine(location: str) -> Engine:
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
            "no_driver",
            "the PostgreSQL driver is missing.",
            'install letitroll with it, like: uv tool install --force ".[postgresql]"',
        ) from None
    event.listen(engine, "connect", _prepare_nothing_behind_a_pooler, insert=True)
    return engine


class PostgresqlPool:
    def __init__(self, location: str) -> None:
        self.engine = _engine(location)
        self.name = str(self.engine.url.set(drivername="postgresql", query={}))
        self.driver = self.engine.dialect.loaded_dbapi

    def borrow(self) -> PoolProxiedConnection:
        try:
            return self.engine.raw_connection()
        except NoConnectionFree as error:
            raise Refusal(
                "busy", "no_free_connection", "every connection to the database is in use.", "try again in a moment"
            ) from error
        except DBAPIError as error:
            raise explain(error.orig or error, self.name) from error

    @contextmanager
    def for_alembic(self, borrowed: Any) -> Iterator[Connection]:
        yield Connection(self.engine, borrowed)

    def close(self) -> None:
        self.engine.dispose()
