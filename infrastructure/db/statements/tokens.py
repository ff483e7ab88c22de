"""The tokens that open the service."""

from sqlalchemy import ClauseElement, bindparam, select

from infrastructure.db.schema import tokens
from infrastructure.db.statements.registry import statement

_c = tokens.c


@statement()
def one() -> ClauseElement:
    return select(_c.rights).where(_c.campaign == bindparam("campaign"), _c.digest == bindparam("digest"))


@statement()
def listed() -> ClauseElement:
    return select(_c.rights).where(_c.campaign == bindparam("campaign"))


@statement()
def remove() -> ClauseElement:
    return tokens.delete().where(_c.campaign == bindparam("campaign"), _c.id == bindparam("id"))


@statement()
def rows() -> ClauseElement:
    return select(tokens).where(_c.campaign == bindparam("campaign"))
