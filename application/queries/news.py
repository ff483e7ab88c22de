"""Following campaigns as they are played, whichever process records the events."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

from application.queries.screen_model import ScreenModel, screen_model_of
from application.scope import Scope, StoredView, ViewName
from domain.model.events import TAGS
from domain.refusals import Refusal
from infrastructure.db.database import Database
from infrastructure.store import tokens
from infrastructure.store.heads import heads
from infrastructure.store.recent import RecentStream
from infrastructure.store.stream import Stream
from projections.text.narration import narrate

PAGE = 500

Watch = tuple[str, ViewName]
"""A campaign's id, and the view in which it is followed."""


class Known(NamedTuple):
    position: int
    link: bytes | None = None
    """The link at that position, which tells this log from one that has taken its place."""
    glanced: int | None = None
    """The position of the last glance, if a screen wants the next."""
    glance: ScreenModel | None = None
    """That glance, if it was made for this stream."""


class StreamedEvent(Struct):
    position: int
    type: str
    text: str


class News(Struct, frozen=True):
    """The events that one view may see of a stretch of the log."""

    after: int
    upto: int
    link: bytes | None = None
    events: list[StreamedEvent] = []
    links: frozenset[str] = frozenset()
    """The ids of the campaign's links that still stood when these events had been recorded."""
    glance: ScreenModel | None = None
    names: dict[int, str] = {}
    is_replaced: bool = False
    """The log is no longer the one that was followed, as when a backup is put back."""


def _news(stream: Stream, audience: int, known: Known, head: int) -> News:
    if head < known.position or (known.link and known.link != stream.line(known.position)[2]):
        return News(known.position, head, is_replaced=True)
    view, upto = StoredView(stream, head, audience), min(head, known.position + PAGE)
    events = [
        StreamedEvent(event.position, TAGS[type(event)], narrate(view, event))
        for event in stream.events(known.position, upto, audience)
    ]
    # With no event to show, a glance would only tell the players that the GM had just rolled in secret.
    glance = screen_model_of(view, known.glanced, known.glance) if known.glanced and events and upto == head else None
    links = frozenset(grant.id for grant in tokens.grants(stream.sql, stream.campaign))
    campaign = view.campaign
    names = {who: campaign.name_of(who) for who in (*campaign.characters, *campaign.merged) if campaign.seated([who])}
    return News(known.position, upto, stream.line(upto)[2], events, links, glance, names)


def read_head(scope: Scope) -> Known:
    with scope.database.connect() as sql:
        return Known(*scope.stream(sql).head())


def read_news(scope: Scope, after: int) -> News:
    with scope.database.connect() as sql:
        stream = scope.stream(sql)
        return _news(stream, scope.audience, Known(after), stream.head()[0])


def latest_news(database: Database, watched: Mapping[Watch, Known]) -> dict[Watch, News | None]:
    """The news of each campaign that has any. None stands for one that can't be read, and holds up no other."""
    found: dict[Watch, News | None] = {}
    with database.connect() as sql:
        ends = heads(sql, list({campaign for campaign, _ in watched}))
        streams: dict[str, Stream] = {}
        for watch, known in watched.items():
            end, link = ends.get(watch[0], (0, None))
            if (end, link) != (known.position, known.link):
                try:
                    if watch[0] not in streams:
                        streams[watch[0]] = RecentStream(Stream(sql, watch[0]), end)
                    found[watch] = _news(streams[watch[0]], Scope(database, view=watch[1]).audience, known, end)
                except (Refusal, LookupError):
                    found[watch] = None
    return found
