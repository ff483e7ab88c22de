"""What the Discord bot remembers: ids and positions, and never a word of what it posted."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, cast

from msgspec import Struct, json

from infrastructure.db import queries
from infrastructure.db.sql import Sql

PostKind = Literal["lines", "call", "recap", "reply", "order"]


class Post(Struct, frozen=True):
    """A message of the bot's, about the events after `since` and up to `upto`. Replies and orders cover none."""

    message: int
    channel: int
    since: int
    upto: int
    kind: PostKind
    check: int
    """The one roll that it is about, or 0."""


class Binding(Struct, kw_only=True):
    campaign: str
    channel: int
    """0 once the table is closed. The rest is kept, since later erasures must still reach its posts."""
    posted: int
    mended: int
    """The position up to which the posts have been edited to leave out erased text."""
    latest: int = 0
    """The Discord id after which the bot searches the channel for a post that it sent but did not record."""
    sending: Post | None = None
    """Recorded before it is sent, so that after a crash the bot knows what to look for."""
    heard: dict[int, int] = {}
    """For the channel and each thread, the last message that was searched for a reply."""
    order: Post | None = None
    """The message that shows a fight's order."""


def every_binding(sql: Sql) -> list[Binding]:
    return [json.decode(state, type=Binding) for (state,) in queries.every_binding(sql)]


def binding(sql: Sql, campaign: str) -> Binding | None:
    return next((json.decode(state, type=Binding) for (state,) in queries.binding(sql, campaign=campaign)), None)


def bound_to(sql: Sql, channel: int) -> str | None:
    return next((campaign for (campaign,) in queries.bound_to(sql, channel=channel)), None)


def keep(sql: Sql, kept: Binding) -> None:
    queries.clear_table(sql, table="bindings", campaign=kept.campaign)
    queries.insert_bindings(sql, [(kept.campaign, kept.channel, json.encode(kept))])


@contextmanager
def changing(sql: Sql, campaign: str) -> Iterator[Binding | None]:
    """Gives a binding to change, and saves it in the same transaction. Gives None if its campaign was deleted."""
    with sql.transaction():
        sql.lock(campaign)
        found = binding(sql, campaign)
        yield found
        if found:
            keep(sql, found)


def add_code(sql: Sql, campaign: str, digest: str, expires: int) -> None:
    queries.insert_codes(sql, [(campaign, digest, expires)])


def take_code(sql: Sql, digest: str, now: int) -> str | None:
    """Use a code up, and give its campaign."""
    rows = queries.campaign_of_code(sql, digest=digest, now=now)
    queries.drop_codes(sql, digest=digest, now=now)
    return next((campaign for (campaign,) in rows), None)


def _posts(rows: list[tuple[int, int, int, int, str, int]]) -> list[Post]:
    return [Post(*row[:4], cast(PostKind, row[4]), row[5]) for row in rows]


def post(sql: Sql, campaign: str, message: int) -> Post | None:
    return next(iter(_posts(queries.post(sql, campaign=campaign, message=message))), None)


def posts_from(sql: Sql, campaign: str, position: int) -> list[Post]:
    """The posts about this event or a later one, oldest first."""
    return _posts(queries.posts_from(sql, campaign=campaign, position=position))


def forget_post(sql: Sql, campaign: str, message: int) -> None:
    queries.forget_post(sql, campaign=campaign, message=message)


def add_post(sql: Sql, campaign: str, new: Post) -> None:
    forget_post(sql, campaign, new.message)
    queries.insert_posts(sql, [(campaign, new.message, new.channel, new.since, new.upto, new.kind, new.check)])
