"""What the Discord bot remembers: ids and positions, and never a word of what it posted."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from msgspec import Struct, json

from infrastructure.db.sql import Sql

PostKind = Literal["lines", "call", "recap", "reply"]


class Post(Struct, frozen=True):
    """A message, which tells of the events after `since` and up to `upto`. A reply tells of none."""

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
    """The position up to which erasures have reached the posts."""
    latest: int = 0
    """A Discord id that is older than any post that is not recorded yet."""
    sending: Post | None = None
    """Recorded before it is sent, so that after a crash the bot knows what to look for."""
    heard: dict[int, int] = {}
    """For the channel and each thread, the last message that was searched for a reply."""


def every_binding(sql: Sql) -> list[Binding]:
    return [json.decode(state, type=Binding) for (state,) in sql.run("channels.every_binding")]


def binding(sql: Sql, campaign: str) -> Binding | None:
    return next((json.decode(state, type=Binding) for (state,) in sql.run("channels.binding", campaign=campaign)), None)


def bound_to(sql: Sql, channel: int) -> str | None:
    return next((campaign for (campaign,) in sql.run("channels.bound_to", channel=channel)), None)


def keep(sql: Sql, kept: Binding) -> None:
    sql.run("tables.clear bindings", campaign=kept.campaign)
    sql.run_many("tables.insert bindings", [(kept.campaign, kept.channel, json.encode(kept))])


@contextmanager
def changing(sql: Sql, campaign: str) -> Iterator[Binding | None]:
    """One transaction that keeps what is done to a binding. There is none if its campaign has been deleted."""
    with sql.transaction():
        sql.lock(campaign)
        found = binding(sql, campaign)
        yield found
        if found:
            keep(sql, found)


def add_code(sql: Sql, campaign: str, digest: str, expires: int) -> None:
    sql.run_many("tables.insert codes", [(campaign, digest, expires)])


def take_code(sql: Sql, digest: str, now: int) -> str | None:
    """Use a code up, and give its campaign."""
    rows = sql.run("channels.code", digest=digest, now=now)
    sql.run("channels.drop_codes", digest=digest, now=now)
    return next((campaign for (campaign,) in rows), None)


def post(sql: Sql, campaign: str, message: int) -> Post | None:
    return next((Post(*row) for row in sql.run("channels.post", campaign=campaign, message=message)), None)


def posts_from(sql: Sql, campaign: str, position: int) -> list[Post]:
    """Those that tell of this event or a later one, oldest first."""
    return [Post(*row) for row in sql.run("channels.posts_from", campaign=campaign, position=position)]


def forget_post(sql: Sql, campaign: str, message: int) -> None:
    sql.run("channels.forget_post", campaign=campaign, message=message)


def add_post(sql: Sql, campaign: str, new: Post) -> None:
    forget_post(sql, campaign, new.message)
    sql.run_many(
        "tables.insert posts", [(campaign, new.message, new.channel, new.since, new.upto, new.kind, new.check)]
    )
