"""What the pages ask of the server, over HTTP, in a campaign of a million events."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from random import Random

from application.access import links
from application.queries.fingerprint import read_fingerprint
from benchmarks.campaigns import copy_of, scope_of
from benchmarks.scale import LARGE
from benchmarks.service import serving
from benchmarks.timing import Row, in_turns, seconds

# {page} and {api} lead to the campaign. {event} and {check} are drawn anew for each request.
PAGES = {
    "the GM's table": ("{page}", "{api}/me", "{api}/vocabulary", "{api}/glance"),
    "the replay page": ("{page}/replay", "{api}/me", "{api}/timeline", "{api}/frame"),
    "a scrub": ("{api}/frame?cursor={event}",),
    "a search that finds nothing": ("{api}/frame?search=xyzzy",),
    "the audit page": ("{page}/audit/{check}", "{api}/me", "{api}/audit/{check}"),
    "the luck page": ("{page}/luck", "{api}/me", "{api}/luck"),
}


def rows() -> Iterator[Row]:
    path, dice = copy_of(LARGE, "pages"), Random(1)
    scope = scope_of(path)
    grant, token = links.issue_gm(scope)
    events, places = (
        read_fingerprint(scope).position,
        {"page": f"/c/{grant.campaign}", "api": f"/api/campaigns/{grant.campaign}"},
    )
    with serving(str(path)) as port, closing(HTTPConnection("127.0.0.1", port)) as connection:

        def visit(addresses: tuple[str, ...]) -> None:
            drawn = {"event": dice.randint(1, events), "check": dice.randint(1, events // 4)}
            for address in addresses:
                connection.request(
                    "GET", address.format(**places, **drawn), headers={"Authorization": f"Bearer {token}"}
                )
                response = connection.getresponse()
                assert response.read() and response.status == 200, address

        taken = in_turns(*(partial(visit, addresses) for addresses in PAGES.values()), rounds=21)
    for name, each in zip(PAGES, taken, strict=True):
        yield f"{name}, {LARGE:,} events", seconds(each), "", "", "at most 100 ms"
