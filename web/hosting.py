"""How a server is set up, and what it keeps while it runs."""

import asyncio
from dataclasses import dataclass, field
from typing import Annotated
from weakref import WeakValueDictionary

from fastapi import Depends, Request

from application.publishing.previews import Preview
from application.queries.story.warming import Warmer
from infrastructure.db.database import Database
from web.feeds import Feeds
from web.limits import Pace, Turns

UPLOAD_MB = 200


@dataclass
class Hosting:
    database: Database
    shared_url: str | None = None
    """Where other devices reach this server. None while it listens on loopback only."""
    names: frozenset[str] = frozenset()
    """The host names that it answers to, besides localhost and that of `shared_url`."""
    upload_mb: int = UPLOAD_MB
    quiet: bool = False
    reads: Pace = field(default_factory=lambda: Pace(per_second=30, burst=300))
    writes: Pace = field(default_factory=lambda: Pace(per_second=1, burst=30))

    def __post_init__(self) -> None:
        self.turns = Turns(one_for_all=self.database.path is not None)
        self.feeds = Feeds(self.database, self.turns)
        self.preview = Preview()
        self.stories = Warmer(self.database)
        self.costly_reads: WeakValueDictionary[tuple[str, object], asyncio.Lock] = WeakValueDictionary()
        """For each link and route, the lock that lets one costly read run at a time."""


async def hosting(request: Request) -> Hosting:
    found: Hosting = request.app.state.hosting
    return found


Hosted = Annotated[Hosting, Depends(hosting)]
