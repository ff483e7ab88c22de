"""One look at the database serves every open event stream."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager, suppress
from typing import get_args

from msgspec import json
from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool

from application.access import links
from application.queries.news import Known, News, Watch, latest_news, read_news
from application.queries.screen_model import ScreenModel, WatchTrouble, as_seen_by
from application.scope import Scope, ViewName
from domain.refusals import Refusal
from infrastructure.db.database import Database
from infrastructure.diagnostics import logger
from infrastructure.store.tokens import Grant
from web.limits import Turns

POLL = 0.05
HOLD = 0.25
"""For how many seconds a seat's call waits for its roll, so that the screens draw both at once."""
HEARTBEAT = 15
RETRY = b"retry: 1000\n"
BEAT = b"event: heartbeat\ndata:\n\n"
"""A browser shows its scripts no comment, and no event without a data line."""
REPLACED = b"event: replaced\ndata:\n\n"
WATCH_CHANGED = b"event: watch\ndata:\n\n"


def _messages(news: News) -> bytes:
    return b"".join(b"id: %d\ndata: %b\n\n" % (event.position, json.encode(event)) for event in news.events)


class Feed:
    """One campaign in one view: its latest news, made once for all who follow it."""

    def __init__(self, head: Known) -> None:
        self.news, self.messages, self.glanced = News(head.position, head.position, head.link), b"", head.position
        self.glance: ScreenModel | None = None
        self.held_until = 0.0
        self.is_over = self.is_replaced = False
        self.bells: dict[asyncio.Event, bool] = {}
        """An event that wakes each follower, with whether that follower wants glances."""

    def known(self) -> Known:
        return Known(self.news.upto, self.news.link, self.glanced if any(self.bells.values()) else None, self.glance)

    def tell(self, news: News | None) -> None:
        """With no way to carry on, its streams end, and their clients start afresh."""
        if news and not news.is_replaced:
            self.news, self.messages = news, _messages(news)
            self.glanced = news.upto if news.glance else self.glanced
            # One that has fallen behind could hold words that were erased since.
            self.glance = news.glance if news.events else self.glance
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
        self._watch: tuple[str | None, WatchTrouble | None] = (None, None)

    def report_watch(self, campaign: str | None, trouble: WatchTrouble | None) -> None:
        """For the watch's thread: its campaign, or None if that is gone, and what keeps its rolls out, if anything."""
        self._watch = campaign, trouble

    def _watch_trouble(self, scope: Scope, grant: Grant) -> WatchTrouble | None:
        """It can name a file on the host's computer, and tells when a secret roll is held up."""
        campaign, trouble = self._watch
        is_theirs = scope.campaign == campaign if campaign else grant.role == "host"
        return trouble if is_theirs and scope.view == "gm" else None

    def with_watch(self, glance: ScreenModel, scope: Scope, grant: Grant) -> ScreenModel:
        return replace(glance, watch=trouble) if (trouble := self._watch_trouble(scope, grant)) else glance

    def _glance(self, news: News, scope: Scope, grant: Grant) -> bytes:
        if not news.glance:
            return b""
        characters = list(dict.fromkeys(news.names[each] for each in grant.characters if each in news.names))
        seen = as_seen_by(news.glance, scope.view, characters, grant.may_type_dice)
        return b"event: glance\ndata: %b\n\n" % json.encode(self.with_watch(seen, scope, grant))

    def _feeds_of(self, campaign: str | None) -> list[Feed]:
        return [feed for view in get_args(ViewName) if (feed := self.feeds.get((str(campaign), view)))]

    def stir(self, campaign: str | None = None) -> None:
        """Look now, because this process has just recorded something."""
        for feed in self._feeds_of(campaign):
            feed.held_until = 0
        self.stirred.set()

    def hold(self, campaign: str | None) -> None:
        """Leave a campaign's news until its next write, which is on its way. More holds don't put that off."""
        for feed in self._feeds_of(campaign):
            feed.held_until = feed.held_until or time.monotonic() + HOLD

    def shut_out(self, link: str) -> None:
        self.revoked.add(link)
        self._ring_all()

    def _ring_all(self) -> None:
        for feed in self.feeds.values():
            feed.ring()

    def close(self) -> None:
        self.closing = True
        for feed in self.feeds.values():
            feed.tell(None)

    async def run(self) -> None:
        failing, watch = False, self._watch
        while True:
            await _rings(self.stirred, 1 if failing else POLL if self.feeds else None)
            if watch != self._watch:
                watch = self._watch
                self._ring_all()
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
            now = time.monotonic()
            watched = {watch: feed for watch, feed in self.feeds.items() if not feed.is_over and feed.held_until < now}
            for feed in watched.values():
                feed.held_until = 0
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
            beat_at, told = time.monotonic() + HEARTBEAT, None
            while not (self.closing or feed.is_over or grant.id in self.revoked):
                bell.clear()
                if (trouble := self._watch_trouble(scope, grant)) != told:
                    told = trouble
                    yield WATCH_CHANGED
                    continue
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
                    yield self._glance(news, scope, grant) + messages if glances else messages
            if feed.is_replaced:
                yield REPLACED


async def _rings(bell: asyncio.Event, within: float | None) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(within):
            await bell.wait()
    return bell.is_set()
