"""Invitations, and the newcomers who wait for the GM. Neither is in the log, and only hashes of tokens are stored."""

from collections.abc import Collection

from msgspec import Struct, json

from domain.text import says
from infrastructure.db import queries
from infrastructure.db.sql import Sql
from infrastructure.store import tokens


class Invitation(Struct, frozen=True):
    id: str
    expires: int
    may_type_dice: bool


class Newcomer(Struct, frozen=True):
    """A player who asks to join with a character of their own."""

    id: str
    """Their seat gets the same."""
    digest: str
    """Of the token that opens their seat, once they have one."""
    character: str
    player: str | None
    asked: int
    may_type_dice: bool


def _by_digest(sql: Sql, campaign: str) -> dict[str, Invitation]:
    rows = queries.invitations_of_campaign(sql, campaign=campaign)
    return {digest: json.decode(state, type=Invitation) for digest, state in rows}


def standing(sql: Sql, campaign: str, now: int) -> dict[str, Invitation]:
    """By the hash of their token."""
    return {digest: each for digest, each in _by_digest(sql, campaign).items() if now < each.expires}


def add(sql: Sql, campaign: str, invitation: Invitation, now: int) -> str:
    """Gives its token. Those that have run out are cleared away."""
    for digest, each in _by_digest(sql, campaign).items():
        if each.expires <= now:
            queries.remove_invitation(sql, campaign=campaign, digest=digest)
    token = tokens.fresh(campaign)
    queries.insert_invitations(sql, [(campaign, tokens.digest(token), json.encode(invitation))])
    return token


def end_all(sql: Sql, campaign: str) -> None:
    """Whoever waits is turned away."""
    queries.clear_table(sql, table="invitations", campaign=campaign)
    queries.clear_table(sql, table="newcomers", campaign=campaign)


def newcomers(sql: Sql, campaign: str) -> list[Newcomer]:
    found = (json.decode(state, type=Newcomer) for (state,) in queries.newcomers_of_campaign(sql, campaign=campaign))
    return sorted(found, key=lambda each: (each.asked, each.id))


def add_newcomer(sql: Sql, campaign: str, newcomer: Newcomer) -> None:
    queries.insert_newcomers(sql, [(campaign, newcomer.digest, json.encode(newcomer))])


def remove_newcomer(sql: Sql, campaign: str, digest: str) -> None:
    queries.remove_newcomer(sql, campaign=campaign, digest=digest)


def forget(sql: Sql, campaign: str, phrases: Collection[str]) -> None:
    """Turn away whoever waits under words that are being erased."""
    for each in newcomers(sql, campaign):
        if any(says(name, phrase) for name in (each.character, each.player) if name for phrase in phrases):
            remove_newcomer(sql, campaign, each.digest)
