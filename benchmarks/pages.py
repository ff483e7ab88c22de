"""What the pages ask of the server, over HTTP: in a campaign of a million events, and in an import of 150,000 rolls.

Chromium visits each page once, and so tells what it asks for. Those requests are then timed without a browser.
"""

import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from random import Random

from playwright.sync_api import Browser, sync_playwright

from application.access import links
from application.commands import play
from application.scope import Scope, reading
from benchmarks.campaigns import SCRATCH, copy_of, scope_of
from benchmarks.importing import write_csv
from benchmarks.scale import LARGE
from benchmarks.seat import chromium
from benchmarks.service import serving
from benchmarks.timing import LETITROLL, Row, in_turns, process, seconds
from domain.story.notes import AddNote
from infrastructure.store.ledgers import known_ledger
from web.routes.links import link

IMPORTED = 150_000
_PARTY = ("Ash", "Bryn", "Cato", "Dara", "Eli", "Fen", "Gil")
_SESSION = 107
"""In rolls, as in Critical Role."""
_TARGET = "at most 100 ms"
_QUIET = 1_500
"""A page has loaded once it has asked for nothing for so many milliseconds."""

# {event}, {check} and {session} are places in the campaign.
PAGES = {
    "the first page": "/",
    "the GM's table": "{page}/table",
    "a seat": "{page}/seat",
    "the sessions page": "{page}/sessions",
    "a session's page": "{page}/sessions/{session}",
    "a character's page": "{page}/characters/1",
    "the replay page": "{page}/replay",
    "Previously on": "{page}/replay?previously=all",
    "the audit page": "{page}/audit/{check}",
    "the luck page": "{page}/luck",
    "the set-up page": "{page}/setup",
    "the publish page": "{page}/publish",
}
# What a page asks for after a press. Each goes to another place every time.
PRESSES = {
    "opening a fold": ("{api}/fold?after={event}&upto={later}",),
    "a scrub": ("{api}/frame?cursor={event}", "{api}/reel?cursor={event}"),
    "a search that finds nothing": ("{api}/frame?search=xyzzy",),
    "a session in the preview": ("{api}/preview/sessions/{session}.html",),
}


def _an_import() -> Path:
    """Each session has some checks, and then a fight."""
    dice, log, database = Random(1), SCRATCH / "pages.csv", SCRATCH / "pages-import.db"
    skills = [*["Stealth", "Perception", "Arcana", "Insight"] * 10, *["Initiative"] * 7, *["Attack", "Damage"] * 30]
    rolls = ((n // _SESSION + 1, _PARTY[n % 7], skills[n % _SESSION], dice.randint(1, 20)) for n in range(IMPORTED))
    write_csv(
        log, [["Session", "Character", "Type", "Natural", "Total"], *([*each, each[-1] + 4] for each in rolls)], 1
    )
    process(*LETITROLL, "--db", database, "import", log, "--new", "Benchmark")
    return database


class Visitor:
    """The GM of a database's campaign, or on a seat's page its first player."""

    def __init__(self, scope: Scope) -> None:
        grant, self.gm = links.issue_gm(scope)
        with reading(scope) as view:
            campaign = view.campaign
        first = next(each.name for each in campaign.characters.values() if not each.npc)
        self.seat = links.issue_seat(scope, links.NewSeat((first,)))[1]
        self.roots = {"page": f"/c/{grant.campaign}", "api": f"/api/campaigns/{grant.campaign}"}
        self.limits = {"event": campaign.position, "check": campaign.last_check, "session": campaign.sessions}
        self.dice = Random(1)

    def anywhere(self, addresses: Iterable[str]) -> list[str]:
        drawn = {name: self.dice.randint(1, limit) for name, limit in self.limits.items()}
        return [each.format(**self.roots, **drawn, later=drawn["event"] + 100) for each in addresses]

    def token_for(self, page: str) -> str:
        return self.seat if page == "a seat" else self.gm

    def requests_of(self, browser: Browser, port: int, page: str) -> list[str]:
        """All but the event stream, and the files that are the same for every campaign."""
        site, asked, waiting = f"http://127.0.0.1:{port}", list[str](), set[object]()
        with closing(browser.new_context()) as context:
            context.request.get(link(site, self.token_for(page)), max_redirects=0)
            context.on("request", lambda it: asked.append(it.url))
            context.on("request", lambda it: waiting.add(it))
            context.on("response", lambda it: waiting.discard(it.request))
            context.on("requestfailed", lambda it: waiting.discard(it))
            (tab := context.new_page()).goto(site + self.anywhere([PAGES[page]])[0])
            seen = 0
            while waiting or seen < len(asked):
                seen = len(asked)
                tab.wait_for_timeout(_QUIET)
        ours = (each.removeprefix(site) for each in asked if each.startswith(site))
        return [each for each in ours if not each.startswith("/static/") and "/events" not in each]

    def visit(self, connection: HTTPConnection, page: str, addresses: Iterable[str]) -> None:
        for address in addresses:
            connection.request("GET", address, headers={"Authorization": f"Bearer {self.token_for(page)}"})
            response = connection.getresponse()
            assert response.read() and response.status == 200, address

    def press(self, connection: HTTPConnection, name: str) -> None:
        self.visit(connection, name, self.anywhere(PRESSES[name]))


@contextmanager
def _connected(path: Path) -> Iterator[HTTPConnection]:
    with serving(str(path)) as port, closing(HTTPConnection("127.0.0.1", port)) as connection:
        yield connection


def _until_read(path: Path) -> float:
    """Wait until a server has stored the story in both views, and give the seconds that it took."""
    start = time.perf_counter()
    for view_name in ("gm", "players"):
        while True:
            with reading(Scope(scope_of(path).database, view=view_name)) as view:
                if known_ledger(view.stream, view.audience).position:
                    break
            time.sleep(0.25)
    return time.perf_counter() - start


def _first_visits(path: Path, unread: Path, visitor: Visitor, asked: dict[str, list[str]], size: str) -> Iterator[Row]:
    """Each is the first request to a server of its own."""

    def timed(connection: HTTPConnection, page: str = "the sessions page") -> str:
        return seconds(in_turns(partial(visitor.visit, connection, page, asked[page]), rounds=1)[0])

    with _connected(Path(shutil.copy(unread, SCRATCH / "pages-at-once.db"))) as connection:
        yield f"the first visit ever to the sessions page, as the server starts, {size}", timed(connection), "", "", ""
    with _connected(unread) as connection:
        taken = _until_read(unread)
        yield (
            f"the same once the server has read ahead, {size}",
            timed(connection),
            f"after {seconds(taken)}",
            "",
            _TARGET,
        )
    for page in PAGES:
        with _connected(path) as connection:
            # About as long as a browser takes to open.
            time.sleep(1)
            yield f"the first visit after a restart: {page}, {size}", timed(connection, page), "", "", _TARGET


def _measured(browser: Browser, path: Path, size: str) -> Iterator[Row]:
    visitor = Visitor(scope := scope_of(path))
    unread = Path(shutil.copy(path, SCRATCH / f"unread-{path.name}"))
    with _connected(path) as connection:
        _until_read(path)
        asked = {page: visitor.requests_of(browser, connection.port, page) for page in PAGES}
        visits = [partial(visitor.visit, connection, *each) for each in asked.items()]
        taken = in_turns(*visits, *(partial(visitor.press, connection, name) for name in PRESSES), rounds=11)
        for (name, requests), each in zip((asked | PRESSES).items(), taken, strict=True):
            yield f"{name}, {size}", seconds(each), f"{len(requests)} requests", "", _TARGET
        notes = (AddNote(f"Note {number}") for number in count())
        front = partial(visitor.visit, connection, "", visitor.anywhere(["{api}/preview/index.html"]))
        _, again = in_turns(lambda: play(scope, next(notes)), front, rounds=5)
        yield f"the preview's front page after a change, {size}", seconds(again), "", "", _TARGET
    yield from _first_visits(path, unread, visitor, asked, size)


def rows() -> Iterator[Row]:
    if not (program := chromium()):
        return
    with sync_playwright() as playwright, closing(playwright.chromium.launch(executable_path=program)) as browser:
        yield from _measured(browser, copy_of(LARGE, "pages"), f"{LARGE:,} events")
        yield from _measured(browser, _an_import(), f"{IMPORTED:,} imported rolls")
