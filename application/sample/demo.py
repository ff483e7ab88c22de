"""Making the sample campaign, of any size, by real commands."""

from contextlib import suppress
from datetime import datetime, timedelta
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from application.request_ids import Once
from application.sample import story
from application.sample.routine import Routine
from application.sample.stage import Clock, Curtain, Stage
from application.scope import Progress, Scope, quietly
from application.writing import writing
from domain.hints import retry
from domain.refusals import bad_input
from infrastructure.chance import Dice
from infrastructure.db.sql import Sql
from infrastructure.store import catalogue

NAME = catalogue.SAMPLE
STORY_EVENTS = 250
MOST_EVENTS = 3_000_000
_SESSION_EVENTS = 300
_EVENING = 3 * 3_600_000


class Demo(Struct, kw_only=True):
    """The sample that was made. `sights` are the rolls that a tour stops at."""

    campaign: str
    campaign_id: str
    database: str
    events: int
    sessions: int
    rolls: int
    locks: int
    seed: int
    sights: dict[str, int]


def _evenings(now: int, sessions: int) -> list[int]:
    """Seven o'clock, weekly if that fits in ten years, and last of all yesterday."""
    last = datetime.fromtimestamp(now / 1000).replace(hour=19, minute=0, second=0, microsecond=0) - timedelta(days=1)
    gap = timedelta(days=7 if sessions < 520 else 1)
    return [int((last - gap * left).timestamp() * 1000) for left in reversed(range(sessions))]


def _free_name(sql: Sql) -> str:
    names = (f"{NAME} {number}" if number > 1 else NAME for number in count(1))
    return next(name for name in names if not catalogue.find(sql, name))


def make_demo(scope: Scope, events: int = STORY_EVENTS, seed: int = 1, progress: Progress = quietly) -> Demo:
    """Play a new campaign of about that many events, in one transaction."""
    if not 1 <= events <= MOST_EVENTS:
        raise bad_input(
            "bad_sample_size", f"a sample has 1 to {MOST_EVENTS:,} events.", retry("ask for fewer or more", events=1000)
        )
    chapters = story.CHAPTERS[: max(round(events * len(story.CHAPTERS) / STORY_EVENTS), 1)]
    # A few events past the story would make a session with nothing in it.
    later = -(-max(events - STORY_EVENTS - 15, 0) // _SESSION_EVENTS)
    clock = Clock(_evenings(scope.clock(), len(chapters) + later), _EVENING * len(story.CHAPTERS) // STORY_EVENTS)
    with writing(replace(scope, chance=Dice(seed), clock=clock, request_id=None), NAME) as unit:
        if (once := Once(scope, unit.stream.sql, "demo", Demo, (events, seed))).earlier:
            return once.earlier
        stage = Stage(unit, clock, events, progress)
        with suppress(Curtain):
            story.prepare(stage, _free_name(unit.stream.sql))
            for chapter in chapters:
                chapter(stage)
            routine, clock.pace = Routine(stage, seed), _EVENING // _SESSION_EVENTS
            for left in range(later, 0, -1):
                routine.evening(until=stage.position + (events - stage.position) // left)
        campaign = unit.campaign
        progress(events, events)
        made = Demo(
            campaign=campaign.name,
            campaign_id=unit.stream.campaign,
            database=scope.database.name,
            events=campaign.position,
            sessions=campaign.sessions,
            rolls=campaign.last_check,
            locks=len(stage.standing),
            seed=seed,
            sights=stage.sights,
        )
        return once.keep(unit.stream.campaign, made)
