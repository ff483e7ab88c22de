"""A busy club on one server: how long a roll takes to reach each screen at its table."""

import asyncio
import json
import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from application.access import links
from application.commands import play
from application.queries.screen_model import LINES
from application.scope import Scope
from application.writing import writing
from benchmarks.timing import LETITROLL, ROOT, Row, environment, seconds
from domain.campaigns.house_rules import NewCampaign
from domain.checks.rolls import MakeCheck
from infrastructure.db.database import Database
from projections.documents.answers import RulesAnswer
from web.server import allow_many_streams

CAMPAIGNS = 100
PARTY = ("Mira", "Bo", "Cy", "Di", "Ed")
RATE = 50
SECONDS = 10
GRACE = 20
"""Seconds after the last check is due. What has not arrived by then counts as never."""

Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class Club(NamedTuple):
    campaign: str
    tokens: list[str]
    """The GM's, then one for each seat."""


def _club(location: str) -> list[Club]:
    tables = []
    with closing(Database(location)) as database:
        for number in range(CAMPAIGNS):
            made = play(Scope(database), NewCampaign(f"Table {number} {time.time_ns()}", PARTY))
            assert isinstance(made, RulesAnswer)
            scope = Scope(database, made.campaign_id)
            # Enough to fill a screen's feed.
            with writing(scope) as held:
                for roll in range(LINES):
                    held.run(MakeCheck(PARTY[roll % len(PARTY)], "search", task=f"room {roll}", dc=12))
            seats = [links.issue_seat(scope, links.NewSeat((name,)))[1] for name in PARTY]
            tables.append(Club(made.campaign_id, [links.issue_gm(scope)[1], *seats]))
    return tables


@contextmanager
def serving(location: str) -> Iterator[int]:
    line = [*LETITROLL, "--db", location, "--json", "serve", "--port", "0", "--no-link"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, cwd=ROOT, env=environment()) as run:
        try:
            assert run.stdout
            yield int(json.loads(run.stdout.readline())["url"].rpartition(":")[2])
        finally:
            run.terminate()


class Evening:
    """Plain sockets, since a client library would take as much of the machine as the server does."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.due: dict[bytes, float] = {}
        self.delays: list[float] = []
        self.idle: list[Connection] = []

    async def _send(self, connection: Connection, request: str, token: str, body: str = "") -> bytes:
        head = f"{request} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
        connection[1].write(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        answer = await connection[0].readuntil(b"\r\n\r\n")
        assert answer.startswith(b"HTTP/1.1 200"), answer
        return answer

    async def _ask(self, request: str, token: str, body: str = "") -> None:
        connection = self.idle.pop() if self.idle else await asyncio.open_connection("127.0.0.1", self.port)
        head = await self._send(connection, request, token, body)
        await connection[0].readexactly(int(head.partition(b"content-length: ")[2].split()[0]))
        self.idle.append(connection)

    async def _watch(self, stream: Connection) -> None:
        with closing(stream[1]):
            async for line in stream[0]:
                # The glance from which a page draws itself comes just ahead of this.
                if line.startswith(b'data: {"position"') and b'"check.rolled"' in line:
                    self.delays.append(time.perf_counter() - self.due[line.split(b"~")[1]])

    async def _check(self, table: Club, number: int, due: float) -> None:
        # Timed from when it was due, so that a server which falls behind is charged for the queue.
        mark = str(time.time_ns() + number)
        self.due[mark.encode()] = due
        await asyncio.sleep(due - time.perf_counter())
        body = {"who": PARTY[number % len(PARTY)], "what": "climb", "dc": 15, "task": f"wall ~{mark}~"}
        await self._ask(f"POST /api/campaigns/{table.campaign}/check", table.tokens[0], json.dumps(body))

    async def slowest(self, tables: list[Club], rate: int, checks: int) -> float:
        """The 99th percentile, in seconds, from a check being sent to its roll being on a screen."""
        tasks, expected = [], checks * len(tables[0].tokens)
        for campaign, tokens in tables:
            for token in tokens:
                stream = await asyncio.open_connection("127.0.0.1", self.port, limit=2**20)
                await self._send(stream, f"GET /api/campaigns/{campaign}/events?glance=1", token)
                tasks.append(asyncio.create_task(self._watch(stream)))
        start = time.perf_counter() + 0.5
        tasks += (asyncio.create_task(self._check(tables[n % len(tables)], n, start + n / rate)) for n in range(checks))
        while len(self.delays) < expected and time.perf_counter() < start + checks / rate + GRACE:
            await asyncio.sleep(0.1)
        for task in tasks:
            if task.done():
                task.result()
            task.cancel()
        for _, writer in self.idle:
            writer.close()
        place = int(expected * 0.99)
        return sorted(self.delays)[place] if place < len(self.delays) else float("inf")


def _row(kind: str, location: str) -> Row:
    tables = _club(location)
    with serving(location) as port:
        # The first request to a route pays for its statements.
        asyncio.run(Evening(port).slowest(tables[:1], 10, 2))
        alone = asyncio.run(Evening(port).slowest(tables[:1], 10, 30))
        busy = asyncio.run(Evening(port).slowest(tables, RATE, RATE * SECONDS))
    streams = sum(len(table.tokens) for table in tables)
    return (
        f"a roll on every screen, 99th percentile: {CAMPAIGNS} campaigns, {streams} streams, {RATE} checks/s, {kind}",
        seconds(busy) if busy < GRACE else "falls behind",
        f"one table {seconds(alone)}",
        f"{busy / alone:.1f}× the time" if busy < GRACE else "",
        "at most 250 ms",
    )


def rows() -> Iterator[Row]:
    """On SQLite, and also in the scratch PostgreSQL database that LETITROLL_BENCHMARK_DB names, if it does."""
    allow_many_streams()
    with TemporaryDirectory() as folder:
        yield _row("SQLite", str(Path(folder, "club.db")))
    if location := os.environ.get("LETITROLL_BENCHMARK_DB"):
        yield _row("PostgreSQL", location)


if __name__ == "__main__":
    for row in rows():
        print(" | ".join(row), flush=True)
