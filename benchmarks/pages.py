"""What the pages ask of the server, over HTTP: in a campaign of a million events, and in an import of 150,000 rolls."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from time import perf_counter

from application.access import links
from application.scope import reading
from benchmarks.campaigns import SCRATCH, copy_of, scope_of
from benchmarks.importing import write_csv
from benchmarks.scale import LARGE
from benchmarks.service import serving
from benchmarks.timing import LETITROLL, Row, in_turns, process, seconds

IMPORTED = 150_000
_PARTY = ("Ash", "Bryn", "Cato", "Dara", "Eli", "Fen", "Gil")
_SESSION = 107
"""In rolls, as in Critical Role."""

# {page} and {api} lead to the campaign. {event}, {check} and {session} are drawn anew for each visit.
PAGES = {
    "the GM's table": ("{page}/table", "{api}/me", "{api}/vocabulary", "{api}/glance"),
    "the sessions page": (
        "{page}/sessions",
        "{api}/me",
        "{api}/contents",
        "{api}/characters",
        "{api}/sessions?latest=1",
    ),
    "a session's page": ("{page}/sessions/{session}", "{api}/me", "{api}/chapters/{session}", "{api}/characters"),
    "opening a fold": ("{api}/fold?after={event}&upto={later}",),
    "a character's page": ("{page}/characters/1", "{api}/me", "{api}/party/1", "{api}/characters", "{api}/luck"),
    "the replay page": ("{page}/replay", "{api}/me", "{api}/timeline", "{api}/fortune", "{api}/reel", "{api}/frame"),
    "Previously on": (
        "{page}/replay?previously=all",
        "{api}/me",
        "{api}/timeline",
        "{api}/fortune",
        "{api}/previously",
        "{api}/frame",
    ),
    "a scrub": ("{api}/frame?cursor={event}", "{api}/reel?cursor={event}"),
    "a search that finds nothing": ("{api}/frame?search=xyzzy",),
    "the audit page": ("{page}/audit/{check}", "{api}/me", "{api}/audit/{check}", "{api}/chapter-of?roll={check}"),
    "the luck page": ("{page}/luck", "{api}/me", "{api}/luck", "{api}/story"),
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


def _measured(path: Path, size: str) -> Iterator[Row]:
    dice, scope = Random(1), scope_of(path)
    grant, token = links.issue_gm(scope)
    with reading(scope) as view:
        campaign = view.campaign
    places = {"page": f"/c/{grant.campaign}", "api": f"/api/campaigns/{grant.campaign}"}
    limits = {"event": campaign.position, "check": campaign.last_check, "session": campaign.sessions}

    def visit(connection: HTTPConnection, addresses: tuple[str, ...]) -> None:
        drawn = {name: dice.randint(1, limit) for name, limit in limits.items()}
        for address in addresses:
            address = address.format(**places, **drawn, later=drawn["event"] + 100)
            connection.request("GET", address, headers={"Authorization": f"Bearer {token}"})
            response = connection.getresponse()
            assert response.read() and response.status == 200, address

    for first in ("the first visit ever to the sessions page", "the same after a restart"):
        with serving(str(path)) as port, closing(HTTPConnection("127.0.0.1", port)) as connection:
            start = perf_counter()
            visit(connection, PAGES["the sessions page"])
            yield f"{first}, {size}", seconds(perf_counter() - start), "", "", ""
    with serving(str(path)) as port, closing(HTTPConnection("127.0.0.1", port)) as connection:
        taken = in_turns(*(partial(visit, connection, addresses) for addresses in PAGES.values()), rounds=21)
    for name, each in zip(PAGES, taken, strict=True):
        yield f"{name}, {size}", seconds(each), "", "", "at most 100 ms"


def rows() -> Iterator[Row]:
    yield from _measured(copy_of(LARGE, "pages"), f"{LARGE:,} events")
    yield from _measured(_an_import(), f"{IMPORTED:,} imported rolls")
