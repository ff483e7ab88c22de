"""The list of campaigns."""

from sqlalchemy import ClauseElement, bindparam, func, select

from infrastructure.db.schema import campaigns, events
from infrastructure.db.shapes import HEAD_SLOTS
from infrastructure.db.statements.registry import statement

_c = campaigns.c


@statement()
def listed() -> ClauseElement:
    return select(_c.campaign, _c.name).order_by(_c.used.desc(), _c.campaign)


@statement()
def latest() -> ClauseElement:
    return select(_c.campaign, _c.name).order_by(_c.used.desc(), _c.campaign).limit(1)


@statement()
def named() -> ClauseElement:
    return select(_c.campaign, _c.name).where((_c.name_key == bindparam("key")) | (_c.campaign == bindparam("key")))


@statement()
def use() -> ClauseElement:
    latest = select(func.max(campaigns.alias().c.used) + 1).scalar_subquery()
    return campaigns.update().values(used=latest).where(_c.campaign == bindparam("id"))


@statement()
def least_used() -> ClauseElement:
    return select(func.min(_c.used))


@statement()
def rename() -> ClauseElement:
    return (
        campaigns.update()
        .values(name=bindparam("new"), name_key=bindparam("key"))
        .where(_c.campaign == bindparam("id"))
    )


@statement()
def heads() -> ClauseElement:
    campaign = campaigns.c.campaign
    last = select(func.max(events.c.position)).where(events.c.campaign == campaign).scalar_subquery()
    watched = campaign.in_([bindparam(slot) for slot in HEAD_SLOTS])
    ends = select(campaign, last.label("last")).where(watched).subquery()
    link = select(events.c.link).where(events.c.campaign == ends.c.campaign, events.c.position == ends.c.last)
    return select(ends, link.scalar_subquery())
