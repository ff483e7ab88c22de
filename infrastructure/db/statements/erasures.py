"""What is remembered of erased words, so that no backup brings them back."""

from sqlalchemy import ClauseElement, bindparam, select

from infrastructure.db.schema import erasures
from infrastructure.db.statements.registry import statement

_c = erasures.c


@statement()
def of_campaign() -> ClauseElement:
    return select(_c.words_hash, _c.state).where(_c.campaign == bindparam("campaign"))


@statement()
def campaigns() -> ClauseElement:
    return select(_c.campaign).distinct()
