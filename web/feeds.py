"""One look at the database serves every open event stream."""

import asyncio
from collections import Counter
from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager, suppress

from msgspec import json
from starlette.concurrency import run_in_threadpool

from application import access, following
from application.following import News, Watch
from application.scope import Scope
from domain.errors import Refusal
from infrastructure.database import Database
from infrastructure.logs import logger
from infrastructure.tokens import Grant

POLL = 0.05
HEARTBEAT = 15
RETRY = b"retry: 1000\n"


def _messages(news: News) -> bytes:
    return b"".join(b"id: %d\ndata: %b\n\n" % (event["position"], json.encode(event)) for event in news.events)


class Feed:
    """One campaign in one view: its latest news, rendered once for all who follow it."""

    def __init__(self, position: int) -> None:
        self.news, self.messages = News(position, position, [], frozenset()), b""
        self.bells: set[asyncio.Event] = set()

    def ring(self) -> None:
        for bell in self.bells:
            bell.set()


class Feeds:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.feeds: dict[Watch, Feed] = {}
        self.open: Counter[str] = Counter()
        """How many streams each token has."""
        self.stirred = asyncio.Event()
        self.closing = False

    def stir(self) -> None:
        """Look now, because this process has just recorded something."""
        self.stirred.set()

    def close(self) -> None:
        self.closing = True
        self.stir()
        for feed in self.feeds.values():
            feed.ring()

    async def run(self) -> None:
        failing = False
        while not self.closing:
            with suppress(TimeoutError):
                async with asyncio.timeout(1 if failing else POLL if self.feeds else None):
                    await self.stirred.wait()
            self.stirred.clear()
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
        if not (watched := dict(self.feeds)):
            return
        known = {watch: feed.news.upto for watch, feed in watched.items()}
        for watch, news in await run_in_threadpool(following.latest, self.database, known):
            feed = watched[watch]
            feed.news, feed.messages = news, _messages(news)
            feed.ring()

    @contextmanager
    def _joined(self, watch: Watch, grant: Grant, head: int) -> Iterator[tuple[Feed, asyncio.Event]]:
        feed, bell = self.feeds.setdefault(watch, Feed(head)), asyncio.Event()
        feed.bells.add(bell)
        self.open[grant.actor] += 1
        self.stir()
        try:
            yield feed, bell
        finally:
            self.open[grant.actor] -= 1
            feed.bells.remove(bell)
            if not feed.bells:
                del self.feeds[watch]

    async def follow(self, scope: Scope, grant: Grant, cursor: int, head: int) -> AsyncGenerator[bytes]:
        """Everything after the cursor, until the link is revoked or the server stops."""
        with self._joined((str(scope.campaign), scope.view), grant, head) as (feed, bell):
            # An id with no data is no message, but a browser resumes from it.
            yield RETRY + b"id: %d\n\n" % cursor
            while not self.closing:
                bell.clear()
                news, messages = feed.news, feed.messages
                if cursor >= news.upto and await _rings(bell):
                    continue
                try:
                    if cursor >= news.upto:
                        news, messages = News(cursor, cursor, [], frozenset()), b":\n\n"
                    elif cursor != news.after:
                        news = await run_in_threadpool(following.news, scope, cursor)
                        messages = _messages(news)
                    if grant.id not in news.links and not await run_in_threadpool(access.stands, self.database, grant):
                        return
                except Refusal:
                    await asyncio.sleep(1)
                    continue
                cursor = news.upto
                if messages:
                    yield messages


async def _rings(bell: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(HEARTBEAT):
            await bell.wait()
    return bell.is_set()
