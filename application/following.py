"""Following campaigns as they are played, whichever process records the events."""

from collections.abc import Mapping

from msgspec import Struct

from application.scope import Reading, Scope, View
from domain.events import TAGS
from infrastructure import tokens
from infrastructure.database import Database
from infrastructure.heads import heads
from infrastructure.stream import Stream
from projections.documents import Document
from projections.narration import narrate

PAGE = 500

Watch = tuple[str, View]
"""A campaign's id, and the view in which it is followed."""


class News(Struct, frozen=True):
    """The events that one view may see of a stretch of the log."""

    after: int
    upto: int
    events: list[Document]
    links: frozenset[str]
    """The ids of the campaign's links that still stood when these events had been recorded."""


def _news(stream: Stream, audience: int, after: int, head: int) -> News:
    table, upto = Reading(stream, head, audience), min(head, after + PAGE)
    events = [
        {"position": event.position, "type": TAGS[type(event)], "text": narrate(table, event)}
        for event in stream.events(after, upto, audience)
    ]
    return News(after, upto, events, frozenset(grant.id for grant in tokens.grants(stream.sql, stream.campaign)))


def head(scope: Scope) -> int:
    with scope.database.connect() as sql:
        return scope.stream(sql).head()[0]


def news(scope: Scope, after: int) -> News:
    with scope.database.connect() as sql:
        stream = scope.stream(sql)
        return _news(stream, scope.audience, after, stream.head()[0])


def latest(database: Database, known: Mapping[Watch, int]) -> list[tuple[Watch, News]]:
    """The news of each campaign that has moved past the position at which it is known."""
    found = []
    with database.connect() as sql:
        reached = heads(sql, list({campaign for campaign, _ in known}))
        for (campaign, view), after in known.items():
            if (end := reached.get(campaign, 0)) > after:
                audience = Scope(database, view=view).audience
                found.append(((campaign, view), _news(Stream(sql, campaign), audience, after, end)))
    return found
