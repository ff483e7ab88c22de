"""Turning statements into a dialect's text."""

from sqlalchemy import Dialect
from sqlalchemy.engine.interfaces import BindTyping
from sqlalchemy.sql.compiler import SQLCompiler

from infrastructure.db.sql import Compiled
from infrastructure.db.statements import (
    campaigns,
    channels,
    erasures,
    events,
    lookups,
    projections,
    requests,
    tables,
    tokens,
)
from infrastructure.db.statements.registry import BUILDERS

# Importing a module registers its statements.
_MODULES = (campaigns, channels, erasures, events, lookups, projections, requests, tables, tokens)


def compiled(name: str, kind: type[Dialect], paramstyle: str) -> Compiled:
    dialect = kind(paramstyle=paramstyle)  # type: ignore[call-arg]
    # In PostgreSQL a cast would carry the keys' COLLATE, which is a syntax error inside BETWEEN.
    dialect.bind_typing = BindTyping.NONE
    found = BUILDERS[name]().compile(dialect=dialect)
    assert isinstance(found, SQLCompiler)
    fixed = {key: value for key, value in found.params.items() if value is not None}
    return Compiled(found.string, tuple(found.positiontup or ()), fixed)
