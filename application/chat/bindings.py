"""Binding a channel to a campaign. Only the host can give the code that it takes."""

import secrets
from collections.abc import Sequence
from hashlib import sha256

from msgspec import Struct

from application.access import links
from application.chat.members import Member, held_by
from application.scope import Scope
from domain.text import letters
from infrastructure.db.database import Database
from infrastructure.store import catalogue, channels
from infrastructure.store.channels import Binding
from infrastructure.store.stream import Stream

MINUTES = 60
_UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"


class BindingCode(Struct):
    """Whoever gives it to /table in Discord becomes a GM of the campaign. It works once, for so many `minutes`."""

    campaign: str
    code: str
    minutes: int


def _digest(code: str) -> str:
    return sha256(letters(code).encode()).hexdigest()


def issue_code(scope: Scope) -> BindingCode:
    code = "-".join("".join(secrets.choice(_UNMISTAKABLE) for _ in range(4)) for _ in range(3))
    with scope.database.connect() as sql, sql.transaction():
        listing = catalogue.choose(sql, scope.campaign, scope.database.name)
        channels.add_code(sql, listing.id, _digest(code), scope.clock() + MINUTES * 60_000)
    return BindingCode(listing.name, code, MINUTES)


def is_bound(scope: Scope) -> bool:
    with scope.database.connect() as sql:
        found = channels.binding(sql, scope.stream(sql).campaign)
    return bool(found and found.channel)


def bind(database: Database, code: str, places: Sequence[int], user: int, moment: int) -> str:
    """Move the code's campaign to a channel, make the user its GM, and return the campaign's name.

    `moment` is an id that Discord has just made. Its ids grow with time, so every later post has a greater one.
    """
    scope = Scope(database)
    with database.connect() as sql:
        with sql.transaction():
            sql.lock("bindings")
            if not (campaign := channels.take_code(sql, _digest(code), scope.clock())):
                raise links.forbidden(
                    "bad_code",
                    "that code is wrong, used or too old.",
                    "get a new one from the host, whose Set-up page makes them",
                )
            # A code that is given in one of the table's threads adds a co-GM, and doesn't move the table.
            channel = next((each for each in places if channels.bound_to(sql, each) == campaign), places[0])
            if channels.bound_to(sql, channel) not in (None, campaign):
                raise links.forbidden(
                    "channel_taken",
                    "this channel has another campaign's table.",
                    "use another channel, or have that GM close theirs with /table",
                )
            sql.lock(campaign)
            head, _ = Stream(sql, campaign).head()
            binding = channels.binding(sql, campaign) or Binding(campaign=campaign, channel=0, posted=head, mended=head)
            binding.channel = channel
            if not binding.sending:
                binding.latest = moment
            channels.keep(sql, binding)
        is_gm, name = held_by(sql, campaign, user, "gm"), catalogue.choose(sql, campaign, database.name).name
    if not is_gm:
        links.issue_gm(Scope(database, campaign), user)
    return name


def close(gm: Member) -> None:
    gm.ensure_gm()
    with gm.database.connect() as sql, channels.changing(sql, gm.campaign) as binding:
        if binding:
            binding.channel, binding.heard = 0, {}
