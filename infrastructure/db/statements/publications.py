"""Where each campaign has been published."""

from sqlalchemy import ClauseElement, bindparam, select

from infrastructure.db.schema import publications
from infrastructure.db.statements.registry import query


@query()
def published_places() -> ClauseElement:
    c = publications.c
    return select(c.place).where(c.campaign == bindparam("campaign")).order_by(c.place)
