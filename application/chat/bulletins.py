"""What a channel is told of each event. All of it is read in the players' view."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from operator import attrgetter

from msgspec import Struct

from application.answers import end_of_session
from application.chat.moves import RESULTS, Move, latest_result, moves_on_ask, posted_moves
from application.chat.orders import tally_after
from application.chat.requests import request_of
from application.scope import StoredView
from domain.checks.throws import end_of_call, end_of_terms
from domain.log.chain import PLAYERS
from domain.model import events as e
from domain.text import counted, listed
from projections.documents import history
from projections.documents.roll import RollDocument, roll_document
from projections.text.narration import earned_together, narrate

_IMPORTED = (e.RollImported, e.ImportSuperseded, e.MessagesSkipped, e.ChatImported, e.ChatRetold, e.OutcomeShown)
_MOST_WATCHED = 20
"""The most watched rolls that are posted one by one. More at once are earlier play, and get one line."""


class Bulletin(Struct, kw_only=True):
    position: int
    text: str
    rolls: list[RollDocument] = []
    """A post shows these in place of `text`, or below it if they are `revealed`."""
    revealed: bool = False
    tally: str = ""
    """The line that follows a death save."""
    check: int = 0
    who: int = 0
    ended_session: int = 0
    fingerprint: str = ""
    waits: bool = False
    """Whether this is a call that has not been rolled."""
    rolls_itself: bool = False
    """Whether this is a player's own call from a channel, which is rolled as soon as it is posted."""
    asks_the_gm: bool = False
    moves: list[Move] = []
    origin: int = 0
    """The channel in which the event's command was given, or else its roll was called. 0 if there is none."""


def _is_a_seats(event: e.Event) -> bool:
    return event.actor.partition(" ")[0] == "seat"


def _is_quiet(view: StoredView, event: e.Event) -> bool:
    if isinstance(event, e.CheckCalled):
        # A seat in the browser rolls its own call at once, and the result then says it all.
        first = view.archive.event(event.command)
        return not event.seals or (event.call.own and _is_a_seats(event) and not request_of(first).throw)
    if isinstance(event, e.CheckVoided | e.CheckRevealed):
        return bool(view.check(event.check).call.group)
    if isinstance(event, e.TurnPassed):
        # The message with the order tells of each turn, so only a new round gets a line.
        return event.returned or event.round <= event.before[1]
    return isinstance(event, e.LockSet | e.LockReleased | e.FightJoined | e.Starred) or (
        isinstance(event, e.NoteAdded) and event.is_erased
    )


def _about_a_roll(view: StoredView, event: e.CheckEvent, told: Bulletin) -> None:
    check = view.check(event.check)
    told.check, told.who = check.id, view.campaign.who(check.call.who)
    request = request_of(view.archive.event(check.events[0].command))
    told.origin = told.origin or request.channel
    if isinstance(event, e.CheckCalled):
        told.fingerprint, told.waits = view.archive.fingerprint(end_of_call(check)), check.status == "open"
        told.rolls_itself = check.call.own and bool(request.throw)
    elif isinstance(event, e.CheckAmended) and not event.roll and not check.rounds:
        # A receipt binds the terms as of its fingerprint, so new terms are posted as a call with a new one.
        told.fingerprint, told.waits = view.archive.fingerprint(end_of_terms(event)), check.status == "open"
    elif isinstance(event, e.CheckRolled):
        told.rolls = [roll_document(view, history.after(check, event))]
    elif isinstance(event, e.CheckRevealed):
        whole = roll_document(view, check)
        told.rolls, told.revealed = [*(whole.members or ()), whole], True
    if isinstance(event, RESULTS):
        told.tally = tally_after(view, check, event)
    is_the_latest = isinstance(event, RESULTS) and event.position == latest_result(check)
    if is_the_latest or (told.waits and not told.rolls_itself):
        told.moves = posted_moves(view, check)


def _bulletin(view: StoredView, event: e.Event, origin: int) -> Bulletin:
    told = Bulletin(position=event.position, text=narrate(view, event), origin=origin)
    if isinstance(event, (e.CheckCalled, *RESULTS)):
        _about_a_roll(view, event, told)
    elif isinstance(event, e.Ask) and any(ask.position == event.position for ask in view.campaign.asks):
        told.moves, told.asks_the_gm = moves_on_ask(view, event), True
    elif isinstance(event, e.SessionEnded):
        told.ended_session = event.session
        told.text = end_of_session(view.campaign.name, event.session, view.archive.fingerprint(event.position))
    return told


def _opened(view: StoredView, events: Sequence[e.Event]) -> set[int]:
    """The imported rolls of which these events show the players more."""
    shown = (each.check for each in events if isinstance(each, e.CheckRevealed | e.OutcomeShown))
    return {each for each in shown if (check := view.find(each)) and check.found}


def _is_an_import(view: StoredView, events: Sequence[e.Event]) -> bool:
    if any(isinstance(each, _IMPORTED) or (isinstance(each, e.SessionStarted) and each.imported) for each in events):
        return True
    return len(_opened(view, events)) > 1


def _of_an_import(view: StoredView, events: Sequence[e.Event]) -> list[Bulletin]:
    """The few rolls that a watch has just seen are told one by one, and its chat not at all. The rest is counted."""
    rolls, end = [each for each in events if isinstance(each, e.RollImported)], events[-1].position
    chat, opened = [each for each in events if isinstance(each, e.ChatImported)], _opened(view, events)
    is_watched = all(each.watched for each in rolls) and all(each.watched for each in chat)
    if opened or len(rolls) > _MOST_WATCHED or not is_watched:
        added = [counted(len(rolls), "roll")] * bool(rolls) + [f"{counted(len(chat), 'line')} of chat"] * bool(chat)
        does = [f"adds {listed(added)} to the log"] * bool(added)
        does += [f"opens {counted(len(opened), 'earlier roll')} to the players"] * bool(opened)
        return [Bulletin(position=end, text=f"An import {listed(does)}")]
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
    if _is_an_import(view, events):
        yield from _of_an_import(view, events)
        return
    origin = request_of(events[0]).channel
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
