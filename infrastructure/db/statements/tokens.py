"""The tokens that open the service."""

from sqlalchemy import ClauseElement, bindparam, select

from infrastructure.db.schema import tokens
from infrastructure.db.statements.registry import query

_c = tokens.c


@query()
def token_rights() -> ClauseElement:
    return select(_c.rights).where(_c.campaign == bindparam("campaign"), _c.digest == bindparam("digest"))


@query()
def campaign_rights() -> ClauseElement:
    return select(_c.rights).where(_c.campaign == bindparam("campaign"))


@query()
def remove_token() -> ClauseElement:
    return tokens.delete().where(_c.campaign == bindparam("campaign"), _c.id == bindparam("id"))


@query()
def token_rows() -> ClauseElement:
    return select(tokens).where(_c.campaign == bindparam("campaign"))
