"""The Discord bot's bindings, codes and posts."""

from sqlalchemy import ClauseElement, bindparam, select

from infrastructure.db.schema import bindings, codes, posts
from infrastructure.db.statements.registry import query

_p = posts.c
_POST = (_p.message, _p.channel, _p.since, _p.upto, _p.kind, _p.check_id)


@query()
def every_binding() -> ClauseElement:
    return select(bindings.c.state)


@query()
def binding() -> ClauseElement:
    return select(bindings.c.state).where(bindings.c.campaign == bindparam("campaign"))


@query()
def bound_to() -> ClauseElement:
    return select(bindings.c.campaign).where(bindings.c.channel == bindparam("channel"))


@query()
def campaign_of_code() -> ClauseElement:
    return select(codes.c.campaign).where(codes.c.digest == bindparam("digest"), codes.c.expires > bindparam("now"))


@query()
def drop_codes() -> ClauseElement:
    return codes.delete().where((codes.c.digest == bindparam("digest")) | (codes.c.expires <= bindparam("now")))


@query()
def post() -> ClauseElement:
    return select(*_POST).where(_p.campaign == bindparam("campaign"), _p.message == bindparam("message"))


@query()
def posts_from() -> ClauseElement:
    ours = _p.campaign == bindparam("campaign")
    return select(*_POST).where(ours, _p.upto >= bindparam("position")).order_by(_p.message)


@query()
def forget_post() -> ClauseElement:
    return posts.delete().where(_p.campaign == bindparam("campaign"), _p.message == bindparam("message"))
