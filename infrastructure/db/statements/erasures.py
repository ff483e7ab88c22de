"""What is remembered of erased words, so that no backup brings them back."""

from sqlalchemy import ClauseElement, bindparam, select

from infrastructure.db.schema import erasures
from infrastructure.db.statements.registry import query

_c = erasures.c


@query()
def erasures_of_campaign() -> ClauseElement:
    return select(_c.words_hash, _c.state).where(_c.campaign == bindparam("campaign"))


@query()
def campaigns_with_erasures() -> ClauseElement:
    return select(_c.campaign).distinct()
