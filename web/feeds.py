"""One look at the database serves every open event stream."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager, suppress

from msgspec import json
from starlette.concurrency import run_in_threadpool

from application.access import links
from application.queries.glance import as_seen_by
from application.queries.news import Known, News, Watch, latest_news, read_news
from application.scope import Scope
from domain.refusals import Refusal
from infrastructure.db.database import Database
from infrastructure.diagnostics import logger
from infrastructure.store.tokens import Grant
from web.limits import Turns

POLL = 0.05
HEARTBEAT = 15
RETRY = b"retry: 1000\n"
BEAT = b"event: heartbeat\ndata:\n\n"
"""A browser shows its scripts no comment, and no event without a data line."""
REPLACED = b"event: replaced\ndata:\n\n"


def _messages(news: News) -> bytes:
    return b"".join(b"id: %d\ndata: %b\n\n" % (event.position, json.encode(event)) for event in news.events)


def _glance(news: News, scope: Scope, grant: Grant) -> bytes:
    if not news.glance:
        return b""
    characters = list(dict.fromkeys(news.names[each] for each in grant.characters if each in news.names))
    seen = as_seen_by(news.glance, scope.view, characters, grant.may_type_dice)
    return b"event: glance\ndata: %b\n\n" % json.encode(seen)


class Feed:
    """One campaign in one view: its latest news, made once for all who follow it."""

    def __init__(self, head: Known) -> None:
        self.news, self.messages, self.glanced = News(head.position, head.position, head.link), b"", head.position
        self.is_over = self.is_replaced = False
        self.bells: dict[asyncio.Event, bool] = {}
        """An event that wakes each follower, with whether that follower wants glances."""

    def known(self) -> Known:
        return Known(self.news.upto, self.news.link, self.glanced if any(self.bells.values()) else None)

    def tell(self, news: News | None) -> None:
        """With no way to carry on, its streams end, and their clients start afresh."""
        if news and not news.is_replaced:
            self.news, self.messages = news, _messages(news)
            self.glanced = news.upto if news.glance else self.glanced
        else:
            self.is_over, self.is_replaced = True, news is not None
        self.ring()

    def ring(self) -> None:
        for bell in self.bells:
            bell.set()


class Feeds:
    def __init__(self, database: Database, turns: Turns) -> None:
        self.database = database
        self.turns = turns
        self.feeds: dict[Watch, Feed] = {}
        self.open: Counter[str] = Counter()
        """How many streams each token has."""
        self.revoked: set[str] = set()
        """The links that this process revoked. Another's are noticed at the next event or heartbeat."""
        self.stirred = asyncio.Event()
        self.closing = False

    def stir(self) -> None:
        """Look now, because this process has just recorded something."""
        self.stirred.set()

    def shut_out(self, link: str) -> None:
        self.revoked.add(link)
        for feed in self.feeds.values():
            feed.ring()

    def close(self) -> None:
        self.closing = True
        for feed in self.feeds.values():
            feed.tell(None)

    async def run(self) -> None:
        failing = False
        while True:
            await _rings(self.stirred, 1 if failing else POLL if self.feeds else None)
            try:
                await self._look()
            except Exception as error:
                # Streams stay open while the database is away, and carry on from where they were.
                if not failing:
                    logger().warning("feeds.interrupted", cause=getattr(error, "code", type(error).__name__))
                failing = True
            else:
                failing = False

    async def _look(self) -> None:
        # In SQLite a read that meets a commit sleeps ever longer, so a busy evening would starve the streams.
        async with self.turns.taken("feeds"):
            self.stirred.clear()
            watched = {watch: feed for watch, feed in self.feeds.items() if not feed.is_over}
            known = {watch: feed.known() for watch, feed in watched.items()}
            found = await run_in_threadpool(latest_news, self.database, known) if known else {}
        for watch, news in found.items():
            watched[watch].tell(news)

    @contextmanager
    def _joined(self, watch: Watch, grant: Grant, head: Known, glances: bool) -> Iterator[tuple[Feed, asyncio.Event]]:
        if not self.feeds:
            self.stir()
        if watch not in self.feeds or self.feeds[watch].is_over:
            self.feeds[watch] = Feed(head)
        feed, bell = self.feeds[watch], asyncio.Event()
        feed.bells[bell] = glances
        self.open[grant.actor] += 1
        try:
            yield feed, bell
        finally:
            self.open[grant.actor] -= 1
            del feed.bells[bell]
            if not feed.bells and self.feeds.get(watch) is feed:
                del self.feeds[watch]

    async def follow(
        self, scope: Scope, grant: Grant, cursor: int, head: Known, glances: bool
    ) -> AsyncGenerator[bytes]:
        """Everything after the cursor, until the link is revoked or the server stops."""
        with self._joined((str(scope.campaign), scope.view), grant, head, glances) as (feed, bell):
            # An id with no data is no message, but a browser resumes from it.
            yield RETRY + b"id: %d\n\n" % cursor
            beat_at = time.monotonic() + HEARTBEAT
            while not (self.closing or feed.is_over or grant.id in self.revoked):
                bell.clear()
                news, messages = feed.news, feed.messages
                if cursor >= news.upto and await _rings(bell, beat_at - time.monotonic()):
                    continue
                try:
                    if cursor >= news.upto:
                        news, messages = News(cursor, cursor), BEAT
                    elif cursor != news.after:
                        news = await run_in_threadpool(read_news, scope, cursor)
                        messages = _messages(news)
                    if grant.id not in news.links and not await run_in_threadpool(links.stands, self.database, grant):
                        return
                except Refusal:
                    await asyncio.sleep(1)
                    continue
                cursor = news.upto
                # Events that this view doesn't get must not put off its heartbeat.
                if messages:
                    beat_at = time.monotonic() + HEARTBEAT
                    yield _glance(news, scope, grant) + messages if glances else messages
            if feed.is_replaced:
                yield REPLACED


async def _rings(bell: asyncio.Event, within: float | None) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(within):
            await bell.wait()
    return bell.is_set()
