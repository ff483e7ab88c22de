"""Invitations to the table, and the newcomers who wait for the GM."""

from sqlalchemy import ClauseElement, bindparam, select

from infrastructure.db.schema import invitations, newcomers
from infrastructure.db.statements.registry import query


@query()
def invitations_of_campaign() -> ClauseElement:
    return select(invitations.c.digest, invitations.c.state).where(invitations.c.campaign == bindparam("campaign"))


@query()
def remove_invitation() -> ClauseElement:
    c = invitations.c
    return invitations.delete().where(c.campaign == bindparam("campaign"), c.digest == bindparam("digest"))


@query()
def newcomers_of_campaign() -> ClauseElement:
    return select(newcomers.c.state).where(newcomers.c.campaign == bindparam("campaign"))


@query()
def remove_newcomer() -> ClauseElement:
    c = newcomers.c
    return newcomers.delete().where(c.campaign == bindparam("campaign"), c.digest == bindparam("digest"))
