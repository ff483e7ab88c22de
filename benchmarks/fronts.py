"""One campaign through each front: a process of its own, a running server, and the bot on a simulated Discord."""

import asyncio
import json
import time
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from typing import Any, NamedTuple

import simcord

from application.access import links
from application.chat.bindings import issue_code
from application.scope import Scope
from benchmarks.service import serving
from benchmarks.timing import LETITROLL, in_turns, process
from bot.client import Bot


class Job(NamedTuple):
    """One piece of work, as each front is asked for it."""

    line: str | None
    """None for what only a page reads."""
    address: str
    body: dict[str, Any] | None = None
    """With one, the request is a POST."""
    slash: str | None = None
    """The bot's command, if it has one. Its options are those of the body."""


def _timed(work: Callable[[], object]) -> float:
    return in_turns(work, rounds=1)[0]


def command_line(scope: Scope, jobs: Iterable[Job]) -> list[float | None]:
    run = partial(process, *LETITROLL, "--db", scope.database.path)
    return [_timed(partial(run, *job.line.split())) if job.line else None for job in jobs]


def http(scope: Scope, jobs: Iterable[Job]) -> list[float | None]:
    grant, token = links.issue_gm(scope)

    def send(job: Job) -> None:
        with closing(HTTPConnection("127.0.0.1", port)) as connection:
            method, body = ("GET", None) if job.body is None else ("POST", json.dumps(job.body))
            address = f"/api/campaigns/{grant.campaign}/{job.address}"
            connection.request(method, address, body, {"Authorization": f"Bearer {token}"})
            response = connection.getresponse()
            assert (answer := response.read()) and response.status == 200, answer

    with serving(str(scope.database.path)) as port:
        return [_timed(partial(send, job)) for job in jobs]


def bot(scope: Scope, jobs: Iterable[Job]) -> list[float | None]:
    """Processor time until it has answered and posted, since the simulator keeps the clock. That includes its work."""

    async def evening() -> list[float | None]:
        async with simcord.run(Bot(scope.database, print, lambda _: None), settle_timeout=60) as env:
            guild = env.create_guild()
            channel, gm = guild.create_text_channel("table"), guild.add_member(env.create_user("gm"))
            await env.settle()
            await gm.slash(channel, "table", code=issue_code(scope).code)

            async def give(slash: str, options: dict[str, Any]) -> float:
                # What was recorded meanwhile gets posted first.
                await env.advance_time(1)
                start = time.process_time()
                result = await gm.slash(channel, slash, **options)
                answer = result.followups[-1] if result.followups else result.response
                assert answer and "Next:" not in answer.content, answer
                return time.process_time() - start

            return [await give(job.slash, job.body or {}) if job.slash else None for job in jobs]

    return asyncio.run(evening())


FRONTS = (command_line, http, bot)
"""Each gives the seconds that each job took, or None for one that it lacks."""
