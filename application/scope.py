"""Which campaign a request is about, who asks, and as of when."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal

from msgspec import Struct, field

from domain.hints import run
from domain.log.chain import GM, PLAYERS
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.index_keys import session_key
from domain.model.view import CampaignView, Chance, Draft
from domain.refusals import bad_input, not_allowed, not_found
from domain.sessions import no_such_session, standing
from infrastructure.chance import Dice, now
from infrastructure.db.database import Database
from infrastructure.db.sql import Sql
from infrastructure.store import catalogue
from infrastructure.store.archive import StoredArchive
from infrastructure.store.stream import Stream

ViewName = Literal["gm", "players"]
Progress = Callable[[int, int], None]
"""Told how much of a long job is done, and how much there is."""


def quietly(done: int, total: int) -> None:
    """The progress of work that nobody watches."""


class Scope(Struct, frozen=True):
    database: Database
    campaign: str | None = None
    """Its name or id. None is the campaign in use."""
    view: ViewName = "gm"
    at: str | None = None
    actor: str = "GM"
    request_id: str | None = None
    chance: Chance = field(default_factory=Dice)
    clock: Callable[[], int] = now
    may_switch: bool = False
    """Only the command line has a campaign in use. There, one that is made or imported whole becomes that one."""
    by_player: bool = False
    """Its commands come from a seat."""

    @property
    def audience(self) -> int:
        return GM if self.view == "gm" else PLAYERS

    def draft(self, campaign: Campaign, archive: StoredArchive) -> Draft:
        draft = Draft(campaign.copy(), archive, self.chance, self.clock(), self.actor, self.request_id)
        draft.by_player = self.by_player
        return draft

    def stream(self, sql: Sql) -> Stream:
        return Stream(sql, catalogue.choose(sql, self.campaign, self.database.name).id)


class StoredView(CampaignView):
    """A campaign as of one position, as one audience may see it."""

    archive: StoredArchive

    def __init__(self, stream: Stream, position: int, audience: int) -> None:
        super().__init__(stream.load(position, audience), StoredArchive(stream, position, audience))
        self.campaign.name = catalogue.shown_name(stream, self.campaign)
        self.stream = stream
        self.position = position
        self.audience = audience

    def session_span(self, session: int | None) -> tuple[int, int]:
        """The positions after which and up to which a session lies. None stands for the whole log."""
        if session is None:
            return 0, self.position
        if not 1 <= session <= self.campaign.sessions:
            raise no_such_session(session)
        return _session_end(self.archive, session - 1) if session > 1 else 0, _session_end(self.archive, session)


def _session_end(archive: StoredArchive, session: int) -> int:
    """What happens between two sessions, such as setting the first scene, leads up to the later one."""
    events = standing(archive.about(session_key(session)))
    if not events:
        raise no_such_session(session)
    return next((event.position for event in events if isinstance(event, e.SessionEnded)), archive.position)


def read_point(at: str) -> tuple[str | None, int]:
    """What a point in the log names: an event, or a "check" or "session", and its number."""
    found = re.fullmatch(r"(?:(check|session):)?#?([0-9]{1,15})", at.strip().lower())
    if not found:
        raise bad_input(
            "bad_point", f'"{at[:80]}" is not a point in the log.', "write it like 120, check:7 or session:2"
        )
    return found[1], int(found[2])


def resolves(event: e.Event) -> bool:
    return isinstance(event, e.CheckRolled | e.RollImported) or (isinstance(event, e.GroupJudged) and not event.tied)


def position_at(stream: Stream, at: str | None, audience: int) -> int:
    head, _ = stream.head()
    if at is None:
        return head
    kind, number = read_point(at)
    if kind == "session":
        return _session_end(StoredArchive(stream, head, audience), number)
    if kind == "check":
        return _first_resolved(StoredView(stream, head, audience), number)
    if not 1 <= number <= head:
        raise not_found("unknown_event", f"there is no event {number}.", f"the events run from 1 to {head}")
    return number


def _first_resolved(view: StoredView, check: int) -> int:
    for event in view.check(check).events:
        if isinstance(event, e.RollImported):
            return event.position
        if resolves(event):
            return StoredArchive(view.stream, view.position).command(event.position)[-1].position
    raise not_allowed("not_rolled", f"#{check} has no result yet.", run("see it", "audit", check=check))


@contextmanager
def reading(scope: Scope) -> Iterator[StoredView]:
    with scope.database.connect() as sql:
        stream = scope.stream(sql)
        yield StoredView(stream, position_at(stream, scope.at, scope.audience), scope.audience)
