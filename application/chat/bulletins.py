"""What a channel is told of each event. All of it is read in the players' view."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct

from application.answers import end_of_session
from application.queries.glance import offer_on
from application.scope import StoredView
from domain.checks.throws import end_of_call
from domain.log.chain import PLAYERS, fingerprint
from domain.model import events as e
from domain.model.check import Check
from domain.moves import BUTTONS
from domain.text import counted
from projections.documents import history
from projections.documents.roll import RollDocument, roll_document
from projections.text.narration import earned_together, narrate

_IMPORTED = (e.RollImported, e.ImportSuperseded, e.MessagesSkipped)
_MOST_WATCHED = 20
"""The most watched rolls that are posted one by one. More at once are earlier play, and get one line."""
_RESULTS = (e.RollEvent, e.CheckAmended, e.CheckRevealed)


class Move(NamedTuple):
    """Something that can be done about a roll, or about the ask at a position."""

    name: str
    number: int
    pin: str
    """The log's fingerprint at the ask, call or result. After a restore, the number alone could mean another roll."""


class Bulletin(Struct, kw_only=True):
    position: int
    text: str
    rolls: list[RollDocument] = []
    """A post shows these in place of `text`, or below it if they are `revealed`."""
    revealed: bool = False
    check: int = 0
    who: int = 0
    ended_session: int = 0
    fingerprint: str = ""
    waits: bool = False
    """Whether this is a call that has not been rolled."""
    moves: list[Move] = []
    origin: int = 0
    """The channel in which the event's command was given, or else its roll was called. 0 if there is none."""


def pin(view: StoredView, position: int) -> str:
    return fingerprint(position, view.archive.link(position))


def latest_result(check: Check) -> int:
    """The position of a roll's latest result, or of its call if it has no result yet."""
    return max((each.position for each in check.events if isinstance(each, _RESULTS)), default=check.events[0].position)


def moves_on(view: StoredView, check: Check) -> list[Move]:
    asked = any(isinstance(ask, e.DealAsked) and ask.check == check.id for ask in view.campaign.asks)
    allowed = [name for name in offer_on(view, check).moves if name in BUTTONS and not (name == "deal" and asked)]
    pinned = pin(view, latest_result(check))
    return [Move(name, check.id, pinned) for name in ([*allowed, "audit"] if check.roll else allowed)]


def moves_on_ask(view: StoredView, ask: e.Ask) -> list[Move]:
    pinned = pin(view, ask.position)
    if isinstance(ask, e.DealAsked):
        answer = Move("grant", ask.check, pinned)
    else:
        answer = Move("allow" if isinstance(ask, e.RetryAsked) else "set", ask.position, pinned)
    return [answer, Move("dismiss", ask.position, pinned)]


def _is_quiet(view: StoredView, event: e.Event) -> bool:
    if isinstance(event, e.CheckCalled):
        return not event.seals
    if isinstance(event, e.CheckVoided | e.CheckRevealed):
        return bool(view.check(event.check).call.group)
    return isinstance(event, e.LockSet | e.LockReleased) or (isinstance(event, e.NoteAdded) and event.is_erased)


def _about_a_roll(view: StoredView, event: e.CheckEvent, told: Bulletin) -> None:
    check = view.check(event.check)
    told.check, told.who = check.id, view.campaign.who(check.call.who)
    told.origin = told.origin or _origin(view.archive.event(check.events[0].command))
    if isinstance(event, e.CheckCalled):
        told.fingerprint, told.waits = pin(view, end_of_call(check)), check.status == "open"
    elif isinstance(event, e.CheckRolled):
        told.rolls = [roll_document(view, history.after(check, event))]
    elif isinstance(event, e.CheckRevealed):
        whole = roll_document(view, check)
        told.rolls, told.revealed = [*(whole.members or ()), whole], True
    if told.waits or (isinstance(event, _RESULTS) and event.position == latest_result(check)):
        told.moves = moves_on(view, check)


def _bulletin(view: StoredView, event: e.Event, origin: int) -> Bulletin:
    told = Bulletin(position=event.position, text=narrate(view, event), origin=origin)
    if isinstance(event, (e.CheckCalled, *_RESULTS)):
        _about_a_roll(view, event, told)
    elif isinstance(event, e.Ask) and any(ask.position == event.position for ask in view.campaign.asks):
        told.moves = moves_on_ask(view, event)
    elif isinstance(event, e.SessionEnded):
        told.ended_session = event.session
        told.text = end_of_session(view.campaign.name, event.session, pin(view, event.position))
    return told


def _of_an_import(view: StoredView, events: Sequence[e.Event]) -> list[Bulletin]:
    """The few rolls that a watch has just seen are told one by one, and any others as their number."""
    rolls, end = [each for each in events if isinstance(each, e.RollImported)], events[-1].position
    if len(rolls) > _MOST_WATCHED or not all(each.watched for each in rolls):
        return [Bulletin(position=end, text=f"An import adds {counted(len(rolls), 'roll')} to the log")]
    told = [
        Bulletin(position=each.position, text=narrate(view, each), rolls=[roll_document(view, view.check(each.check))])
        for each in rolls
        if not each.is_erased
    ]
    if told:
        # This post must cover the whole import, or the next one would take the remaining events for ordinary play.
        told[-1].position = end
    return told


def _of_a_command(view: StoredView, events: Sequence[e.Event]) -> Iterator[Bulletin]:
    if any(isinstance(each, _IMPORTED) or (isinstance(each, e.SessionStarted) and each.imported) for each in events):
        yield from _of_an_import(view, events)
        return
    origin = _origin(events[0])
    earned = [each for each in events if isinstance(each, e.PointEarned)]
    for event in events:
        if len(earned) > 1 and isinstance(event, e.PointEarned):
            if event is earned[-1]:
                text = earned_together(view.campaign, earned)
                yield Bulletin(position=event.position, text=text, origin=origin)
        elif not _is_quiet(view, event):
            yield _bulletin(view, event, origin)


def commands(view: StoredView, since: int, upto: int) -> Iterator[list[e.Event]]:
    events = chain.from_iterable(view.stream.pages(since, min(upto, view.position), PLAYERS))
    return (list(own) for _, own in groupby(events, attrgetter("command")))


def bulletins(view: StoredView, told_of: Sequence[Sequence[e.Event]]) -> list[Bulletin]:
    assert view.audience == PLAYERS
    return [bulletin for events in told_of for bulletin in _of_a_command(view, events)]


def chat_request(channel: int, cause: int) -> str:
    """The request id for an interaction or a reply. The log keeps it, so the bot knows where to post after a crash."""
    return f"discord:{channel}:{cause}"


def _origin(first: e.Event | None) -> int:
    """The channel in a command's request id. Anyone can send such an id, so the bot checks it before posting there."""
    found = re.fullmatch(r"discord:([0-9]{1,19}):[0-9]+", (first and first.request) or "")
    return int(found[1]) if found and int(found[1]) < 2**63 else 0
