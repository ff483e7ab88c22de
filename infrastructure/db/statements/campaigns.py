"""The list of campaigns."""

from sqlalchemy import ClauseElement, Text, bindparam, func, select

from infrastructure.db.schema import campaigns, events
from infrastructure.db.shapes import HEADS_AT_ONCE
from infrastructure.db.statements.registry import query, slots

_c = campaigns.c


@query()
def listed_campaigns() -> ClauseElement:
    return select(_c.campaign, _c.name).order_by(_c.used.desc(), _c.campaign)


@query()
def campaign_in_use() -> ClauseElement:
    return select(_c.campaign, _c.name).order_by(_c.used.desc(), _c.campaign).limit(1)


@query()
def campaigns_named() -> ClauseElement:
    return select(_c.campaign, _c.name).where((_c.name_key == bindparam("key")) | (_c.campaign == bindparam("key")))


@query()
def use_campaign() -> ClauseElement:
    latest = select(func.max(campaigns.alias().c.used) + 1).scalar_subquery()
    return campaigns.update().values(used=latest).where(_c.campaign == bindparam("id"))


@query()
def least_used() -> ClauseElement:
    return select(func.min(_c.used))


@query()
def rename_campaign() -> ClauseElement:
    return (
        campaigns.update()
        .values(name=bindparam("new"), name_key=bindparam("key"))
        .where(_c.campaign == bindparam("id"))
    )


@query()
def campaign_heads() -> ClauseElement:
    campaign = campaigns.c.campaign
    last = select(func.max(events.c.position)).where(events.c.campaign == campaign).scalar_subquery()
    watched = campaign.in_(slots("ids", HEADS_AT_ONCE, Text))
    ends = select(campaign, last.label("last")).where(watched).subquery()
    link = select(events.c.link).where(events.c.campaign == ends.c.campaign, events.c.position == ends.c.last)
    return select(ends, link.scalar_subquery())
