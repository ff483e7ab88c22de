"""How much, how often and in what order: caps on bodies, a seat's pace, and the queue for writing."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from threading import Lock
from weakref import WeakValueDictionary

from starlette.requests import Request
from starlette.types import Message

from domain.refusals import Refusal
from infrastructure.db.sql import PATIENCE


def capped(request: Request, megabytes: int, hint: str) -> Request:
    """The same request, refused as soon as its body is known to be too large."""
    limit, received = megabytes * 2**20, 0
    refusal = Refusal("too_large", "too_large", f"this request is over {megabytes} MB.", hint)
    if int(request.headers.get("content-length", 0)) > limit:
        raise refusal

    async def receive() -> Message:
        nonlocal received
        message = await request.receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise refusal
        return message

    return Request(request.scope, receive)


def too_fast(wait: float, message: str) -> Refusal:
    return Refusal(
        "rate_limited", "rate_limited", message, "wait a moment, then try again", retry_after=math.ceil(wait)
    )


class Pace:
    """A token bucket for each seat."""

    def __init__(self, per_second: float, burst: int) -> None:
        self.per_second = per_second
        self.burst = burst
        self.buckets: dict[str, tuple[float, float]] = {}
        self.lock = Lock()

    def take(self, seat: str, message: str = "this seat is sending requests too fast.") -> None:
        with self.lock:
            now = time.monotonic()
            left, then = self.buckets.get(seat, (self.burst, now))
            left = min(self.burst, left + (now - then) * self.per_second)
            if left < 1:
                raise too_fast((1 - left) / self.per_second, message)
            self.buckets[seat] = (left - 1, now)


class Turns:
    """Writes queue here, first come first served. The database's lock would hold a thread for each one that waits."""

    def __init__(self, one_for_all: bool) -> None:
        self.one_for_all = one_for_all
        self.locks: WeakValueDictionary[str | None, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def taken(self, campaign: str | None) -> AsyncIterator[None]:
        lock = self.locks.setdefault(None if self.one_for_all else campaign, asyncio.Lock())
        try:
            async with asyncio.timeout(PATIENCE):
                await lock.acquire()
        except TimeoutError:
            message = "another command, such as an import or a rebuild, holds the campaign."
            raise Refusal("busy", "long_job_running", message, "try again when it has finished") from None
        try:
            yield
        finally:
            lock.release()
